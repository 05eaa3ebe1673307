// What this module adds to Foundry's types.
import type { Data, Order } from "../ui/host.js";

declare module "fvtt-types/configuration" {
  interface AssumeHookRan {
    ready: never;
  }

  interface RequiredModules {
    "take-ten": true;
  }

  interface FlagConfig {
    ChatMessage: { "take-ten": Record<string, unknown> };
  }

  interface SettingConfig {
    "take-ten.game": string;
    "take-ten.clicks": string;
    "take-ten.houses": Record<string, string>;
    "take-ten.mappings": string;
    "take-ten.told": string[];
  }

  namespace Hooks {
    interface HookConfig {
      // In Foundry 13 and 14, but only in the types of 14.
      getActorContextOptions: (directory: { collection: unknown }, entries: object[]) => void;
      "take-ten.ready": (api: object) => void;
      "take-ten.preCheck": (actor: Actor, order: Order) => boolean | undefined;
      "take-ten.check": (actor: Actor, result: Data, message?: ChatMessage) => void;
    }
  }
}
