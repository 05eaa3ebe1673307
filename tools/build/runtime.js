// Pyodide's runtime without the means to load compiled extensions. It exports thousands of symbols
// for their sake, and linking those slows the start. No executable WebAssembly is changed.

import * as fs from "node:fs";
import { readText } from "./files.js";

export const RUNTIME = "build/runtime";
const SOURCE = "node_modules/pyodide";
const USED_BY_THE_BUILD = ["_sbrk", "_emscripten_stack_get_end", "_emscripten_stack_get_current"];
const EXPORT_SECTION = 7;

/** @param {string} text @param {RegExp} pattern */
function find(text, pattern) {
  const match = text.match(pattern);
  if (!match) throw new Error(`This Pyodide has nothing that matches ${pattern}`);
  return match;
}

/** An unsigned LEB128 number and the offset after it. @param {Buffer} bytes @param {number} at */
function readNumber(bytes, at) {
  let value = 0;
  for (let shift = 0; ; shift += 7) {
    value |= (bytes[at] & 0x7f) << shift;
    if (bytes[at++] < 0x80) return [value, at];
  }
}

/** @param {number} value @returns {number[]} */
const encodeNumber = (value) =>
  value < 0x80 ? [value] : [(value & 0x7f) | 0x80, ...encodeNumber(value >>> 7)];

/** @param {Buffer} wasm @param {(name: string) => boolean} keep */
function filterExports(wasm, keep) {
  let section = 8; // After the magic number and the version.
  let [size, body] = readNumber(wasm, section + 1);
  while (wasm[section] !== EXPORT_SECTION) {
    section = body + size;
    [size, body] = readNumber(wasm, section + 1);
  }
  const entries = [];
  for (let [, at] = readNumber(wasm, body); at < body + size; ) {
    const [length, name] = readNumber(wasm, at);
    const [, end] = readNumber(wasm, name + length + 1); // A byte for the kind, then the index.
    if (keep(wasm.toString("utf8", name, name + length))) entries.push(wasm.subarray(at, end));
    at = end;
  }
  const kept = Buffer.concat([Buffer.from(encodeNumber(entries.length)), ...entries]);
  const heading = Buffer.from([EXPORT_SECTION, ...encodeNumber(kept.length)]);
  return Buffer.concat([wasm.subarray(0, section), heading, kept, wasm.subarray(body + size)]);
}

export function writeRuntime() {
  const script = readText(`${SOURCE}/pyodide.asm.mjs`);
  const [bindings, declared, assigned] = find(
    script,
    /var ([\w$,]+);function assignWasmExports\(wasmExports\)\{([^}]+)\}/,
  );
  const rest = script.replace(bindings, "") + readText(`${SOURCE}/pyodide.mjs`);
  const used = new Set([...(rest.match(/[\w$]+/g) ?? []), ...USED_BY_THE_BUILD]);
  /** @param {string} name As WebAssembly exports it; JavaScript puts an underscore in front. */
  const keep = (name) => used.has(name) || used.has(`_${name}`);

  const statements = assigned
    .split(";")
    .filter((statement) => keep(find(statement, /wasmExports\["(.+)"\]/)[1]));
  const needed = new Set(statements.join().match(/[\w$]+/g));
  const variables = declared.split(",").filter((name) => needed.has(name) || used.has(name));
  const slim = `var ${variables};function assignWasmExports(wasmExports){${statements.join(";")}}`;
  // Each OpenGL function would otherwise be wrapped in a WebAssembly module of its own.
  const [unresolved] = find(script, /Object\.entries\(GOT\)\)\{if\(entry\.value==-1/);

  fs.mkdirSync(RUNTIME);
  fs.writeFileSync(
    `${RUNTIME}/pyodide.asm.mjs`,
    script
      .replace(bindings, () => slim)
      .replace(unresolved, '$&&&!symName.startsWith("emscripten_gl")'),
  );
  const wasm = fs.readFileSync(`${SOURCE}/pyodide.asm.wasm`);
  fs.writeFileSync(`${RUNTIME}/pyodide.asm.wasm`, filterExports(wasm, keep));
}
