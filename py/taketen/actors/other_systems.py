"""Any other system: scores and level from paths that the GM maps, and the rest from the flag."""

from taketen.actors.raw_data import MAX_NUMBER, RawActor, RawTable, as_number, lookup
from taketen.actors.stored import PathName, WorldMappings
from taketen.actors.system_actor import SystemClass
from taketen.notices import notice
from taketen.rulebook.model import ABILITIES, Ability

Paths = dict[PathName, str]

PRESETS: dict[str, Paths] = {
    "dnd5e": {
        **{ability: f"system.abilities.{ability}.value" for ability in ABILITIES},
        "level": "system.details.level",
        "class-level": "system.levels",
    },
}


def paths_for(system: str, mappings: WorldMappings) -> Paths:
    """Give the paths in force: the GM's over any preset. An empty one unmaps its value."""
    paths = PRESETS.get(system, {}) | mappings.paths
    return {name: full for name, path in paths.items() if (full := _full_path(path))}


def number_at(node: RawTable, path: str) -> int | None:
    """Give the score or level at a path, which may stop one short of a `value`."""
    found = node.get(path)
    number = as_number(lookup(found, "value") if isinstance(found, dict) else found)
    return int(number) if number is not None and 0 <= number <= MAX_NUMBER else None


def read_scores(actor: RawActor, paths: Paths) -> dict[Ability, int | None]:
    """Give the scores that are mapped and present."""
    scores = {ability: _mapped(actor, paths, ability) for ability in ABILITIES}
    return {ability: score for ability, score in scores.items() if score is not None}


def read_level(actor: RawActor, paths: Paths) -> int | None:
    """Give the level, if it is mapped. Level 0 is how some systems say that there is none."""
    if "class-level" in paths and actor.get(paths.get("level", "")) is None:
        return None  # worked out from classes, so an export or a classless monster lacks it
    return _mapped(actor, paths, "level") or None


def read_classes(actor: RawActor, paths: Paths) -> list[SystemClass]:
    """Give the class items, if the GM has said where in one its level is."""
    path = paths.get("class-level")
    return [
        SystemClass(item.text("name", "?"), level)
        for item in actor.items_of("class")
        if path and (level := number_at(item, path))
    ]


def _mapped(actor: RawActor, paths: Paths, name: PathName) -> int | None:
    if name not in paths:
        return None
    number = number_at(actor, paths[name])
    if number is None:
        what = notice(f"actor.path.{name}")
        actor.unread.add(f"path:{name}", notice("actor.unread.path", what=what, path=paths[name]))
    return number


def _full_path(typed: str) -> str:
    """People copy a path from a formula (`@abilities.str.value`) or the console (`actor.…`)."""
    path = typed.strip().removeprefix("@").removeprefix("actor.")
    return path if not path or path.startswith(("system.", "flags.")) else f"system.{path}"
