// A request's chat message: the players' view as HTML, its data, and the tab that runs it.
/** @import { Step, View } from "../../engine/bridge.js" */
/** @import { Mode } from "../chat.js" */
import { toHtml } from "../../ui/markup.js";
import { requestCard } from "../../ui/requests/card.js";
import { t } from "../../ui/wording.js";
import { inert, postMessage } from "../chat.js";
import { host, MODULE_ID } from "../host.js";
import { problem } from "../notify.js";
import { TAB } from "./wire.js";

/**
 * A card has either `players` or `record`, as JSON.
 * @typedef {object} Card
 * @property {ChatMessage} message
 * @property {string} id
 * @property {string} [players] The players' view of a request that a GM's browser holds.
 * @property {string} [record] The whole of a check that has no secret.
 * @property {string} [runner]
 * @property {number} takeovers
 */

/** @type {Map<string, ChatMessage>} */
const found = new Map();

/** A check whose card holds its record has an id that only its author can use. */
export const ownId = (/** @type {string} */ key, author = game.user.id) => `${author}.${key}`;

/**
 * A message's request. A player can put any flags on a message, so theirs count only as their own.
 * @param {ChatMessage} message
 * @returns {Card | undefined}
 */
export function cardOf(message) {
  const { request, time } = Object(Object(message.flags)[MODULE_ID]);
  const { author } = message;
  if (!author || !(request || time)) return undefined;
  if (!request) {
    const id = ownId(String(message.id), author.id);
    return { message, id, record: JSON.stringify({ ...time, id }), takeovers: 0 };
  }
  const { id, record, cut: players, runner, term } = request;
  if (typeof id !== "string") return undefined;
  const card = { message, id, runner, takeovers: Number(term) || 0 };
  if (typeof record === "string" && id.startsWith(ownId("", author.id))) return { ...card, record };
  return typeof players === "string" && author.isGM ? { ...card, players } : undefined;
}

/** @param {string} id */
export function findCard(id) {
  const known = found.get(id);
  if (known && game.messages.has(String(known.id))) return cardOf(known);
  const message = game.messages.contents.findLast((each) => cardOf(each)?.id === id);
  if (message) found.set(id, message);
  return message && cardOf(message);
}

/** The ids of those who see a whispered card. @param {Card} card */
export function audienceOf({ message: { whisper, author } }) {
  return whisper.length ? [...whisper, ...(author?.id ? [author.id] : [])].map(String) : undefined;
}

/**
 * A card's flags, under the names that they are stored by.
 * @param {Partial<Omit<Card, "message">>} fields
 */
function flagsOf({ players: cut, takeovers: term, ...rest }) {
  const given = Object.entries({ ...rest, cut, term }).filter(([, value]) => value !== undefined);
  return { [MODULE_ID]: { request: Object.fromEntries(given) } };
}

/** @param {View} view */
const contentOf = (view) => toHtml(requestCard(host, view));

/** @template T @param {Promise<T>} writing */
function written(writing) {
  return writing.catch((/** @type {Error} */ error) => {
    throw problem("requests.foundry.not-posted", { detail: error.message });
  });
}

/**
 * @param {View} view The players'.
 * @param {string} players Its text.
 * @param {number} takeovers
 */
export function postRequest(view, players, takeovers) {
  const flags = flagsOf({ id: view.id, players, runner: TAB, takeovers });
  const speaker = { alias: t(host, "title") };
  return written(postMessage({ content: contentOf(view), speaker, flags }, "public"));
}

/**
 * @param {Card} card
 * @param {View} view The players'.
 * @param {string} players Its text.
 */
export function updateRequest({ message }, view, players) {
  return written(message.update({ content: inert(contentOf(view)), flags: flagsOf({ players }) }));
}

/**
 * Post a check that has no secret, as its character and with its Foundry `Roll`.
 * @param {Step} step
 * @param {{actor: Actor, mode: Mode, rolls: Roll[]}} how
 */
export function postCheck({ gm, players, record }, { actor, mode, rolls }) {
  const card = {
    content: players ? contentOf(players) : "",
    speaker: { ...ChatMessage.getSpeaker({ actor }), alias: gm.rows[0]?.name },
    flags: flagsOf({ id: gm.id, record: JSON.stringify(record), runner: TAB }),
    ...(rolls.length > 0 && { rolls, sound: CONFIG.sounds.dice }),
  };
  return postMessage(card, mode);
}

/**
 * @param {Card} card
 * @param {Step} step
 * @param {Roll[]} rolls Added to the message's.
 */
export function updateCheck({ message, id }, { players, record }, rolls) {
  const earlier = message._source.rolls;
  // They have been thrown. Dice So Nice throws whatever an update adds, unless it is marked so.
  for (const die of rolls.flatMap((roll) => roll.dice)) {
    for (const result of die.results) Object.assign(result, { hidden: true });
  }
  return message.update({
    flags: flagsOf({ id, record: JSON.stringify(record) }),
    ...(players && { content: inert(contentOf(players)) }),
    ...(rolls.length > 0 && { rolls: [...earlier, ...rolls.map((roll) => JSON.stringify(roll))] }),
  });
}

/**
 * Name this tab as the card's runner. The server puts rival claims in one order.
 * @param {Card} card
 * @param {number} takeovers
 */
export function claimCard({ message, id, record }, takeovers) {
  // With its record only if the card has none stored, or it might undo a change made meanwhile.
  const stored = Object(Object(message.flags)[MODULE_ID]).request;
  const flags = flagsOf({ ...(stored ? {} : { id, record }), runner: TAB, takeovers });
  return written(message.update({ flags }));
}
