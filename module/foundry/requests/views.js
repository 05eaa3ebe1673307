// What this user sees of a request, from its card or from the GM's own copy.
/** @import { KeptRequest, View } from "../../engine/bridge.js" */
/** @import { Card } from "./messages.js" */
import { host } from "../host.js";
import { findCard } from "./messages.js";
import { take } from "./vault.js";

/** The last view worked out for each request. @type {Map<string, [unknown, Promise<View | null>]>} */
const known = new Map();

/**
 * Whether a copy of a request knows all that its card shows.
 * @param {KeptRequest} kept
 * @param {Card} card
 */
export function isCurrent(kept, card) {
  return card.players === kept.players || card.players === kept.replaces;
}

/**
 * The step that a card holds, unless it claims secrets or another's id.
 * @param {Card} card
 */
export async function stepOn({ id, record }) {
  const step = await host.engine.call("requests.show", { record: JSON.parse(record ?? "") });
  return step.public && step.gm.id === id ? step : null;
}

/** @param {Card} card @returns {Promise<View | null>} */
export async function playersView({ id, players: text = "" }) {
  const view = await host.engine.call("stored.view", { text });
  return view.id === id ? view : null;
}

/**
 * The whole audience's view, before it is tailored. A card that cannot be read has none.
 * @param {string} id
 * @param {Card} [card]
 * @returns {Promise<View | null>}
 */
export async function viewOf(id, card = findCard(id)) {
  const { isGM } = game.user;
  const found = isGM && !card?.record ? await take("requests", id) : undefined;
  const kept = found && (!card || isCurrent(found, card)) ? found : undefined;
  const source = kept ?? card?.record ?? card?.players;
  async function read() {
    if (kept) return (await host.engine.call("requests.show", { record: kept.record })).gm;
    if (!card?.record) return card ? playersView(card) : null;
    return (await stepOn(card))?.[isGM ? "gm" : "players"] ?? null;
  }
  /** @param {unknown} error */
  function unreadable(error) {
    known.delete(id);
    if (Object(error).kind !== "engine") console.warn(error);
    return null;
  }
  let [was, view] = known.get(id) ?? [];
  if (!view || was !== source) view = read().catch(unreadable);
  known.set(id, [source, view]);
  return view;
}
