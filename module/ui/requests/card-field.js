// A text field on a card. Foundry replaces a card whenever anybody acts on it, so what is being
// typed, and the focus, are kept here and handed on to the field that takes its place.
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";

/** What has been typed and not yet sent, by field. @type {Map<string, string>} */
const typed = new Map();
/** @type {MutationObserver | undefined} */
let following;

/**
 * @param {string} key Names the field among those of all cards.
 * @param {string} label
 * @param {string | number | null} value
 * @param {{commit?: (text: string | null) => unknown, wide?: boolean}} [options] `commit` is
 *   called on Enter, or when the user leaves the field.
 */
export function cardField(key, label, value, { commit, wide } = {}) {
  const finish = () => commit && typed.has(key) && commit(takeTyped(key) || null);
  /** @param {FocusEvent & {target: HTMLInputElement}} event */
  function left({ target }) {
    // A field also loses the focus as it is removed, and when the user turns to another program.
    queueMicrotask(() => {
      if (!target.isConnected || target.ownerDocument.activeElement === target) return;
      following?.disconnect();
      finish();
    });
  }
  /** @param {KeyboardEvent & {target: HTMLInputElement}} event */
  function pressed({ key: name, target }) {
    if (name === "Enter") finish();
    if (name === "Escape" && typed.delete(key)) target.value = String(value ?? "");
  }
  return html`<label class="tt-field ${wide ? "" : "tt-narrow"}">
    <span>${label}</span>
    <input type="text" autocomplete="off" enterkeyhint=${commit ? "done" : nothing} data-field=${key}
      .value=${live(typed.get(key) ?? String(value ?? ""))}
      @input=${(/** @type {{target: HTMLInputElement}} */ { target }) => typed.set(key, target.value)}
      @focus=${follow} @blur=${left} @keydown=${pressed} />
  </label>`;
}

/** What was typed in a field, which is then forgotten. @param {string} key */
export function takeTyped(key) {
  const text = typedIn(key);
  typed.delete(key);
  return text;
}

/** @param {string} key */
export const typedIn = (key) => typed.get(key)?.trim() ?? "";

/** @param {{target: HTMLInputElement}} event */
function follow({ target }) {
  const { ownerDocument: page, dataset } = target;
  following?.disconnect();
  following = new MutationObserver(() => {
    if (target.isConnected) return;
    if (page.activeElement !== page.body) return following?.disconnect();
    const fields = page.querySelectorAll("input");
    const next = [...fields].find(
      (each) => each.dataset.field === dataset.field && each.checkVisibility(),
    );
    if (!next) return;
    next.value = typed.get(dataset.field ?? "") ?? next.value;
    next.focus({ preventScroll: true });
    next.setSelectionRange(target.selectionStart, target.selectionEnd);
  });
  following.observe(page.body, { childList: true, subtree: true });
}
