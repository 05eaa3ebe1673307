// The plain wheel, and bytecode copies of it, its dependencies and the standard library.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { readFiles, readFolder, step, writeFolder } from "./files.js";

/** @param {string} command @param {string[]} args */
const run = (command, ...args) =>
  execFileSync(command, args, { stdio: ["ignore", "pipe", "pipe"] });

/** @param {string} folder @param {import("./files.js").Files} archives */
const compile = (folder, archives) =>
  step(folder, { ...archives, ...readFiles("tools/requirements/compile.txt") }, () => {
    writeFolder(folder, archives);
    run(".tools/compiler/bin/pyodide", "py-compile", "--compression-level=6", folder);
  });

/** @param {string} version */
export async function buildWheels(version) {
  const name = `taketen-${version}-py3-none-any.whl`;
  const sources = { ...readFolder("py"), ...readFiles("pyproject.toml", "README.md", "OGL.txt") };
  await step(`dist/${name}`, sources, () => run("hatchling", "build", "--target=wheel"));
  await compile("build/bytecode/library", {
    ...readFolder(".tools/wheels"),
    "python_stdlib.zip": fs.readFileSync("node_modules/pyodide/python_stdlib.zip"),
  });
  await compile("build/bytecode/core", { [name]: fs.readFileSync(`dist/${name}`) });
}
