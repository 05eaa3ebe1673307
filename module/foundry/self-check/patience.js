// Time limits. Nothing that the self-check waits for is trusted to answer.

const POLL_MILLISECONDS = 25;

export class Silence extends Error {
  /** @param {number} seconds */
  constructor(seconds) {
    super();
    this.name = "Silence";
    this.seconds = seconds;
  }
}

/**
 * @typedef {object} Watch
 * @property {AbortSignal} signal Aborted once nobody waits for the work any more.
 * @property {() => void} alive Tells of progress, which starts the time limit afresh.
 */

/**
 * Wait for some work until it is silent for too long, or is no longer wanted. Ticks are counted,
 * so that a busy page is not taken for silence.
 * @template T
 * @param {number} seconds
 * @param {AbortSignal} wanted
 * @param {(watch: Watch) => T | Promise<T>} work
 * @returns {Promise<T>}
 */
export async function within(seconds, wanted, work) {
  wanted.throwIfAborted();
  const over = new AbortController();
  const signal = AbortSignal.any([wanted, over.signal]);
  let left = seconds;
  const timer = setInterval(() => --left || over.abort(new Silence(seconds)), 1000);
  const alive = () => {
    left = seconds;
  };
  try {
    return await new Promise((resolve, reject) => {
      signal.addEventListener("abort", () => reject(signal.reason));
      Promise.resolve(work({ signal, alive })).then(resolve, reject);
    });
  } finally {
    clearInterval(timer);
    over.abort();
  }
}

/**
 * Whether something comes true in time.
 * @param {number} seconds
 * @param {AbortSignal} wanted
 * @param {() => unknown} holds
 */
export function comesTrue(seconds, wanted, holds) {
  return within(seconds, wanted, async ({ signal }) => {
    while (!signal.aborted && !holds()) {
      await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
    }
    return true;
  }).catch((error) => {
    if (error instanceof Silence) return false;
    throw error;
  });
}
