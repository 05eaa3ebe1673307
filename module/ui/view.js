/** @import { Data, Host, Unmount } from "./host.js" */
import { html, nothing, render } from "lit-html";
import "../styles/base.css";
import { say, sayError, t } from "./wording.js";

/**
 * Call Python under the host's rulebook.
 * @param {Host} host
 * @param {string} name
 * @param {Data} [args]
 * @returns {Promise<any>}
 */
export function ask(host, name, args = {}) {
  return host.engine.call(name, { book: host.book(), ...args });
}

/**
 * @typedef {object} View
 * @property {() => void} draw Draw again from what was last loaded.
 * @property {() => Promise<void>} reload Load, then draw. Only the latest load is kept.
 * @property {(action: () => unknown) => Promise<boolean>} act Run an action, show any error
 *   above the view, and say whether it worked. Actions run one after another.
 * @property {Unmount} unmount
 */

/**
 * Keep an element drawn from data that is loaded afresh whenever something watched changes.
 * Shows the engine's progress, its failure with a retry, and errors.
 * @template T
 * @param {HTMLElement} element
 * @param {Host} host
 * @param {object} parts
 * @param {() => Promise<T>} parts.load
 * @param {(data: T) => unknown} parts.template
 * @param {{subscribe: (listener: () => void) => () => void}[]} [parts.watch] Besides the host.
 * @returns {View}
 */
export function mountView(element, host, { load, template, watch = [] }) {
  /** @type {{data: T} | undefined} */
  let loaded;
  /** @type {unknown} */
  let loadError;
  /** @type {unknown} */
  let actionError;
  let latest = 0;
  let live = true;
  /** @type {Promise<unknown>} */
  let queue = Promise.resolve();
  // A root of its own, so that the element can be given to another view afterwards.
  const root = element.appendChild(element.ownerDocument.createElement("div"));
  root.className = "tt-root";

  function draw() {
    if (!live) return;
    const error = host.engine.state === "failed" ? undefined : (actionError ?? loadError);
    const body = loaded ? template(loaded.data) : nothing;
    render(html`${engineStatus(host)}${errorBox(host, error)}${body}`, root);
  }

  async function reload() {
    const mine = ++latest;
    try {
      const data = await load();
      if (mine === latest) [loaded, loadError] = [{ data }, undefined];
    } catch (error) {
      if (mine === latest) loadError = error;
    }
    if (mine === latest) draw();
  }

  /** @param {() => unknown} action */
  function act(action) {
    const done = queue.then(async () => {
      try {
        await action();
        actionError = undefined;
      } catch (error) {
        actionError = error;
      }
      draw();
      if (actionError) root.querySelector(".tt-error")?.scrollIntoView({ block: "nearest" });
      return !actionError;
    });
    queue = done;
    return done;
  }

  const stops = [
    host.engine.subscribe(() => (loadError && host.engine.state === "ready" ? reload() : draw())),
    ...[host, ...watch].map((source) => source.subscribe(reload)),
  ];
  draw();
  // Deferred, so that `load` may use the view that this call returns.
  queueMicrotask(reload);
  return {
    draw,
    reload,
    act,
    unmount() {
      live = false;
      for (const stop of stops) stop();
      root.remove();
    },
  };
}

/**
 * Progress while the engine starts, and a retry if it could not.
 * @param {Host} host
 */
export function engineStatus(host) {
  const { engine } = host;
  if (engine.state === "ready") return nothing;
  if (engine.state === "starting") {
    return html`<label class="tt-starting" role="status">
      ${t(host, "common.starting")}<progress max="1" .value=${engine.progress}></progress>
    </label>`;
  }
  return html`<div class="tt-error" role="alert">
    <span>${say(host, engine.failure)}</span>
    <button type="button" @click=${() => engine.retry()}>${t(host, "common.retry")}</button>
  </div>`;
}

/**
 * @param {Host} host
 * @param {unknown} error
 */
export function errorBox(host, error) {
  return error ? html`<p class="tt-error" role="alert">${sayError(host, error)}</p>` : nothing;
}
