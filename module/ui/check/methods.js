/** @import { Data } from "../host.js" */
/** @import { Speaker } from "../wording.js" */
import { html, nothing } from "lit-html";
import "../../styles/check.css";
import { say, sayRulings, t } from "../wording.js";

/**
 * Roll and the takes side by side, each with its time and chance, or the reason it is closed.
 * @param {Speaker} host
 * @param {Data[]} methods Each a `Method`.
 * @param {(take: 10 | 15 | 20 | null) => unknown} onChoose
 */
export function methodButtons(host, methods, onChoose) {
  return html`<div class="tt-methods">
    ${methods.map(
      (method) =>
        html`<button type="button" class="tt-method ${method.take ? "" : "tt-primary"}"
          data-take=${method.take ?? "roll"} ?disabled=${Boolean(method.closed)}
          @click=${() => onChoose(method.take)}>
          <b>${say(host, method.name)}</b>
          ${method.closed ? closed(host, method.closed) : open(host, method)}
        </button>`,
    )}
  </div>`;
}

/**
 * @param {Speaker} host
 * @param {Data} reason
 */
function closed(host, reason) {
  return html`<small>${say(host, reason)} ${sayRulings(host, reason.values.rulings)}</small>`;
}

/**
 * @param {Speaker} host
 * @param {Data} method
 */
function open(host, method) {
  const chance = html`<span class="tt-chance" title=${t(host, "dialog.exact", method)}>
    ${t(host, "dialog.chance", method)}</span>`;
  return html`${method.chance === null ? nothing : chance}
    ${method.total === null ? nothing : html`<small>${t(host, "dialog.total", method)}</small>`}
    <small>${say(host, method.time)}</small>
    ${method.notes.map((/** @type {Data} */ note) => html`<small class="tt-caution">${say(host, note)}</small>`)}`;
}
