/** @import { PointSource } from "../../engine/bridge.js" */
/** @import { Host } from "../host.js" */
import { html, nothing } from "lit-html";
import { say, sayRulings, signed, t } from "../wording.js";

/**
 * Lines of points, each with the sum behind it.
 * @param {Host} host
 * @param {PointSource[]} lines
 */
export function pointLines(host, lines) {
  /** @param {PointSource} line */
  function sum({ terms, times }) {
    const addends = terms.map((term, place) =>
      t(host, place ? "points.term" : "points.first-term", term),
    );
    const text = say(host, addends);
    return times > 1 ? t(host, "points.times", { sum: text, times }) : text;
  }
  const rulings = [...new Set(lines.flatMap((line) => line.rulings))];
  return html`<ul class="tt-point-lines">
      ${lines.map(
        (line) =>
          html`<li><span>${say(host, line.label)} <small class="tt-muted">${sum(line)}</small></span>
            <b>${line.points < 0 ? signed(line.points) : line.points}</b></li>`,
      )}
    </ul>
    ${rulings.length ? html`<p class="tt-hint">${sayRulings(host, rulings)}</p>` : nothing}`;
}
