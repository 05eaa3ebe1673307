// Cards in the chat log: each user's own view and buttons, laid over the stored HTML.
/** @import { View } from "../../engine/bridge.js" */
import { html, nothing, render } from "lit-html";
import { dropSecondClicks } from "../../shared/gestures.js";
import { requestCard } from "../../ui/requests/card.js";
import { cardField, typedIn } from "../../ui/requests/card-field.js";
import { openPrompt } from "../../ui/requests/dialog.js";
import { optionLabel } from "../../ui/requests/labels.js";
import { clockOnly, liveCard } from "../../ui/requests/live-card.js";
import { t } from "../../ui/wording.js";
import { host } from "../host.js";
import { guarded } from "../notify.js";
import { requests, tailor } from "./host.js";
import { cardOf, findCard } from "./messages.js";
import { isPending } from "./outbox.js";
import { resume } from "./runner.js";
import { take } from "./vault.js";
import { viewOf } from "./views.js";

/**
 * @typedef {object} Drawn
 * @property {WeakRef<HTMLElement>[]} places The stored cards: in the log, a pop-out, a notification.
 * @property {{template: unknown, whole: boolean}} [latest] Unless `whole`, it goes below the stored card.
 * @property {number} loads
 */

/** @type {Map<string, Drawn>} */
const drawn = new Map();
/** Where the live card is drawn for each stored one. @type {WeakMap<HTMLElement, HTMLElement>} */
const overlays = new WeakMap();
/** The askings that this player has been prompted for. */
const prompted = new Set();

/**
 * @param {ChatMessage} message
 * @param {HTMLElement} element
 */
export function drawCard(message, element) {
  const card = cardOf(message);
  const content = element.querySelector(".tt-card")?.parentElement;
  if (!card || !content) return;
  const entry = drawn.get(card.id) ?? { places: [], loads: 0 };
  entry.places = [...entry.places.slice(-5), new WeakRef(content)];
  drawn.set(card.id, entry);
  draw(entry, content); // as it last was, so that nothing jumps while Python answers
  redraw(card.id, card);
}

/** Draw every card that could not be while the engine was down. */
export function drawRemaining() {
  for (const [id, { latest }] of drawn) if (!latest) redraw(id);
}

/** @param {string} id */
export async function redraw(id, card = findCard(id)) {
  const entry = drawn.get(id);
  if (!entry || !card) return;
  const load = ++entry.loads;
  const view = await viewOf(id, card)
    .then(tailor)
    .catch(() => null);
  const template = view && (await templateOf(card, view));
  if (!view || load !== entry.loads) return;
  entry.latest = { template, whole: view.rows.length > 0 };
  for (const content of entry.places.flatMap((each) => each.deref() ?? [])) draw(entry, content);
}

/**
 * @param {Drawn} entry
 * @param {HTMLElement} content
 */
function draw({ latest }, content) {
  if (!latest) return;
  const stored = overlays.has(content) ? null : content.querySelector(".tt-card");
  const overlay = overlays.get(content) ?? content.ownerDocument.createElement("div");
  try {
    render(latest.template, overlay);
  } catch (error) {
    return console.warn(error); // the stored card stays
  }
  if (!stored) return;
  overlays.set(content, overlay);
  dropSecondClicks(overlay);
  if (latest.whole) stored.replaceWith(overlay);
  else stored.append(overlay);
}

/**
 * @param {import("./messages.js").Card} card
 * @param {View} view
 */
async function templateOf(card, view) {
  if (!view.rows.length) return clockOnly(requests, view);
  if (card.record || !game.user.isGM) return liveCard(requests, view);
  const kept = await take("requests", card.id);
  /** @param {string} key */
  const offer = (key) => html`<div class="tt-root tt-buttons">
    <button type="button" @click=${guarded(() => resume(card.id))}>${t(host, key)}</button></div>`;
  if (view.gm) {
    const behind = kept?.players !== card.players;
    return html`${liveCard(requests, view)}${behind ? offer("requests.foundry.repost") : nothing}`;
  }
  const foot =
    kept || !view.hidden.length ? offer("requests.foundry.take-over") : askForSecrets(view);
  return requestCard(host, view, { foot });
}

/** @param {View} view */
function askForSecrets(view) {
  /** @param {number} index @param {string} name */
  const key = (index, name) => `${view.id} recalled ${index} ${name}`;
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const recalled = view.acting.map((_, index) => {
      const [dc, no_retry_by, against] = ["dc", "retry", "against"].map(
        (name) => typedIn(key(index, name)) || null,
      );
      return { dc, no_retry_by, against };
    });
    return resume(view.id, recalled);
  }
  const fields = view.acting.map((option, index) => {
    const dc = t(host, "requests.foundry.dc-of", { skill: optionLabel(host, option) });
    return html`<div class="tt-row">
      ${view.contest ? nothing : cardField(key(index, "dc"), dc, null)}
      ${view.own && option.option.opposed ? cardField(key(index, "against"), t(host, "dialog.against"), null) : nothing}
      ${cardField(key(index, "retry"), t(host, "dialog.no-retry-by"), null)}
    </div>`;
  });
  return html`<form class="tt-request-tools" @submit=${guarded(submit)}>
    <p class="tt-hint">${t(host, view.contest ? "requests.foundry.missing-npcs" : "requests.foundry.missing")}</p>
    ${fields}
    <button type="submit">${t(host, "requests.foundry.take-over")}</button>
  </form>`;
}

/**
 * Open a prompt for each of this player's characters that is newly asked.
 * @param {View} view
 */
export function promptPlayer(view) {
  for (const row of view.own ? [] : view.rows) {
    const key = [view.id, row.id, row.turn, row.calls].join(" ");
    if (!row.actions.includes("answer") || prompted.has(key)) continue;
    prompted.add(key);
    if (!isPending(view.id, row.id)) openPrompt(requests, view, row);
  }
}
