// A request's chat message: the players' cut, as HTML and as data, and the tab that runs it.
/** @import { Data } from "../../ui/host.js" */
import { toHtml } from "../../ui/markup.js";
import { requestCard } from "../../ui/table/card.js";
import { t } from "../../ui/wording.js";
import { inert, postMessage } from "../chat.js";
import { host, MODULE_ID } from "../host.js";
import { problem } from "../notify.js";
import { TAB } from "./wire.js";

/** @typedef {{message: ChatMessage, id: string, cut: string, runner: string, term: number}} Card */

/** @type {Map<string, ChatMessage>} */
const found = new Map();

/**
 * A message's request. A player can put any flags on a message, so only a GM's count.
 * @param {ChatMessage} message
 * @returns {Card | undefined}
 */
export function cardOf(message) {
  const flag = /** @type {Data} */ (message.flags)[MODULE_ID]?.request;
  const sound = typeof flag?.id === "string" && typeof flag.cut === "string";
  if (!sound || !message.author?.isGM) return undefined;
  return { message, id: flag.id, cut: flag.cut, runner: flag.runner, term: Number(flag.term) || 0 };
}

/** @param {string} id */
export function findCard(id) {
  const known = found.get(id);
  if (known && game.messages.has(String(known.id))) return cardOf(known);
  const message = game.messages.contents.findLast((each) => cardOf(each)?.id === id);
  if (message) found.set(id, message);
  return message && cardOf(message);
}

/**
 * The view on a card, unless it is damaged or a newer version's.
 * @param {Card | undefined} card
 * @returns {Data | null}
 */
export function viewOn(card) {
  try {
    const view = JSON.parse(card?.cut ?? "");
    return view.format === 1 && Array.isArray(view.rows) && view.id === card?.id ? view : null;
  } catch {
    return null;
  }
}

/** @param {string} cut */
const contentOf = (cut) => toHtml(requestCard(host, JSON.parse(cut)));

/** @param {Promise<unknown>} writing */
async function written(writing) {
  const failure = (/** @type {Error} */ error) => {
    throw problem("table.foundry.not-posted", { detail: error.message });
  };
  await writing.catch(failure);
}

/**
 * @param {string} id
 * @param {string} cut
 * @param {number} term
 */
export function postCard(id, cut, term) {
  const flags = { [MODULE_ID]: { request: { id, cut, runner: TAB, term } } };
  const speaker = { alias: t(host, "title") };
  return written(postMessage({ content: contentOf(cut), speaker, flags }, "public"));
}

/**
 * @param {Card} card
 * @param {string} cut
 */
export function updateCard({ message }, cut) {
  const changes = { content: inert(contentOf(cut)), flags: { [MODULE_ID]: { request: { cut } } } };
  return written(message.update(/** @type {any} */ (changes)));
}

/**
 * Name this tab as the card's runner. The server puts rival claims in one order.
 * @param {Card} card
 * @param {number} term
 */
export function claimCard({ message }, term) {
  const changes = { flags: { [MODULE_ID]: { request: { runner: TAB, term } } } };
  return written(message.update(/** @type {any} */ (changes)));
}
