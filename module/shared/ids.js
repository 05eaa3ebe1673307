let latest = 0;

/** An id that sorts by the time at which it was made. Pages on plain HTTP have no `randomUUID`. */
export function newId() {
  latest = Math.max(Date.now(), latest + 1);
  return `${latest.toString(36).padStart(9, "0")}-${randomId()}`;
}

/** An id that cannot be guessed, and tells nothing. */
export function randomId() {
  const words = crypto.getRandomValues(new Uint32Array(3));
  return Array.from(words, (word) => word.toString(36).padStart(7, "0")).join("");
}
