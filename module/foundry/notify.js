// Telling the user of errors, and of an engine that is not ready.
/** @import { EngineError } from "../engine/engine.js" */
import { nothing } from "lit-html";
import { mountView } from "../ui/view.js";
import { sayError, t } from "../ui/wording.js";
import { host } from "./host.js";
import { anyWindowOpen } from "./windows.js";

/**
 * An error worded by the language file, like the engine's.
 * @param {string} code
 * @param {Record<string, unknown>} [values]
 */
export function problem(code, values = {}) {
  return Object.assign(new Error(t(host, code, values)), { notice: { code, values } });
}

/** @param {unknown} error */
export function report(error) {
  /** @type {Partial<EngineError>} */
  const { notice, kind } = error ?? {};
  if (!notice) console.error(error);
  host.notify(sayError(host, error), kind === "refused" ? "warning" : "error");
}

/**
 * For listeners that Foundry does not await: a failure is shown, never left unhandled.
 * @template {unknown[]} Args
 * @param {(...args: Args) => unknown} action
 * @returns {(...args: Args) => Promise<void>}
 */
export function guarded(action) {
  return async (...args) => {
    try {
      await action(...args);
    } catch (error) {
      report(error);
    }
  };
}

/** Show the engine's progress, or its failure with a retry, unless a view is showing it already. */
export function showEngineStatus() {
  const { engine } = host;
  if (engine.state === "ready" || anyWindowOpen()) return;
  host.openWindow({
    id: "engine",
    title: t(host, "foundry.title"),
    width: 420,
    mount(element, close) {
      const view = mountView(element, host, { load: async () => null, template: () => nothing });
      const closeIfReady = () => engine.state === "ready" && close();
      const stop = engine.subscribe(closeIfReady);
      closeIfReady();
      return () => {
        stop();
        view.unmount();
      };
    },
  });
}
