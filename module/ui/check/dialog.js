// The roll dialog: use, conditions, circumstance, DC, and a roll or a take.
/** @import { Data, Host, Order, Subject } from "../host.js" */
import { html, nothing } from "lit-html";
import { ask, errorBox, mountView } from "../view.js";
import { checkbox, numberField, selectField, sourceBadges, textField } from "../widgets.js";
import { say, signed, t } from "../wording.js";
import { breakdown } from "./card.js";
import { circumstanceField, conditionsField, realDieForm } from "./fields.js";
import { methodButtons } from "./methods.js";

/**
 * What has been entered. Numbers stay as they were typed.
 * @typedef {{task: Data, against: string, aid: string}} Form
 */

/**
 * @typedef {object} Dialog
 * @property {Host} host
 * @property {Form} form
 * @property {Data} choices
 * @property {(change: Data) => void} setTask
 * @property {(change: Partial<Form>) => void} setForm
 */

/**
 * @param {Host} host
 * @param {Subject} subject
 * @param {Data} task A `Task` to start from.
 * @param {string} title
 */
export function openCheckDialog(host, subject, task, title) {
  host.openWindow({
    id: `check:${subject.id}`,
    title,
    width: 520,
    mount: (element, close) => mountCheckDialog(element, host, subject, task, close),
  });
}

/**
 * @param {HTMLElement} element
 * @param {Host} host
 * @param {Subject} subject
 * @param {Data} start
 * @param {() => void} close
 */
function mountCheckDialog(element, host, subject, start, close) {
  /** @type {Form} */
  const form = { task: { conditions: [], ...start }, against: "", aid: "" };
  let sending = false;

  /** @returns {Order & {aid: Data[], against: Data[]}} */
  function order() {
    const against = totals(form.against);
    const entered = Object.entries(form.task).filter(([, value]) => value !== null);
    const opposed = against.length ? { opposed: true } : {};
    const task = { threatened: subject.threatened(), ...Object.fromEntries(entered), ...opposed };
    return { task, against, aid: totals(form.aid) };
  }

  /** @param {Partial<Order>} how */
  async function send(how) {
    if (sending) return; // a double click is one check
    sending = true;
    if (await view.act(() => subject.check({ ...order(), ...how }))) close();
    else sending = false;
  }

  /** @param {Partial<Form>} change */
  function setForm(change) {
    Object.assign(form, change);
    view.reload();
  }

  const view = mountView(element, host, {
    watch: [subject],
    async load() {
      const { character } = await subject.load();
      return ask(host, "check.choices", { character, ...order() });
    },
    template(choices) {
      const setTask = (/** @type {Data} */ change) =>
        setForm({ task: { ...form.task, ...change } });
      /** @type {Dialog} */
      const dialog = { host, form, choices, setTask, setForm };
      const { task } = order();
      return html`<div class="tt-dialog tt-stack">
        ${useChooser(dialog)} ${situation(dialog, task.threatened)}
        ${host.isGM() && subject.secrets ? secrecy(dialog) : nothing} ${moreOptions(dialog)}
        <details>
          <summary>${t(host, "dialog.modifier")} <b>${signed(choices.modifier)}</b></summary>
          ${breakdown(host, choices.terms)}
        </details>
        ${errorBox(host, choices.refusal && { notice: choices.refusal })}
        ${methodButtons(host, choices.methods, (take) => send({ take }))}
        <div class="tt-row">
          ${host.typedDice && !choices.refusal ? realDieForm(host, (face) => send({ face })) : nothing}
          ${
            subject.contest
              ? html`<button type="button" @click=${() => subject.contest?.(task)}>
                  ${t(host, "dialog.contest")}</button>`
              : nothing
          }
        </div>
      </div>`;
    },
  });
  return view.unmount;
}

/** @param {string} text Totals with commas or spaces between them. */
function totals(text) {
  return (text.match(/[^\s,;]+/g) ?? []).map((total) => ({ total }));
}

/** @param {Dialog} dialog */
function useChooser({ host, form, choices, setTask }) {
  const uses = choices.uses.map((/** @type {Data} */ use) => ({
    value: use.id,
    label: use.open
      ? use.name
      : `${use.name} (${t(host, "sheet.needs", { count: use.min_ranks })})`,
  }));
  const all = [{ value: "", label: t(host, "dialog.improvised") }, ...uses];
  const choose = (/** @type {string} */ use) => setTask({ use: use || null, conditions: [] });
  return html`
    ${uses.length ? selectField(t(host, "dialog.use"), form.task.use ?? "", all, choose) : nothing}
    <div class="tt-hint">
      <p>${choices.description} ${sourceBadges(host, choices.subject)}</p>
      ${choices.remarks.map((/** @type {Data} */ remark) => html`<p>${say(host, remark)}</p>`)}
      ${
        choices.special
          ? html`<details><summary>${t(host, "dialog.special")}</summary>${choices.special}</details>`
          : nothing
      }
    </div>`;
}

/**
 * @param {Dialog} dialog
 * @param {boolean} threatened
 */
function situation({ host, form, choices, setTask, setForm }, threatened) {
  const usual = { eager: true, digits: true, placeholder: String(choices.dc ?? "") };
  const against = (/** @type {string | null} */ text) => setForm({ against: text ?? "" });
  return html`<div class="tt-row">
      ${numberField(t(host, "dialog.dc"), form.task.dc, (dc) => setTask({ dc }), usual)}
      ${numberField(t(host, "dialog.against"), form.against, against, { eager: true })}
      ${circumstanceField(host, choices.circumstances, form.task.circumstance ?? 0, (circumstance) => setTask({ circumstance }))}
    </div>
    ${checkbox(t(host, "dialog.threatened"), threatened, (on) => setTask({ threatened: on }))}
    ${conditionsField(host, choices.conditions, form.task.conditions, (conditions) => setTask({ conditions }))}`;
}

/** @param {Dialog} dialog */
function secrecy({ host, form, choices, setTask }) {
  // A use's usual DC does not stand in for a hidden one, so it is written out.
  return checkbox(t(host, "dialog.secret"), Boolean(form.task.dc_hidden), (hidden) =>
    setTask({ dc_hidden: hidden, dc: choices.dc }),
  );
}

/** @param {Dialog} dialog */
function moreOptions({ host, form, choices, setTask, setForm }) {
  const { task } = form;
  const aid = { placeholder: t(host, "dialog.aid-hint"), eager: true };
  return html`<details class="tt-more">
    <summary>${t(host, "dialog.more")}</summary>
    <div class="tt-row">
      ${numberField(t(host, "dialog.min-ranks"), task.min_ranks, (text) => setTask({ min_ranks: text }), { eager: true })}
      ${numberField(t(host, "dialog.no-retry-by"), task.no_retry_by, (text) => setTask({ no_retry_by: text }), { eager: true })}
      ${choices.no_aid && !form.aid ? nothing : textField(t(host, "dialog.aid"), form.aid, (text) => setForm({ aid: text }), aid)}
    </div>
    ${checkbox(t(host, "dialog.opposed"), Boolean(task.opposed), (opposed) => setTask({ opposed }))}
    ${host.isGM() ? checkbox(t(host, "dialog.override"), Boolean(task.override), (override) => setTask({ override })) : nothing}
  </details>`;
}
