/** Roll a die. @param {number} sides At most 256. @returns {number} */
export function rollDie(sides) {
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  // Higher bytes would favour the low faces, so they are drawn again.
  return byte < 256 - (256 % sides) ? (byte % sides) + 1 : rollDie(sides);
}
