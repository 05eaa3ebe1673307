// The plain wheel, and bytecode copies of it, its dependencies and the standard library.

import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { readFiles, readFolder, step, writeFolder } from "./files.js";

/**
 * @param {string} folder
 * @param {import("./files.js").Files} archives
 * @param {"0" | "2"} optimize Level 2 drops docstrings and assertions.
 */
function compile(folder, archives, optimize) {
  return step(
    folder,
    { ...archives, optimize, ...readFiles("tools/requirements/compile.txt") },
    () => {
      writeFolder(folder, archives);
      execFileSync(".tools/compiler/bin/pyodide", ["py-compile", folder], {
        stdio: "pipe",
        env: { ...process.env, PYTHONOPTIMIZE: optimize },
      });
    },
  );
}

/** @param {string} version */
export async function buildWheels(version) {
  const name = `taketen-${version}-py3-none-any.whl`;
  const sources = { ...readFolder("py"), ...readFiles("pyproject.toml", "README.md", "OGL.txt") };
  await step(`dist/${name}`, sources, () =>
    execFileSync("hatchling", ["build", "--target=wheel"], { stdio: "pipe" }),
  );
  const library = {
    ...readFolder(".tools/wheels"),
    "python_stdlib.zip": fs.readFileSync("node_modules/pyodide/python_stdlib.zip"),
  };
  await compile("build/bytecode/library", library, "2");
  await compile("build/bytecode/core", { [name]: fs.readFileSync(`dist/${name}`) }, "0");
}
