// The GM's view for fitting a game system to the rulebook: paths, skills and classes.
/**
 * @import {
 *   ActorSampleInput, Calls, FoundryWorld, MappingForm, NameMapping, PathMapping
 * } from "../../engine/bridge.js"
 */
/** @import { Host, Unmount } from "../host.js" */
/** @import { View } from "../view.js" */
import { html, nothing } from "lit-html";
import "../../styles/actor.css";
import { ask, mountView } from "../view.js";
import { selectField } from "../widgets.js";
import { t } from "../wording.js";
import { optionsAfter } from "./unread.js";

/**
 * @typedef {object} MappingStore
 * @property {() => FoundryWorld} world As it is now.
 * @property {(paths: string[]) => ActorSampleInput[]} samples Some of the world's actors, each
 *   with the prepared values at these paths.
 * @property {(text: string) => Promise<unknown>} save Stores the mappings' text.
 */

let mounted = 0;

/**
 * Every change is saved as it is made.
 * @param {HTMLElement} element
 * @param {Host} host
 * @param {MappingStore} store
 * @returns {Unmount}
 */
export function mountMapping(element, host, store) {
  const listId = `tt-paths-${++mounted}`;
  /** @type {View} */
  const view = mountView(element, host, { load, template });

  async function load() {
    const world = store.world();
    const { prepared } = await host.engine.call("actor.system", { world });
    return ask(host, "actor.mapping", { world, samples: store.samples(prepared) });
  }

  /**
   * @param {Omit<Calls["actor.map"]["args"], "world">} changes For each part of the mappings, its
   *   new entries; null removes one.
   */
  function change(changes) {
    return view.act(async () => {
      await store.save(await host.engine.call("actor.map", { world: store.world(), ...changes }));
      await view.reload();
    });
  }

  /** @param {MappingForm} form */
  function template(form) {
    const sections = [
      section("paths", form.paths.map(pathRow), offeredPaths(form)),
      section("skills", nameRows(form, "skills", "unmapped"), suggestButton(form.skills)),
      section("classes", nameRows(form, "classes", form.native ? "own" : "unmapped")),
    ];
    return html`<div class="tt-stack tt-mapping">
      <p>${t(host, "actor.mapping.intro")}</p>
      ${sections.some((each) => each !== nothing) ? sections : t(host, "actor.mapping.nothing")}
    </div>`;
  }

  /**
   * @param {string} name
   * @param {unknown[]} rows
   * @param {unknown} [after]
   */
  function section(name, rows, after) {
    if (!rows.length) return nothing;
    return html`<section class="tt-panel tt-stack">
      <h3>${t(host, `actor.mapping.${name}`)}</h3>
      <p class="tt-hint">${t(host, `actor.mapping.${name}-hint`)}</p>
      <div class="tt-mapping-${name}">${rows}</div>
      ${after}
    </section>`;
  }

  /** @param {PathMapping} row */
  function pathRow(row) {
    const label = t(host, `actor.path.${row.name}`);
    const found = row.value === null ? "not-found" : "found";
    /** @param {Event} event */
    const typed = ({ target }) =>
      change({ paths: { [row.name]: /** @type {HTMLInputElement} */ (target).value } });
    return html`<div>
      <label class="tt-field">
        <span>${label}</span>
        <input type="text" list=${listId} spellcheck="false" .value=${row.path} @change=${typed} />
      </label>
      <small class="tt-${found}" role="status">
        ${row.path ? t(host, `actor.mapping.${found}`, row) : nothing}
      </small>
    </div>`;
  }

  /** @param {MappingForm} form */
  function offeredPaths(form) {
    const options = form.offered_paths.map((path) => html`<option value=${path}></option>`);
    return html`<datalist id=${listId}>${options}</datalist>`;
  }

  /**
   * @param {MappingForm} form
   * @param {"skills" | "classes"} part
   * @param {string} none
   */
  function nameRows(form, part, none) {
    const options = optionsAfter(host, `actor.mapping.${none}`, form.choices[part]);
    return form[part].map((row) =>
      selectField(row.name, row.chosen ?? "", options, (id) =>
        change({ [part]: { [row.id]: id || null } }),
      ),
    );
  }

  /** @param {NameMapping[]} rows */
  function suggestButton(rows) {
    const open = rows.filter((row) => row.suggested && !row.chosen);
    const skills = Object.fromEntries(open.map((row) => [row.id, row.suggested]));
    return html`<div>
      <button type="button" ?disabled=${!open.length} @click=${() => change({ skills })}>
        ${t(host, "actor.mapping.suggest")}
      </button>
    </div>`;
  }

  return view.unmount;
}
