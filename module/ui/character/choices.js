// Choosing among a rulebook's names, or adding a name of one's own.
/** @import { Host, Text } from "../host.js" */
import { html, nothing } from "lit-html";
import { selectField, textField } from "../widgets.js";
import { say, t } from "../wording.js";

/**
 * A table of names as the choices of a select.
 * @param {Host} host
 * @param {Record<string, Text>} names
 */
export function choicesOf(host, names) {
  return Object.entries(names).map(([value, name]) => ({ value, label: say(host, name) }));
}

/**
 * Choices that include the present value, even if the rulebook lacks it.
 * @param {Host} host
 * @param {Record<string, Text>} names
 * @param {string} value
 */
export function including(host, names, value) {
  return choicesOf(host, value in names ? names : { [value]: value, ...names });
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
