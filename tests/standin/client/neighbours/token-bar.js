/** A module that asks pf1 for a roll and shows it in a card of its own, as Monk's TokenBar does. */

import { standin } from "../strict.js";

/** Gives the total, or null if the system gave nothing back. */
async function rollSkill(uuid, key, rollMode) {
  const options = { rollMode, event: undefined, skipDialog: false, chatMessage: false };
  const data = await fromUuidSync(uuid).rollSkill(key, options);
  return data ? Roll.fromJSON(data.rolls[0]).total : null;
}

export function start() {
  standin.tokenBar = { rollSkill };
}
