/** @import { Data } from "../host.js" */
/** @import { Speaker } from "../wording.js" */
import { html, nothing } from "lit-html";
import { checkbox, numberField, segments } from "../widgets.js";
import { say, signed, t } from "../wording.js";

/**
 * @param {Speaker} host
 * @param {number[]} allowed Empty where any number is.
 * @param {number | string | null | undefined} value
 * @param {(value: number | string) => unknown} onChange
 */
export function circumstanceField(host, allowed, value, onChange) {
  const label = t(host, "dialog.circumstance");
  if (!allowed.length) return numberField(label, value || null, (text) => onChange(text ?? 0));
  const steps = allowed.map((step) => ({ value: step, label: step ? signed(step) : "0" }));
  return html`<div class="tt-field tt-steps"><span aria-hidden="true">${label}</span>
    ${segments(label, /** @type {number} */ (value), steps, onChange)}</div>`;
}

/**
 * @param {Speaker} host
 * @param {Data[]} conditions Each a `ConditionChoice`.
 * @param {string[]} ticked
 * @param {(ticked: string[]) => unknown} onChange
 */
export function conditionsField(host, conditions, ticked, onChange) {
  if (!conditions.length) return nothing;
  return html`<fieldset class="tt-conditions">
    <legend>${t(host, "dialog.conditions")}</legend>
    ${conditions.map(({ id, label, value }) =>
      checkbox(html`<b>${signed(value)}</b> ${say(host, label)}`, ticked.includes(id), (on) =>
        onChange(on ? [...ticked, id] : ticked.filter((other) => other !== id)),
      ),
    )}
  </fieldset>`;
}

/**
 * A place to type a real die's face. What is typed is read on sending.
 * @param {Speaker} host
 * @param {(face: string) => unknown} onFace
 */
export function realDieForm(host, onFace) {
  /** @param {SubmitEvent} event */
  function submit(event) {
    event.preventDefault();
    const face = /** @type {HTMLElement} */ (event.target).querySelector("input")?.value.trim();
    if (face) onFace(face);
  }
  return html`<form class="tt-row" @submit=${submit}>
    ${numberField(t(host, "dialog.face"), null, () => {}, { digits: true })}
    <button type="submit">${t(host, "dialog.use-face")}</button>
  </form>`;
}
