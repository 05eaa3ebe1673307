// The module's socket. It reaches every browser, so nothing secret is ever put on it.
import { randomId } from "../../shared/ids.js";
import { guarded } from "../notify.js";

const CHANNEL = "module.take-ten";
const FORMAT = 2;
const MAX_MESSAGE = 50_000;

/** This tab's name. A reload gets a new one, as does a duplicate of the tab. */
export const TAB = randomId();

/** @type {Map<string, {fromGM: boolean, texts: string[], hear: (message: never, sender: User) => unknown}>} */
const listeners = new Map();

/**
 * @param {string} kind
 * @param {object} [fields]
 */
export function emit(kind, fields = {}) {
  game.socket.emit(CHANNEL, { format: FORMAT, kind, ...fields });
}

/**
 * Hear one kind of message. Any that is not as described is dropped: anybody can send anything.
 * @template {string} [Field=never]
 * @param {string} kind
 * @param {{fromGM?: boolean, texts?: Field[]}} shape `texts` are the fields that must be text.
 * @param {(message: Record<Field, string> & Record<string, unknown>, sender: User) => unknown} hear
 *   The server names the sender.
 */
export function listen(kind, { fromGM = false, texts = [] }, hear) {
  listeners.set(kind, { fromGM, texts, hear: guarded(hear) });
}

export function connect() {
  game.socket.on(CHANNEL, (/** @type {unknown} */ sent, /** @type {string} */ senderId) => {
    const message = Object(sent);
    const [sender, listener] = [game.users.get(senderId), listeners.get(message.kind)];
    if (!sender || !listener || message.format !== FORMAT) return;
    if (listener.fromGM && !sender.isGM) return;
    if (listener.texts.some((field) => typeof message[field] !== "string")) return;
    if (sizeOf(message) <= MAX_MESSAGE) listener.hear(/** @type {never} */ (message), sender);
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
