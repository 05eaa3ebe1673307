// The stored cards: posting, finding, removing and exporting them.
/** @import { Data } from "../ui/host.js" */
/** @import { Page } from "./host.js" */
import { sayResult } from "../ui/check/card.js";
import { BATCH, batches } from "./database.js";
import { newId } from "./random.js";
import { announce } from "./windows.js";

/** Let the page draw and take input. */
export const breathe = () => new Promise((resolve) => setTimeout(resolve));

/**
 * @param {Page} page
 * @param {Data} contents A `Card`, but for its times.
 * @param {string} [key]
 */
export async function postCard(page, contents, key = `card:${newId()}`) {
  const made = { at: new Date().toISOString(), clock: page.worldTime(), ...contents };
  const card = await page.engine.call("log.card", { card: made });
  await page.store.change(() => ({ [key]: card }));
}

/** @param {Page} page @param {Data} result @param {boolean} npc */
export async function postResult(page, result, npc) {
  await postCard(page, { result, npc });
  announce(sayResult(page, result));
}

/** @type {Map<string, {text: string, words?: unknown, screened_words?: unknown}>} */
const index = new Map();

/** @param {string} key @param {string} text */
function indexed(key, text) {
  let entry = index.get(key);
  if (entry?.text !== text) {
    try {
      const { words, screened_words } = JSON.parse(text);
      entry = { text, words, screened_words };
    } catch {
      entry = { text };
    }
    index.set(key, entry);
  }
  return entry;
}

/**
 * The keys of the cards that may be seen and hold every word of a query, newest first.
 * @param {Page} page
 * @param {string} query
 * @param {number} [limit]
 */
export async function findCards(page, query, limit = Number.POSITIVE_INFINITY) {
  const { screen } = page.table();
  const wanted = query.toLowerCase().match(/\S+/g) ?? [];
  const found = [];
  for (const [at, key] of page.store.keys("card").reverse().entries()) {
    if (at % (5 * BATCH) === BATCH) await breathe();
    const text = page.store.text(key);
    if (text === undefined) continue;
    const entry = indexed(key, text);
    const words = String((screen ? entry.screened_words : entry.words) ?? "");
    if ((words || !screen) && wanted.every((word) => words.includes(word))) found.push(key);
    if (found.length >= limit) break;
  }
  return found;
}

/**
 * Cards as they may be seen now.
 * @param {Page} page
 * @param {string[]} texts
 * @returns {Promise<Data[]>} Each a `Shown`.
 */
export async function showCards(page, texts) {
  const { screen } = page.table();
  const shown = [];
  for (const batch of batches(texts)) {
    shown.push(...(await page.engine.call("log.show", { texts: batch, screen })));
  }
  return shown;
}

/** Those of some cards that can be read, and so may be removed. @param {Page} page @param {string[]} keys */
export async function readableCards(page, keys) {
  const shown = await showCards(
    page,
    keys.map((key) => page.store.text(key) ?? ""),
  );
  return keys.filter((_, at) => !shown[at].problem);
}

/**
 * Move the game clock by the time that a card's check took.
 * @param {Page} page
 * @param {string} key
 */
export function clockCard(page, key) {
  return page.store.change(async (read) => {
    const [card, table] = [read(key), read("table")];
    const [{ seconds }] = await showCards(page, [JSON.stringify(card ?? {})]);
    if (!seconds) return {};
    return {
      [key]: { ...card, clocked: (card.clocked ?? 0) + seconds },
      table: { ...table, clock: table.clock + seconds },
    };
  });
}

/**
 * Take a card out of the log, and its time off the clock.
 * @param {Page} page
 * @param {string} key
 * @returns {Promise<() => Promise<void>>} How to put both back.
 */
export async function removeCard({ store }, key) {
  /** @type {Data | undefined} */
  let card;
  /** @param {Data} table @param {number} sign */
  const moved = (table, sign) =>
    card?.clocked && { table: { ...table, clock: Math.max(0, table.clock + sign * card.clocked) } };
  await store.change((read) => {
    card = read(key);
    return { [key]: null, ...moved(read("table"), -1) };
  });
  return () =>
    store.change((read) => (card && !read(key) ? { [key]: card, ...moved(read("table"), 1) } : {}));
}

/** Save the cards that match a query as CSV, oldest first. @param {Page} page @param {string} query */
export async function exportCards(page, query) {
  const { screen } = page.table();
  const keys = (await findCards(page, query)).reverse();
  const parts = [await page.engine.call("log.export", { texts: [], screen, heading: true })];
  for (const batch of batches(keys)) {
    const texts = batch.map((key) => page.store.text(key)).filter(Boolean);
    parts.push(await page.engine.call("log.export", { texts, screen, heading: false }));
  }
  page.download("take-ten-log.csv", parts.join(""));
}
