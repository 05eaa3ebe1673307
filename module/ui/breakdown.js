/** @import { Term } from "../engine/bridge.js" */
/** @import { Speaker } from "./wording.js" */
import { html, nothing } from "lit-html";
import "../styles/base.css";
import "../styles/card.css";
import { say, signed, t } from "./wording.js";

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
            ${term.faces.length ? html`<small>${t(host, "term.rolled", term)}</small>` : nothing}
            ${term.reason ? html`<small>${say(host, term.reason)}</small>` : nothing}</span>
          <b>${term.reason ? html`<s>${worth(host, term, term.value)}</s>` : nothing}
            ${term.reason && !term.counted ? nothing : worth(host, term, term.counted)}</b>
        </li>`,
    )}
  </ul>`;
}

/**
 * @param {Speaker} host
 * @param {Term} term
 * @param {number} number
 */
function worth(host, { dice, faces, keep }, number) {
  if (keep !== "one" && !number && !dice) return t(host, `keep.${keep}`);
  return signed(dice && !faces.length ? dice : number);
}

/**
 * A modifier with the bonus dice that are still to be rolled: "+5 +1d6".
 * @param {number} modifier
 * @param {Term[]} terms
 */
export function withDice(modifier, terms) {
  const unrolled = terms.filter(({ dice, faces, reason }) => dice && !faces.length && !reason);
  return [modifier, ...unrolled.map(({ dice }) => dice)].map(signed).join(" ");
}
