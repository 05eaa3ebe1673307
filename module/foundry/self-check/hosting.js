// Whether the engine starts, and how the module's files are served.
/** @import { Notice, ServedFileInput, SightingsInput } from "../../engine/bridge.js" */
/** @import { Probe } from "./run.js" */
import { say } from "../../ui/wording.js";
import { host } from "../host.js";
import { engine, MODULE_ID } from "../settings.js";
import { Silence, within } from "./patience.js";

const FILE_SECONDS = 15;
const WORKER_SECONDS = 3;
const EMPTY_WASM = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);

/** @param {Probe} probe @returns {Promise<SightingsInput["engine"]>} */
export async function startEngine({ signal, alive, aside }) {
  engine.retry();
  signal.addEventListener("abort", engine.subscribe(alive));
  try {
    await engine.call("ping", {});
  } catch (error) {
    aside(say(host, engine.failure));
    throw Object.assign(new Error(), { findings: await whyNoEngine(signal), cause: error });
  }
  const asked = performance.now();
  const { total } = await engine.call("self-check.sample", {});
  return {
    total,
    milliseconds: Math.round(performance.now() - asked),
    running: BUILD_VERSION,
    installed: game.modules.get(MODULE_ID).version,
  };
}

/**
 * The one judgement that cannot be Python's.
 * @param {AbortSignal} signal
 * @returns {Promise<Notice[]>}
 */
async function whyNoEngine(signal) {
  const values = { code: engine.failure?.code ?? "engine.no-answer" };
  const works = (/** @type {Promise<unknown>} */ trial) => trial.then(Boolean, () => false);
  const wasm = await works((async () => WebAssembly.compile(EMPTY_WASM))());
  const workers = await works(within(WORKER_SECONDS, signal, tryWorker));
  return [
    { code: "self-check.engine.down", values },
    ...(wasm ? [] : [{ code: "self-check.engine.no-wasm", values: {} }]),
    ...(workers ? [] : [{ code: "self-check.engine.no-workers", values: {} }]),
  ];
}

/** @param {{signal: AbortSignal}} watch */
function tryWorker({ signal }) {
  const url = URL.createObjectURL(new Blob(["postMessage(1)"], { type: "text/javascript" }));
  signal.addEventListener("abort", () => URL.revokeObjectURL(url));
  const worker = new Worker(url, { type: "module" });
  signal.addEventListener("abort", () => worker.terminate());
  return new Promise((resolve, reject) => {
    worker.onmessage = resolve;
    worker.onerror = reject;
  });
}

/** @param {Probe} probe @returns {Promise<SightingsInput["files"]>} */
export async function fetchFiles(probe) {
  /** @type {[string, ServedFileInput["role"]][]} */
  const wanted = [
    [`${MODULE_ID}.js`, "script"],
    [`${MODULE_ID}.css`, "style"],
    ["lang/en.json", "wording"],
    [ENGINE_FILES.worker, "script"],
    [ENGINE_FILES.wasm, "packed"],
    [ENGINE_FILES.image, "packed"],
  ];
  const files = await Promise.all(wanted.map(([path, role]) => fetchFile(path, role, probe)));
  return { files, packed_bytes: ENGINE_FILES.bytes };
}

/**
 * @param {string} path
 * @param {ServedFileInput["role"]} role
 * @param {Probe} probe
 * @returns {Promise<ServedFileInput>}
 */
async function fetchFile(path, role, probe) {
  const url = new URL(path, import.meta.url);
  /** @type {ServedFileInput & {bytes: number}} */
  const seen = { path, role, elsewhere: url.origin !== location.origin, bytes: 0 };
  try {
    await within(FILE_SECONDS, probe.signal, async ({ signal, alive }) => {
      const response = await fetch(url, { signal, cache: "no-cache" });
      seen.status = response.status;
      seen.type = response.headers.get("Content-Type")?.split(";")[0].trim() ?? "";
      seen.encoding = response.headers.get("Content-Encoding") ?? "";
      seen.elsewhere = new URL(response.url).origin !== location.origin;
      // Counted as it passes, so that the page never holds a whole file.
      const write = (/** @type {Uint8Array} */ chunk) => {
        seen.bytes += chunk.length;
        if (seen.bytes > 4 * ENGINE_FILES.bytes) throw new RangeError();
        alive();
        probe.alive();
      };
      await response.body?.pipeTo(new WritableStream({ write }), { signal });
    });
  } catch (error) {
    seen.broke = error instanceof Silence ? "stalled" : "failed";
  }
  return seen;
}
