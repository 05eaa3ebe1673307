// The Foundry module, the hosted site and the single page.

import * as fs from "node:fs";
import { zipSync } from "fflate";
import { bundle } from "./bundle.js";
import { digest, readFiles, readFolder, readText, step, writeFolder } from "./files.js";

/** @import { Files } from "./files.js" */
/** @typedef {{version: string, engine: import("./engine.js").BuiltEngine, notices: string}} Release */

const PAGE = "module/offline";
/** The HTML parser can pause between elements, so embedded files come in pieces this long. */
const PIECE = 256 * 1024;

/** @param {Release} release @param {"module" | "site" | "single"} target */
export const constants = ({ version, engine }, target) => ({
  BUILD_VERSION: version,
  BUILD_TARGET: target,
  ENGINE_FILES: engine.index,
});

/** @param {Release} release @param {string} [baseUrl] Where the zip and manifest will be published. */
export async function buildModule(release, baseUrl) {
  const base = baseUrl?.replace(/\/*$/, "/");
  const manifest = {
    ...JSON.parse(readText("module.json")),
    version: release.version,
    ...(base && { manifest: `${base}module.json`, download: `${base}take-ten.zip` }),
  };
  /** @type {Files} */
  const files = {
    "module.json": `${JSON.stringify(manifest, null, 2)}\n`,
    ...(await bundle("module/foundry/main.js", "take-ten", constants(release, "module"))),
    "lang/en.json": readText("module/lang/en.json"),
    "NOTICES.txt": release.notices,
    ...release.engine.files,
  };
  await step("dist/take-ten.zip", files, () => {
    const entries = Object.entries(files).map(([path, contents]) => [
      path,
      [Buffer.from(contents), { level: path.endsWith(".bin") ? 0 : 6 }],
    ]);
    fs.writeFileSync("dist/take-ten.zip", zipSync(Object.fromEntries(entries)));
  });
  fs.writeFileSync("dist/module.json", files["module.json"]);
}

/** @param {Release} release */
export async function buildSite(release) {
  const copied = Object.entries(readFolder(PAGE)).filter(
    ([path]) => !/\/|\.(js|ts|css)$/.test(path),
  );
  /** @type {Files} */
  const files = {
    ...Object.fromEntries(copied),
    ...(await bundle(`${PAGE}/main.js`, "main", constants(release, "site"))),
    "NOTICES.txt": release.notices,
    ...release.engine.files,
  };
  const site = {
    ...constants(release, "site"),
    SITE_FILES: Object.keys(files),
    SITE_VERSION: digest(files),
  };
  const entry = `${PAGE}/service-worker.js`;
  Object.assign(files, await bundle(entry, "service-worker", site, { format: "iife" }));
  await step("dist/site", files, () => writeFolder("dist/site", files));
}

/** The engine's files as elements that module/engine/packaging.js reads. @param {Release} release */
export function embedEngine({ engine }) {
  let html = "";
  for (const [path, contents] of Object.entries(engine.files)) {
    const text = contents.toString("base64");
    for (let at = 0; at < text.length; at += PIECE) {
      html += `<script type="text/plain" data-file="${path}">${text.slice(at, at + PIECE)}</script>\n`;
    }
  }
  return html;
}

/** @param {string} character */
const hex = (character) => character.charCodeAt(0).toString(16).padStart(4, "0");

/** @param {string} html @param {RegExp} tag @param {string} replacement */
function replaceTag(html, tag, replacement) {
  if (!tag.test(html)) throw new Error(`${PAGE}/index.html has nothing that matches ${tag}`);
  return html.replace(tag, () => replacement);
}

/** @param {Release} release */
export async function buildSingleFile(release) {
  const built = await bundle(`${PAGE}/main.js`, "main", constants(release, "single"));
  const inputs = {
    ...built,
    page: digest(readFolder(PAGE)),
    ...readFiles("tools/build/artefacts.js"),
    notices: release.notices,
  };
  await step("dist/take-ten.html", inputs, () => {
    // A comment opener in a script changes where the HTML parser thinks the script ends. One
    // character outside ASCII doubles the time that the browser takes to decode the whole file.
    const script = built["main.js"].replace(/<(?=!--)|[\u0080-\uffff]/g, (c) => `\\u${hex(c)}`);
    const licences = release.notices.replace(/[<&\u0080-\uffff]/g, (c) => `&#x${hex(c)};`);
    let html = readText(`${PAGE}/index.html`)
      .replace(/<link rel="(manifest|apple-touch-icon)"[^>]*>/g, "")
      .replace(
        /(?<=(?:href|src)=")[\w-]+\.svg(?=")/g,
        (name) => `data:image/svg+xml;base64,${fs.readFileSync(`${PAGE}/${name}`, "base64")}`,
      );
    const notices = `<pre hidden id="tt-notices">${licences}</pre>\n`;
    html = replaceTag(html, /<\/body>/, `${notices}${embedEngine(release)}</body>`);
    const style = `<style>${built["main.css"]}</style>`;
    html = replaceTag(html, /<link rel="stylesheet" href="main.css"[^>]*>/, style);
    const inline = `<script type="module">${script}</script>`;
    html = replaceTag(html, /<script type="module" src="main.js"><\/script>/, inline);
    // Without a byte-order mark, Chromium reads all of a local file to guess its encoding.
    fs.writeFileSync("dist/take-ten.html", `\ufeff${html}`);
  });
}
