// The macro API, at `game.modules.get("take-ten").api`. See docs/macro-api.md.
/** @import { Data } from "../ui/host.js" */
import { openCheckDialog } from "../ui/check/dialog.js";
import { ask } from "../ui/view.js";
import { sayError, t } from "../ui/wording.js";
import { characterOf, chosenActors, isThreatened, nameOf } from "./characters.js";
import { currentMode, MODES } from "./chat.js";
import { check } from "./checks.js";
import { host } from "./host.js";
import { problem, report, showEngineStatus } from "./notify.js";
import { needViewer, openChosenSheet, openSheet, subjectOf } from "./sheet.js";
import { tableApi } from "./table/api.js";

/**
 * @param {any} who An actor, a token, a UUID or an actor's name; nothing means the chosen actor.
 * @returns {Promise<Actor>}
 */
export async function findActor(who) {
  if (who === undefined || who === null) {
    const [only, second] = chosenActors();
    if (!only || second) throw problem("foundry.select-one");
    return only;
  }
  const found = typeof who === "string" ? await findByText(who) : who;
  const actor = found instanceof Object && "actor" in found ? found.actor : found;
  if (!(actor instanceof Actor)) throw problem("foundry.unknown-actor", { name: String(who) });
  needViewer(actor);
  return actor;
}

/** @param {string} text */
function findByText(text) {
  const [named, namesake] = game.actors.filter((actor) => actor.name === text);
  if (namesake) throw problem("foundry.ambiguous-actor", { name: text });
  return named ?? fromUuid(text).catch(() => null);
}

/**
 * @param {Actor} actor
 * @param {string} skill
 * @param {Data} options
 */
const taskOf = (actor, skill, options) => ({ threatened: isThreatened(actor), ...options, skill });

/** @param {unknown} totals */
const withTotals = (totals) => [totals].flat().map((total) => ({ total }));

const functions = {
  ...tableApi,

  async ready() {
    await host.engine.call("ping");
  },

  /** @param {unknown} [who] @param {string} [page] */
  async open(who, page) {
    if (who) openSheet(await findActor(who), page);
    else openChosenSheet();
  },

  /** @param {unknown} who @param {string} skill @param {Data} [options] */
  async check(who, skill, { take, against = [], aid = [], mode = currentMode(), ...rest } = {}) {
    if (!MODES.includes(mode)) throw problem("foundry.unknown-mode", { mode, modes: MODES });
    const actor = await findActor(who);
    const opponents = withTotals(against);
    const task = taskOf(actor, skill, { opposed: opponents.length > 0, ...rest });
    return check(actor, { task, take, against: opponents, aid: withTotals(aid) }, mode);
  },

  /** @param {unknown} who @param {string} skill @param {Data} [options] */
  async dialog(who, skill, options = {}) {
    const actor = await findActor(who);
    const task = { ...options, skill };
    const character = await characterOf(actor);
    const { subject } = await ask(host, "check.choices", { character, task });
    const title = t(host, "dialog.title", { name: nameOf(actor), skill: subject.skill_name });
    openCheckDialog(host, subjectOf(actor), task, title);
  },

  /** @param {unknown} who @param {string} skill @param {Data} [options] */
  async odds(who, skill, { helpers = [], opponents = [], ...rest } = {}) {
    const actor = await findActor(who);
    return ask(host, "check.odds", {
      character: await characterOf(actor),
      task: taskOf(actor, skill, { opposed: opponents.length > 0, ...rest }),
      helpers: helpers.map((/** @type {number} */ modifier) => ({ modifier })),
      opponents,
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
