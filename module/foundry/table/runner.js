// Running requests in a GM's tab: Python applies each event, then it is stored, posted and shared.
/** @import { Data } from "../../ui/host.js" */
/** @import { Runner } from "../../ui/table/table.js" */
/** @import { Card } from "./messages.js" */
/** @import { Kept } from "./vault.js" */
import { applyEvent, namedBy, openRequest, settle } from "../../ui/table/table.js";
import { ask } from "../../ui/view.js";
import { needConnection } from "../chat.js";
import { rollD20 } from "../dice.js";
import { host } from "../host.js";
import { problem, report } from "../notify.js";
import { cast, senderOf } from "./actors.js";
import { claimCard, findCard, postCard, updateCard, viewOn } from "./messages.js";
import { share } from "./sharing.js";
import { keep, take } from "./vault.js";
import { TAB } from "./wire.js";

/**
 * Roll a d20, and throw it in Dice So Nice, which would send a shared throw's face to everybody.
 * @param {{interactive: boolean, shared: boolean}} how
 */
export async function throwDie({ interactive, shared }) {
  const rolled = await rollD20({ interactive });
  game.dice3d?.showForRoll(rolled.roll, game.user, shared).catch(console.error);
  return rolled;
}

/** @returns {Runner} */
const runner = () => ({
  host,
  cast,
  roll: async (need) => (await throwDie({ interactive: false, shared: need.public })).face,
});

/** @type {Map<string, Promise<unknown>>} */
const queues = new Map();

/**
 * One thing at a time happens to a request.
 * @template T
 * @param {string} id
 * @param {() => Promise<T>} work
 */
function inTurn(id, work) {
  const done = (queues.get(id) ?? Promise.resolve()).then(work);
  const settled = done.catch(() => {});
  queues.set(id, settled);
  settled.then(() => queues.get(id) === settled && queues.delete(id));
  return done;
}

/**
 * @param {string} id
 * @param {{draft: Data, first?: Data, saved?: boolean}} what
 * @param {User} user
 * @returns {Promise<Kept | undefined>}
 */
export function start(id, what, user) {
  return inTurn(id, async () => {
    needConnection();
    /** @type {Kept | undefined} */
    const known = await take("requests", id);
    if (known || findCard(id)) return known && publish(known); // asked for twice
    const sender = senderOf(user, namedBy(what.draft, "who"));
    return commit(await openRequest(runner(), { id, ...what, sender }));
  });
}

/**
 * Apply an event, taking the request over if another tab runs it.
 * @param {string} id
 * @param {Data} event
 * @param {User} user
 */
export function apply(id, event, user) {
  return inTurn(id, async () => {
    const before = await takeOver(id);
    const sender = senderOf(user, namedBy(event, "row", "helper"));
    const step = await applyEvent(runner(), { request: before.request, event, sender });
    needToRun(id);
    if (step.advance) await game.time.advance(step.advance);
    const kept = await commit(step, before);
    needToRun(id); // or the new runner may not have seen this, and must be sent it again
    return kept;
  });
}

/**
 * Bring a request and its card into step here.
 * @param {string} id
 * @param {unknown[]} [dcs] From the GM, if this browser lacks the request's secrets.
 */
export function resume(id, dcs) {
  return inTurn(id, async () => publish(await takeOver(id, dcs)));
}

/** Whether this browser could run a request without asking the GM for anything. @param {string} id */
export async function canRun(id) {
  const view = viewOn(findCard(id));
  return Boolean(view && (!view.hidden.length || (await take("requests", id))));
}

/** @param {string} id */
function needToRun(id) {
  if ((findCard(id)?.runner ?? TAB) !== TAB) throw problem("table.foundry.taken-over");
}

/**
 * @param {string} id
 * @param {unknown[]} [dcs]
 * @returns {Promise<Kept>}
 */
async function takeOver(id, dcs) {
  needConnection();
  const first = findCard(id);
  /** @type {Kept | undefined} */
  let kept = await take("requests", id);
  if (!first) return kept ?? Promise.reject(problem("table.foundry.no-request"));
  if (!dcs && !(await canRun(id))) throw problem("table.foundry.missing");
  if (first.runner !== TAB) await claimCard(first, Math.max(first.term, kept?.term ?? 0) + 1);
  needToRun(id);
  // Read again: the last runner may have been at work until it heard of the claim.
  const card = findCard(id) ?? first;
  kept = dcs ? undefined : await take("requests", id);
  if (kept && isCurrent(kept, card)) return { ...kept, term: Math.max(kept.term, card.term) };
  const view = viewOn(card);
  const actors = await cast(view?.rows.map((/** @type {Data} */ row) => row.id) ?? []);
  const args = { card: view, cast: actors, request: kept?.request, dcs };
  return commit(await settle(runner(), await ask(host, "table.recover", args)), kept);
}

/**
 * Whether a copy of a request knows all that its card shows.
 * @param {Kept} kept
 * @param {Card} card
 */
export function isCurrent(kept, card) {
  return card.cut === kept.cut || card.cut === kept.replaces;
}

/**
 * What a step leaves to store.
 * @param {Data} step
 */
export function contentsOf({ request, gm, players }) {
  return { id: request.id, request, gm, cut: players && JSON.stringify(players), by: TAB };
}

/**
 * Store first: a die must outlive a card that could not be written.
 * @param {Data} step
 * @param {Kept} [before]
 */
async function commit(step, before) {
  const card = findCard(step.request.id);
  /** @type {Kept} */
  const kept = {
    ...contentsOf(step),
    at: before?.at ?? Date.now(),
    term: Math.max(before?.term ?? 0, card?.term ?? 0),
    revision: (before?.revision ?? 0) + 1,
    posted: Boolean(before?.posted || card),
    replaces: card?.cut ?? null,
  };
  await keep("requests", [kept]).catch(report);
  share("requests", [kept]);
  return publish(kept);
}

/**
 * A card is written only if the players' cut has changed, so a secret change makes no sound.
 * @param {Kept} kept
 */
async function publish(kept) {
  const card = findCard(kept.id);
  if (!kept.cut || (card ? card.cut === kept.cut : kept.posted)) return kept;
  await (card ? updateCard(card, kept.cut) : postCard(kept.id, kept.cut, kept.term));
  const published = { ...kept, revision: kept.revision + 1, posted: true, replaces: null };
  await keep("requests", [published]).catch(() => {}); // reported a moment ago
  share("requests", [published]);
  return published;
}
