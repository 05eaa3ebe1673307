// Removed records, kept so that they can be put back, also after a reload.
/** @import { Page } from "./host.js" */
/** @import { Read } from "./store.js" */
import { newId } from "../shared/ids.js";

/** How many removals can be undone. */
const KEPT = 50;

/**
 * Remove some records together.
 * @param {Page} page
 * @param {string[]} keys
 * @param {number} [seconds] To take off the game clock with them.
 */
export function discard({ store }, keys, seconds = 0) {
  return store.change((read) => {
    const present = keys.filter((key) => read(key) !== undefined);
    if (!present.length) return {};
    const records = Object.fromEntries(present.map((key) => [key, store.text(key) ?? ""]));
    const gone = [...present, ...store.keys("bin").slice(0, 1 - KEPT)];
    return {
      ...Object.fromEntries(gone.map((key) => [key, null])),
      [`bin:${newId()}`]: { format: 1, records, seconds },
      ...clockMoved(read, -seconds),
    };
  });
}

/**
 * The key of the latest removal of one kind of record.
 * @param {Page} page
 * @param {string} kind
 */
export function lastDiscarded({ store }, kind) {
  const ofKind = (/** @type {string} */ key) => key.startsWith(`${kind}:`);
  return store
    .keys("bin")
    .findLast((key) => Object.keys(store.get(key)?.records ?? {}).some(ofKind));
}

/**
 * Undo a removal. A record that has been made anew since is left as it is.
 * @param {Page} page
 * @param {`bin:${string}`} key
 */
export function putBack({ store }, key) {
  return store.change((read) => {
    const { records = {}, seconds = 0 } = read(key) ?? {};
    const absent = Object.entries(records).filter(([each]) => read(each) === undefined);
    return {
      ...Object.fromEntries(absent),
      [key]: null,
      ...clockMoved(read, absent.length && seconds),
    };
  });
}

/**
 * @param {Read} read
 * @param {number} seconds
 */
function clockMoved(read, seconds) {
  const settings = seconds ? read("table") : undefined;
  return settings && { table: { ...settings, clock: Math.max(0, settings.clock + seconds) } };
}
