"""Runs inside Pyodide at build time, and leaves the interpreter as the snapshot should keep it."""

import gc
import importlib
import io
import linecache
import pkgutil
import re
import sys
import zipfile
from pathlib import Path

import taketen
from taketen.bridge import warm_up

# The standard library imports these late, or from C, on paths that the core can reach.
# The rest of it is not shipped.
LATE_IMPORTS = re.compile(
    r"(encodings/(utf_.*|ascii|latin_1|cp1252|cp437|mac_roman|.*unicode_escape)"
    r"|_strptime|calendar|difflib|heapq|pprint)\.py"
)


def import_core() -> None:
    for module in pkgutil.walk_packages(taketen.__path__, "taketen."):
        if not module.name.startswith(("taketen.cli", "taketen.__main__")):
            importlib.import_module(module.name)


def late_library(full: Path) -> bytes:
    """The part of the standard library that is not in memory yet, but may be asked for."""
    kept = io.BytesIO()
    with zipfile.ZipFile(full) as source, zipfile.ZipFile(kept, "w") as target:
        for path in source.namelist():
            module = path.removesuffix(".py").replace("/", ".")
            if LATE_IMPORTS.fullmatch(path) and module not in sys.modules:
                target.writestr(zipfile.ZipInfo(path), source.read(path))
    return kept.getvalue()


def freeze(source_library: str) -> list[str]:
    """Warm the core, and name the files that the frozen process may still open."""
    import_core()
    warm_up()
    library = next(Path("/lib").glob("python*.zip"))
    library.write_bytes(late_library(Path(source_library)))
    importlib.invalidate_caches()
    linecache.clearcache()  # It holds the source of every converter that cattrs generated.
    gc.collect()
    gc.freeze()  # Later collections need not walk what will never be freed.
    package = Path(taketen.__file__).parent.rglob("*")
    return [str(library), *(str(p) for p in sorted(package) if p.is_file() and p.suffix != ".pyc")]
