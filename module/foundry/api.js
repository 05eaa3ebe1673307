// The macro API, at `game.modules.get("take-ten").api`. See docs/macro-api.md.
/** @import { OrderInput, TaskInput } from "../engine/bridge.js" */
/** @import { Mode } from "./chat.js" */
import { openCheckDialog } from "../ui/requests/dialog.js";
import { ask } from "../ui/view.js";
import { sayError, t } from "../ui/wording.js";
import { characterOf, isThreatened, nameOf } from "./characters.js";
import { currentMode, MODES } from "./chat.js";
import { findActor } from "./find-actor.js";
import { host } from "./host.js";
import { problem, report, showEngineStatus } from "./notify.js";
import { requestApi, targetOf } from "./requests/api.js";
import { check, requests } from "./requests/host.js";
import { openChosenSheet, openSheet, subjectOf } from "./sheet.js";

/** @typedef {Omit<TaskInput, "skill"> & {target?: unknown}} TaskOptions */

/**
 * @param {Actor} actor
 * @param {string} skill
 * @param {Omit<TaskOptions, "target">} options
 */
const taskOf = (actor, skill, options) => ({ threatened: isThreatened(actor), ...options, skill });

/** @param {number | number[]} totals */
const withTotals = (totals) => [totals].flat().map((total) => ({ total }));

const functions = {
  ...requestApi,

  async ready() {
    await host.engine.call("ping", {});
  },

  /** @param {unknown} [who] @param {string} [page] */
  async open(who, page) {
    if (who) openSheet(await findActor(who), page);
    else openChosenSheet();
  },

  /**
   * @param {unknown} who
   * @param {string} skill
   * @param {TaskOptions & {take?: OrderInput["take"], finish?: boolean, against?: number | number[], aid?: number[], mode?: Mode}} [options]
   */
  async check(
    who,
    skill,
    { take, finish, against = [], aid = [], mode = currentMode(), target, ...rest } = {},
  ) {
    if (!MODES.includes(mode)) throw problem("foundry.unknown-mode", { mode, modes: MODES });
    const actor = await findActor(who);
    const opponents = withTotals(against);
    const task = taskOf(actor, skill, { opposed: opponents.length > 0, ...rest });
    const others = { against: opponents, aid: withTotals(aid), target: await targetOf(target) };
    return check({ actor: actor.uuid, task, take, finish, ...others }, mode);
  },

  /** @param {unknown} who @param {string} skill @param {TaskOptions} [options] */
  async dialog(who, skill, { target: whom, ...options } = {}) {
    const [actor, target] = [await findActor(who), await targetOf(whom)];
    const task = { ...options, skill };
    const order = { actor: actor.uuid, task, target };
    const cast = await requests.cast([actor.uuid, target]);
    const prompt = await ask(host, "requests.check-prompt", { order, user: host.user(), cast });
    const title = t(host, "dialog.title", {
      name: nameOf(actor),
      skill: prompt.options[0]?.subject.skill_name,
    });
    openCheckDialog(host, subjectOf(actor), { ...task, target: target || undefined }, title);
  },

  /** @param {unknown} who @param {string} skill @param {TaskOptions & {helpers?: number[], opponents?: number[]}} [options] */
  async odds(who, skill, { helpers = [], opponents = [], target, ...rest } = {}) {
    const actor = await findActor(who);
    return ask(host, "check.odds", {
      character: await characterOf(actor),
      task: taskOf(actor, skill, { opposed: opponents.length > 0, ...rest }),
      helpers: helpers.map((modifier) => ({ modifier })),
      opponents,
      target: target ? await characterOf(await findActor(await targetOf(target))) : null,
    });
  },

  /** @param {unknown} [who] */
  async sheet(who) {
    return ask(host, "sheet", { character: await characterOf(await findActor(who)) });
  },
};

/**
 * Foundry only logs a macro's error, so each is shown as well as thrown.
 * @param {(...args: any[]) => unknown} action
 */
function forMacros(action) {
  return async (/** @type {unknown[]} */ ...args) => {
    try {
      if (action !== functions.ready && action !== functions.open) showEngineStatus();
      return await action(...args);
    } catch (/** @type {any} */ error) {
      report(error);
      throw Object.assign(error, { message: sayError(host, error) });
    }
  };
}

export const api = Object.freeze(
  Object.fromEntries(Object.entries(functions).map(([name, action]) => [name, forMacros(action)])),
);
