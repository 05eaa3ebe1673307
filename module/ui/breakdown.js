/** @import { Term } from "../engine/bridge.js" */
/** @import { Speaker } from "./wording.js" */
import { html, nothing } from "lit-html";
import "../styles/base.css";
import "../styles/card.css";
import { say, signed } from "./wording.js";

/**
 * Every term, with what was offered and why, where less was counted.
 * @param {Speaker} host
 * @param {Term[]} terms
 * @param {{label: string, value: number}} [die]
 */
export function breakdown(host, terms, die) {
  return html`<ul class="tt-terms">
    ${die ? html`<li><span>${die.label}</span> <b>${die.value}</b></li>` : nothing}
    ${terms.map(
      (term) =>
        html`<li class=${term.reason && !term.counted ? "tt-dropped" : nothing}>
          <span>${say(host, term.label)}
            ${term.reason ? html`<small>${say(host, term.reason)}</small>` : nothing}</span>
          <b>${term.reason ? html`<s>${signed(term.value)}</s>` : nothing}
            ${term.reason && !term.counted ? nothing : signed(term.counted)}</b>
        </li>`,
    )}
  </ul>`;
}
