"""Shipped games, and a GM's house rules laid over them."""

from binascii import crc32
from dataclasses import dataclass, replace
from functools import cache, lru_cache, reduce
from importlib.resources import files

from taketen.convert import parse_toml, read, slug
from taketen.notices import InvalidInputError, Notice, notice, unknown
from taketen.rulebook.bonus_types import unknown_type
from taketen.rulebook.layer import (
    Replaceable,
    TomlTable,
    at,
    idle_removals,
    laid_over,
    merged,
    parse_layer,
)
from taketen.rulebook.model import Rulebook
from taketen.rulebook.references import Path, check_ids, in_field, is_among, linked, no_such_skill
from taketen.rulebook.renames import exists, is_named
from taketen.rulebook.upgrading import upgraded

GAMES = ("yagura", "shattered-gods", "srd35", "pf1")


@dataclass(frozen=True)
class House:
    """A game under house rules, with what it takes to go on editing them."""

    book: Rulebook
    unlinked: Rulebook  # still names removed skills, so that one put back regains its classes
    replace: tuple[Replaceable, ...] = ()
    notes: tuple[Notice, ...] = ()  # what an update did to the house rules, or looks amiss


def load_rulebook(game: str, house: str = "") -> Rulebook:
    """Give a shipped game, under house rules (TOML text) if there are any."""
    return load_house(game, house).book


def load_house(game: str, house: str = "") -> House:
    """Lay house rules over a shipped game, refusing any field that makes no sense."""
    return _under_house_rules(game, house) if house and not house.isspace() else _shipped(game)


def house_game(house: str) -> str | None:
    """Give the game that house rules say they are for."""
    return parse_layer(house)[0].game


@cache
def shipped_data(game: str) -> TomlTable:
    """Give a shipped game as plain data, its lists included. The result must not be changed."""
    if game not in GAMES:
        raise unknown("game", game, GAMES)
    own = dict(_shipped_file(game))
    data: TomlTable = {}
    for name in own.pop("include"):
        data = merged(data, _shipped_file(name))
    if starter := own.get("starter"):
        own = merged(own, {"features": {key: {"borrowed": starter} for key in data["features"]}})
    return _with_templates(merged(data, own))


def _with_templates(data: TomlTable) -> TomlTable:
    """Fill in each shipped use from the `templates` that its `like` names; its own keys win."""
    templates = data.pop("templates", {})

    def filled(use: TomlTable) -> TomlTable:
        own = {key: value for key, value in use.items() if key != "like"}
        return reduce(merged, [*(templates[name] for name in use.get("like", ())), own])

    skills = {
        key: {**skill, "uses": {name: filled(use) for name, use in skill.get("uses", {}).items()}}
        for key, skill in data["skills"].items()
    }
    return {**data, "skills": skills}


@cache
def edition(game: str) -> str:
    """Give a mark that changes whenever a shipped game does."""
    return f"{crc32(ascii(shipped_data(game)).encode()):08x}"


@cache
def _shipped_file(name: str) -> TomlTable:
    path = files("taketen.rulebook").joinpath(f"games/{name}.toml")
    table: TomlTable = parse_toml(path.read_text(encoding="utf-8"))
    return table


@cache
def _shipped(game: str) -> House:
    book = read(shipped_data(game), Rulebook)
    check_ids(book)

    def missing(path: Path, name: str) -> None:
        raise no_such_skill(book, path, name)

    return House(linked(book, book, missing), book)


@lru_cache(maxsize=8)
def _under_house_rules(game: str, house: str) -> House:
    shipped = shipped_data(game)
    head, body = parse_layer(house)
    if head.game not in {None, game}:
        raise InvalidInputError("invalid.other-game", house=head.game, game=game)
    data, body = laid_over(shipped, head, body)

    # A file that the editor wrote was sound at the time, so a gap in it is an update's doing.
    outdated = head.based_on not in {"", edition(game)}
    notes: list[Notice] = []
    book = read(upgraded(data, shipped, notes) if outdated else data, Rulebook)
    check_ids(book)

    if not outdated and (idle := idle_removals(shipped, head)):
        raise in_field("remove", InvalidInputError("invalid.house.not-shipped", path=idle[0][:200]))

    def fault(error: InvalidInputError) -> None:
        if not outdated:
            raise error
        notes.append(notice("rulebook.note.ignored", cause=error.notice))

    removed = {path.removeprefix("skills.") for path in head.remove} & shipped["skills"].keys()

    def missing(path: Path, name: str) -> None:
        # Any list just loses a shipped skill that was removed, until it is restored.
        if at(body, path) is not None and not is_among(name, removed):
            fault(no_such_skill(book, path, name))

    renamed = {}
    for old, new in book.renamed.items():
        if is_named(book.skills, old):
            fault(in_field(f"renamed.{old}", InvalidInputError("invalid.house.in-use", name=old)))
        elif exists(book.skills, new):
            renamed[old] = new
        elif old in head.renamed:
            fault(no_such_skill(book, ("renamed", old), new))

    notes += _unknown_types(book)
    by_name = sorted(book.skills.items(), key=lambda item: slug(item[1].name))
    ranks_only = tuple(old for old in book.ranks_only if old in renamed)
    book = replace(book, skills=dict(by_name), renamed=renamed, ranks_only=ranks_only)
    return House(linked(book, book, missing), book, head.replace, tuple(notes))


def _unknown_types(book: Rulebook) -> list[Notice]:
    rules = book.rules
    return [
        notice("rulebook.note.bonus-type", name=race.name, cause=cause)
        for race in book.races.values()
        for source, kind in dict.fromkeys((each.source, each.type) for each in race.modifiers)
        if (cause := unknown_type(source, kind, rules.stacking, rules.adding_types))
    ]
