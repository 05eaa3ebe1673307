// Distances between tokens. A scene's own grid measures them, so no canvas is needed.
/** @import { GapInput } from "../engine/bridge.js" */

/**
 * From each of some actors to each of some others, where both have a token on the scene that is
 * viewed or, failing that, active. Of several tokens, the nearest counts.
 * @param {string[]} some
 * @param {string[]} others
 * @returns {Record<string, Record<string, GapInput>>}
 */
export function measure(some, others) {
  /** @type {Record<string, Record<string, GapInput>>} */
  const found = Object.fromEntries(some.map((id) => [id, {}]));
  for (const scene of new Set([game.scenes.active, game.scenes.current])) {
    if (!scene) continue;
    const placed = Map.groupBy(scene.tokens.contents, (token) => token.actor?.uuid);
    const centres = (/** @type {string} */ id) =>
      (placed.get(id) ?? []).map((token) => token.getCenterPoint());
    for (const [one, other] of some.flatMap((id) => others.map((each) => [id, each]))) {
      const lengths = centres(one).flatMap((from) =>
        centres(other).map((to) => scene.grid.measurePath([from, to], {}).distance),
      );
      // The bridge reads numbers in halves.
      const length = Math.floor(2 * Math.min(...lengths) + 0.001) / 2;
      if (lengths.length) found[one][other] = { length, units: scene.grid.units };
    }
  }
  return found;
}
