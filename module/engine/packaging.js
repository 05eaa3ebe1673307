// Where the engine's files are, in each of the three things that the build makes.

/**
 * A URL, or a function that gives each piece of the file as base64, and then nothing. Handing over
 * all the pieces at once would hold up the page.
 * @typedef {string | ((piece: number) => string | undefined)} Source
 */

import { proxy } from "comlink";

/** @param {string} path */
const urlOf = (path) => new URL(path, import.meta.url).href;

/** @param {string} path */
const piecesOf = (path) => [...document.querySelectorAll(`script[data-file="${path}"]`)];

/** @param {string} path @returns {Source} */
export function sourceOf(path) {
  if (BUILD_TARGET !== "single") return urlOf(path);
  const pieces = piecesOf(path);
  return proxy((/** @type {number} */ piece) => pieces[piece]?.textContent ?? undefined);
}

function workerUrl() {
  const path = ENGINE_FILES.worker;
  if (BUILD_TARGET === "site") return urlOf(path);
  if (BUILD_TARGET === "single") {
    // From a file on disk, Chromium refuses a Worker at a blob: URL.
    const pieces = piecesOf(path).map((piece) => piece.textContent);
    return `data:text/javascript;base64,${pieces.join("")}`;
  }
  // A Worker's own script must share the page's origin, which a module's files need not.
  const script = `import ${JSON.stringify(urlOf(path))};`;
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

export const createWorker = () => new Worker(workerUrl(), { type: "module", name: "take-ten" });
