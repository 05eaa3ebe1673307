/** Runs jobs one after another. A job that fails does not hold up the next. */
export class Queue {
  /** The last job of each line that has any. @type {Map<string, Promise<unknown>>} */
  #last = new Map();

  /**
   * @template T
   * @param {() => T | Promise<T>} job
   * @param {string} [line] Jobs wait only for those in the same line.
   * @returns {Promise<T>}
   */
  run = (job, line = "") => {
    const done = (this.#last.get(line) ?? Promise.resolve()).then(() => job());
    const settled = done.catch(() => {});
    this.#last.set(line, settled);
    settled.then(() => this.#last.get(line) === settled && this.#last.delete(line));
    return done;
  };
}
