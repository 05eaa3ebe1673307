// Stands where the shipped Worker does, but starts Pyodide in an ordinary way, with no image.

import { expose } from "./plain/comlink.mjs";
import { loadPyodide } from "./plain/pyodide.mjs";

const here = (name) => new URL(`plain/${name}`, import.meta.url).href;
const { recipe, micropip, wheels } = PLAIN; // Written above this script by __init__.py.

const recipes = {
  async stock() {
    const pyodide = await loadPyodide({ indexURL: here("") });
    await pyodide.loadPackage(here(micropip));
    await pyodide.pyimport("micropip").install(pyodide.toPy(wheels.map(here)));
    return pyodide;
  },
  async bytecode() {
    const archives = wheels.map(async (name) => (await fetch(here(name))).arrayBuffer());
    const pyodide = await loadPyodide({ indexURL: here("") });
    for (const archive of archives) pyodide.unpackArchive(await archive, "wheel");
    return pyodide;
  },
};

expose({
  async start(_wasm, _image, onBytes) {
    const alive = setInterval(() => onBytes(0), 5000);
    self.pyodide = await recipes[recipe]();
    self.bridge = self.pyodide.pyimport("taketen.bridge").handle;
    clearInterval(alive);
    return null;
  },
  handle: (request) => self.bridge(request),
});
