/** @typedef {{roll: Roll, face: number, manual: boolean}} Rolled */

/**
 * Foundry rolls, so that its manual dice and modules' 3D dice work.
 * @param {{interactive?: boolean}} [options] A die that the user must not see is not interactive.
 * @returns {Promise<Rolled>}
 */
export async function rollD20({ interactive = true } = {}) {
  const roll = await new Roll("1d20").evaluate({ allowInteractive: interactive });
  return { roll, face: roll.total, manual: roll.dice[0]?.method === "manual" };
}
