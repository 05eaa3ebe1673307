// The GM's window for asking for a check.
/** @import { Data, Host, Unmount } from "../host.js" */
/** @import { Picked } from "./people.js" */
/** @import { Table } from "./table.js" */
import { html, nothing } from "lit-html";
import "../../styles/table.css";
import { circumstanceField } from "../check/fields.js";
import { ask, errorBox, mountView } from "../view.js";
import { checkbox, segments, selectField, textField } from "../widgets.js";
import { t } from "../wording.js";
import { oddsBars } from "./odds-bars.js";
import { optionList } from "./option-list.js";
import { openChallenge, picker } from "./people.js";
import { savedList } from "./saved-list.js";

const PRESETS = ["open", "hidden-dc", "hidden-verdict", "blind", "secret"];
const GROUP_RULES = ["none", "all", "half", "any", "average"];

/**
 * What has been entered. Numbers stay as they were typed.
 * @typedef {{fields: Data, who: Picked, against: Picked}} Form
 */

/**
 * @param {Table} table
 * @param {Data} [start] Any part of a `Draft`.
 */
export function openComposer(table, start) {
  table.host.openWindow({
    id: "composer",
    title: t(table.host, "table.compose.title"),
    width: 620,
    mount: (element, close) => mountComposer(element, table, start, close),
  });
}

/**
 * For `Subject.contest`: the composer for a GM, and for a player a choice of opponents.
 * @param {Table} table
 * @param {string} actor
 * @param {Data} task
 */
export async function openContest(table, actor, task) {
  const draft = await table.host.engine.call("table.contest", { actor, task });
  if (table.host.isGM()) openComposer(table, draft);
  else openChallenge(table, draft);
}

/**
 * @param {HTMLElement} element
 * @param {Table} table
 * @param {Data} [start]
 * @param {() => void} [done] Called once a request has been made.
 * @returns {Unmount}
 */
export function mountComposer(element, table, start = {}, done = () => {}) {
  const { host } = table;
  let form = formFor(table, start);
  const saving = { name: "", link: "" };
  let sending = false;

  /** What was entered shows at once, and its odds follow. */
  function reload() {
    mounted.draw();
    mounted.reload();
  }

  /** @param {Data} change */
  function set(change) {
    Object.assign(form.fields, change);
    reload();
  }

  /** @param {Data} [change] */
  async function send(change) {
    if (sending) return; // a double click is one request
    sending = true;
    if (await mounted.act(() => table.open({ ...draftOf(form), ...change }))) done();
    sending = false;
  }

  async function load() {
    const cast = await table.cast([...form.who.ids, ...form.against.ids]);
    const catalogue = await ask(host, "table.catalogue", { cast });
    const chosen = form.fields.options.some((/** @type {Data} */ option) => option.skill);
    const draft = draftOf(form);
    const forecast =
      chosen && ask(host, "table.forecast", { draft, cast }).catch((error) => ({ error }));
    return { catalogue, forecast: await forecast, saved: await table.saved.list() };
  }

  /** @param {Data} loaded */
  function template({ catalogue, forecast, saved }) {
    const { fields } = form;
    const kinds = [false, true].map((value) => ({
      value,
      label: t(host, value ? "table.compose.contest" : "table.compose.check"),
    }));
    /** @param {Data} draft */
    function use(draft) {
      form = formFor(table, { ...draft, who: draft.who?.length ? draft.who : form.who.ids });
      reload();
    }
    return html`<div class="tt-stack tt-composer">
      ${segments(t(host, "table.compose.kind"), fields.contest, kinds, (contest) => set({ contest }), "tt-tabs")}
      ${optionList(host, catalogue, fields.options, fields.contest ? "acting" : "dc", (options) => set({ options }))}
      ${picker(table, t(host, "table.compose.who"), form.who, [], reload)}
      ${
        fields.contest
          ? html`${picker(table, t(host, "table.against"), form.against, form.who.ids, reload)}
              ${optionList(host, catalogue, fields.opposing, "opposing", (opposing) => set({ opposing }), forecast?.opposing)}`
          : nothing
      }
      ${errorBox(host, forecast?.error)} ${oddsBars(host, forecast?.rows ?? [])}
      ${secrecy(host, fields, set)} ${more(host, catalogue, fields, set)}
      ${savedList(table, { saved, saving, mounted, use, draft: () => draftOf(form) })}
      <div class="tt-row tt-compose-send">
        <button type="button" class="tt-primary" ?disabled=${!forecast} @click=${() => send()}>
          ${t(host, fields.secrecy === "secret" ? "table.compose.roll" : "table.compose.send")}</button>
        <button type="button" ?disabled=${!forecast} title=${t(host, "table.compose.passive-hint")}
          @click=${() => send({ passive: true })}>${t(host, "table.compose.passive")}</button>
      </div>
    </div>`;
  }

  /** @type {ReturnType<typeof mountView>} */
  const mounted = mountView(element, host, { watch: [table], load, template });
  return mounted.unmount;
}

/**
 * @param {Table} table
 * @param {Data} start
 * @returns {Form}
 */
function formFor(table, { who = [], against = [], passive: _, ...rest }) {
  const people = table.people();
  const contest = Boolean(rest.contest || against.length || rest.opposing?.length);
  /** @param {(person: (typeof people)[number]) => unknown} belongs */
  const those = (belongs) => people.filter(belongs).map(({ id }) => id);
  /** @param {string[][]} lists */
  const firstOf = (...lists) => ({ ids: lists.find((list) => list.length) ?? [], search: "" });
  const still = (/** @type {string[]} */ ids) => those(({ id }) => ids.includes(id));
  const defaults = {
    options: [{}],
    opposing: [],
    secrecy: "hidden-dc",
    aid: true,
    circumstance: 0,
  };
  return {
    fields: { ...defaults, ...rest, contest },
    who: firstOf(
      still(who),
      those((each) => each.selected),
      those((each) => !each.npc && each.present !== false),
    ),
    against: firstOf(
      still(against),
      those((each) => each.targeted),
    ),
  };
}

/** @param {Form} form */
function draftOf({ fields, who, against }) {
  const { contest } = fields;
  /** @param {Data[]} options */
  const entered = (options) =>
    options
      .filter((option) => option.skill)
      .map((option) => Object.entries(contest ? { ...option, dc: null } : option))
      .map((entries) => Object.fromEntries(entries.filter(([, value]) => value !== null)));
  return {
    ...fields,
    options: entered(fields.options),
    opposing: contest ? entered(fields.opposing) : [],
    who: who.ids,
    against: contest ? against.ids.filter((id) => !who.ids.includes(id)) : [],
  };
}

/**
 * @param {Host} host
 * @param {Data} fields
 * @param {(change: Data) => void} set
 */
function secrecy(host, fields, set) {
  const presets = PRESETS.map((value) => ({ value, label: t(host, `table.preset.${value}`) }));
  return html`<div class="tt-row">
    ${selectField(t(host, "table.compose.secrecy"), fields.secrecy, presets, (value) => set({ secrecy: value }))}
    ${checkbox(t(host, "table.compose.hide-npcs"), Boolean(fields.hide_npcs), (on) => set({ hide_npcs: on }))}
  </div>`;
}

/**
 * @param {Host} host
 * @param {Data} catalogue
 * @param {Data} fields
 * @param {(change: Data) => void} set
 */
function more(host, catalogue, fields, set) {
  const groups = GROUP_RULES.map((value) => ({ value, label: t(host, `table.group.${value}`) }));
  const threats = ["null", "true", "false"].map((value) => ({
    value,
    label: t(host, `table.threat.${value}`),
  }));
  const threatened = `${fields.threatened ?? null}`;
  return html`<details>
    <summary>${t(host, "dialog.more")}</summary>
    <div class="tt-stack">
      <div class="tt-row">
        ${textField(t(host, "table.compose.name"), fields.title, (title) => set({ title }), { eager: true })}
        ${circumstanceField(host, catalogue.circumstances, fields.circumstance, (circumstance) => set({ circumstance }))}
      </div>
      <div class="tt-row">
        ${selectField(t(host, "table.is-threatened"), threatened, threats, (value) => set({ threatened: JSON.parse(value) }))}
        ${selectField(t(host, "table.compose.group"), fields.group ?? "none", groups, (group) => set({ group }))}
      </div>
      <div class="tt-row">
        ${catalogue.aid ? checkbox(t(host, "table.compose.aid"), fields.aid, (aid) => set({ aid })) : nothing}
        ${fields.contest ? nothing : checkbox(t(host, "table.compose.retries"), Boolean(fields.retries), (retries) => set({ retries }))}
      </div>
    </div>
  </details>`;
}
