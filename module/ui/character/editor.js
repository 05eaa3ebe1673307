// Making or editing a character. The fields that were touched are sent as they were typed, with
// what they were typed over, so that Python can merge them with anybody else's changes.
/** @import { Character, CharacterForm, WorkedSkill } from "../../engine/bridge.js" */
/** @import { Host, Loaded, Subject, Unmount } from "../host.js" */
/** @import { Editor, TypedCharacter } from "./fields.js" */
import { html, nothing } from "lit-html";
import { conflictChooser } from "../conflicts.js";
import { Draft } from "../drafts.js";
import { faultIn } from "../faults.js";
import { skillFilter } from "../skill-list.js";
import { finishTyping } from "../typing.js";
import { ask, mountView } from "../view.js";
import { segments, starterBadge, textField } from "../widgets.js";
import { say, t } from "../wording.js";
import { contextOf } from "./changes.js";
import { specialityAdder } from "./choices.js";
import { creature, workingBack } from "./creature.js";
import { features } from "./features.js";
import { classes, extras, modifiers, race, scores, skillGrid } from "./fields.js";
import { describeConflict, fieldName } from "./labels.js";
import { specialities } from "./own-entries.js";

/**
 * What has been typed, which is also the draft.
 * @typedef {object} Edit
 * @property {Partial<TypedCharacter>} fields
 * @property {Partial<Character>} base
 * @property {boolean | null} recount
 */

/** @returns {Edit} */
const noEdit = () => ({ fields: {}, base: {}, recount: null });

/**
 * @param {HTMLElement} element
 * @param {Host} host
 * @param {Pick<Subject, "id" | "subscribe"> & {
 *   load: () => Promise<Partial<Loaded>>,
 *   change: (edit: (now?: Character) => Promise<Character>) => Promise<void>,
 *   onKind?: (quick: boolean) => void,
 * }} subject Somebody new has no character to load.
 * @param {() => void} done
 * @returns {Unmount}
 */
export function mountEditor(element, host, subject, done) {
  /** @type {Draft<{edit: Edit, quick?: boolean}>} */
  const draft = new Draft(host, `edit ${subject.id}`);
  let { edit = noEdit(), quick } = draft.restored ?? {};
  /** @type {CharacterForm} The latest that could be worked out; set before anything is drawn. */
  let shown;
  /** A save may have to be made again, so the edit stays as it is from its start. */
  let frozen = false;
  /** What the totals came to, once they have been turned into ranks. @type {WorkedSkill[]} */
  let worked = [];
  const draw = () => view.draw();
  /** @type {() => TypedCharacter} */
  const typed = () => ({ ...shown.saved, ...edit.fields });
  /** @type {Editor["get"]} */
  const get = (field) => typed()[field];
  const conflicts = conflictChooser(host, draw);
  const filter = skillFilter(host, draw);
  const adder = specialityAdder(host, draw, (named) =>
    set("specialities", { ...get("specialities"), ...named }),
  );

  /** @param {Partial<Edit>} change */
  function update(change) {
    edit = { ...edit, ...change };
    draft.keep({ edit, quick });
    draw();
    view.reload();
  }

  /** @type {Editor["set"]} */
  function set(field, value) {
    const base = { [field]: shown.saved[field], ...edit.base };
    update({ fields: { ...edit.fields, [field]: value }, base });
  }

  /**
   * What is typed over is what was there at the first keystroke, whoever saves before the last.
   * @param {Event} event
   */
  function hold({ target }) {
    const { dataset, type } = /** @type {HTMLInputElement} */ (target);
    const field = /** @type {keyof TypedCharacter | undefined} */ (dataset.path?.split(/[.[]/)[0]);
    if (type === "text" && field && !(field in edit.fields)) set(field, get(field));
  }

  /** Show what others have changed beside what was typed. @param {CharacterForm} form */
  function catchUp({ saved, edited, conflicts }) {
    if (conflicts.length) return;
    const focused = element.querySelector(":focus")?.getAttribute("data-path");
    for (const field of /** @type {(keyof Character)[]} */ (Object.keys(edit.base))) {
      if (focused?.startsWith(field)) continue;
      if (JSON.stringify(saved[field]) === JSON.stringify(edit.base[field])) continue;
      Object.assign(edit.base, { [field]: saved[field] });
      Object.assign(edit.fields, { [field]: edited[field] });
      draft.keep({ edit, quick });
    }
  }

  /** @param {Character} [character] */
  async function applied(character) {
    const { choices } = await conflicts.settle(async (choices) => ({
      ...(await ask(host, "character.form", { character, edit: { ...edit, choices } })),
      choices,
    }));
    const context = contextOf(host);
    return ask(host, "character.edit", { character, edit: { ...edit, choices }, context });
  }

  async function save() {
    await renaming;
    frozen = true;
    subject.onKind?.(!!quick);
    await subject.change(applied).catch((error) => {
      frozen = false;
      throw error;
    });
  }

  /** Take what Python makes of the edit so far. @param {(edited: Character) => Promise<Character>} change */
  async function rework(change) {
    const { character } = await subject.load();
    const { edited } = await ask(host, "character.form", { character, edit });
    const changed = await change(edited);
    for (const field of /** @type {(keyof Character)[]} */ (Object.keys(edited))) {
      const value = changed[field];
      if (JSON.stringify(value) !== JSON.stringify(edited[field])) set(field, value);
    }
  }

  const workBack = () =>
    rework(async (character) => {
      const full = await ask(host, "character.work-back", { character });
      worked = full.skills;
      return full.character;
    });

  /** A click on Save ends the typing of a name, and must wait for it. @type {Promise<unknown>} */
  let renaming = Promise.resolve();
  /** @param {string} skill @param {string | null} renamed */
  function rename(skill, renamed) {
    const work = () =>
      rework((character) => ask(host, "character.speciality", { character, skill, renamed }));
    renaming = renaming.then(() => view.act(work));
  }

  function leave() {
    finishTyping(element); // or closing would, and so keep a new draft
    draft.drop();
    frozen = true;
    done();
  }

  function discard() {
    [edit, quick] = [noEdit(), undefined];
    conflicts.clear();
    view.act(view.reload);
  }

  /** @param {{loaded: Partial<Loaded>, form: CharacterForm}} data */
  function template({ loaded, form }) {
    const owned = (/** @type {string} */ field) =>
      !!loaded.owned?.includes(field) || (field === "ranks" && !!loaded.locked);
    const setRecount = (/** @type {boolean} */ recount) => update({ recount });
    /** @type {Editor} */
    const editor = { host, form, get, set, owned, setRecount };
    const kinds = [false, true].map((value) => ({
      value,
      label: t(host, value ? "character.npc" : "character.full"),
    }));
    const setQuick = (/** @type {boolean} */ value) => {
      quick = value;
      if (Object.keys(edit.fields).length) draft.keep({ edit, quick });
      draw();
    };
    const name = (/** @type {string} */ text) => set("name", text);
    const field = quick ? "totals" : "ranks";
    return html`<div class="tt-character-editor tt-stack" @input=${hold}>
      ${draft.notice(discard)}
      <div class="tt-heading">
        <p class="tt-muted">${form.game_name} ${starterBadge(host, form.starter)}</p>
        ${owned("classes") ? nothing : segments(t(host, "character.kind"), !!quick, kinds, setQuick)}
      </div>
      ${owned("classes") || owned("scores") ? html`<p class="tt-hint">${t(host, "character.owned")}</p>` : nothing}
      <div class="tt-row">
        ${textField(t(host, "character.name"), get("name"), name, { disabled: owned("name"), path: "name" })}
        ${quick ? nothing : race(editor)}
      </div>
      ${quick ? nothing : workingBack(editor, worked, () => view.act(workBack))}
      ${scores(editor)} ${quick ? nothing : classes(editor)} ${features(editor)}
      ${modifiers(editor)} ${creature(editor)}
      ${quick ? nothing : extras(editor)}
      <section class="tt-stack">
        <h3>${t(host, `character.${field}.title`)}</h3>
        <p class="tt-hint">${t(host, `character.${field}.hint`)}</p>
        <div class="tt-row">${filter.box()}</div>
        ${skillGrid(editor, field, filter.keep(form.skills))} ${adder(form.families)}
        ${specialities(editor, rename)}
      </section>
      ${conflicts.view((conflict) => describeConflict(host, form, { ...form.saved, ...edit.base }, conflict))}
      <div class="tt-footer">
        <div class="tt-footer-notes tt-problem-list" aria-live="polite" tabindex=${form.problems.length ? 0 : nothing}>
          ${form.problems.map((problem) => html`<p class="tt-objection">${say(host, problem)}</p>`)}
        </div>
        <div class="tt-footer-bar">
          <b role="status">${quick ? nothing : t(host, "sheet.points", form.budget)}</b>
          <button type="button" @click=${leave}>${t(host, "common.cancel")}</button>
          <button type="button" class="tt-primary" @click=${() => view.submit(save, leave)}>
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
      const formFor = (/** @type {Edit} */ edit) =>
        ask(host, "character.form", { character: loaded.character, edit });
      const sent = edit;
      let form, fault;
      try {
        form = await formFor(sent);
        if (sent === edit && !frozen) catchUp(form);
      } catch (error) {
        // A restored draft must be drawn, whatever is wrong with it.
        if (shown && !faultIn(error)) throw error;
        const plain = await formFor(noEdit());
        [form, fault] = [{ ...plain, ...shown, saved: plain.saved }, error];
      }
      shown = form;
      quick ??= !form.saved.classes.length && Object.keys(form.saved.totals).length > 0;
      return { loaded, form, fault };
    },
    template,
    faultOf: ({ fault }) => fault,
    nameOf: (path) => shown && fieldName(host, shown, typed(), path),
  });
  return view.unmount;
}

/**
 * The editor for somebody who does not exist until saved.
 * @param {HTMLElement} element
 * @param {Host} host
 * @param {(character: Character, quick: boolean) => Promise<void>} save
 * @param {() => void} done After saving or cancelling.
 */
export function mountNewCharacter(element, host, save, done) {
  let quick = false;
  const nobody = {
    id: `new ${host.book().game}`,
    load: async () => ({}),
    change: async (/** @type {() => Promise<Character>} */ make) => save(await make(), quick),
    onKind(/** @type {boolean} */ isQuick) {
      quick = isQuick;
    },
    subscribe: () => () => {},
  };
  return mountEditor(element, host, nobody, done);
}
