/** @import { ConditionChoice } from "../../engine/bridge.js" */
/** @import { Speaker } from "../wording.js" */
import { html, nothing } from "lit-html";
import { checkbox, numberField, segments } from "../widgets.js";
import { say, signed, t } from "../wording.js";

/**
 * @param {Speaker} host
 * @param {number[]} allowed Empty where any number is.
 * @param {number | string | undefined} value
 * @param {(value: number | string) => unknown} onChange
 */
export function circumstanceField(host, allowed, value, onChange) {
  if (allowed.length) return circumstanceSteps(host, allowed, Number(value ?? 0), onChange);
  const label = t(host, "dialog.circumstance");
  return numberField(label, value || null, (text) => onChange(text ?? 0), {
    eager: true,
    path: "circumstance",
  });
}

/**
 * @param {Speaker} host
 * @param {number[]} allowed
 * @param {number | null} value
 * @param {(value: number) => unknown} onChange
 */
export function circumstanceSteps(host, allowed, value, onChange) {
  const label = t(host, "dialog.circumstance");
  const steps = allowed.map((step) => ({ value: step, label: step ? signed(step) : "0" }));
  return html`<div class="tt-field tt-steps"><span aria-hidden="true">${label}</span>
    ${segments(label, value ?? Number.NaN, steps, onChange)}</div>`;
}

/**
 * @param {Speaker} host
 * @param {ConditionChoice[]} conditions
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
 * An object without the fields that were left empty, so that Python's defaults stand.
 * @template {object} T
 * @param {T} fields
 * @returns {{[Key in keyof T]: Exclude<T[Key], null>}}
 */
export function entered(fields) {
  const kept = Object.entries(fields).filter(([, value]) => value !== null);
  return /** @type {{[Key in keyof T]: Exclude<T[Key], null>}} */ (Object.fromEntries(kept));
}
