// Packs probe.js in each of the three ways, into the folder given: TARGET.html loads it.

import { constants, embedEngine } from "../../../tools/build/artefacts.js";
import { bundle } from "../../../tools/build/bundle.js";
import { buildEngine } from "../../../tools/build/engine.js";
import { writeFolder } from "../../../tools/build/files.js";

const release = { version: "0", engine: await buildEngine() };
const files = { ...release.engine.files, "blank.html": "<!doctype html>" };
for (const target of ["module", "site", "single"]) {
  const built = await bundle("tests/e2e/engine/probe.js", target, constants(release, target));
  Object.assign(files, built);
  files[`${target}.html`] =
    target === "single"
      ? `<!doctype html><script type="module">${built["single.js"]}</script>${embedEngine(release)}`
      : `<!doctype html><script type="module" src="${target}.js"></script>`;
}
writeFolder(process.argv[2], files);
