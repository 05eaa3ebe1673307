// Making a backup, and reading one back. Making one needs no engine, so it works when all else fails.
/** @import { Restorable } from "../engine/bridge.js" */
/** @import { Notice } from "../ui/host.js" */
/** @import { Page } from "./host.js" */
import { breathe, readableCards } from "./cards.js";
import { batches } from "./database.js";
import { download } from "./windows.js";

/** Save every record, with the unsaved and the unreadable ones. @param {Page} page */
export async function saveBackup({ store }) {
  const records = [...store.texts];
  const at = new Date().toISOString();
  const line = (/** @type {object} */ value) => `${JSON.stringify(value)}\n`;
  const blobs = [
    new Blob([line({ kind: "take-ten-backup", format: 1, at, records: records.length })]),
  ];
  for (const batch of batches(records)) {
    if (blobs.length > 1) await breathe();
    blobs.push(new Blob(batch.map(([key, text]) => line({ key, text }))));
  }
  download(`take-ten-backup-${at.slice(0, 10)}.jsonl`, new Blob(blobs));
}

/** @typedef {{keys: string[], labels: Notice[]}} Group Cards are among the keys, but have no label. */

/**
 * @typedef {object} Plan What restoring a backup would do.
 * @property {string} at
 * @property {Record<string, string>} texts Those that would be written.
 * @property {Record<"added" | "replaced" | "absent", Group>} groups
 * @property {Restorable[]} unreadable
 */

/**
 * @param {Page} page
 * @param {string} file
 * @returns {Promise<Plan>}
 */
export async function planRestore(page, file) {
  const { engine, store } = page;
  const [line = "", ...lines] = file.split("\n").filter((each) => each.trim());
  const { at } = await engine.call("backup.heading", {
    line: line.slice(0, 1000),
    following: lines.length,
  });
  /** @type {Restorable[]} */
  const records = [];
  for (const batch of batches(lines)) {
    records.push(
      ...(await engine.call("backup.lines", { lines: batch, first: records.length + 2 })),
    );
  }
  const differing = records.filter(
    ({ key, text, problem }) => !problem && text !== store.text(key),
  );
  /** @param {boolean} present @returns {Group} */
  function group(present) {
    const own = differing.filter(({ key }) => (store.text(key) !== undefined) === present);
    return { keys: own.map(({ key }) => key), labels: own.flatMap(({ label }) => label ?? []) };
  }
  const inFile = new Set(records.map(({ key }) => key));
  const absent = (/** @type {"house" | "member" | "saved" | "card"} */ kind) =>
    store.keys(kind).filter((key) => !inFile.has(key));
  const named = [...absent("house"), ...absent("member"), ...absent("saved")];
  const labels = await engine.call("backup.labels", {
    records: Object.fromEntries(named.map((key) => [key, store.text(key) ?? ""])),
  });
  return {
    at,
    texts: Object.fromEntries(differing.map(({ key, text }) => [key, text])),
    groups: {
      added: group(false),
      replaced: group(true),
      absent: {
        keys: [...named, ...(await readableCards(page, absent("card")))],
        labels: labels.filter((label) => label !== null),
      },
    },
    unreadable: records.filter(({ problem }) => problem),
  };
}

/**
 * @param {Page} page
 * @param {Plan} plan
 * @param {boolean} removeAbsent Whether to remove what the backup does not hold.
 */
export function restore({ store }, { texts, groups }, removeAbsent) {
  const removed = removeAbsent ? groups.absent.keys : [];
  return store.change(() => ({
    ...Object.fromEntries(removed.map((key) => [key, null])),
    ...texts,
  }));
}
