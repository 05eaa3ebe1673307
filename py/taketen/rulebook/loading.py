"""Shipped games, and a GM's house rules laid over them."""

from dataclasses import dataclass, field
from functools import cache, lru_cache, reduce
from importlib.resources import files
from typing import Annotated, Any, Literal

from taketen.convert import Id, Version, parse_toml, read, slug
from taketen.convert.shapes import field_name, respell
from taketen.notices import InvalidInputError, unknown
from taketen.rulebook.model import Rulebook
from taketen.rulebook.references import check_references

GAMES = ("yagura", "shattered-gods", "srd35", "pf1")
Table = dict[str, Any]

# Tables whose keys are ids; the keys of every other table are field names.
_KEYED_BY_ID = {"skills", "uses", "conditions", "specialities", "classes", "races", "renamed"}
_MAX_DEPTH = 8


@dataclass(frozen=True)
class LayerHead:
    """The keys of a house-rules file that say how the rest is laid over the game."""

    format: Annotated[int, Version(1)] = 1
    game: Id | None = None
    replace: tuple[Literal["skills", "classes", "races"], ...] = ()
    remove: tuple[str, ...] = field(default=())  # dotted paths such as `skills.climb.uses.catch`


@lru_cache(maxsize=16)
def load_rulebook(game: str, house: str = "") -> Rulebook:
    """Give a shipped game, under house rules (TOML text) if there are any."""
    data = shipped_data(game)
    if house.strip():
        data = _under_house_rules(data, _respelt(parse_toml(house)))
    book = read(data, Rulebook)
    check_references(book)
    return book


def house_game(house: str) -> str | None:
    """Give the game that house rules say they are for."""
    return _head(_respelt(parse_toml(house))).game


@cache
def shipped_data(game: str) -> Table:
    """Give a shipped game as plain data, its lists included. The result must not be changed."""
    if game not in GAMES:
        raise unknown("game", game, GAMES)
    own = dict(_shipped_file(game))
    data: Table = {}
    for name in own.pop("include"):
        data = _merged(data, _shipped_file(name))
    return _with_templates(_merged(data, own))


def _with_templates(data: Table) -> Table:
    """Fill in each shipped use from the `templates` that its `like` names; its own keys win."""
    templates = data.pop("templates", {})

    def filled(use: Table) -> Table:
        own = {key: value for key, value in use.items() if key != "like"}
        return reduce(_merged, [*(templates[name] for name in use.get("like", ())), own])

    skills = {
        key: {**skill, "uses": {name: filled(use) for name, use in skill.get("uses", {}).items()}}
        for key, skill in data["skills"].items()
    }
    return {**data, "skills": skills}


@cache
def _shipped_file(name: str) -> Table:
    path = files("taketen.rulebook").joinpath(f"games/{name}.toml")
    table: Table = parse_toml(path.read_text(encoding="utf-8"))
    return table


def _head(layer: Table) -> LayerHead:
    return read({key: layer[key] for key in layer.keys() & LayerHead.__annotations__}, LayerHead)


def _under_house_rules(data: Table, layer: Table) -> Table:
    head = _head(layer)
    if head.game not in {None, data["game"]}:
        raise InvalidInputError("invalid.other-game", house=head.game, game=data["game"])
    data = {key: value for key, value in data.items() if key not in head.replace}
    if "skills" in head.replace:
        data["starter"] = ""
    for path in head.remove:
        data = _without(data, path.split("."))
    body = {key: value for key, value in layer.items() if key not in LayerHead.__annotations__}
    return _merged(data, body)


def _respelt(table: Table, *, keyed_by_id: bool = False, depth: int = 0) -> Table:
    """Spell keys as the shipped files do, so that `[skills."Open Lock"]` meets `open-lock`."""
    if depth > _MAX_DEPTH:
        raise InvalidInputError("invalid.too-deep")
    return {
        key: _respelt(value, keyed_by_id=not keyed_by_id and key in _KEYED_BY_ID, depth=depth + 1)
        if isinstance(value, dict)
        else value
        for key, value in respell(table, slug if keyed_by_id else field_name).items()
    }


def _merged(under: Table, over: Table) -> Table:
    merged = dict(under)
    for key, value in over.items():
        both_tables = isinstance(value, dict) and isinstance(under.get(key), dict)
        merged[key] = _merged(under[key], value) if both_tables else value
    return merged


def _without(table: Table, path: list[str]) -> Table:
    """Drop a path. One that is gone already is no fault: an update may have dropped it too."""
    key = slug(path[0]) if slug(path[0]) in table else field_name(path[0])
    if len(path) == 1:
        return {name: value for name, value in table.items() if name != key}
    if not isinstance(table.get(key), dict):
        return table
    return {**table, key: _without(table[key], path[1:])}
