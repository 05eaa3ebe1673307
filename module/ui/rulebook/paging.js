// Searching long lists, and drawing them a part at a time so that the page is never held up.
/** @import { Data } from "../host.js" */
/** @import { Session } from "./session.js" */
import { html, nothing } from "lit-html";
import { t } from "../wording.js";

export const PAGE_SIZE = 100;

/**
 * @param {string} text
 * @param {Data} state Holds `search`.
 */
export function matches(text, state) {
  return text.toLowerCase().includes((state.search ?? "").trim().toLowerCase());
}

/**
 * @param {Session} session
 * @param {string} label
 * @param {Data} state
 */
export function searchBox(session, label, state) {
  /** @param {Event} event */
  const typed = (event) => {
    const search = /** @type {HTMLInputElement} */ (event.target).value;
    session.update(state, { search, shown: PAGE_SIZE });
  };
  /** @param {KeyboardEvent} event */
  const notSubmitting = (event) => event.key === "Enter" && event.preventDefault();
  return html`<input type="search" aria-label=${label} placeholder=${label}
    .value=${state.search ?? ""} @input=${typed} @keydown=${notSubmitting} />`;
}

/**
 * The items to draw now, and a button for the next ones.
 * @template T
 * @param {Session} session
 * @param {T[]} items
 * @param {Data} state Holds `shown`.
 * @returns {[T[], unknown]}
 */
export function paged(session, items, state) {
  const shown = state.shown ?? PAGE_SIZE;
  const count = Math.min(items.length - shown, PAGE_SIZE);
  const more = html`<button type="button" class="tt-link"
    @click=${() => session.update(state, { shown: shown + count })}>
    ${t(session.host, "rulebook.more", { count })}
  </button>`;
  return [items.slice(0, shown), count > 0 ? more : nothing];
}
