// Searching long lists, and drawing them a part at a time so that the page is never held up.
/** @import { Session } from "./session.js" */
import { html, nothing } from "lit-html";
import { t } from "../wording.js";

export const PAGE_SIZE = 100;

/** @typedef {{search?: string, limit?: number}} Listing Which items to draw, and how many. */

/**
 * @param {string} text
 * @param {Listing} state
 */
export function matches(text, state) {
  return text.toLowerCase().includes((state.search ?? "").trim().toLowerCase());
}

/**
 * @param {Session} session
 * @param {string} label
 * @param {Listing} state
 */
export function searchBox(session, label, state) {
  /** @param {Event} event */
  const typed = (event) => {
    const search = /** @type {HTMLInputElement} */ (event.target).value;
    session.update(state, { search, limit: PAGE_SIZE });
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
 * @param {Listing} state
 * @returns {[T[], unknown]}
 */
export function paged(session, items, state) {
  const limit = state.limit ?? PAGE_SIZE;
  const count = Math.min(items.length - limit, PAGE_SIZE);
  const more = html`<button type="button" class="tt-link"
    @click=${() => session.update(state, { limit: limit + count })}>
    ${t(session.host, "rulebook.more", { count })}
  </button>`;
  return [items.slice(0, limit), count > 0 ? more : nothing];
}
