/** @import { Data, Host, Order } from "../host.js" */
import { ask } from "../view.js";

/**
 * Make one check: refuse first, then roll, then have Python judge the face.
 * @param {Host} host
 * @param {Data} character
 * @param {Order} order
 * @param {() => Promise<{face: number, manual?: boolean}>} rollDie
 * @returns {Promise<Data>} A `Result`.
 */
export async function makeCheck(host, character, order, rollDie) {
  const { task, take = null, face = null, aid = [], against = [] } = order;
  /** @type {Data} */
  const attempt = { take, die: face, manual: face !== null, aid, against };
  if (take === null && face === null) {
    await ask(host, "check.allow", { character, task, aid, against });
    const { face: die, manual = false } = await rollDie();
    Object.assign(attempt, { die, manual });
  }
  return ask(host, "check.resolve", { character, task, attempt });
}
