// One character's check: Foundry rolls, Python judges, and a card goes to chat.
/** @import { Data, Order } from "../ui/host.js" */
/** @import { Mode } from "./chat.js" */
/** @import { Rolled } from "./dice.js" */
import { checkCard } from "../ui/check/card.js";
import { makeCheck } from "../ui/check/make-check.js";
import { toHtml } from "../ui/markup.js";
import { sayError } from "../ui/wording.js";
import { characterOf, needOwner } from "./characters.js";
import { currentMode, needConnection, postMessage } from "./chat.js";
import { timeFlags } from "./clock.js";
import { rollD20 } from "./dice.js";
import { host } from "./host.js";
import { problem, showEngineStatus } from "./notify.js";
import { isSecret, secretCheck } from "./table/single.js";

/**
 * Dice whose card could not be posted. The next roll of the same skill uses them.
 * @type {Map<string, Rolled>}
 */
const unposted = new Map();

/**
 * @param {Actor} actor
 * @param {Order} order
 * @param {Mode} [mode]
 * @returns {Promise<Data | null>} The result, unless it is a secret or a hook cancelled the check.
 */
export async function check(actor, order, mode = currentMode()) {
  needOwner(actor);
  needConnection();
  if (order.task.override && !game.user.isGM) throw problem("foundry.gm-override");
  if (!Hooks.call("take-ten.preCheck", actor, order)) return null;
  showEngineStatus();
  if (isSecret(order, mode)) return secretCheck(actor, order, mode);

  const key = `${actor.uuid} ${order.task.skill}`;
  /** @type {Rolled | undefined} */
  let rolled;
  async function rollDie() {
    rolled = unposted.get(key);
    unposted.delete(key);
    rolled ??= await rollD20();
    return rolled;
  }

  try {
    const result = await makeCheck(host, await characterOf(actor), order, rollDie);
    const card = {
      content: toHtml(checkCard(host, result)),
      speaker: ChatMessage.getSpeaker({ actor }),
      flags: timeFlags(result),
      ...(rolled && { rolls: [rolled.roll], sound: CONFIG.sounds.dice }),
    };
    const message = await postMessage(card, mode);
    Hooks.callAll("take-ten.check", actor, result, message);
    return result;
  } catch (error) {
    // A face that Python will not accept, such as a mistyped 25, is not worth keeping.
    if (!rolled || /** @type {any} */ (error).kind === "invalid") throw error;
    unposted.set(key, rolled);
    throw problem("foundry.die-kept", { detail: sayError(host, error) });
  }
}
