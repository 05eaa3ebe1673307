// A spell of retraining: begin it, let days pass, end it, and move the ranks.
/** @import { Data, Loaded } from "../host.js" */
/** @import { PageMount } from "../sheet/sheet.js" */
import { html, nothing } from "lit-html";
import { ask, mountView } from "../view.js";
import { checkbox, numberField } from "../widgets.js";
import { say, sayRulings, t } from "../wording.js";
import { createAllocator } from "./allocator.js";
import { commit, contextOf, lockNotice } from "./changes.js";

/** @type {PageMount} */
export function mountRetraining(element, host, subject, done) {
  let followClock = true;
  /** @type {string | null} */
  let lastDay = null;
  let revision = "";
  const allocator = createAllocator(host, subject, () => view, done);

  /**
   * Each click counts: two on "1 day" pass two days. So a step takes the latest revision.
   * @param {string} label
   * @param {() => Data} change
   * @param {string} [look]
   */
  function stepButton(label, change, look = "") {
    const step = async () => {
      await commit(host, subject, { ...change(), revision });
      lastDay = null;
      await view.reload();
    };
    return html`<button type="button" class=${look} @click=${() => view.act(step)}>${label}</button>`;
  }

  /** @param {Data} progress */
  function outlook({ outlook: days, so_far: soFar }) {
    return html`<ol class="tt-days" aria-label=${t(host, "retrain.outlook")}>
      ${days.map(
        (/** @type {Data} */ day) =>
          html`<li class=${day.days <= soFar.days ? "tt-passed" : nothing}
            aria-current=${day.days === soFar.days ? "step" : nothing}>
            <small>${t(host, "retrain.day", day)}</small>
            <b>${t(host, "retrain.ranks", { count: day.ranks })}</b></li>`,
      )}
    </ol>`;
  }

  /** @param {Data} progress */
  function idle(progress) {
    const begin = () => ({ kind: "begin", follow_clock: followClock });
    return html`<p>${t(host, "retrain.about")}</p>
      ${outlook(progress)}
      <div class="tt-row">
        ${stepButton(t(host, "retrain.begin"), begin, "tt-primary")}
        ${checkbox(t(host, "retrain.follow-clock"), followClock, (on) => {
          followClock = on;
        })}
      </div>`;
  }

  /** @param {Data} progress */
  function running(progress) {
    const { so_far: soFar } = progress;
    const waits = [...new Set([1, progress.rest_of_block])];
    const ending = (/** @type {string} */ kind) => () => ({ kind, days: lastDay });
    const onLastDay = (/** @type {string | null} */ day) => {
      lastDay = day;
      view.draw();
    };
    return html`<h3 role="status">${t(host, "retrain.so-far", spent(soFar))}</h3>
      ${outlook(progress)}
      <p class="tt-hint">${t(host, progress.follows_clock ? "retrain.by-clock" : "retrain.by-hand")}
        ${sayRulings(host, soFar.rulings)}</p>
      <div class="tt-row">
        ${waits.map((days) =>
          stepButton(t(host, "retrain.wait", { count: days }), () => ({ kind: "wait", days })),
        )}
      </div>
      <div class="tt-row tt-panel">
        ${numberField(t(host, "retrain.last-day"), lastDay, onLastDay, { placeholder: String(soFar.days) })}
        ${stepButton(t(host, "retrain.stop"), ending("stop"), "tt-primary")}
        ${stepButton(t(host, "retrain.interrupt"), ending("interrupt"))}
      </div>`;
  }

  /**
   * @param {Loaded} loaded
   * @param {Data} progress
   * @param {Data} shown
   */
  function moving(loaded, progress, shown) {
    const { allowance, taken, given } = shown.moves;
    const status = t(host, "retrain.moved", { taken, given, allowed: allowance.ranks });
    const label = t(host, taken || given ? "retrain.confirm" : "retrain.move-nothing");
    return html`<h3>${t(host, `retrain.${progress.state}`, spent(allowance))}</h3>
      <p class="tt-hint">${t(host, "retrain.how")} ${sayRulings(host, allowance.rulings)}</p>
      ${allocator.table(shown)} ${allocator.footer(loaded, shown, status, label)}`;
  }

  /** @param {{loaded: Loaded, progress: Data, shown: Data | null}} data */
  function body({ loaded, progress, shown }) {
    if (shown) return moving(loaded, progress, shown);
    if (progress.state === "running") return running(progress);
    return progress.refusal ? html`<p>${say(host, progress.refusal)}</p>` : idle(progress);
  }

  /** @type {import("../view.js").View} */
  const view = mountView(element, host, {
    watch: [subject],
    async load() {
      const loaded = await subject.load();
      const { character } = loaded;
      const progress = await ask(host, "ranks.progress", {
        character,
        clock: contextOf(host).clock,
      });
      revision = progress.revision;
      const shown = progress.ended ? await allocator.preview(character, "retrain") : null;
      return { loaded, progress, shown };
    },
    template: (data) =>
      html`<div class="tt-retraining tt-stack">${lockNotice(host, data.loaded)}${body(data)}</div>`,
  });
  return view.unmount;
}

/** @param {Data} allowance */
function spent({ days, ranks }) {
  return {
    days: { code: "time.days", values: { count: days } },
    ranks: { code: "retrain.ranks", values: { count: ranks } },
  };
}
