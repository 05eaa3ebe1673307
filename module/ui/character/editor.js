// Making or editing a character. Only the fields that were touched are sent, as they were typed.
/** @import { Character, CharacterForm } from "../../engine/bridge.js" */
/** @import { Host, Loaded, Subject, Unmount } from "../host.js" */
/** @import { Editor, TypedCharacter } from "./fields.js" */
import { html, nothing } from "lit-html";
import { skillFilter } from "../skill-list.js";
import { ask, mountView } from "../view.js";
import { segments, starterBadge, textField } from "../widgets.js";
import { say, t } from "../wording.js";
import { contextOf } from "./changes.js";
import { specialityAdder } from "./choices.js";
import { classes, extras, modifiers, race, scores, skillGrid } from "./fields.js";

/**
 * @param {HTMLElement} element
 * @param {Host} host
 * @param {Pick<Subject, "save" | "subscribe"> & {load: () => Promise<Partial<Loaded>>}} subject
 *   Somebody new has no character to load.
 * @param {() => void} done
 * @returns {Unmount}
 */
export function mountEditor(element, host, subject, done) {
  /** @type {{fields: Partial<TypedCharacter>, revision: string, recount: boolean | null}} */
  const edit = { fields: {}, revision: "", recount: null };
  /** @type {boolean | undefined} */
  let quick;
  /** @type {Character} Set by the first load, before anything is drawn. */
  let base;
  const draw = () => view.draw();
  /** @type {() => TypedCharacter} */
  const typed = () => ({ ...base, ...edit.fields });
  /** @type {Editor["get"]} */
  const get = (field) => typed()[field];
  const filter = skillFilter(host, draw);
  const adder = specialityAdder(host, draw, (named) =>
    set("specialities", { ...get("specialities"), ...named }),
  );

  /** @type {Editor["set"]} */
  function set(field, value) {
    edit.fields[field] = value;
    draw();
    view.reload();
  }

  async function save() {
    const { character } = await subject.load();
    const context = contextOf(host);
    await subject.save(await ask(host, "character.edit", { character, edit, context }));
  }

  /** @param {{loaded: Partial<Loaded>, form: CharacterForm}} data */
  function template({ loaded, form }) {
    const owned = (/** @type {string} */ field) =>
      !!loaded.owned?.includes(field) || (field === "ranks" && !!loaded.locked);
    const setRecount = (/** @type {boolean} */ recount) => {
      edit.recount = recount;
      view.reload();
    };
    /** @type {Editor} */
    const editor = { host, form, get, set, owned, setRecount };
    const kinds = [false, true].map((value) => ({
      value,
      label: t(host, value ? "character.npc" : "character.full"),
    }));
    const setQuick = (/** @type {boolean} */ value) => {
      quick = value;
      draw();
    };
    const name = (/** @type {string} */ text) => set("name", text);
    const field = quick ? "totals" : "ranks";
    return html`<div class="tt-character-editor tt-stack">
      <div class="tt-heading">
        <p class="tt-muted">${form.game_name} ${starterBadge(host, form.starter)}</p>
        ${owned("classes") ? nothing : segments(t(host, "character.kind"), !!quick, kinds, setQuick)}
      </div>
      ${owned("classes") || owned("scores") ? html`<p class="tt-hint">${t(host, "character.owned")}</p>` : nothing}
      <div class="tt-row">
        ${textField(t(host, "character.name"), get("name"), name, { disabled: owned("name") })}
        ${quick ? nothing : race(editor)}
      </div>
      ${quick ? nothing : [scores(editor), classes(editor), modifiers(editor), extras(editor)]}
      <section class="tt-stack">
        <h3>${t(host, `character.${field}.title`)}</h3>
        <p class="tt-hint">${t(host, `character.${field}.hint`)}</p>
        <div class="tt-row">${filter.box()}</div>
        ${skillGrid(editor, field, filter.keep(form.skills))} ${adder(form.families)}
      </section>
      <div class="tt-footer">
        <div class="tt-footer-notes tt-problem-list" aria-live="polite" tabindex=${form.problems.length ? 0 : nothing}>
          ${form.problems.map((problem) => html`<p class="tt-objection">${say(host, problem)}</p>`)}
        </div>
        <div class="tt-footer-bar">
          <b role="status">${quick ? nothing : t(host, "sheet.points", form.budget)}</b>
          <button type="button" @click=${done}>${t(host, "common.cancel")}</button>
          <button type="button" class="tt-primary" @click=${() => view.submit(save, done)}>
            ${t(host, "common.save")}</button>
        </div>
      </div>
    </div>`;
  }

  /** @type {import("../view.js").View} */
  const view = mountView(element, host, {
    watch: [subject],
    async load() {
      const loaded = await subject.load();
      const form = await ask(host, "character.form", { character: loaded.character, edit });
      base = form.saved;
      quick ??= !base.classes.length && Object.keys(base.totals).length > 0;
      // Ranks and classes that were typed over hold on to the state that they were typed against.
      if (!edit.fields.ranks && !edit.fields.classes) edit.revision = form.revision;
      return { loaded, form };
    },
    template,
  });
  return view.unmount;
}

/**
 * The editor for somebody who does not exist until saved.
 * @param {HTMLElement} element
 * @param {Host} host
 * @param {(character: Character) => Promise<void>} save
 * @param {() => void} done After saving or cancelling.
 */
export function mountNewCharacter(element, host, save, done) {
  const nobody = { load: async () => ({}), save, subscribe: () => () => {} };
  return mountEditor(element, host, nobody, done);
}
