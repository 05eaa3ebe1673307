// A player's messages to the GM. Each is kept, with its die, and sent until a GM's tab replies.
/** @import { Data } from "../../ui/host.js" */
import { newId } from "../../ui/table/table.js";
import { sayError } from "../../ui/wording.js";
import { host, MODULE_ID } from "../host.js";
import { findCard } from "./messages.js";
import { emit, listen } from "./wire.js";

const RETRY_MS = 5000;
/** How long the tab that runs a request has to speak up, once another has. */
const GRACE_MS = 600;
/** How long a window stays open for a reply. */
const PATIENCE_MS = 2500;

/** @typedef {{id: string, request: string, to?: string} & Data} Letter */

/** @type {Map<string, Letter>} */
const letters = new Map();
/** @type {Map<string, (refusal: Data | null) => void>} */
const awaited = new Map();
/** @type {WeakMap<Letter, ReturnType<typeof setTimeout>>} */
const retries = new WeakMap();
/** Roll calls under way. @type {Map<string, (here: Data) => void>} */
const calls = new Map();
/** @type {(request: string) => void} */
let onChange = () => {};

const prefix = () => `${MODULE_ID}.outbox.${game.world.id}.${game.user.id}.`;

/** @param {(request: string) => void} changed */
export function openOutbox(changed) {
  onChange = changed;
  listen("here", { fromGM: true, texts: ["call", "tab"] }, (here) => calls.get(here.call)?.(here));
  listen("reply", { fromGM: true, texts: ["id"] }, ({ id, refusal }) => close(id, refusal));
  for (const key of Object.keys(localStorage).filter((each) => each.startsWith(prefix()))) {
    const letter = readLetter(localStorage.getItem(key));
    if (!letter) continue;
    letters.set(letter.id, letter);
    onChange(letter.request);
  }
  game.socket.on("connect", flush);
  flush();
}

/**
 * @param {string | null} text
 * @returns {Letter | undefined}
 */
function readLetter(text) {
  try {
    const { format, letter } = JSON.parse(text ?? "");
    const sound = typeof letter.id === "string" && typeof letter.request === "string";
    return format === 1 && sound ? letter : undefined;
  } catch {
    return undefined;
  }
}

/**
 * Resolves once the GM has taken the letter, or it is clear that it must wait.
 * @param {string} request
 * @param {Data} fields
 */
export async function post(request, fields) {
  /** @type {Letter} */
  const letter = { id: newId(), request, ...fields };
  letters.set(letter.id, letter);
  try {
    localStorage.setItem(prefix() + letter.id, JSON.stringify({ format: 1, letter }));
  } catch (error) {
    console.warn(error); // it is still sent, and only a reload could lose it
  }
  onChange(request);
  deliver(letter);
  const refusal = await new Promise((resolve) => {
    awaited.set(letter.id, resolve);
    setTimeout(resolve, game.users.activeGM ? PATIENCE_MS : 0, null);
  });
  awaited.delete(letter.id);
  if (refusal) throw Object.assign(new Error(refusal.code), { kind: "refused", notice: refusal });
}

/**
 * Whether a letter on its way acts for a character.
 * @param {string} request
 * @param {string} actor
 * @param {"helper"} [as]
 */
export function isPending(request, actor, as) {
  const actorOf = (/** @type {Data} */ event) => (as ? event.helper : !event.helper && event.row);
  return [...letters.values()].some(
    (letter) => letter.request === request && letter.event && actorOf(letter.event) === actor,
  );
}

export function flush() {
  for (const letter of letters.values()) deliver(letter);
}

/**
 * @param {string} id
 * @param {Data | null} refusal
 */
function close(id, refusal) {
  const letter = letters.get(id);
  localStorage.removeItem(prefix() + id);
  if (!letter) return;
  letters.delete(id);
  if (awaited.has(id)) awaited.get(id)?.(refusal);
  else if (refusal) host.notify(sayError(host, { notice: refusal }), "warning");
  onChange(letter.request);
}

/** @param {Letter} letter */
async function deliver(letter) {
  if (!letters.has(letter.id)) return;
  clearTimeout(retries.get(letter));
  retries.set(letter, setTimeout(deliver, RETRY_MS, letter));
  if (!game.users.activeGM || !game.socket.connected) return;
  const to = await chooseTab(letter.request, findCard(letter.request)?.runner ?? letter.to);
  if (!to || !letters.has(letter.id)) return;
  letter.to = to;
  emit("ask", letter);
}

/**
 * Call the roll of the GMs' tabs. If the usual one is gone, every player picks the same other.
 * @param {string} request
 * @param {string | undefined} usual
 * @returns {Promise<string | undefined>}
 */
async function chooseTab(request, usual) {
  const call = newId();
  /** @type {Data[]} */
  const present = [];
  const chosen = await new Promise((resolve) => {
    const best = () =>
      resolve(present.sort((a, b) => b.able - a.able || a.tab.localeCompare(b.tab))[0]?.tab);
    calls.set(call, (here) => {
      present.push(here);
      if (!usual || here.tab === usual) resolve(here.tab);
      else setTimeout(best, GRACE_MS);
    });
    setTimeout(best, 2 * RETRY_MS);
    emit("who", { call, request });
  });
  calls.delete(call);
  return chosen;
}
