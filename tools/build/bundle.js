import { basename } from "node:path";
import { build } from "esbuild";

/**
 * Bundle one entry as NAME.js and, if it imports styles, NAME.css.
 * @param {string} entry
 * @param {string} name
 * @param {Record<string, unknown>} constants The names that module/build.d.ts declares.
 * @param {import("esbuild").BuildOptions} [options]
 * @returns {Promise<Record<string, string>>}
 */
export async function bundle(entry, name, constants, options = {}) {
  const { outputFiles } = await build({
    entryPoints: { [name]: entry },
    outdir: "build",
    bundle: true,
    format: "esm",
    target: ["es2022", "chrome120", "firefox120", "safari17"],
    define: Object.fromEntries(
      Object.entries(constants).map(([key, value]) => [key, JSON.stringify(value)]),
    ),
    loader: { ".svg": "dataurl" },
    legalComments: "none", // NOTICES.txt has them in full.
    logLevel: "warning",
    ...options,
    write: false,
  });
  return Object.fromEntries(outputFiles.map((file) => [basename(file.path), file.text]));
}
