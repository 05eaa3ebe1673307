// Gaining a level, or spending points that the character already has.
/** @import { PointsToSpend } from "../../engine/bridge.js" */
/** @import { Host, Loaded } from "../host.js" */
/** @import { PageMount } from "../sheet/sheet.js" */
/** @import { Allocation } from "./allocator.js" */
import { html, nothing } from "lit-html";
import { mountView } from "../view.js";
import { checkbox, numberField, segments, selectField } from "../widgets.js";
import { t } from "../wording.js";
import { createAllocator } from "./allocator.js";
import { choicesOf } from "./choices.js";
import { pointLines } from "./points.js";

const KINDS = /** @type {const} */ (["level", "spend"]);

/** @param {Loaded} loaded */
const levelsAreTheSystems = (loaded) => !!loaded.owned?.includes("classes");

/** @type {PageMount} */
export function mountLevelUp(element, host, subject, done) {
  const allocator = createAllocator(host, subject, "level-up", () => view, done);
  let chosen = allocator.restoredKind;

  /** @param {Allocation} allocation */
  function levelFields(allocation) {
    const { update } = allocator;
    const draft = allocator.draft();
    const classes = choicesOf(host, allocation.classes);
    const score = draft.intelligence ?? allocation.intelligence;
    return html`<div class="tt-row">
      ${selectField(t(host, "level.class"), allocation.class ?? "", classes, (id) => update({ class: id }))}
      ${
        allocation.intelligence === null
          ? nothing
          : numberField(t(host, "ability.int"), score, (intelligence) => update({ intelligence }), {
              path: "change.intelligence",
            })
      }
      ${
        allocation.favored_offered
          ? checkbox(t(host, "level.favored"), !!draft.favored, (favored) => update({ favored }))
          : nothing
      }
    </div>`;
  }

  /** @param {Allocation} allocation */
  function kindSwitch(allocation) {
    const kinds = KINDS.map((value) => ({
      value,
      label: t(host, `level.kind.${value}`),
    }));
    return segments(t(host, "level.kinds"), allocation.kind, kinds, (kind) => {
      chosen = kind;
      view.reload();
    });
  }

  /** @param {{loaded: Loaded, allocation: Allocation}} data */
  function template({ loaded, allocation }) {
    const { purse, kind } = allocation;
    if (!purse) return nothing; // only a retraining has none
    return html`<div class="tt-level-up tt-stack">
      ${allocator.notice()}
      <div class="tt-heading"><h3>${t(host, `level.title.${kind}`, allocation)}</h3>
        ${levelsAreTheSystems(loaded) ? nothing : kindSwitch(allocation)}</div>
      ${levelsAreTheSystems(loaded) ? html`<p class="tt-hint">${t(host, "level.in-system")}</p>` : nothing}
      ${kind === "level" ? levelFields(allocation) : nothing}
      <section class="tt-panel" aria-label=${t(host, "level.budget")}>
        ${purse.lines.length ? pointLines(host, purse.lines) : t(host, "level.no-points")}
      </section>
      ${allocator.table(allocation)}
      ${allocator.footer(loaded, allocation, status(host, purse), t(host, `level.confirm.${kind}`, allocation))}
    </div>`;
  }

  /** @type {import("../view.js").View} */
  const view = mountView(element, host, {
    watch: [subject],
    async load() {
      const loaded = await subject.load();
      const { classes, ranks } = loaded.character;
      // Somebody just made has the first level's points to spend before another level.
      chosen ??= classes.length && !Object.keys(ranks).length ? "spend" : "level";
      const kind = levelsAreTheSystems(loaded) ? "spend" : chosen;
      return { loaded, allocation: await allocator.preview(loaded.character, kind) };
    },
    template,
    faultOf: ({ allocation }) => allocation.fault,
  });
  return view.unmount;
}

/**
 * @param {Host} host
 * @param {PointsToSpend} purse
 */
function status(host, purse) {
  return purse.lapsing
    ? t(host, "level.lapsing", { count: purse.lapsing })
    : t(host, "level.left", purse);
}
