// Lists of entries, each marked with how it stands to the shipped game.
/** @import { EntryPlaceInput, OverviewRow } from "../../engine/bridge.js" */
/** @import { Listing } from "./paging.js" */
/** @import { Session } from "./session.js" */
import { html, nothing } from "lit-html";
import { say, t } from "../wording.js";
import { paged } from "./paging.js";

/**
 * @param {Session} session
 * @param {string} status
 */
export function statusBadge(session, status) {
  if (status === "shipped") return nothing;
  const label = t(session.host, `rulebook.status.${status}`);
  return html`<span class="tt-badge" data-status=${status}>${label}</span>`;
}

/**
 * @param {Session} session
 * @param {EntryPlaceInput} within
 */
export function addButton(session, within) {
  return html`<button type="button" @click=${() => session.leave(() => session.open(within))}>
    ${t(session.host, `rulebook.add.${within.list}`)}
  </button>`;
}

/**
 * @param {Session} session
 * @param {EntryPlaceInput} within
 * @param {OverviewRow[]} rows
 * @param {Listing} state
 */
export function rowList(session, within, rows, state) {
  if (!rows.length) return html`<p class="tt-muted">${t(session.host, "rulebook.nothing")}</p>`;
  const [visible, more] = paged(session, rows, state);
  const draw = (/** @type {OverviewRow} */ each) =>
    (each.status === "removed" ? removedRow : row)(session, { ...within, id: each.id }, each);
  return html`<div class="tt-rb-entries">
    <ul aria-label=${t(session.host, `rulebook.list.${within.list}`)}>${visible.map(draw)}</ul>
    ${more}
  </div>`;
}

/**
 * @param {Session} session
 * @param {EntryPlaceInput} place
 * @param {OverviewRow} entry
 */
function row(session, place, { id, name, status, facts }) {
  const { host } = session;
  const open = session.opened?.place;
  const current = place.list !== "uses" && (open?.skill ?? open?.id) === id;
  const about = `tt-rb-${place.list}-${id}`;
  return html`<li>
    <button type="button" data-id=${id} aria-current=${current} aria-describedby=${about}
      @click=${() => session.leave(() => session.open(place))}>${say(host, name)}</button>
    <small id=${about}>${say(host, facts)} ${statusBadge(session, status)}</small>
  </li>`;
}

/**
 * @param {Session} session
 * @param {EntryPlaceInput} place
 * @param {OverviewRow} entry
 */
function removedRow(session, place, { name, status }) {
  const restore = () => session.propose({ call: "rulebook.restore", args: { place } });
  return html`<li class="tt-rb-removed">
    <s>${say(session.host, name)}</s> ${statusBadge(session, status)}
    <button type="button" class="tt-link" @click=${() => session.view.act(restore)}
      aria-label=${t(session.host, "rulebook.restore-named", { name })}>
      ${t(session.host, "rulebook.restore")}
    </button>
  </li>`;
}
