// A player's messages to the GM. Each is kept, with its die, and sent until a GM's tab replies.
/** @import { Notice, Outgoing } from "../../engine/bridge.js" */
import { randomId } from "../../shared/ids.js";
import { sayError } from "../../ui/wording.js";
import { host, MODULE_ID } from "../host.js";
import { findCard } from "./messages.js";
import { emit, listen } from "./wire.js";

const RETRY_MS = 5000;
/** How long the tab that runs a request has to speak up, once another has. */
const GRACE_MS = 600;
/** How long a window stays open for a reply. */
const PATIENCE_MS = 2500;

/** @typedef {Pick<Outgoing, "id" | "request"> & Partial<Outgoing> & {to?: string}} Message */

/** @typedef {{tab: string, able?: unknown}} Here A GM's tab, and whether it could run a request. */

/** @type {Map<string, Message>} */
const unsent = new Map();
/** @type {Map<string, (refusal: Notice | null) => void>} */
const awaited = new Map();
/** @type {WeakMap<Message, ReturnType<typeof setTimeout>>} */
const retries = new WeakMap();
/** Messages whose die is still falling. @type {Set<Message>} */
const held = new Set();
/** Roll calls under way. @type {Map<string, (here: Here) => void>} */
const calls = new Map();
/** @type {(request: string) => void} */
let onChange = () => {};

const prefix = () => `${MODULE_ID}.outbox.${game.world.id}.${game.user.id}.`;

/** @param {(request: string) => void} changed */
export async function openOutbox(changed) {
  onChange = changed;
  listen("here", { fromGM: true, texts: ["call", "tab"] }, (here) => calls.get(here.call)?.(here));
  listen("reply", { fromGM: true, texts: ["id"] }, ({ id, refusal }) =>
    close(id, /** @type {Notice | null} */ (refusal)),
  );
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(prefix()))) {
    const text = localStorage.getItem(key) ?? "";
    const message = await host.engine.call("stored.outgoing", { text }).catch(console.warn);
    if (!message) continue;
    unsent.set(message.id, message);
    onChange(message.request);
  }
  game.socket.on("connect", flush);
  flush();
}

/**
 * Resolves once the GM has taken the message, or it is clear that it must wait.
 * @param {string} request
 * @param {Partial<Outgoing>} fields
 * @param {Promise<unknown>} [falling] Its die. The message is kept at once, and sent when it lands.
 */
export async function post(request, fields, falling) {
  /** @type {Message} */
  const message = { format: 2, id: randomId(), request, ...fields };
  unsent.set(message.id, message);
  try {
    localStorage.setItem(prefix() + message.id, JSON.stringify(message));
  } catch (error) {
    console.warn(error); // it is still sent, and only a reload could lose it
  }
  onChange(request);
  held.add(message);
  await falling;
  held.delete(message);
  deliver(message);
  const refusal = await new Promise((resolve) => {
    awaited.set(message.id, resolve);
    setTimeout(resolve, game.users.activeGM ? PATIENCE_MS : 0, null);
  });
  awaited.delete(message.id);
  if (refusal) throw Object.assign(new Error(refusal.code), { kind: "refused", notice: refusal });
}

/**
 * Whether a message on its way acts for a character.
 * @param {string} request
 * @param {string} actor
 * @param {"helper"} [as]
 */
export function isPending(request, actor, as) {
  const actorOf = (/** @type {{helper?: string, row?: string}} */ event) =>
    as ? event.helper : !event.helper && event.row;
  return [...unsent.values()].some(
    (message) =>
      message.request === request && message.event && actorOf(Object(message.event)) === actor,
  );
}

/**
 * Whether a click on a saved request's link has yet to be taken.
 * @param {string} link
 * @param {string[]} who
 */
export function isWaitingOn(link, who) {
  return [...unsent.values()].some((each) => each.link === link && `${each.who}` === `${who}`);
}

export function flush() {
  for (const message of unsent.values()) deliver(message);
}

/**
 * @param {string} id
 * @param {Notice | null} refusal
 */
function close(id, refusal) {
  const message = unsent.get(id);
  localStorage.removeItem(prefix() + id);
  if (!message) return;
  unsent.delete(id);
  if (awaited.has(id)) awaited.get(id)?.(refusal);
  else if (refusal) host.notify(sayError(host, { notice: refusal }), "warning");
  onChange(message.request);
}

/** @param {Message} message */
async function deliver(message) {
  if (!unsent.has(message.id) || held.has(message)) return;
  clearTimeout(retries.get(message));
  retries.set(message, setTimeout(deliver, RETRY_MS, message));
  if (!game.users.activeGM || !game.socket.connected) return;
  const to = await chooseTab(message, findCard(message.request)?.runner ?? message.to);
  if (!to || !unsent.has(message.id)) return;
  message.to = to;
  emit("ask", message);
}

/**
 * Call the roll of the GMs' tabs. If the usual one is gone, every player picks the same other.
 * @param {Message} message
 * @param {string | undefined} usual
 * @returns {Promise<string | undefined>}
 */
async function chooseTab({ request, link }, usual) {
  const call = randomId();
  /** @type {Here[]} */
  const present = [];
  const chosen = await new Promise((resolve) => {
    const best = () =>
      resolve(
        present.sort((a, b) => Number(b.able) - Number(a.able) || a.tab.localeCompare(b.tab))[0]
          ?.tab,
      );
    calls.set(call, (here) => {
      present.push(here);
      const isLocked = link && !here.able;
      if (!isLocked && (!usual || here.tab === usual)) resolve(here.tab);
      else setTimeout(best, GRACE_MS);
    });
    setTimeout(best, 2 * RETRY_MS);
    emit("who", { call, request, link: Boolean(link) });
  });
  calls.delete(call);
  return chosen;
}
