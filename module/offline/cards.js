/** @import { Data } from "../ui/host.js" */
/** @import { Page } from "./host.js" */
import { sayResult } from "../ui/check/card.js";
import { newId } from "./random.js";
import { announce } from "./windows.js";

/** @param {Page} page @param {Data} result @param {boolean} npc */
export async function postResult(page, result, npc) {
  const card = { format: 1, at: new Date().toISOString(), clock: page.worldTime(), npc, result };
  await page.store.change(() => ({ [`card:${newId()}`]: card }));
  announce(sayResult(page, result));
}
