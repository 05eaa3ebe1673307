// The module's socket. It reaches every browser, so nothing secret is ever put on it.
/** @import { Data } from "../../ui/host.js" */
import { newId } from "../../ui/table/table.js";
import { guarded } from "../notify.js";

const CHANNEL = "module.take-ten";
const FORMAT = 1;
const MAX_MESSAGE = 50_000;

/** This tab's name. A reload gets a new one, as does a duplicate of the tab. */
export const TAB = newId();

/** @type {Map<string, {fromGM: boolean, texts: string[], hear: (message: Data, sender: User) => unknown}>} */
const listeners = new Map();

/**
 * @param {string} kind
 * @param {Data} [fields]
 */
export function emit(kind, fields = {}) {
  game.socket.emit(CHANNEL, { format: FORMAT, kind, ...fields });
}

/**
 * Hear one kind of message. Any that is not as described is dropped: anybody can send anything.
 * @param {string} kind
 * @param {{fromGM?: boolean, texts?: string[]}} shape `texts` are the fields that must be text.
 * @param {(message: Data, sender: User) => unknown} hear The server names the sender.
 */
export function listen(kind, { fromGM = false, texts = [] }, hear) {
  listeners.set(kind, { fromGM, texts, hear: guarded(hear) });
}

export function connect() {
  game.socket.on(CHANNEL, (/** @type {any} */ message, /** @type {string} */ senderId) => {
    const [sender, listener] = [game.users.get(senderId), listeners.get(message?.kind)];
    if (!sender || !listener || message.format !== FORMAT) return;
    if (listener.fromGM && !sender.isGM) return;
    if (listener.texts.some((field) => typeof message[field] !== "string")) return;
    if (sizeOf(message) <= MAX_MESSAGE) listener.hear(message, sender);
  });
}

/** @param {unknown} message */
function sizeOf(message) {
  try {
    return JSON.stringify(message).length;
  } catch {
    return Infinity; // nested too deeply
  }
}
