// Where the engine's files are, in each of the three things that the build makes.

/** A file embedded in the single page, as a data: URL. @param {string} path */
function embedded(path) {
  const pieces = document.querySelectorAll(`script[data-file="${path}"]`);
  return Array.from(pieces, (piece) => piece.textContent).join("");
}

/** @param {string} path */
function locate(path) {
  return BUILD_TARGET === "single" ? embedded(path) : new URL(path, import.meta.url).href;
}

export function downloads() {
  return { wasm: locate(ENGINE_FILES.wasm), image: locate(ENGINE_FILES.image) };
}

export function createWorker() {
  let url = locate(ENGINE_FILES.worker);
  if (BUILD_TARGET === "module") {
    // A Worker's own script must share the page's origin, which a module's files need not.
    const script = `import ${JSON.stringify(url)};`;
    url = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  }
  return new Worker(url, { type: "module", name: "take-ten" });
}
