// Keeps the GM's log from growing without bound.
import { once } from "../../shared/gestures.js";
import { host } from "../host.js";
import { drop, storedEntry, storedIds, vaultChanges } from "./vault.js";

/** How many of the latest requests are kept, finished or not. */
export const LOG_LENGTH = 2000;
const QUIET_MS = 5000;

/** Old requests that must stay, until they change. @type {Set<string>} */
const spared = new Set();

async function prune() {
  for (const id of (await storedIds("requests")).slice(0, -LOG_LENGTH).map(String)) {
    if (spared.has(id)) continue;
    const entry = await storedEntry("requests", id);
    // What 0.1.0 stored has no format. It cannot grow, and was kept with no word of a limit.
    const finished = entry?.format && (await host.engine.call("stored.is-finished", { entry }));
    if (finished) await drop("requests", entry);
    else spared.add(id);
  }
}

export function keepLogShort() {
  const tidy = () => once(prune, prune).catch(console.warn);
  const soon = foundry.utils.debounce(tidy, QUIET_MS);
  vaultChanges.subscribe((_shelf, id) => {
    spared.delete(id);
    soon();
  });
  tidy();
}
