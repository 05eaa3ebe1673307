// A period of retraining: begin it, let days pass, end it, and move the ranks.
/**
 * @import {
 *   RankChangeInput, RetrainingAllowance, RetrainingProgress
 * } from "../../engine/bridge.js"
 */
/** @import { Loaded } from "../host.js" */
/** @import { PageMount } from "../sheet/sheet.js" */
/** @import { Allocation } from "./allocator.js" */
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
  const allocator = createAllocator(host, subject, "retrain", () => view, done);

  /**
   * Two clicks on "1 day" pass two days, so a step takes the latest revision.
   * @param {string} label
   * @param {() => RankChangeInput} change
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

  /** @param {RetrainingProgress} progress */
  function outlook({ outlook: days, so_far: soFar }) {
    return html`<ol class="tt-days" aria-label=${t(host, "retrain.outlook")}>
      ${days.map(
        (day) =>
          html`<li class=${day.days <= soFar.days ? "tt-passed" : nothing}
            aria-current=${day.days === soFar.days ? "step" : nothing}>
            <small>${t(host, "retrain.day", day)}</small>
            <b>${t(host, "retrain.ranks", { count: day.ranks })}</b></li>`,
      )}
    </ol>`;
  }

  /** @param {RetrainingProgress} progress */
  function idle(progress) {
    /** @type {() => RankChangeInput} */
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

  /** @param {RetrainingProgress} progress */
  function running(progress) {
    const { so_far: soFar } = progress;
    const waits = [...new Set([1, progress.rest_of_block])];
    const ending = (/** @type {"stop" | "interrupt"} */ kind) => () => ({ kind, days: lastDay });
    const onLastDay = (/** @type {string | null} */ day) => {
      lastDay = day;
      view.draw();
    };
    return html`<h3 role="status">${t(host, "retrain.so-far", spent(soFar))}</h3>
      ${outlook(progress)}
      <p class="tt-hint">${t(host, progress.follows_clock ? "retrain.by-clock" : "retrain.by-hand")}
        ${sayRulings(host, soFar.rulings)}</p>
      <div class="tt-row" data-repeats>
        ${waits.map((days) =>
          stepButton(t(host, "retrain.wait", { count: days }), () => ({ kind: "wait", days })),
        )}
      </div>
      <div class="tt-row tt-panel">
        ${numberField(t(host, "retrain.last-day"), lastDay, onLastDay, { placeholder: String(soFar.days), path: "change.days" })}
        ${stepButton(t(host, "retrain.stop"), ending("stop"), "tt-primary")}
        ${stepButton(t(host, "retrain.interrupt"), ending("interrupt"))}
      </div>`;
  }

  /**
   * @param {Loaded} loaded
   * @param {RetrainingProgress} progress
   * @param {Allocation} allocation
   */
  function moving(loaded, progress, allocation) {
    if (!allocation.moves) return nothing; // every retraining has them
    const { allowance, taken, given } = allocation.moves;
    const status = t(host, "retrain.moved", { taken, given, allowed: allowance.ranks });
    const label = t(host, taken || given ? "retrain.confirm" : "retrain.move-nothing");
    return html`${allocator.notice()}
      <h3>${t(host, `retrain.${progress.state}`, spent(allowance))}</h3>
      <p class="tt-hint">${t(host, "retrain.how")} ${sayRulings(host, allowance.rulings)}</p>
      ${progress.later ? html`<p class="tt-info">${t(host, "retrain.later", { count: progress.later })}</p>` : nothing}
      ${allocator.table(allocation)} ${allocator.footer(loaded, allocation, status, label)}`;
  }

  /** @param {{loaded: Loaded, progress: RetrainingProgress, allocation: Allocation | null}} data */
  function body({ loaded, progress, allocation }) {
    if (allocation) return moving(loaded, progress, allocation);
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
      const allocation = progress.ended ? await allocator.preview(character, "retrain") : null;
      return { loaded, progress, allocation };
    },
    faultOf: ({ allocation }) => allocation?.fault,
    template: (data) =>
      html`<div class="tt-retraining tt-stack">${data.allocation ? nothing : lockNotice(host, data.loaded)}${body(data)}</div>`,
  });
  return view.unmount;
}

/** @param {RetrainingAllowance} allowance */
function spent({ days, ranks }) {
  return {
    days: { code: "time.days", values: { count: days } },
    ranks: { code: "retrain.ranks", values: { count: ranks } },
  };
}
