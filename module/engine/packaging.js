// Where the engine's files are, in each of the three things that the build makes.

/** @typedef {string | string[]} Source A URL, or the file itself as pieces of base64. */

/** @param {string} path @returns {Source} */
function locate(path) {
  if (BUILD_TARGET !== "single") return new URL(path, import.meta.url).href;
  const pieces = document.querySelectorAll(`script[data-file="${path}"]`);
  return Array.from(pieces, (piece) => piece.textContent ?? "");
}

export function downloads() {
  return { wasm: locate(ENGINE_FILES.wasm), image: locate(ENGINE_FILES.image) };
}

function workerUrl() {
  const source = locate(ENGINE_FILES.worker);
  // From a file on disk, Chromium refuses a Worker at a blob: URL.
  if (Array.isArray(source)) return `data:text/javascript;base64,${source.join("")}`;
  if (BUILD_TARGET === "site") return source;
  // A Worker's own script must share the page's origin, which a module's files need not.
  const script = `import ${JSON.stringify(source)};`;
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

export const createWorker = () => new Worker(workerUrl(), { type: "module", name: "take-ten" });
