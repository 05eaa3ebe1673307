"""Ordinary ways to start Pyodide, to set beside the shipped one in any host.

"stock" is `loadPyodide`, micropip and the plain wheel. "bytecode" unpacks compiled wheels over a
compiled standard library.
"""

import json
import shutil
import subprocess
from pathlib import Path

from tests.browsers import DIST, ROOT

PYODIDE = ROOT / "node_modules" / "pyodide"
WHEELS = ROOT / ".tools" / "wheels"
BYTECODE = ROOT / "build" / "bytecode"
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")


def build_probe(folder):
    """Fill a folder with module.html, site.html and single.html, which start the bare engine."""
    subprocess.run(["node", "tests/e2e/engine/build-probe.js", folder], cwd=ROOT, check=True)
    return folder


def copy_with_plain_start(source, target, recipe):
    """Copy an unpacked module or a site, replacing the way that its engine starts."""
    shutil.copytree(source, target)
    if recipe == "stock":
        archives = [PYODIDE / "python_stdlib.zip", *WHEELS.iterdir(), *DIST.glob("*.whl")]
    else:
        archives = list(BYTECODE.glob("*/*"))
    plain = target / "engine" / "plain"
    plain.mkdir()
    comlink = ROOT / "node_modules" / "comlink" / "dist" / "esm" / "comlink.mjs"
    for path in (*archives, *(PYODIDE / name for name in RUNTIME), comlink):
        shutil.copy(path, plain)

    names = [path.name for path in archives if path.suffix == ".whl"]
    settings = {
        "recipe": recipe,
        "micropip": next(name for name in names if name.startswith("micropip")),
        "wheels": [name for name in names if not name.startswith(("micropip", "icepool"))],
    }
    script = Path(__file__).with_name("worker.js").read_text("utf-8")
    [worker] = target.glob("engine/worker-*.js")
    worker.write_text(f"const PLAIN = {json.dumps(settings)};\n{script}", "utf-8")
    return target
