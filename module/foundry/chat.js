// Posting to chat, in either version's vocabulary of visibility.
import { problem } from "./notify.js";

export const MODES = /** @type {const} */ (["public", "gm", "blind", "self"]);
/** @typedef {(typeof MODES)[number]} Mode */

const WORD_JOINER = "\u2060";

/**
 * The visibility chosen beside the chat input. Version 13 ends each name in "roll".
 * @returns {Mode}
 */
export function currentMode() {
  const key = game.release.generation < 14 ? "rollMode" : "messageMode";
  const chosen = String(game.settings.get("core", /** @type {"rollMode"} */ (key)));
  if (chosen === "ic") return "public";
  // A mode that another module added may be a private one.
  return MODES.find((mode) => mode === chosen.replace(/roll$/, "")) ?? "gm";
}

/**
 * Break up what Foundry would turn into a roll or a link (`[[1d6]]`, `@UUID[…]`, an address),
 * with a character that does not show. Pass all stored card HTML through this.
 * @param {string} html
 */
export function inert(html) {
  return html.replace(/(?<=[\w[])(?=\[)|(?<=https?:)(?=\/)|(?<=www)(?=\.)/gi, WORD_JOINER);
}

/**
 * The mode is always passed on, since without one Foundry may apply the user's own to a roll.
 * @param {{content: string} & Record<string, any>} data
 * @param {Mode} mode
 */
export async function postMessage(data, mode) {
  const gms = ChatMessage.getWhisperRecipients("GM").map((user) => user.id);
  const whisper = { public: [], gm: gms, blind: gms, self: [game.user.id] }[mode];
  const content = inert(data.content);
  /** @type {object} */
  const options =
    game.release.generation < 14 ? { rollMode: `${mode}roll` } : { messageMode: mode };
  return ChatMessage.create({ ...data, content, whisper, blind: mode === "blind" }, options);
}

/**
 * Show a changed card as Foundry shows a new one while the chat log is out of sight.
 * @param {ChatMessage} message
 */
export function showChange(message) {
  const inSight = (ui.sidebar?.expanded && ui.chat.active) || ui.chat.popout?.rendered;
  const showing = document.querySelector(`#chat-notifications [data-message-id="${message.id}"]`);
  if (inSight || showing || !message.isContentVisible) return;
  // @ts-expect-error: in Foundry 13 and 14, but only in the types of 14.
  ui.chat.notify(message, { newMessage: true });
}

/** While the connection is down a write would wait, and be lost in the reload that can follow. */
export function needConnection() {
  if (!game.socket.connected) throw problem("foundry.disconnected");
}
