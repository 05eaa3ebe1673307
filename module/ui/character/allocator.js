// Choosing ranks click by click, for a level-up, a purchase or a retraining. Python says what
// each button may do; nothing is stored until the choice is confirmed.
/**
 * @import {
 *   Character, PreviewSkill, RankChange, RankChangeInput, RankPreview, RankRequirement
 * } from "../../engine/bridge.js"
 */
/** @import { Host, Loaded, Subject } from "../host.js" */
/** @import { View } from "../view.js" */
import { html, nothing } from "lit-html";
import { repeat } from "lit-html/directives/repeat.js";
import { Draft } from "../drafts.js";
import { faultIn } from "../faults.js";
import { classMark, skillFilter } from "../skill-list.js";
import { ask } from "../view.js";
import { originBadge, starterBadge } from "../widgets.js";
import { say, sayError, signed, t } from "../wording.js";
import { commit, contextOf, lockNotice, overrideControl } from "./changes.js";
import { specialityAdder } from "./choices.js";

const BUTTONS = /** @type {const} */ (["less", "more", "most"]);

/**
 * @typedef {Pick<RankChangeInput, "class" | "favored" | "intelligence">
 *   & Pick<RankChange, "ranks" | "specialities" | "override">} Chosen What has been chosen so far.
 * @typedef {RankPreview & Pick<RankChange, "kind"> & {fault?: unknown}} Allocation What would come
 *   of it, leaving out a value that cannot be read.
 */

/** @returns {Chosen} */
const emptyDraft = () => ({ ranks: {}, specialities: {}, override: null });

/**
 * Names the step that comes next. Choices outlast an edit, but not that step's being taken.
 * @param {Character} character
 */
function nextStep({ classes, history }) {
  const steps = history.filter(({ kind }) => kind !== "start" && kind !== "adjust");
  return JSON.stringify([classes.map(({ level }) => level), steps.map(({ undone }) => undone)]);
}

/**
 * @param {Host} host
 * @param {Subject} subject
 * @param {string} page Names its draft.
 * @param {() => View} view
 * @param {() => void} done
 */
export function createAllocator(host, subject, page, view, done) {
  /** @type {Draft<{draft: Chosen, kind: RankChange["kind"], step: string}>} */
  const kept = new Draft(host, `${page} ${subject.id}`);
  let { draft = emptyDraft(), kind: draftedKind, step = "" } = kept.restored ?? {};
  /** @type {PreviewSkill[]} */
  let rows = [];
  const draw = () => view().draw();
  const filter = skillFilter(host, draw);
  const adder = specialityAdder(host, draw, (named) =>
    update({ specialities: { ...draft.specialities, ...named } }),
  );

  /** @param {Partial<Chosen>} change */
  function update(change) {
    draft = { ...draft, ...change };
    if (draftedKind) kept.keep({ draft, kind: draftedKind, step });
    return view().reload();
  }

  function forget() {
    draft = emptyDraft();
    kept.drop();
  }

  function reset() {
    forget();
    view().act(view().reload);
  }

  /**
   * @param {Character} character
   * @param {RankChange["kind"]} kind
   * @returns {Promise<Allocation>}
   */
  async function preview(character, kind) {
    if (kind !== draftedKind || nextStep(character) !== step) forget();
    [draftedKind, step] = [kind, nextStep(character)];
    const context = contextOf(host);
    const previewOf = (/** @type {Chosen} */ chosen) =>
      ask(host, "ranks.preview", { character, change: { ...chosen, kind }, context });
    // The page is drawn whatever is wrong with a choice, so that it can be put right.
    const result = await previewOf(draft).catch(async (fault) => ({
      ...(await previewOf(faultIn(fault) ? { ...draft, intelligence: null } : emptyDraft())),
      fault,
    }));
    rows = result.rows;
    return { ...result, kind };
  }

  /**
   * Queued, so that each of several quick clicks steps on from the one before.
   * @param {string} skill
   * @param {(typeof BUTTONS)[number]} button
   */
  function press(skill, button) {
    view().act(() => {
      const change = rows.find((row) => row.id === skill)?.[button] ?? null;
      return change === null || update({ ranks: { ...draft.ranks, [skill]: change } });
    });
  }

  /** @param {PreviewSkill} row */
  function line(row) {
    const [less, more, most] = BUTTONS.map((button) => {
      const label = t(host, `ranks.${button}.label`, { skill: row.name });
      // Not `disabled`, which would drop the keyboard's focus as the cap is reached.
      return html`<button type="button" aria-label=${label} aria-disabled=${row[button] === null}
        @click=${() => press(row.id, button)}>${t(host, `ranks.${button}.text`)}</button>`;
    });
    const trend = row.change > 0 ? "tt-rose" : row.change < 0 ? "tt-fell" : nothing;
    return html`<tr data-skill=${row.id} class=${trend}>
      <th scope="row">${say(host, row.name)} ${classMark(host, row.class_skill)}
        ${row.change ? html`<b class="tt-change">${signed(row.change)}</b>` : nothing}
        ${row.next ? html`<small class="tt-muted">${nextGate(host, row.next)}</small>` : nothing}</th>
      <td><div class="tt-stepper" data-repeats>
        ${less}<span class="tt-ranks">${t(host, "sheet.ranks-of", row)}</span>${more}${most}
      </div></td>
      <td class="tt-row-total">${row.total === null ? "–" : signed(row.total)}</td>
    </tr>`;
  }

  /** @param {Allocation} allocation */
  function table(allocation) {
    const skills = filter.keep(allocation.rows);
    const column = (/** @type {string} */ key) => t(host, `sheet.column.${key}`);
    const halves = allocation.rows.some((row) => row.half_price);
    return html`${overrideControl(host, draft.override, (override) => update({ override }))}
      <div class="tt-row">${filter.box()}</div>
      <p class="tt-hint">${t(host, halves ? "ranks.legend-halves" : "ranks.legend")}
        ${starterBadge(host, allocation.starter)}</p>
      <table class="tt-allocation">
        <thead><tr>
          <th scope="col">${column("skill")}</th>
          <th scope="col">${column("ranks")} / ${column("cap")}</th>
          <th scope="col">${column("total")}</th>
        </tr></thead>
        <tbody>${repeat(skills, (row) => row.id, line)}</tbody>
      </table>
      ${skills.length ? nothing : html`<p class="tt-hint">${t(host, "sheet.none")}</p>`}
      ${adder(allocation.families)}`;
  }

  /**
   * @param {Loaded} loaded
   * @param {Allocation} allocation
   * @param {string} status
   * @param {string} label Of the button that confirms.
   */
  function footer(loaded, allocation, status, label) {
    const { kind, revision } = allocation;
    const refused = allocation.objections.length > 0 && draft.override === null;
    const confirm = () =>
      view().submit(
        () => commit(host, subject, { ...draft, kind, revision }),
        () => {
          forget();
          done();
        },
      );
    return html`<div class="tt-footer">
      <div class="tt-footer-notes" aria-live="polite">
        ${lockNotice(host, loaded)}
        ${gates(host, allocation.opened, "ranks.opens", "tt-info")}
        ${gates(host, allocation.lost, "ranks.loses", "tt-warning")}
        ${allocation.objections.map(
          (notice) => html`<p class="tt-objection">${sayError(host, { notice })}</p>`,
        )}
      </div>
      <div class="tt-footer-bar">
        <b role="status">${status}</b>
        <button type="button" @click=${reset}>
          ${t(host, "ranks.reset")}</button>
        <button type="button" class="tt-primary" ?disabled=${refused || !!loaded.locked}
          @click=${confirm}>${label}</button>
      </div>
    </div>`;
  }

  return {
    preview,
    update,
    table,
    footer,
    draft: () => draft,
    restoredKind: draftedKind,
    notice: () => kept.notice(reset),
  };
}

/**
 * @param {Host} host
 * @param {RankRequirement} gate
 */
function nextGate(host, gate) {
  return gate.use
    ? html`${t(host, "ranks.next-use", gate)} ${originBadge(host, gate.origin)}`
    : t(host, "sheet.needs", { count: gate.ranks });
}

/**
 * @param {Host} host
 * @param {RankRequirement[]} list
 * @param {string} heading
 * @param {string} look
 */
function gates(host, list, heading, look) {
  if (!list.length) return nothing;
  return html`<div class="tt-gates ${look}" tabindex="0"><b>${t(host, heading)}</b>
    <ul aria-label=${t(host, heading)}>
      ${list.map(
        (gate) =>
          html`<li>${t(host, gate.use ? "ranks.gate-use" : "ranks.gate-skill", gate)}
            ${originBadge(host, gate.origin)}</li>`,
      )}
    </ul></div>`;
}
