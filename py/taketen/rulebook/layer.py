"""A house-rules file as plain data, and how it is laid over a shipped game's."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from taketen.convert import Id, Version, parse_toml, read, slug
from taketen.convert.shapes import field_name, respell
from taketen.notices import InvalidInputError
from taketen.rulebook.renames import flattened

TomlTable = dict[str, Any]
Replaceable = Literal["skills", "uses", "classes", "races"]

MAX_CHARACTERS = 4_000_000
# Tables whose keys are ids; the keys of every other table are field names.
_KEYED_BY_ID = {
    "skills",
    "uses",
    "conditions",
    "specialities",
    "classes",
    "races",
    "features",
    "renamed",
}
_MAX_DEPTH = 8


@dataclass(frozen=True)
class LayerHead:
    """The keys of a house-rules file that say how the rest is laid over the game."""

    format: Annotated[int, Version(1)] = 1
    game: Id | None = None
    based_on: str = ""  # the edition of the shipped game that the editor wrote the file for
    replace: tuple[Replaceable, ...] = ()
    remove: tuple[str, ...] = ()  # dotted paths such as `skills.climb.uses.catch`
    renamed: dict[Id, Id] = field(default_factory=dict)


def parse_layer(text: str) -> tuple[LayerHead, TomlTable]:
    """Split a house-rules file into its head and the rest."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidInputError("invalid.too-long", limit=MAX_CHARACTERS)
    body = _respelt(parse_toml(text))
    head = {key: body.pop(key) for key in LayerHead.__annotations__ if key in body}
    return read(head, LayerHead), body


def laid_over(shipped: TomlTable, head: LayerHead, body: TomlTable) -> tuple[TomlTable, TomlTable]:
    """Give the data of a game under house rules, and the body under present skill ids."""
    data = {key: value for key, value in shipped.items() if key not in head.replace}
    updates: dict[str, str] = {}  # skills that the shipped game itself has renamed
    if "skills" in head.replace:
        data["starter"] = ""
    else:
        updates = shipped.get("renamed", {})
    if updates and isinstance(body.get("skills"), dict):
        body = {**body, "skills": _rekeyed(body["skills"], updates)}
    removals = [_steps(path, updates) for path in head.remove]

    # A whole skill is removed by its shipped id; a part of one, by its present id.
    for steps in removals:
        data = _without(data, steps) if len(steps) <= 2 else data
    data["renamed"] = _renames(head.renamed, updates)
    data["skills"] = _moved(data.get("skills", {}), data["renamed"], body)
    if "uses" in head.replace:
        data["skills"] = {key: {**skill, "uses": {}} for key, skill in data["skills"].items()}
    for steps in removals:
        data = _without(data, steps) if len(steps) > 2 else data

    return merged(merged(data, _displaced(body, data)), _with_own_uses(body, removals, data)), body


def idle_removals(shipped: TomlTable, head: LayerHead) -> list[str]:
    """Give the paths under `remove` at which the shipped game has nothing."""
    updates = shipped.get("renamed", {})
    formers: dict[str, list[str]] = {}
    for old, new in _renames(head.renamed, updates).items():
        formers.setdefault(new, []).append(old)

    def is_shipped(steps: list[str]) -> bool:
        olds = formers.get(steps[1], []) if len(steps) > 2 else []
        places = [steps, *([steps[0], old, *steps[2:]] for old in olds)]
        return any(at(shipped, place) is not None for place in places)

    return [path for path in head.remove if not is_shipped(_steps(path, updates))]


def merged(under: TomlTable, over: TomlTable) -> TomlTable:
    """Lay one table over another. Tables merge; any other value, a list too, is replaced."""
    result = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        result[key] = merged(under[key], value) if both_tables else value
    return result


def at(table: Any, path: Sequence[str]) -> Any:
    """Give what a table has at a path, or None."""
    for key in path:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def subtables(table: Any, key: str) -> dict[str, TomlTable]:
    """Give the well-formed entries of a list such as `skills`. Reading reports the others."""
    entries = at(table, [key])
    items = entries.items() if isinstance(entries, dict) else ()
    return {name: entry for name, entry in items if isinstance(entry, dict)}


def _respelt(table: TomlTable, *, keyed_by_id: bool = False, depth: int = 0) -> TomlTable:
    """Spell keys as the shipped files do, so that `[skills."Open Lock"]` meets `open-lock`."""
    if depth > _MAX_DEPTH:
        raise InvalidInputError("invalid.too-deep")
    return {
        key: _respelt(value, keyed_by_id=not keyed_by_id and key in _KEYED_BY_ID, depth=depth + 1)
        if isinstance(value, dict)
        else value
        for key, value in respell(table, slug if keyed_by_id else field_name).items()
    }


def _steps(path: str, updates: dict[str, str]) -> list[str]:
    steps: list[str] = []
    is_id = False
    for step in path.split(".", _MAX_DEPTH):
        steps.append(slug(step) if is_id else field_name(step))
        is_id = not is_id and steps[-1] in _KEYED_BY_ID
    if steps[0] == "skills" and len(steps) > 1:
        steps[1] = updates.get(steps[1], steps[1])
    return steps


def _without(table: TomlTable, steps: list[str]) -> TomlTable:
    """Drop a path, if it is there."""
    key, *rest = steps
    if not rest:
        return {name: value for name, value in table.items() if name != key}
    if not isinstance(table.get(key), dict):
        return table
    return {**table, key: _without(table[key], rest)}


def _rekeyed(skills: TomlTable, updates: dict[str, str]) -> TomlTable:
    result: TomlTable = {}
    for key, skill in skills.items():
        result = merged(result, {updates.get(key, key): skill})
    return result


def _renames(own: dict[str, str], updates: dict[str, str]) -> dict[str, str]:
    """Join the GM's renames with the game's. Where both renamed a skill, the GM's name stands."""
    own = {old: new for old, new in own.items() if updates.get(new) != old}
    taken_over = {updates[old]: new for old, new in own.items() if updates.get(old, new) != new}
    return flattened(updates | taken_over | own)


def _moved(skills: TomlTable, renamed: dict[str, str], body: TomlTable) -> TomlTable:
    """Let a renamed skill take its shipped rules along. One merged into another leaves them."""
    result = {key: skill for key, skill in skills.items() if key not in renamed}
    written = subtables(body, "skills")
    for key, skill in skills.items():
        if renamed.get(key) in written:
            result.setdefault(renamed[key], skill)
    return result


def _displaced(body: TomlTable, data: TomlTable) -> TomlTable:
    """A condition changes the roll or the DC, so a layer that sets one of them clears the other."""
    cleared: TomlTable = {}
    for key, skill in subtables(body, "skills").items():
        for name, use in subtables(skill, "uses").items():
            conditions = {
                tick: {"value": 0, "dc": 0}
                for tick, each in subtables(use, "conditions").items()
                if each.get("value") or each.get("dc")
                if at(data, ["skills", key, "uses", name, "conditions", tick])
            }
            if conditions:
                cleared.setdefault(key, {"uses": {}})["uses"][name] = {"conditions": conditions}
    return {"skills": cleared}


def _with_own_uses(body: TomlTable, removals: list[list[str]], data: TomlTable) -> TomlTable:
    """Mark each shipped use that the layer touches as the GM's own."""
    touched = [
        (key, use)
        for key, skill in subtables(body, "skills").items()
        for use in subtables(skill, "uses")
    ]
    touched += [(s[1], s[3]) for s in removals if len(s) > 4 and (s[0], s[2]) == ("skills", "uses")]
    marks: TomlTable = {}
    for key, use in touched:
        if at(data, ["skills", key, "uses", use]):
            marks.setdefault(key, {"uses": {}})["uses"][use] = {"origin": "house"}
    return merged({"skills": marks}, body)
