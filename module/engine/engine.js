// The page's side of the Python engine: one Worker, watched, and replaced if it dies.

import { proxy, wrap } from "comlink";
import { Listeners } from "../shared/listeners.js";
import { createWorker, sourceOf } from "./packaging.js";

/** @import { Remote } from "comlink" */
/** @import { Calls, Notice } from "./bridge.js" */
/** @import { WorkerApi } from "./worker.js" */
/**
 * Makes a call of the bridge.
 * @typedef {<Name extends keyof Calls>(name: Name, args: Calls[Name]["args"])
 *   => Promise<Calls[Name]["result"]>} Caller
 */
/**
 * @typedef {object} Call
 * @property {string} request
 * @property {(reply: string) => void} resolve
 * @property {(error: EngineError) => void} reject
 * @property {number} restarts How many Workers have died on this call.
 */

/** How long a start may go without receiving a byte. */
const START_SECONDS = 30;
/** How long each try at a call may take. A Worker that is ended gives no sign but silence. */
const CALL_SECONDS = [5, 20, 60];
const PROGRESS_STEPS = 20;
/** Deeply nested input exhausts the browser's stack before Python notices, which ends Python. */
const STACK_OVERFLOW = /call stack size|too much recursion/;

export class EngineError extends Error {
  /**
   * @param {"refused" | "invalid" | "engine"} kind Whether the rules, the input or the engine.
   * @param {Notice} notice
   */
  constructor(kind, notice) {
    super(notice.code);
    this.name = "EngineError";
    this.kind = kind;
    this.notice = notice;
  }
}

export class Engine {
  /** @type {"starting" | "ready" | "failed"} */
  state = "starting";
  /** How much of the download has arrived, from 0 to 1. */
  progress = 0;
  /** @type {Notice | null} */
  failure = null;

  /** @type {Listeners<[Engine]>} */
  #listeners = new Listeners();
  /** Unanswered calls, oldest first. @type {Set<Call>} */
  #calls = new Set();
  /** @type {{worker: Worker, remote: Remote<WorkerApi>} | null} */
  #current = null;
  /** @type {ReturnType<typeof setInterval> | undefined} */
  #watchdog;

  constructor() {
    // Later, so that a caller who subscribes at once hears of a failure at once. The single file's
    // Worker is a long URL to parse, so it gets a task of its own.
    const later = BUILD_TARGET === "single" ? setTimeout : queueMicrotask;
    later(() => this.#start());
  }

  /** Hear of each change of `state` or `progress`. */
  subscribe = this.#listeners.subscribe;

  retry = () => {
    if (this.state === "failed") this.#start();
  };

  /**
   * Ask the bridge, waiting for the engine if it is still starting.
   * @type {Caller}
   */
  call = async (name, args) => {
    if (this.failure) throw new EngineError("engine", this.failure);
    const request = JSON.stringify({ call: name, args });
    const reply = JSON.parse(
      await new Promise((resolve, reject) => {
        const call = { request, resolve, reject, restarts: 0 };
        this.#calls.add(call);
        if (this.state !== "ready") return;
        this.#send(call);
        if (this.#calls.size === 1) this.#watchCalls();
      }),
    );
    if ("ok" in reply) return reply.ok;
    const [[kind, notice]] = Object.entries(reply);
    throw new EngineError(/** @type {EngineError["kind"]} */ (kind), notice);
  };

  async #start() {
    this.#stop();
    this.#update({ state: "starting", progress: 0, failure: null });
    try {
      const worker = createWorker();
      const current = { worker, remote: /** @type {Remote<WorkerApi>} */ (wrap(worker)) };
      this.#current = current;
      worker.addEventListener("error", (event) => {
        if (this.#current === current) this.#onWorkerError(event);
      });
      const [wasm, image] = [ENGINE_FILES.wasm, ENGINE_FILES.image].map(sourceOf);
      const failure = await current.remote.start(wasm, image, proxy(this.#watchStart()));
      if (this.#current !== current) return;
      if (failure) return this.#fail(failure);
    } catch (error) {
      return this.#fail({ code: "engine.start-failed", values: { detail: String(error) } });
    }
    for (const call of this.#calls) this.#send(call);
    this.#watchCalls();
    this.#update({ state: "ready", progress: 1 });
  }

  /** Fail the start if it stalls. @returns {(bytes: number) => void} To call as bytes arrive. */
  #watchStart() {
    const current = this.#current;
    const stalled = () =>
      this.#fail({ code: "engine.start-stalled", values: { seconds: START_SECONDS } });
    let received = 0;
    this.#after(START_SECONDS, stalled);
    return (bytes) => {
      if (this.#current !== current || this.state !== "starting") return;
      this.#after(START_SECONDS, stalled);
      received += bytes;
      const progress =
        Math.floor((PROGRESS_STEPS * received) / ENGINE_FILES.bytes) / PROGRESS_STEPS;
      if (progress > this.progress) this.#update({ progress });
    };
  }

  /** @param {ErrorEvent} event A script that did not load gives an event with no message. */
  #onWorkerError({ message }) {
    if (this.state === "ready") this.#restart();
    else if (message) this.#fail({ code: "engine.start-failed", values: { detail: message } });
    else this.#fail({ code: "engine.download-failed", values: { detail: ENGINE_FILES.worker } });
  }

  /** @param {Call} call */
  async #send(call) {
    const current = this.#current;
    const reply = await current?.remote.handle(call.request).catch((error) => error);
    if (this.#current !== current) return;
    if (typeof reply === "string") {
      this.#calls.delete(call);
      this.#watchCalls();
      call.resolve(reply);
    } else if (STACK_OVERFLOW.test(reply?.message)) {
      this.#calls.delete(call);
      call.reject(new EngineError("invalid", { code: "invalid.too-deep", values: {} }));
      this.#start();
    } else {
      console.error(reply);
      this.#restart();
    }
  }

  #watchCalls() {
    const [oldest] = this.#calls;
    if (oldest) this.#after(CALL_SECONDS[oldest.restarts], () => this.#restart());
    else clearInterval(this.#watchdog);
  }

  /** The bridge has no state and dice are among its arguments, so calls can simply be sent again. */
  #restart() {
    const [oldest] = this.#calls;
    if (oldest && ++oldest.restarts === CALL_SECONDS.length) {
      this.#calls.delete(oldest);
      oldest.reject(new EngineError("engine", { code: "engine.no-answer", values: {} }));
    }
    this.#start();
  }

  /** @param {Notice} failure */
  #fail(failure) {
    this.#stop();
    for (const call of this.#calls) call.reject(new EngineError("engine", failure));
    this.#calls.clear();
    this.#update({ state: "failed", failure });
  }

  #stop() {
    clearInterval(this.#watchdog);
    this.#current?.worker.terminate();
    this.#current = null;
  }

  /**
   * Reset the watchdog. It counts ticks, so a sleeping laptop or a busy page does not trip it.
   * @param {number} seconds
   * @param {() => void} action
   */
  #after(seconds, action) {
    clearInterval(this.#watchdog);
    let left = seconds;
    this.#watchdog = setInterval(() => --left || action(), 1000);
  }

  /** @param {Partial<Pick<Engine, "state" | "progress" | "failure">>} change */
  #update(change) {
    Object.assign(this, change);
    this.#listeners.tell(this);
  }
}

export function startEngine() {
  return new Engine();
}
