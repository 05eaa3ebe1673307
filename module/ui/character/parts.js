// Small pieces that the character's pages share.
/** @import { Data, Host, Text } from "../host.js" */
import { html, nothing } from "lit-html";
import { selectField, textField } from "../widgets.js";
import { say, sayRulings, signed, t } from "../wording.js";

/**
 * A table of names as the choices of a select.
 * @param {Host} host
 * @param {Record<string, Text>} names
 */
export function choicesOf(host, names) {
  return Object.entries(names).map(([value, name]) => ({ value, label: say(host, name) }));
}

/**
 * Lines of points, each with the sum behind it.
 * @param {Host} host
 * @param {Data[]} lines
 */
export function pointLines(host, lines) {
  /** @param {Data} line */
  function sum({ terms, times }) {
    const parts = terms.map((/** @type {Data} */ term, /** @type {number} */ place) =>
      t(host, place ? "points.term" : "points.first-term", term),
    );
    const text = say(host, parts);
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

/**
 * Controls that name a speciality of one's own, such as Craft (kites).
 * @param {Host} host
 * @param {() => void} draw
 * @param {(named: Record<string, string>) => unknown} onAdd Python makes an id of the key.
 */
export function specialityAdder(host, draw, onAdd) {
  let chosen = "";
  let name = "";
  /** @param {string} text */
  function type(text) {
    name = text;
    draw();
  }
  return (/** @type {Record<string, string>} */ families) => {
    const family = chosen in families ? chosen : Object.keys(families)[0];
    if (!family) return nothing;
    const add = () => {
      onAdd({ [`${family} ${name}`]: name.trim() });
      type("");
    };
    return html`<details><summary>${t(host, "ranks.speciality.title")}</summary><div class="tt-row">
      ${selectField(t(host, "ranks.speciality.family"), family, choicesOf(host, families), (id) => {
        chosen = id;
        draw();
      })}
      ${textField(t(host, "ranks.speciality.name"), name, type, { eager: true })}
      <button type="button" ?disabled=${!name.trim()} @click=${add}>
        ${t(host, "ranks.speciality.add")}</button>
    </div></details>`;
  };
}
