// The editor's fields for what the rulebook does not list: a class, or specialities, of one's own.
/** @import { ClassLevelsInput } from "../../engine/bridge.js" */
/** @import { Editor } from "./fields.js" */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { checkbox, numberField, textField } from "../widgets.js";
import { say, t } from "../wording.js";

/**
 * The name and points of a class that the rulebook lacks.
 * @param {Editor} editor
 * @param {ClassLevelsInput} taken
 * @param {(change: Partial<ClassLevelsInput>) => void} patch
 * @param {(key: string) => {path: string}} at
 */
export function ownClass({ host, form }, taken, patch, at) {
  // One that has been saved keeps its id, under which its history is kept.
  const isSaved = form.saved.classes.some((each) => each.class === taken.class);
  const rename = (/** @type {string} */ name) =>
    patch(isSaved || !name.trim() ? { name } : { name, class: name });
  const setPoints = (/** @type {string | null} */ points) => patch({ points: points ?? 0 });
  return html`${textField(t(host, "character.classes.name"), taken.name || taken.class, rename, at("name"))}
    ${numberField(t(host, "character.classes.points"), taken.points, setPoints, at("points"))}`;
}

/**
 * @param {Editor} editor
 * @param {ClassLevelsInput} taken
 * @param {(change: Partial<ClassLevelsInput>) => void} patch
 */
export function classSkills({ host, form }, taken, patch) {
  const listed = taken.skills ?? [];
  /** @param {string} id @param {boolean} on */
  const tick = (id, on) =>
    patch({ skills: [...listed.filter((each) => each !== id), ...(on ? [id] : [])] });
  return html`<details class="tt-class-skills">
    <summary>${t(host, "character.classes.ticked", { count: listed.length })}</summary>
    <div>${Object.entries(form.listable).map(([id, name]) =>
      checkbox(say(host, name), listed.includes(id), (on) => tick(id, on)),
    )}</div></details>`;
}

/**
 * @param {Editor} editor
 * @param {(skill: string, name: string | null) => unknown} rename With no name, removes it.
 */
export function specialities({ host, form, owned }, rename) {
  // A game system that has a race keeps these too, as sub-skills in its own sheet.
  if (owned("race")) return nothing;
  return repeat(
    form.specialities,
    ({ id }) => id,
    ({ id, name, skill }) => html`<div class="tt-row tt-item">
      ${textField(t(host, "character.speciality.name", { skill }), name, (text) => rename(id, text))}
      <button type="button" class="tt-quiet" aria-label=${t(host, "character.speciality.remove", { skill })}
        @click=${() => rename(id, null)}>✕</button></div>`,
  );
}
