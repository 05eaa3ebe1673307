export {};

declare module "fvtt-types/configuration" {
  interface SettingConfig {
    "take-ten.saved": Record<string, unknown>;
  }
}
