"""Runs inside Pyodide at build time, and leaves the interpreter as the snapshot should keep it."""

import gc
import importlib
import io
import json
import linecache
import pkgutil
import re
import sys
import zipfile
from pathlib import Path
from typing import Any

import taketen
from taketen.bridge import handle, warm_up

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


def ask(call: str, /, **args: object) -> Any:
    reply = json.loads(handle(json.dumps({"call": call, "args": args})))
    if "ok" not in reply:
        raise RuntimeError(f"The rehearsal's {call} was answered with {reply}")
    return reply["ok"]


def rehearse() -> None:
    """Play a first visit, which builds the converters and caches that no signature names."""
    game = ask("offline.games")[0]
    member = game["samples"][0]["member"]
    book, character = {"game": game["id"]}, member["character"]
    task = {"skill": "climb", "dc": 15}
    ask("sheet", book=book, character=character)

    user = {"gm": True}
    common = {"book": book, "cast": {"one": {"character": character}}, "user": user}
    step = ask("requests.check", id="", order={"actor": "one", "task": task}, **common)
    rolled = {step["dice"][0]["key"]: {"face": 10}}
    record = ask("requests.dice", record=step["record"], rolled=rolled)["record"]
    again = {"id": "1", "kind": "again", "row": "one", "face": 10}
    record = ask("requests.apply", record=record, event=again, now=0, **common)["record"]
    card = ask("log.write", at="", clock=0, record=record)
    ask("log.view", texts={"": card}, user=user, npcs=[])
    ask("offline.read", records={"table": "{}", "member:1": json.dumps(member)})
    actor = {"name": "", "flags": {"take-ten": {"character": json.dumps({"character": character})}}}
    ask("actor.read", book=book, world={"system": ""}, actor=actor)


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
    rehearse()
    library = next(Path("/lib").glob("python*.zip"))
    library.write_bytes(late_library(Path(source_library)))
    importlib.invalidate_caches()
    linecache.clearcache()  # It holds the source of every converter that cattrs generated.
    gc.collect()
    gc.freeze()  # Later collections need not walk what will never be freed.
    package = Path(taketen.__file__).parent.rglob("*")
    return [str(library), *(str(p) for p in sorted(package) if p.is_file() and p.suffix != ".pyc")]
