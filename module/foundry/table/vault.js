// A GM's secrets, in this browser's IndexedDB. Every copy carries its age, and the newer wins.
/** @import { Data } from "../../ui/host.js" */
/** @import { IDBPDatabase } from "idb" */
import { openDB } from "idb";
import { MODULE_ID } from "../host.js";
import { problem } from "../notify.js";

/**
 * @typedef {object} Entry
 * @property {string} id
 * @property {number} revision
 * @property {number} [term] Rises when another tab takes a request over.
 * @property {string} [by] The tab that wrote it, which settles a draw.
 */

/**
 * A request, with its views, so that cards can be drawn before Python is up.
 * @typedef {object} Contents
 * @property {number} at
 * @property {number} term
 * @property {Data} request
 * @property {Data} gm
 * @property {string | null} cut The players' view, as JSON.
 * @property {boolean} posted Whether it has ever had a card.
 * @property {string | null} [replaces] The cut on the card, until this one has been put there.
 * @typedef {Entry & Contents} Kept
 */

/** @typedef {"requests" | "saved"} Shelf */

export const SHELVES = /** @type {const} */ (["requests", "saved"]);

/** What has been read or written since the page loaded. It outlives a failure of the disk. */
const memory = { requests: new Map(), saved: new Map() };
/** @type {Set<(shelf: Shelf, entry: any) => void>} */
const listeners = new Set();
/** @type {{database: Promise<IDBPDatabase>, otherTabs: BroadcastChannel} | undefined} */
let opened;

function vault() {
  if (opened) return opened;
  const name = `${MODULE_ID}.${game.world.id}.${game.user.id}`;
  const database = openDB(name, 1, {
    upgrade(made) {
      made.createObjectStore("requests", { keyPath: "id" }).createIndex("at", "at");
      made.createObjectStore("saved", { keyPath: "id" });
    },
  });
  const otherTabs = new BroadcastChannel(name);
  otherTabs.onmessage = ({ data }) => remember(data.shelf, data.entry);
  opened = { database, otherTabs };
  return opened;
}

/**
 * @param {Entry} entry
 * @param {Entry | undefined} other
 */
function isNewer(entry, other) {
  if (!other) return true;
  const lead = (entry.term ?? 0) - (other.term ?? 0) || entry.revision - other.revision;
  return lead ? lead > 0 : (entry.by ?? "") > (other.by ?? "");
}

/**
 * @param {Shelf} shelf
 * @param {Entry} entry
 */
function remember(shelf, entry) {
  if (!isNewer(entry, memory[shelf].get(entry.id))) return;
  memory[shelf].set(entry.id, entry);
  for (const listener of [...listeners]) listener(shelf, entry);
}

/** @param {(shelf: Shelf, entry: any) => void} listener */
export function onVaultChange(listener) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/**
 * A request, if it can be had without waiting.
 * @param {string} id
 * @returns {Kept | undefined}
 */
export function peek(id) {
  return memory.requests.get(id);
}

/**
 * @param {Shelf} shelf
 * @param {string} id
 * @returns {Promise<any>}
 */
export async function take(shelf, id) {
  const reading = vault().database.then((database) => database.get(shelf, id));
  // An unreadable store is one with nothing in it: the card then asks for what is missing.
  const stored = await reading.catch(() => undefined);
  if (stored && isNewer(stored, memory[shelf].get(id))) memory[shelf].set(id, stored);
  return memory[shelf].get(id);
}

/**
 * Keep those of some entries that are newer than what is held.
 * @param {Shelf} shelf
 * @param {Entry[]} entries
 */
export async function keep(shelf, entries) {
  await Promise.all(entries.map(({ id }) => memory[shelf].has(id) || take(shelf, id)));
  for (const entry of entries) {
    remember(shelf, entry);
    vault().otherTabs.postMessage({ shelf, entry });
  }
  try {
    const { store, done } = (await vault().database).transaction(shelf, "readwrite");
    const put = async (/** @type {Entry} */ entry) =>
      isNewer(entry, await store.get(entry.id)) && store.put(entry);
    await Promise.all([...entries.map(put), done]);
  } catch (error) {
    throw problem("table.foundry.not-stored", { detail: String(error) });
  }
}

/**
 * Saved requests, or the latest requests, newest first.
 * @param {Shelf} shelf
 * @param {number} [most]
 * @returns {Promise<any[]>}
 */
export async function list(shelf, most = Infinity) {
  const ids = await storedIds(shelf).catch(() => []);
  await Promise.all(ids.slice(-most).map((id) => memory[shelf].has(id) || take(shelf, String(id))));
  return [...memory[shelf].values()].sort((a, b) => (b.at ?? 0) - (a.at ?? 0)).slice(0, most);
}

/** @param {Shelf} shelf */
async function storedIds(shelf) {
  const database = await vault().database;
  return shelf === "saved" ? database.getAllKeys(shelf) : database.getAllKeysFromIndex(shelf, "at");
}
