// A GM's secrets, in this browser's IndexedDB. Every copy carries its age, and the newer wins.
// Requests reach other browsers through sharing.js, and saved requests through sealed.js.
/** @import { IDBPDatabase } from "idb" */
/** @import { KeptRequest, SavedRequest } from "../../engine/bridge.js" */
import { openDB } from "idb";
import { Listeners } from "../../shared/listeners.js";
import { host, MODULE_ID } from "../host.js";
import { problem } from "../notify.js";

/** @typedef {{requests: KeptRequest, saved: SavedRequest}} Entries */
/** @typedef {keyof Entries} Shelf */
/** @typedef {Pick<KeptRequest, "id" | "revision" | "by"> & {takeovers?: number}} Entry */

/** What has been read or written since the page loaded. It outlives a failure of the disk. */
const memory = { requests: new Map(), saved: new Map() };
/** @type {Listeners<[shelf: Shelf, id: string]>} */
export const vaultChanges = new Listeners();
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
  const lead = (entry.takeovers ?? 0) - (other.takeovers ?? 0) || entry.revision - other.revision;
  return lead ? lead > 0 : (entry.by ?? "") > (other.by ?? "");
}

/**
 * @param {Shelf} shelf
 * @param {Entry} entry
 */
function remember(shelf, entry) {
  if (!isNewer(entry, memory[shelf].get(entry.id))) return;
  memory[shelf].set(entry.id, entry);
  vaultChanges.tell(shelf, entry.id);
}

/**
 * @template {Shelf} Name
 * @param {Name} shelf
 * @param {string} id
 * @returns {Promise<Entries[Name] | undefined>}
 */
export async function take(shelf, id) {
  // An unreadable store is one with nothing in it: the card then asks for what is missing.
  const stored = await storedEntry(shelf, id).catch(() => undefined);
  if (stored && isNewer(stored, memory[shelf].get(id))) {
    const entry = shelf === "saved" ? stored : await readKept(stored);
    if (entry && isNewer(entry, memory[shelf].get(id))) memory[shelf].set(id, entry);
  }
  return memory[shelf].get(id);
}

/** A request in the newest format, unless it is damaged. @param {unknown} entry */
function readKept(entry) {
  return host.engine.call("stored.kept", { entry }).catch((error) => {
    if (error.kind !== "invalid") throw error;
  });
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
    throw problem("requests.foundry.not-stored", { detail: String(error) });
  }
}

/**
 * Saved requests, or the latest requests, newest first.
 * @template {Shelf} Name
 * @param {Name} shelf
 * @param {number} [most]
 * @returns {Promise<Entries[Name][]>}
 */
export async function list(shelf, most = Infinity) {
  const ids = await storedIds(shelf).catch(() => []);
  await Promise.all(ids.slice(-most).map((id) => memory[shelf].has(id) || take(shelf, String(id))));
  return [...memory[shelf].values()].sort((a, b) => (b.at ?? 0) - (a.at ?? 0)).slice(0, most);
}

/** Requests come oldest first. @param {Shelf} shelf */
export async function storedIds(shelf) {
  const database = await vault().database;
  return shelf === "saved" ? database.getAllKeys(shelf) : database.getAllKeysFromIndex(shelf, "at");
}

/**
 * An entry as it lies in the database, in whatever format.
 * @param {Shelf} shelf
 * @param {string} id
 */
export async function storedEntry(shelf, id) {
  return (await vault().database).get(shelf, id);
}

/**
 * Delete an entry, unless it has changed since it was read.
 * @param {Shelf} shelf
 * @param {Entry} entry
 */
export async function drop(shelf, entry) {
  const { store, done } = (await vault().database).transaction(shelf, "readwrite");
  const hasChanged = (/** @type {Entry | undefined} */ now) => now && isNewer(now, entry);
  if (!hasChanged(await store.get(entry.id))) await store.delete(entry.id);
  if (!hasChanged(memory[shelf].get(entry.id))) memory[shelf].delete(entry.id);
  await done;
}
