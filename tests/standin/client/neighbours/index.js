/** The other packages of a world. Each is loaded before the module, as a game system is. */

import { setup } from "../strict.js";

const OF_SYSTEM = { pf1: ["pf1-links"], dnd5e: ["dnd5e-commands"] };

export async function loadNeighbours() {
  const names = new Set([...(OF_SYSTEM[setup.system] ?? []), "dice-so-nice", ...setup.neighbours]);
  for (const { start } of await Promise.all([...names].map((name) => import(`./${name}.js`)))) {
    start();
  }
}
