// A control for each kind of field that Python describes.
/** @import { Data } from "../host.js" */
/** @import { Session } from "./session.js" */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { checkbox, numberField, selectField, textField } from "../widgets.js";
import { say, t } from "../wording.js";
import { matches, PAGE_SIZE, paged, searchBox } from "./paging.js";
import { blank } from "./session.js";

/**
 * @typedef {object} Control
 * @property {Session} session
 * @property {Data} field
 * @property {string} label
 * @property {string} path As Python names the field in an error.
 * @property {any} value
 * @property {(value: any) => unknown} set `undefined` leaves the field to its default.
 * @property {Data} state
 * @property {{value: string, label: string}[]} siblings The other rows of its table.
 * @property {boolean} eager Report each keystroke.
 */

const DRAWN_AT_ONCE = 12; // choices that are shown without a search box

/** @type {Record<string, (control: Control) => unknown>} */
const CONTROLS = {
  text: ({ field, label, value, set, eager }) =>
    textField(label, value, (text) => set(text || (field.default === null ? undefined : "")), {
      eager,
    }),
  number: ({ label, value, set, eager }) =>
    numberField(label, value, (text) => set(text ?? undefined), { eager }),
  words: ({ label, value, set }) =>
    textField(label, value.join(", "), (text) => set(text.split(",").filter((s) => s.trim()))),
  flag: ({ label, value, set }) => checkbox(label, value, set),
  prose: ({ label, value, set }) =>
    html`<label class="tt-field"><span>${label}</span>
      <textarea rows="2" aria-label=${label} .value=${value}
        @input=${(/** @type {any} */ event) => set(event.target.value)}></textarea>
    </label>`,
  choice: (control) => select(control, control.field.choices),
  skill: (control) => select(control, control.session.overview?.skills),
  target: (control) => {
    const { skills, targets } = control.session.overview ?? {};
    return select(control, [...skills, ...targets]);
  },
  skills: (control) => picker(control, control.session.overview?.skills),
  siblings: (control) => picker(control, control.siblings),
  duration,
  names: table,
  rows: table,
  "keyed-rows": table,
};

/**
 * A control with its hint.
 * @param {Session} session
 * @param {Data} field
 * @param {any} value
 * @param {(value: any) => unknown} set
 * @param {{path?: string, within?: string, siblings?: any[], eager?: boolean}} [options]
 */
export function control(session, field, value, set, options = {}) {
  const { path = field.name, within = "", siblings = [], eager = true } = options;
  const label = t(session.host, `${field.strings}.label`);
  const hint = session.host.lookup(`${field.strings}.hint`);
  const states = session.opened?.controls ?? {};
  states[path] ??= {};
  const parts = { session, field, label, path, value, set, siblings, eager, state: states[path] };
  return html`<div class="tt-rb-control" data-kind=${field.kind} data-path=${path}
    data-label=${within + label}>
    ${CONTROLS[field.kind](parts)}
    ${typeof hint === "string" ? html`<p class="tt-hint">${hint}</p>` : nothing}
  </div>`;
}

/**
 * Choices, with any chosen value that they lack, such as a character's own speciality.
 * @param {Session} session
 * @param {Data[]} choices
 * @param {unknown[]} chosen
 */
function options(session, choices, chosen) {
  const all = choices.map(({ value, label }) => ({
    value: String(value),
    label: say(session.host, label),
  }));
  const known = new Set(all.map((each) => each.value));
  const others = chosen.map(String).filter((value) => !known.has(value));
  return [...others.map((value) => ({ value, label: value })), ...all];
}

/**
 * @param {Control} control
 * @param {Data[]} choices
 */
function select({ session, field, label, value, set, state }, choices) {
  const current = String(value ?? "");
  const empty = field.optional ? `${field.strings}.empty` : "rulebook.form.choose";
  const all = options(session, choices, current ? [current] : []);
  if (field.optional || !current) all.unshift({ value: "", label: t(session.host, empty) });
  // A long list is filled in only when it is about to be used.
  const waits = all.length > PAGE_SIZE && !state.filled;
  const fill = () => waits && session.update(state, { filled: true });
  /** @param {string} text */
  const chosen = (text) => set(choices.find((each) => String(each.value) === text)?.value);
  return html`<div @focusin=${fill} @pointerdown=${fill}>
    ${selectField(label, current, waits ? all.filter((o) => o.value === current) : all, chosen)}
  </div>`;
}

/**
 * Several out of many: a summary that opens into tick boxes.
 * @param {Control} control
 * @param {Data[]} choices
 */
function picker({ session, field, label, value, set, state }, choices) {
  const { host } = session;
  const all = options(session, choices, value);
  const names = all.filter((each) => value.includes(each.value)).map((each) => each.label);
  state.open ??= field.name === "skills";
  /** @type {(id: string, on: boolean) => void} */
  const tick = (id, on) => {
    set(on ? [...value, id] : value.filter((/** @type {string} */ each) => each !== id));
    session.view.draw();
  };
  const found = state.open ? all.filter((each) => matches(each.label, state)) : [];
  const [shown, more] = paged(session, found, state);
  // While it is open, a growing line of names would move the boxes from under the pointer.
  const ticked = t(host, "rulebook.form.ticked", { count: names.length });
  const filter = t(host, "rulebook.form.filter", { label });
  return html`<details ?open=${state.open}
    @toggle=${(/** @type {any} */ event) => session.update(state, { open: event.target.open })}>
    <summary><span class="tt-hint">${label}:</span>
      ${state.open ? ticked : say(host, names) || t(host, "rulebook.shown.nothing")}</summary>
    ${state.open && all.length > DRAWN_AT_ONCE ? searchBox(session, filter, state) : nothing}
    <div class="tt-rb-ticks" role="group" aria-label=${label}>
      ${shown.map((o) => checkbox(o.label, value.includes(o.value), (on) => tick(o.value, on)))}
    </div>
    ${more}
  </details>`;
}

/**
 * A count and its unit. What is not a number goes to Python as typed, to be refused in words.
 * @param {Control} control
 */
function duration({ session, label, value, set, state }) {
  const { host } = session;
  /** @type {Record<string, number>} */
  const sizes = session.forms.time_units;
  const units = Object.keys(sizes);
  if (!state.unit) {
    state.unit = value ? units.find((unit) => value % sizes[unit] === 0) : "round";
    state.count = typeof value === "number" ? value / sizes[state.unit] : null;
  }
  /** @param {Data} changes */
  const change = (changes) => {
    const { count, unit } = Object.assign(state, changes);
    const seconds = Math.round(Number(count) * sizes[unit]);
    set(count === null || !Number.isFinite(seconds) ? count : seconds);
  };
  const named = units.map((unit) => ({ value: unit, label: t(host, `rulebook.unit.${unit}`) }));
  return html`<div class="tt-rb-duration" role="group" aria-label=${label}>
    ${numberField(label, state.count, (count) => change({ count }), { eager: true })}
    ${selectField(t(host, "rulebook.form.unit"), state.unit, named, (unit) => change({ unit }))}
  </div>`;
}

/**
 * Rows that can be added and removed: a list, a table by id, or names by id.
 * @param {Control} parts
 */
function table({ session, field, label, path, value, state }) {
  const { host } = session;
  const isList = Array.isArray(value);
  const keys = Object.keys(value);
  const rowName = (/** @type {number} */ at) => `${t(host, `${field.strings}.row`)} ${at + 1}`;
  const pathOf = (/** @type {string} */ key) => (isList ? `${path}[${key}]` : `${path}.${key}`);

  function add() {
    state.added = (state.added ?? 0) + 1;
    const key = isList ? value.length : session.forms.new_row + state.added;
    value[key] = field.kind === "names" ? "" : blank(field.columns);
    session.focus(`[data-row="${pathOf(key)}"] input`);
  }

  /** @param {string} key */
  function remove(key) {
    if (isList) value.splice(Number(key), 1);
    else delete value[key];
    for (const row of Object.values(value)) {
      if (row.excludes) row.excludes = row.excludes.filter((/** @type {string} */ x) => x !== key);
    }
    session.focus(`[data-path="${path}"] > fieldset > button`);
  }

  /** @type {(key: string, at: number) => unknown} */
  function cells(key, at) {
    if (field.kind === "names") {
      const set = (/** @type {string} */ text) => Object.assign(value, { [key]: text });
      return textField(rowName(at), value[key], set, { eager: true });
    }
    const siblings = keys
      .map((each, index) => ({ value: each, label: value[each].name || rowName(index) }))
      .filter((each) => each.value !== key);
    return field.columns.map((/** @type {Data} */ column) =>
      bound(session, column, value[key], {
        path: `${pathOf(key)}.${column.name}`,
        within: `${rowName(at)}, `,
        siblings,
      }),
    );
  }

  return html`<fieldset>
    <legend>${label}</legend>
    <div class="tt-rb-rows">
      ${repeat(
        keys,
        (key) => (isList ? value[Number(key)] : key),
        (key, at) => html`<div class="tt-rb-row" role="group" data-row=${pathOf(key)}
          aria-label=${field.kind === "names" ? nothing : rowName(at)}>
          <div class="tt-rb-cells">${cells(key, at)}</div>
          <button type="button" class="tt-quiet" @click=${() => remove(key)}
            aria-label=${t(host, "rulebook.form.remove-row", { row: rowName(at) })}>✕</button>
        </div>`,
      )}
    </div>
    <button type="button" @click=${add}>${t(host, `${field.strings}.add`)}</button>
  </fieldset>`;
}

/**
 * A control that edits its field of `owner` in place.
 * @param {Session} session
 * @param {Data} field
 * @param {Data} owner
 * @param {Parameters<typeof control>[4]} [options]
 */
export function bound(session, field, owner, options) {
  const set = (/** @type {unknown} */ value) => {
    owner[field.name] = value ?? (field.optional ? null : undefined);
  };
  return control(session, field, owner[field.name], set, options);
}
