// Makes everything in dist/. Run it through ./build.sh, which installs the tools.

import { parseArgs } from "node:util";
import { buildModule, buildSingleFile, buildSite } from "./build/artefacts.js";
import { buildEngine } from "./build/engine.js";
import { readText } from "./build/files.js";
import { gatherNotices } from "./build/notices.js";
import { buildWheels } from "./build/wheels.js";

try {
  const baseUrl = parseArgs({ options: { "base-url": { type: "string" } } }).values["base-url"];
  if (baseUrl !== undefined && !/^https?:\/\/[^/]/.test(baseUrl)) {
    throw new Error(`--base-url needs an http or https address, not "${baseUrl}"`);
  }
  const [, version] = readText("pyproject.toml").match(/^version = "(.+?)"/m) ?? [];
  await buildWheels(version);
  const release = { version, engine: await buildEngine(), notices: gatherNotices() };
  await buildModule(release, baseUrl);
  await buildSite(release);
  await buildSingleFile(release);
} catch (error) {
  // Node would print the line that threw, and Pyodide's is a megabyte long.
  console.error(`build.sh: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
