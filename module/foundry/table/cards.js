// Request cards in the chat log: each viewer's buttons, and for a GM the whole view, laid over
// the stored cut.
/** @import { Data } from "../../ui/host.js" */
/** @import { Card } from "./messages.js" */
/** @import { Kept } from "./vault.js" */
import { html, nothing, render } from "lit-html";
import { requestCard } from "../../ui/table/card.js";
import { offerLabel } from "../../ui/table/labels.js";
import { liveCard } from "../../ui/table/live-card.js";
import { openPrompt } from "../../ui/table/prompt.js";
import { numberField } from "../../ui/widgets.js";
import { t } from "../../ui/wording.js";
import { host } from "../host.js";
import { guarded } from "../notify.js";
import { cardOf, findCard, viewOn } from "./messages.js";
import { isPending } from "./outbox.js";
import { isCurrent, resume } from "./runner.js";
import { table } from "./table.js";
import { peek, take } from "./vault.js";

/**
 * Where each request is drawn: the log, a pop-out, a notification.
 * @type {Map<string, WeakRef<HTMLElement>[]>}
 */
const places = new Map();
/** The askings that this player has been prompted for. */
const prompted = new Set();

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
export async function drawCard(message, element) {
  const card = cardOf(message);
  const stored = element.querySelector(".tt-request");
  if (!card || !stored || !viewOn(card)) return;
  const place = element.ownerDocument.createElement("div");
  places.set(
    card.id,
    [...livePlaces(card.id).slice(-5), place].map((each) => new WeakRef(each)),
  );
  if (game.user.isGM && !peek(card.id)) await take("requests", card.id);
  if (draw(cardOf(message) ?? card, place)) stored.replaceWith(place);
}

/** @param {string} id */
const livePlaces = (id) => (places.get(id) ?? []).flatMap((each) => each.deref() ?? []);

/** Draw again after a change that is not the message's. @param {string} id */
export function redraw(id) {
  const drawn = livePlaces(id);
  const card = drawn.length > 0 && findCard(id);
  if (card) for (const place of drawn) draw(card, place);
}

/**
 * @param {Card} card
 * @param {HTMLElement} place
 * @returns {boolean} False for a card whose data cannot be drawn; its stored HTML then stays.
 */
function draw(card, place) {
  const view = /** @type {Data} */ (viewOn(card));
  const kept = game.user.isGM ? peek(card.id) : undefined;
  const ways = game.user.isGM
    ? [() => forGM(card, view, kept), () => forGM(card, view, undefined)]
    : [() => liveCard(table(), view)];
  return ways.some((template) => {
    try {
      return render(template(), place);
    } catch (error) {
      return console.warn(error);
    }
  });
}

/**
 * @param {Card} card
 * @param {Data} view
 * @param {Kept | undefined} kept
 */
function forGM(card, view, kept) {
  /** @param {string} key */
  const offer = (key) => html`<div class="tt-root tt-buttons">
    <button type="button" @click=${guarded(() => resume(card.id))}>${t(host, key)}</button></div>`;
  if (kept && isCurrent(kept, card)) {
    const behind = kept.cut !== card.cut;
    return html`${liveCard(table(), kept.gm)}${behind ? offer("table.foundry.repost") : nothing}`;
  }
  const foot = kept || !view.hidden.length ? offer("table.foundry.take-over") : askForSecrets(view);
  return requestCard(host, view, { foot });
}

/** @param {Data} view */
function askForSecrets(view) {
  /** @type {Data[]} */
  const offers = view.contest ? [] : view.acting;
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const inputs = /** @type {HTMLElement} */ (event.target).querySelectorAll("input");
    return resume(
      view.id,
      Array.from(inputs, (input) => input.value.trim() || null),
    );
  }
  const label = (/** @type {Data} */ offered) =>
    t(host, "table.foundry.dc-of", { skill: offerLabel(host, offered) });
  return html`<form class="tt-request-tools" @submit=${guarded(submit)}>
    <p class="tt-hint">${t(host, view.contest ? "table.foundry.missing-npcs" : "table.foundry.missing")}</p>
    ${offers.map((offered) => numberField(label(offered), null, () => {}))}
    <button type="submit">${t(host, "table.foundry.take-over")}</button>
  </form>`;
}

/**
 * Open a prompt for each of this player's characters that is newly asked.
 * @param {Data} view
 */
export function promptPlayer(view) {
  for (const row of view.rows) {
    const key = [view.id, row.id, row.turn, row.calls].join(" ");
    if (!row.actions.includes("answer") || !table().owns(row.id) || prompted.has(key)) continue;
    prompted.add(key);
    if (!isPending(view.id, row.id)) openPrompt(table(), view, row);
  }
}
