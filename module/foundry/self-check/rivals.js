// What else in this world answers to the module's link, command or keys. None of it is run.
/** @import { SightingsInput } from "../../engine/bridge.js" */
/** @import { Probe } from "./run.js" */
import { MODULE_ID } from "../settings.js";
import { SAMPLE_LINK } from "./interface.js";

const COMMAND = "/tt";

/** Unlike `test`, this leaves a global pattern as it was. @param {string} text @param {RegExp} pattern */
const matches = (text, pattern) => text.search(pattern) >= 0;

/** @param {Probe} probe @returns {SightingsInput["links"]} */
export function listLinks({ aside }) {
  /** @type {{id?: string, pattern: RegExp}[]} */
  const all = CONFIG.TextEditor.enrichers;
  const others = all.filter(({ id }) => !id?.startsWith(MODULE_ID));
  const rivals = others.filter(({ pattern }) => matches(SAMPLE_LINK, pattern));
  // Not for the report: a pattern may be built from the names in a world.
  for (const { pattern } of rivals) aside(String(pattern));
  return { others: others.length, rivals: rivals.map(({ id }) => id ?? "") };
}

/** @returns {SightingsInput["commands"]} */
export function listCommands() {
  /** @type {Record<string, {rgx: RegExp}>} */
  const core =
    game.release.generation < 14
      ? {}
      : Object(foundry.applications.sidebar.tabs.ChatLog).CHAT_COMMANDS;
  // One that takes any command at all is Foundry's own way of refusing it.
  const takesOurs = (/** @type {RegExp} */ rgx) =>
    [COMMAND, `${COMMAND} dex`].some((typed) => matches(typed, rgx)) &&
    !matches("/no-such-command dex", rgx);
  const rivals = Object.keys(core).filter((name) => takesOurs(core[name].rgx));
  // Chat Commander, with which many modules register their commands.
  const listed = Object(game.modules.get("_chatcommands")).api?.commands?.get(COMMAND);
  return {
    rivals: listed ? [...rivals, String(listed.module)] : rivals,
    listeners: Hooks.events.chatMessage.length - 1,
  };
}

/** @returns {SightingsInput["keys"]} */
export function listKeys() {
  const bindings = [...game.keybindings.activeKeys].flatMap(([key, actions]) => {
    const bound = actions.map((each) => ({
      key,
      action: each.action,
      ours: each.action.startsWith(`${MODULE_ID}.`),
      required: each.requiredModifiers ?? [],
      optional: each.optionalModifiers ?? [],
    }));
    return bound.some((each) => each.ours) ? bound : [];
  });
  return { bindings };
}
