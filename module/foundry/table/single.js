// A single check with a secret in it is a request, so that only the GM's browser holds the secret.
/** @import { Order } from "../../ui/host.js" */
/** @import { Mode } from "../chat.js" */
import { newId } from "../../ui/table/table.js";
import { ask } from "../../ui/view.js";
import { characterOf } from "../characters.js";
import { host } from "../host.js";
import { throwDie } from "./runner.js";
import { begin } from "./table.js";

/**
 * @param {Order} order
 * @param {Mode} mode
 */
export function isSecret({ task }, mode) {
  return mode === "blind" || Boolean(task.dc_hidden && game.user.isGM);
}

/**
 * @param {Actor} actor
 * @param {Order} order
 * @param {Mode} mode
 */
export async function secretCheck(actor, { task, take = null, aid = [], against = [] }, mode) {
  // A whisper would reach every browser, so a GM's private check goes to the log instead.
  const secrecy = mode === "public" ? "hidden-dc" : game.user.isGM ? "secret" : "blind";
  const args = { actor: actor.uuid, task, secrecy, aid, against };
  const draft = await host.engine.call("table.single", args);
  const { conditions, override } = task;
  const first = { id: newId(), row: actor.uuid, take, conditions, override };
  if (secrecy === "hidden-dc" && take === null && actor.hasPlayerOwner) {
    await ask(host, "check.allow", { character: await characterOf(actor), task, aid, against });
    const { face, manual } = await throwDie({ interactive: true, shared: true });
    Object.assign(first, { face, manual });
  }
  await begin({ draft, first });
  return null;
}
