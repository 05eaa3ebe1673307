// Reading, writing and hashing files, and skipping a step whose inputs have not changed.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {Record<string, Uint8Array | string>} Files Contents, by relative path. */

/** @param {string} path */
export const readText = (path) => fs.readFileSync(path, "utf8");

/** @param {string} folder @returns {Record<string, Buffer>} */
export function readFolder(folder) {
  const paths = fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  return Object.fromEntries(
    paths
      .filter((path) => !path.includes("__pycache__") && fs.statSync(join(folder, path)).isFile())
      .map((path) => [path, fs.readFileSync(join(folder, path))]),
  );
}

/** @param {string[]} paths @returns {Files} */
export const readFiles = (...paths) =>
  Object.fromEntries(paths.map((path) => [path, fs.readFileSync(path)]));

/** Make a folder hold exactly these files. @param {string} folder @param {Files} files */
export function writeFolder(folder, files) {
  fs.rmSync(folder, { recursive: true, force: true });
  fs.mkdirSync(folder, { recursive: true });
  for (const [path, contents] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, path)), { recursive: true });
    fs.writeFileSync(join(folder, path), contents);
  }
}

/** @param {Files} files */
export function digest(files) {
  const hash = createHash("sha256");
  for (const [path, contents] of Object.entries(files)) hash.update(`${path}\0`).update(contents);
  return hash.digest("hex").slice(0, 12);
}

/**
 * Run `make` unless `output` exists and was made from the same inputs.
 * @param {string} output
 * @param {Files} inputs
 * @param {() => unknown} make
 */
export async function step(output, inputs, make) {
  const stamp = join("build/stamps", output.replaceAll("/", "-"));
  const sum = digest(inputs);
  if (fs.existsSync(output) && fs.existsSync(stamp) && readText(stamp) === sum) return;
  const started = performance.now();
  for (const path of [stamp, output]) {
    fs.rmSync(path, { recursive: true, force: true });
    fs.mkdirSync(dirname(path), { recursive: true });
  }
  await make();
  fs.writeFileSync(stamp, sum);
  console.error(`built ${output} (${((performance.now() - started) / 1000).toFixed(1)} s)`);
}
