// Handing a change of ranks to Python, and storing what comes back.
/** @import { RankChangeInput } from "../../engine/bridge.js" */
/** @import { Host, Loaded, Subject } from "../host.js" */
import { html, nothing } from "lit-html";
import { ask } from "../view.js";
import { checkbox, textField } from "../widgets.js";
import { say, t } from "../wording.js";

/**
 * Who is acting, and when.
 * @param {Host} host
 */
export function contextOf(host) {
  const at = new Date().toISOString();
  return { by: host.userName(), gm: host.isGM(), at, clock: Math.floor(host.worldTime()) };
}

/**
 * Make a change. It carries the `revision` that was on screen, so a second click does nothing.
 * @param {Host} host
 * @param {Subject} subject
 * @param {RankChangeInput} change
 */
export async function commit(host, subject, change) {
  const context = contextOf(host);
  await subject.change((character) => ask(host, "ranks.apply", { character, change, context }));
}

/**
 * Why ranks cannot be changed from here, if they cannot.
 * @param {Host} host
 * @param {Loaded} loaded
 */
export function lockNotice(host, { locked }) {
  return locked ? html`<p class="tt-warning">${say(host, locked)}</p>` : nothing;
}

/**
 * A GM's switch to override refusals, with the reason for the record.
 * @param {Host} host
 * @param {string | null} reason Null while the switch is off.
 * @param {(reason: string | null) => unknown} onChange
 */
export function overrideControl(host, reason, onChange) {
  if (!host.isGM()) return nothing;
  const isOn = reason !== null;
  return html`<div class="tt-row">
    ${checkbox(t(host, "ranks.override"), isOn, (on) => onChange(on ? "" : null))}
    ${isOn ? textField(t(host, "ranks.reason"), reason, onChange, { eager: true }) : nothing}
  </div>`;
}
