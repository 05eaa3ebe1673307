// What this module adds to Foundry's types.
import type { DraftInput, OrderInput, Result, View } from "../engine/bridge.js";

declare global {
  interface ReadyGame {
    /** The Dice So Nice module, if it is on. */
    dice3d?: {
      showForRoll(
        roll: Roll,
        user: User,
        synchronize: boolean,
        users: string[] | null,
        blind: boolean,
        messageId: string | null,
        speaker: ChatMessage.SpeakerData | null,
      ): Promise<boolean>;
    };
  }

  namespace CONFIG {
    interface Queries {
      "take-ten.self-check": (data: unknown) => Promise<object>;
      "take-ten.key": (data: unknown) => Promise<boolean>;
      "take-ten.secrets": (data: unknown) => Promise<boolean>;
    }
  }
}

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
    "take-ten.saved": Record<string, unknown>;
    "take-ten.told": string[];
  }

  namespace Hooks {
    interface HookConfig {
      // In Foundry 13 and 14, but only in the types of 14.
      getActorContextOptions: (directory: { collection: unknown }, entries: object[]) => void;
      "take-ten.ready": (api: object) => void;
      "take-ten.preCheck": (actor: Actor, order: OrderInput) => boolean | undefined;
      "take-ten.preRequest": (draft: Partial<DraftInput>) => boolean | undefined;
      "take-ten.request": (view: View) => void;
      "take-ten.secret": (id: string) => void;
      "take-ten.check": (actor: Actor, result: Result | null, message?: ChatMessage) => void;
    }
  }
}
