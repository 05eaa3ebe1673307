// The engine's three files, named by their contents so that no cache can mix two releases.

import * as fs from "node:fs";
import { gzipSync } from "node:zlib";
import { bundle } from "./bundle.js";
import { digest, readFiles, readFolder, readText, step } from "./files.js";
import { RUNTIME, writeRuntime } from "./runtime.js";

/**
 * @typedef {object} BuiltEngine
 * @property {Record<string, Buffer>} files
 * @property {{worker: string, wasm: string, image: string, bytes: number}} index
 */

/** @returns {Promise<BuiltEngine>} */
export async function buildEngine() {
  const pins = readFiles("package-lock.json", "tools/build/runtime.js");
  const paths = {
    worker: "build/engine/worker.js",
    // Not ".gz", which some servers would declare as an encoding for the browser to undo.
    wasm: "build/engine/wasm.bin",
    image: "build/engine/image.bin",
  };

  await step(RUNTIME, pins, writeRuntime);
  await step(paths.wasm, pins, () => {
    const wasm = fs.readFileSync(`${RUNTIME}/pyodide.asm.wasm`);
    fs.writeFileSync(paths.wasm, gzipSync(wasm, { level: 9 }));
  });

  const recipe = ["tools/build/snapshot.js", "tools/build/freeze.py", "module/engine/image.js"];
  const bytecode = readFolder("build/bytecode/library");
  const imageInputs = {
    ...pins,
    ...bytecode,
    ...readFolder("py"),
    ...readFiles("pyproject.toml", ...recipe),
  };
  await step(paths.image, imageInputs, async () => {
    const { makeImage } = await import("./snapshot.js");
    fs.writeFileSync(paths.image, await makeImage());
  });

  await step(paths.worker, { ...pins, ...readFolder("module/engine") }, async () => {
    const { info } = JSON.parse(readText("node_modules/pyodide/pyodide-lock.json"));
    const constants = { PYODIDE_LOCK: JSON.stringify({ info, packages: {} }) };
    const options = {
      minify: true,
      logLevel: /** @type {const} */ ("error"),
      external: ["node:*", "ws"],
      alias: { "pyodide/pyodide.asm.mjs": `./${RUNTIME}/pyodide.asm.mjs` },
    };
    const built = await bundle("module/engine/worker.js", "worker", constants, options);
    fs.writeFileSync(paths.worker, built["worker.js"]);
  });

  /** @type {BuiltEngine["files"]} */
  const files = {};
  const [worker, wasm, image] = Object.values(paths).map((path) => {
    const contents = fs.readFileSync(path);
    const name = path.replace("build/", "").replace(".", `-${digest({ contents })}.`);
    files[name] = contents;
    return name;
  });
  return { files, index: { worker, wasm, image, bytes: files[wasm].length + files[image].length } };
}
