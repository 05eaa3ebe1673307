// The browser's storage: texts under keys, written only if no other tab got there first.
import { openDB } from "idb";

/** @typedef {Map<string, string | undefined>} Texts `undefined` stands for no record. */

const NAME = "take-ten-page";
const RECORDS = "records";
/** How many records one task handles, so that a long log never blocks the page. */
export const BATCH = 200;

/** @type {Promise<import("idb").IDBPDatabase> | undefined} */
let opening;

function database() {
  const forget = () => {
    opening = undefined;
  };
  // With no version asked for, a database that a newer page has upgraded still opens.
  opening ??= openDB(NAME, undefined, {
    upgrade: (created) => created.createObjectStore(RECORDS),
    blocking: () => opening?.then((open) => open.close()).then(forget),
    terminated: forget,
  });
  opening.catch(forget);
  return opening;
}

/** Whatever is stored, as text: something else may have written there. @param {unknown} value */
const asText = (value) =>
  typeof value === "string" || value === undefined ? value : JSON.stringify(value);

/** @returns {Promise<Texts>} */
export async function readAll() {
  const { store } = (await database()).transaction(RECORDS);
  /** @type {Texts} */
  const texts = new Map();
  let rest = null;
  for (;;) {
    /** @type {[IDBValidKey[], unknown[]]} */
    const [keys, values] = await Promise.all([
      store.getAllKeys(rest, BATCH),
      store.getAll(rest, BATCH),
    ]);
    for (const [at, key] of keys.entries()) texts.set(String(key), asText(values[at]));
    if (keys.length < BATCH) return texts;
    rest = IDBKeyRange.lowerBound(keys.at(-1), true);
  }
}

/**
 * @param {{get: (key: string) => Promise<unknown>}} store
 * @param {string[]} keys
 */
async function readFrom(store, keys) {
  /** @type {Texts} */
  const texts = new Map();
  for (const batch of batches(keys)) {
    await Promise.all(batch.map(async (key) => texts.set(key, asText(await store.get(key)))));
  }
  return texts;
}

/** @param {string[]} keys */
export async function readKeys(keys) {
  return readFrom((await database()).transaction(RECORDS).store, keys);
}

/**
 * Write all of `texts`, or none: none if a record is not as `expected`.
 * @param {Texts} texts
 * @param {Texts} expected
 * @returns {Promise<Texts>} What was found in place of the expected; empty if all was written.
 */
export async function writeIf(texts, expected) {
  const transaction = (await database()).transaction(RECORDS, "readwrite");
  const { store } = transaction;
  async function write() {
    const found = await readFrom(store, [...expected.keys()]);
    const others = new Map([...found].filter(([key, text]) => text !== expected.get(key)));
    if (others.size) return others;
    for (const batch of batches([...texts])) {
      await Promise.all(
        batch.map(async ([key, text]) =>
          text === undefined ? store.delete(key) : store.put(text, key),
        ),
      );
    }
    return others;
  }
  const writing = write();
  // A call that throws does not by itself take back the calls before it.
  writing.catch(() => transaction.abort()).catch(() => {});
  return (await Promise.all([writing, transaction.done]))[0];
}

/**
 * @template T
 * @param {T[]} items
 */
export function* batches(items) {
  for (let at = 0; at < items.length; at += BATCH) yield items.slice(at, at + BATCH);
}
