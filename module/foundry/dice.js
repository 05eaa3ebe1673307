import { sayError } from "../ui/wording.js";
import { host } from "./host.js";
import { problem } from "./notify.js";

/** @typedef {{roll: Roll, face: number, manual: boolean}} Die */

/** Dice whose card could not be written. @type {Map<string, Die>} */
const unposted = new Map();

/**
 * Foundry rolls, so that its manual dice and modules' 3D dice work.
 * @param {boolean} interactive A die that the user must not see is not.
 * @returns {Promise<Die>}
 */
async function rollD20(interactive) {
  const roll = await new Roll("1d20").evaluate({ allowInteractive: interactive });
  return { roll, face: roll.total, manual: roll.dice[0]?.method === "manual" };
}

/**
 * Roll a die that no message will carry, and throw it in Dice So Nice, which would send a shared
 * throw's face to everybody.
 * @param {{interactive: boolean, shared: boolean}} how
 */
export async function throwDie({ interactive, shared }) {
  const { roll, face, manual } = await rollD20(interactive);
  game.dice3d?.showForRoll(roll, game.user, shared).catch(console.error);
  return { face, manual };
}

/**
 * Do work that may roll one die for a message to carry. If the work then fails, the next work
 * with the same key gets the same die.
 * @template T
 * @param {string} key
 * @param {(roll: () => Promise<Die>, rolls: Roll[]) => Promise<T>} work `rolls` gains its `Roll`.
 */
export async function keepingDie(key, work) {
  /** @type {Roll[]} */
  const rolls = [];
  /** @type {Die | undefined} */
  let die;
  async function roll() {
    die = unposted.get(key);
    unposted.delete(key);
    die ??= await rollD20(true);
    rolls.push(die.roll);
    return die;
  }
  try {
    return await work(roll, rolls);
  } catch (error) {
    // A face that Python will not accept, such as a mistyped 25, is not worth keeping.
    if (!die || Object(error).kind === "invalid") throw error;
    unposted.set(key, die);
    throw problem("foundry.die-kept", { detail: sayError(host, error) });
  }
}
