const FACES = 20;
// Bytes from here up would favour the low faces, so they are drawn again.
const FAIR_BYTES = 256 - (256 % FACES);

/** Roll a d20. @returns {number} */
export function rollD20() {
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  return byte < FAIR_BYTES ? (byte % FACES) + 1 : rollD20();
}
