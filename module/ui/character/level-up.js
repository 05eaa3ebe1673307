// Gaining a level, or spending points that the character already has.
/** @import { Data, Host, Loaded } from "../host.js" */
/** @import { PageMount } from "../sheet/sheet.js" */
import { html, nothing } from "lit-html";
import { mountView } from "../view.js";
import { checkbox, numberField, segments, selectField } from "../widgets.js";
import { t } from "../wording.js";
import { createAllocator } from "./allocator.js";
import { lockNotice } from "./changes.js";
import { choicesOf, pointLines } from "./parts.js";

/** @param {Loaded} loaded */
const levelsAreTheSystems = (loaded) => !!loaded.owned?.includes("classes");

/** @type {PageMount} */
export function mountLevelUp(element, host, subject, done) {
  /** @type {string | undefined} */
  let chosen;
  const allocator = createAllocator(host, subject, () => view, done);

  /** @param {Data} shown */
  function levelFields(shown) {
    const { update } = allocator;
    const draft = allocator.draft();
    const classes = choicesOf(host, shown.classes);
    const score = draft.intelligence ?? shown.intelligence;
    return html`<div class="tt-row">
      ${selectField(t(host, "level.class"), shown.class, classes, (id) => update({ class: id }))}
      ${
        shown.intelligence === null
          ? nothing
          : numberField(t(host, "ability.int"), score, (intelligence) => update({ intelligence }))
      }
      ${
        shown.favored_offered
          ? checkbox(t(host, "level.favored"), !!draft.favored, (favored) => update({ favored }))
          : nothing
      }
    </div>`;
  }

  /** @param {Data} shown */
  function kindSwitch(shown) {
    const kinds = ["level", "spend"].map((value) => ({
      value,
      label: t(host, `level.kind.${value}`),
    }));
    return segments(t(host, "level.kinds"), shown.kind, kinds, (kind) => {
      chosen = kind;
      view.reload();
    });
  }

  /** @param {{loaded: Loaded, shown: Data}} data */
  function template({ loaded, shown }) {
    const { purse, kind } = shown;
    return html`<div class="tt-level-up tt-stack">
      ${lockNotice(host, loaded)}
      <div class="tt-heading"><h3>${t(host, `level.title.${kind}`, shown)}</h3>
        ${levelsAreTheSystems(loaded) ? nothing : kindSwitch(shown)}</div>
      ${levelsAreTheSystems(loaded) ? html`<p class="tt-hint">${t(host, "level.in-system")}</p>` : nothing}
      ${kind === "level" ? levelFields(shown) : nothing}
      <section class="tt-panel" aria-label=${t(host, "level.budget")}>
        ${purse.lines.length ? pointLines(host, purse.lines) : t(host, "level.no-points")}
      </section>
      ${allocator.table(shown)}
      ${allocator.footer(loaded, shown, status(host, purse), t(host, `level.confirm.${kind}`, shown))}
    </div>`;
  }

  /** @type {import("../view.js").View} */
  const view = mountView(element, host, {
    watch: [subject],
    async load() {
      const loaded = await subject.load();
      const { classes, ranks = {} } = loaded.character;
      // Somebody just made has the first level's points to spend before another level.
      chosen ??= classes.length && !Object.keys(ranks).length ? "spend" : "level";
      const kind = levelsAreTheSystems(loaded) ? "spend" : chosen;
      return { loaded, shown: await allocator.preview(loaded.character, kind) };
    },
    template,
  });
  return view.unmount;
}

/**
 * @param {Host} host
 * @param {Data} purse
 */
function status(host, purse) {
  return purse.lapsing
    ? t(host, "level.lapsing", { count: purse.lapsing })
    : t(host, "level.left", purse);
}
