// Foundry rolls every die, so that its manual dice and Dice So Nice's 3D dice work.
/** @import { Need, Step } from "../engine/bridge.js" */
import { settle } from "../ui/requests/running.js";
import { sayError } from "../ui/wording.js";
import { host } from "./host.js";
import { problem } from "./notify.js";

/** Dice So Nice holds a throw for as long as its tab is in the background. */
const longestFall = () => (document.hidden ? 3000 : 15_000);

/**
 * @typedef {object} Die
 * @property {Roll} roll
 * @property {number} face
 * @property {boolean} manual
 * @property {Promise<unknown>} [falling] Only while others are watching it fall.
 */

/** Dice that are in no stored step yet. @type {Map<string, Die>} */
const unposted = new Map();

/**
 * @param {number} sides
 * @param {boolean} interactive A die that the user must not see is not.
 * @returns {Promise<Die>}
 */
export async function rollDie(sides, interactive) {
  const roll = new Roll(`1d${sides}`);
  const [term] = /** @type {[foundry.dice.terms.DiceTerm]} */ (roll.dice);
  // Foundry leaves a manual die's blank to chance, and says so in no other way.
  let byChance = false;
  const randomFace = term.randomFace.bind(term);
  term.randomFace = () => {
    byChance = true;
    return randomFace();
  };
  const { total } = await roll.evaluate({ allowInteractive: interactive });
  return { roll, face: total, manual: term.method === "manual" && !byChance };
}

/**
 * Roll a die and throw it in Dice So Nice, which sends a shared throw's face to every browser.
 * Nothing waits for a throw that is not shared, since the wait would tell of it.
 * @param {{sides: number, interactive: boolean, shared: boolean, actor?: Actor, users?: string[]}} how
 *   `users` are those who are shown a shared throw, if not all.
 */
export async function throwDie({ sides, interactive, shared, actor, users }) {
  const die = await rollDie(sides, interactive);
  const speaker = actor ? ChatMessage.getSpeaker({ actor }) : null;
  const thrown = game.dice3d
    ?.showForRoll(die.roll, game.user, shared, users ?? null, false, null, speaker)
    .catch(console.error);
  if (thrown && shared) {
    const late = new Promise((resolve) => setTimeout(resolve, longestFall()));
    die.falling = Promise.race([thrown, late]).then(() => delete die.falling);
  }
  return die;
}

/**
 * @template T
 * @typedef {{stored: T, falling?: undefined} | {falling: Promise<unknown>}} Played
 */

/**
 * Repeat `playOut` until its dice have landed, so that no result is told before its die.
 * @template T
 * @param {() => Promise<Played<T>>} play
 * @returns {Promise<T>}
 */
export async function afterLanding(play) {
  const played = await play();
  return played.falling ? played.falling.then(() => afterLanding(play)) : played.stored;
}

/**
 * Roll the dice that a step asks for, and store the outcome. If a die is still falling nothing is
 * stored: call again after `falling`. That call, like one after a failure, gets the same dice.
 * @template T
 * @param {string} key
 * @param {Step} step
 * @param {(need: Need) => Promise<Die>} rollFor
 * @param {(settled: Step, rolls: Roll[]) => Promise<T>} store
 * @returns {Promise<Played<T>>}
 */
export async function playOut(key, step, rollFor, store) {
  /** @type {Map<string, Die>} */
  const dice = new Map();
  /** @param {Need} need */
  async function roll(need) {
    const name = `${key} ${need.key}`;
    const kept = unposted.get(name);
    unposted.delete(name);
    const die = kept ?? (await rollFor(need));
    dice.set(name, die);
    return die;
  }
  function keep() {
    for (const [name, die] of dice) unposted.set(name, die);
  }
  try {
    const settled = await settle(host, step, roll);
    const all = [...dice.values()];
    const rolls = all.map((die) => die.roll);
    if (!all.some((die) => die.falling)) return { stored: await store(settled, rolls) };
    keep();
    return { falling: Promise.all(all.map((die) => die.falling)) };
  } catch (error) {
    // A face that Python will not accept, such as a mistyped 25, is not worth keeping.
    if (!dice.size || Object(error).kind === "invalid") throw error;
    keep();
    // A request that a GM holds has stored its dice before its card could fail.
    throw step.public ? problem("foundry.die-kept", { detail: sayError(host, error) }) : error;
  }
}
