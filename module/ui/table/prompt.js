// The windows in which a request is answered, and in which a helper joins.
/** @import { Data } from "../host.js" */
/** @import { Table } from "./table.js" */
import { html, nothing } from "lit-html";
import { breakdown } from "../check/card.js";
import { conditionsField, realDieForm } from "../check/fields.js";
import { methodButtons } from "../check/methods.js";
import { ask, errorBox, mountView } from "../view.js";
import { checkbox, segments, selectField, sourceBadges } from "../widgets.js";
import { say, signed, t } from "../wording.js";
import { offerLabel, requestTitle } from "./labels.js";
import { attempt, castOf, newId } from "./table.js";

/**
 * @typedef {object} Asking
 * @property {Data} view
 * @property {Data} row
 * @property {Data} prompt
 * @property {(fields: Data) => unknown} send
 * @property {(change: Data) => unknown} set
 */

/**
 * A window that follows its request, and closes once `action` is no longer open to the row.
 * @param {Table} table
 * @param {object} parts
 * @param {Data} parts.start The view as it was when the window was asked for.
 * @param {string} parts.key The row.
 * @param {"answer" | "aid"} parts.action
 * @param {string} parts.title
 * @param {Data} parts.form
 * @param {(view: Data) => Promise<Data>} parts.load
 * @param {(asking: Asking) => unknown} parts.template
 */
function openAsking(table, { start, key, action, title, form, load, template }) {
  /** @param {HTMLElement} element @param {() => void} close */
  function mount(element, close) {
    let sending = false;
    /** @param {Data} change */
    function set(change) {
      Object.assign(form, change);
      return mounted.reload();
    }
    const mounted = mountView(element, table.host, {
      watch: [table],
      async load() {
        const view = await table.view(start.id);
        const row = view?.rows.find((/** @type {Data} */ each) => each.id === key);
        if (!view || !row?.actions.includes(action)) return void close();
        return { view, row, prompt: await load(view) };
      },
      template(loaded) {
        if (!loaded) return nothing;
        const { view, row } = loaded;
        /** @param {Data} fields */
        async function send(fields) {
          if (sending) return; // a double click is one answer
          sending = true;
          const deliver = () =>
            fields.kind === "skip"
              ? table.send(view.id, { ...fields, id: newId(), row: key, turn: row.turn })
              : attempt(table, view, row, { kind: action, ...fields });
          if (await mounted.act(deliver)) close();
          else sending = false;
        }
        return html`<div class="tt-stack tt-prompt">${template({ ...loaded, send, set })}</div>`;
      },
    });
    return mounted.unmount;
  }
  table.host.openWindow({ id: `${action}:${start.id}:${key}`, title, width: 500, mount });
}

/**
 * @param {Table} table
 * @param {Data} start A `View`.
 * @param {Data} row
 */
export function openPrompt(table, start, { id: key, name }) {
  const { host } = table;
  /** @type {{option?: number, conditions: string[][], override: boolean}} */
  const form = { conditions: [], override: false };

  /** @param {Data} view */
  async function load(view) {
    const { conditions, override } = form;
    const cast = await castOf(table, view);
    return ask(host, "table.prompt", { view, row: key, cast, conditions, override });
  }

  /** @param {Asking} asking */
  function template({ view, row, prompt, send, set }) {
    const option = form.option ?? prompt.best;
    const chosen = prompt.options[option];
    const [conditions, { override }] = [form.conditions[option] ?? [], form];
    const tick = (/** @type {string[]} */ ticked) =>
      set({
        option,
        conditions: prompt.options.map((/** @type {Data} */ _, /** @type {number} */ index) =>
          index === option ? ticked : (form.conditions[index] ?? []),
        ),
      });
    const answer = (/** @type {Data} */ how) => send({ option, conditions, override, ...how });
    const names = prompt.options.map((/** @type {Data} */ each, /** @type {number} */ value) => ({
      value,
      label: `${offerLabel(host, each.subject)} ${signed(each.modifier)}`,
    }));
    return html`
      ${names.length > 1 ? segments(t(host, "table.skill"), option, names, (value) => set({ option: value }), "tt-tabs") : nothing}
      ${facts(table, view, row, chosen)}
      ${conditionsField(host, chosen.conditions, conditions, tick)}
      <details>
        <summary>${t(host, "dialog.modifier")} <b>${signed(chosen.modifier)}</b></summary>
        ${breakdown(host, chosen.terms)}
      </details>
      ${errorBox(host, chosen.refusal && { notice: chosen.refusal })}
      ${methodButtons(host, chosen.methods, (take) => answer({ take }))}
      <div class="tt-row">
        ${mayType(table, view, row) && !chosen.refusal ? realDieForm(host, (face) => answer({ face, manual: true })) : nothing}
        <button type="button" @click=${() => send({ kind: "skip" })}>${t(host, "table.pass")}</button>
        ${view.gm ? checkbox(t(host, "dialog.override"), override, (on) => set({ override: on })) : nothing}
      </div>`;
  }

  const title = t(host, "dialog.title", { name, skill: requestTitle(host, start) });
  openAsking(table, { start, key, action: "answer", title, form, load, template });
}

/**
 * @param {Table} table
 * @param {Data} view
 * @param {Data} row
 */
const mayType = ({ host }, view, row) => host.typedDice && (view.gm || row.public_die);

/**
 * @param {Table} table
 * @param {Data} view
 * @param {Data} row
 * @param {Data} chosen A `Choices`.
 */
function facts({ host }, view, row, chosen) {
  const helpers = row.aiders.map((/** @type {Data} */ aider) => aider.name);
  const badges = [
    chosen.dc !== null && t(host, "card.dc", chosen),
    row.threatened && t(host, "dialog.threatened"),
    helpers.length > 0 && t(host, "table.helped-by", { helpers }),
    !view.gm && !row.public_die && t(host, "table.gm-rolls"),
  ];
  const remarks = [chosen.description, ...chosen.remarks].map((each) => say(host, each));
  return html`<div class="tt-row tt-facts"><h3>${offerLabel(host, chosen.subject)}</h3>
      ${badges.filter(Boolean).map((text) => html`<span class="tt-badge">${text}</span>`)}</div>
    <p class="tt-hint">${remarks.join(" ")} ${sourceBadges(host, chosen.subject)}</p>`;
}

/**
 * The viewer's characters who are not helping yet.
 * @param {Table} table
 * @param {Data} view
 * @param {Data} row
 */
export function helpersFor(table, view, row) {
  const helping = view.rows.flatMap((/** @type {Data} */ each) => each.aiders);
  const taken = new Set([row.id, ...helping.map((/** @type {Data} */ each) => each.id)]);
  return table.people().filter(({ id, offstage }) => !taken.has(id) && !offstage && table.owns(id));
}

/**
 * @param {Table} table
 * @param {Data} start A `View`.
 * @param {Data} target The row to help.
 */
export function openAidPrompt(table, start, target) {
  const { host } = table;
  const people = helpersFor(table, start, target);
  const form = { helper: people[0].id, option: target.effort?.option ?? 0, skill: null };

  /** @param {Data} view */
  async function load(view) {
    const cast = await castOf(table, view, form.helper);
    return ask(host, "table.aid-prompt", { view, row: target.id, cast, ...form });
  }

  /** @param {Asking} asking */
  function template({ view, row, prompt, send, set }) {
    /** @type {Data[]} */
    const offers = view[row.side];
    const helpers = people.map(({ id, name }) => ({ value: id, label: name }));
    const tasks = offers.map((each, index) => ({
      value: `${index}`,
      label: offerLabel(host, each),
    }));
    const skills = [{ id: "", name: { code: "table.same-skill" } }, ...prompt.skills].map(
      ({ id, name }) => ({ value: id, label: say(host, name) }),
    );
    const help = (/** @type {Data} */ how) => send({ ...form, ...how });
    return html`<div class="tt-row">
        ${selectField(t(host, "table.helper"), form.helper, helpers, (helper) => set({ helper, skill: null }))}
        ${tasks.length > 1 ? selectField(t(host, "table.helps-with"), `${form.option}`, tasks, (option) => set({ option: Number(option) })) : nothing}
        ${skills.length > 1 ? selectField(t(host, "table.skill"), form.skill ?? "", skills, (skill) => set({ skill: skill || null })) : nothing}
      </div>
      ${errorBox(host, prompt.refusal && { notice: prompt.refusal })}
      ${prompt.refusal ? nothing : html`<p class="tt-hint">${t(host, "table.aid-rule", prompt)}</p>`}
      ${methodButtons(host, prompt.methods, (take) => help({ take }))}
      ${prompt.lifts.map((/** @type {Data} */ lift) => html`<p>${t(host, "table.lift", { ...lift, name: row.name })}</p>`)}
      ${mayType(table, view, row) && !prompt.refusal ? realDieForm(host, (face) => help({ face, manual: true })) : nothing}`;
  }

  const title = t(host, "table.aid-title", target);
  openAsking(table, { start, key: target.id, action: "aid", title, form, load, template });
}
