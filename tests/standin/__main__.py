"""Run the built module in the stand-in, with two GMs, two players and sample actors."""

import argparse
import contextlib
import json
import threading
from pathlib import Path

from tests.browsers import DIST

from .samples import populate
from .server import NEIGHBOURS
from .world import World

parser = argparse.ArgumentParser(prog="./build.sh standin", description=__doc__)
parser.add_argument("--generation", type=int, choices=[13, 14], default=14)
parser.add_argument(
    "--system", choices=["worldbuilding", "pf1", "D35E", "dnd5e"], default="worldbuilding"
)
parser.add_argument("--neighbours", nargs="*", choices=NEIGHBOURS, default=())
parser.add_argument("--port", type=int, default=0, help="by default, any free one")
parser.add_argument("--actor", type=Path, action="append", default=[], help="an export to add")
options = vars(parser.parse_args())
exports = options.pop("actor")

with contextlib.closing(World(DIST / "take-ten.zip", **options)) as world:
    populate(world)
    world.add_gm()
    for path in exports:
        world.add_actor(json.loads(path.read_bytes()), owner="Alice")
    print(f"Open {world.url}/ and join as each user. Ctrl+C stops; nothing is saved.", flush=True)
    with contextlib.suppress(KeyboardInterrupt):
        threading.Event().wait()
