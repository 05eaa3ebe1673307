// The stored cards: reading, finding and exporting them.
/** @import { CardIndex, CardView } from "../engine/bridge.js" */
/** @import { Page } from "./host.js" */
import { BATCH, batches } from "./database.js";
import { everybody, seated } from "./members.js";

/** How many cards the engine indexes at once, so that the first of an old log show soon. */
const INDEXED_AT_ONCE = 25;

/** Let the page draw and take input. */
export const breathe = () => new Promise((resolve) => setTimeout(resolve));

/** Who looks at the log, and the ids and names of those who are NPCs now. @param {Page} page */
export function audience(page) {
  const npcs = everybody(page).flatMap(({ key, character, npc }) =>
    npc ? [key, character.name] : [],
  );
  return { user: { ...page.user(), owns: seated(page).map(({ key }) => key) }, npcs };
}

/** @type {Map<string, {text: string, index?: CardIndex | null}>} */
const indexes = new Map();

/**
 * A card's stored index, or one that Python has made since: null if the card cannot be read.
 * @param {Page} page
 * @param {string} key
 */
function knownIndex({ store }, key) {
  const text = store.text(key) ?? "";
  if (indexes.get(key)?.text !== text) {
    try {
      const { format, index } = JSON.parse(text);
      indexes.set(key, {
        text,
        index: format === 2 && Array.isArray(index?.party) ? index : undefined,
      });
    } catch {
      indexes.set(key, { text });
    }
  }
  return indexes.get(key)?.index;
}

/**
 * Each card's key and index, newest first.
 * @param {Page} page
 * @returns {AsyncGenerator<[string, CardIndex | null]>}
 */
export async function* indexedCards(page) {
  const { npcs } = audience(page);
  const [keys, turned] = [page.store.keys("card").reverse(), new Set(npcs)];
  /** @param {string} key */
  function isStale(key) {
    const index = knownIndex(page, key);
    return index === undefined || index?.party.some((id) => turned.has(id));
  }
  for (const [at, key] of keys.entries()) {
    if (at % (5 * BATCH) === BATCH) await breathe();
    if (isStale(key)) {
      const stale = keys.slice(at, at + INDEXED_AT_ONCE).filter(isStale);
      const texts = stale.map((each) => page.store.text(each) ?? "");
      const made = await page.engine.call("log.index", { texts, npcs });
      for (const [place, each] of stale.entries())
        indexes.set(each, { text: texts[place], index: made[place] });
    }
    if (page.store.text(key) !== undefined) yield [key, knownIndex(page, key) ?? null];
  }
}

/** Forget the indexes that were made for other NPCs than today's. */
export const forgetIndexes = () => indexes.clear();

/**
 * The keys of the cards that may be seen and match a query, newest first.
 * @param {Page} page
 * @param {string} query
 * @param {number} [limit]
 */
export async function findCards(page, query, limit = Number.POSITIVE_INFINITY) {
  const { screen } = page.settings();
  if (!screen && !query) return page.store.keys("card").reverse().slice(0, limit);
  const needles = await page.engine.call("log.needles", { query });
  const found = [];
  for await (const [key, index] of indexedCards(page)) {
    const words = String((screen ? index?.screened_words : index?.words) ?? "");
    if (words && needles.every((needle) => words.includes(needle))) found.push(key);
    if (found.length >= limit) break;
  }
  return found;
}

/**
 * Cards as they may be seen now.
 * @param {Page} page
 * @param {string[]} keys
 */
export async function viewCards(page, keys) {
  /** @type {CardView[]} */
  const views = [];
  for (const batch of batches(keys)) {
    const texts = Object.fromEntries(batch.map((key) => [key, page.store.text(key) ?? ""]));
    views.push(...(await page.engine.call("log.view", { texts, ...audience(page) })));
  }
  return views;
}

/** Those of some cards that can be read, and so may be removed. @param {Page} page @param {string[]} keys */
export async function readableCards(page, keys) {
  const views = await viewCards(page, keys);
  return keys.filter((_, at) => !views[at].problem);
}

/** Save the cards that match a query as CSV, oldest first. @param {Page} page @param {string} query */
export async function exportCards(page, query) {
  const [keys, who] = [(await findCards(page, query)).reverse(), audience(page)];
  const pieces = [await page.engine.call("log.export", { ...who, texts: [], heading: true })];
  for (const batch of batches(keys)) {
    const texts = batch.flatMap((key) => page.store.text(key) ?? []);
    pieces.push(await page.engine.call("log.export", { ...who, texts, heading: false }));
  }
  page.download("take-ten-log.csv", pieces.join(""));
}
