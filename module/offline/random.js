const FACES = 20;
// Bytes from here up would favour the low faces, so they are drawn again.
const FAIR_BYTES = 256 - (256 % FACES);

/** Roll a d20. @returns {number} */
export function rollD20() {
  const [byte] = crypto.getRandomValues(new Uint8Array(1));
  return byte < FAIR_BYTES ? (byte % FACES) + 1 : rollD20();
}

let latest = 0;

/** An id that sorts by the time at which it was made. */
export function newId() {
  latest = Math.max(Date.now(), latest + 1);
  const [noise] = crypto.getRandomValues(new Uint32Array(1));
  return `${latest.toString(36).padStart(9, "0")}-${noise.toString(36)}`;
}
