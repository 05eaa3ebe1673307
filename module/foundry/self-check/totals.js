// Every actor's totals beside the game system's. The reading of an actor has both.
/** @import { ComparedActorInput, SightingsInput } from "../../engine/bridge.js" */
/** @import { Probe } from "./run.js" */
import { nameOf, readingOf } from "../characters.js";
import { engine, systemProfile } from "../settings.js";

/** The world's actors, and the viewed scene's unlinked tokens, which are actors of their own. */
function everyActor() {
  const tokens = (canvas?.tokens?.placeables ?? []).flatMap((token) => token.actor ?? []);
  return [...new Set([...game.actors.contents, ...tokens])];
}

/** @param {Probe} probe @returns {Promise<SightingsInput["totals"]>} */
export async function compareTotals({ signal, alive, progress, numberFor }) {
  if (engine.state !== "ready") return undefined;
  const { native, game: own } = await systemProfile();
  if (!native) return { game: null };
  const all = everyActor();
  /** @type {ComparedActorInput[]} */
  const actors = [];
  // One at a time, so that the page stays responsive and a roll need not wait for them all.
  for (const [at, actor] of all.entries()) {
    signal.throwIfAborted();
    const number = numberFor(nameOf(actor));
    const reading = await readingOf(actor, own).catch((error) => {
      if (engine.failure) throw error;
      // The rules refuse one that has no skills, such as a vehicle.
      if (error.kind !== "refused") actors.push({ number, unreadable: true });
    });
    if (reading) {
      const gaps = reading.totals.map(({ skill, system, parts }) => [skill, system - parts]);
      actors.push({ number, differences: Object.fromEntries(gaps) });
    }
    alive();
    progress((at + 1) / all.length);
  }
  return { game: own, actors };
}
