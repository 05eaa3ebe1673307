// Shows the later of two savers both values of each field that both changed, and lets them choose.
//
//   const conflicts = conflictChooser(host, () => view.draw());
//   const saved = await conflicts.settle((choices) => ask(host, "…", { base, mine, choices }));
//   html`${conflicts.view((conflict) => ({ label: "Strength" }))}`   // near the Save button
//
// `settle` gives the first result that has no `conflicts`. While any is left it throws, so that
// `view.submit` keeps the form open. The merge itself is py/taketen/merging.py.
/** @import { Speaker } from "./wording.js" */
import { html, nothing } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { randomId } from "../shared/ids.js";
import { say, t } from "./wording.js";

/** @typedef {{path: string, mine: unknown, theirs: unknown}} Conflict */
/** @typedef {Record<string, "mine" | "theirs">} Choices */
/**
 * A conflict in a form's own words. Values that it leaves out are worded plainly.
 * @typedef {(conflict: Conflict) => {label: string, mine?: unknown, theirs?: unknown}} Describe
 */

const SIDES = /** @type {const} */ (["mine", "theirs"]);

/** A choice holds only for the two values that were shown. @param {Conflict} conflict */
const keyOf = (conflict) => JSON.stringify([conflict.path, conflict.mine, conflict.theirs]);

/**
 * @param {Speaker} host
 * @param {() => void} redraw
 */
export function conflictChooser(host, redraw) {
  const group = randomId();
  /** @type {readonly Conflict[]} */
  let shown = [];
  /** @type {Map<string, "mine" | "theirs">} */
  const chosen = new Map();

  /**
   * @template {{conflicts: readonly Conflict[]}} Result
   * @param {(choices: Choices) => Promise<Result>} attempt May be run more than once.
   */
  async function settle(attempt) {
    let result = await attempt({});
    shown = result.conflicts;
    /** @type {Choices} */
    const choices = {};
    for (const conflict of shown) {
      const side = chosen.get(keyOf(conflict));
      if (side) choices[conflict.path] = side;
    }
    if (Object.keys(choices).length) result = await attempt(choices);
    if (result.conflicts.length) throw { notice: { code: "conflict.unsettled" } };
    clear();
    return result;
  }

  function clear() {
    shown = [];
    chosen.clear();
  }

  /** @param {Conflict} conflict @param {Describe} describe */
  function question(conflict, describe) {
    const key = keyOf(conflict);
    const words = { ...conflict, ...describe(conflict) };
    const choose = (/** @type {"mine" | "theirs"} */ side) => {
      chosen.set(key, side);
      redraw();
    };
    return html`<fieldset><legend>${words.label}</legend><div class="tt-row">
      ${SIDES.map(
        (side) => html`<label class="tt-check">
          <input type="radio" name="${group} ${conflict.path}" .checked=${live(chosen.get(key) === side)}
            @change=${() => choose(side)} />
          <span>${t(host, `conflict.${side}`, { value: plainly(host, words[side]) })}</span>
        </label>`,
      )}
    </div></fieldset>`;
  }

  /** @param {Describe} describe */
  function view(describe) {
    if (!shown.length) return nothing;
    return html`<section class="tt-conflicts tt-warning tt-stack" tabindex="-1">
      <p role="alert">${t(host, "conflict.title")}</p>
      ${shown.map((conflict) => question(conflict, describe))}
    </section>`;
  }

  return { settle, view, clear };
}

/**
 * @param {Speaker} host
 * @param {any} value
 * @returns {string}
 */
function plainly(host, value) {
  if (typeof value === "boolean") return t(host, value ? "conflict.on" : "conflict.off");
  const parts = value && typeof value === "object" && !value.code ? Object.values(value) : null;
  const told = parts?.filter((part) => typeof part !== "boolean" && String(part ?? ""));
  const text = told ? told.map((part) => plainly(host, part)).join(", ") : say(host, value);
  return text || t(host, "conflict.nothing");
}
