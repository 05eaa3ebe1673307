/**
 * Those who want to hear of something. One who throws does not keep the news from the rest.
 * @template {unknown[]} [News=[]] What a listener is called with.
 */
export class Listeners {
  /** @type {Set<(...news: News) => void>} */
  #all = new Set();

  /**
   * @param {(...news: News) => void} listener
   * @returns {() => void} Unsubscribes.
   */
  subscribe = (listener) => {
    this.#all.add(listener);
    return () => void this.#all.delete(listener);
  };

  /** @param {News} news */
  tell = (...news) => {
    for (const listener of [...this.#all]) {
      try {
        listener(...news);
      } catch (error) {
        reportError(error);
      }
    }
  };
}
