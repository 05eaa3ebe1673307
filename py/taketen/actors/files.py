"""Opening a file: a character file, or an actor saved with Foundry's Export Data."""

from dataclasses import dataclass
from typing import Any

from taketen.actors.data import lookup
from taketen.actors.reading import read_actor, read_flag
from taketen.actors.stored import Answers
from taketen.actors.systems import SYSTEMS, World
from taketen.actors.unread import Unread, UnreadList
from taketen.convert import FileText, parse_json, read, slug
from taketen.notices import InvalidInputError, RefusedError
from taketen.rulebook.loading import house_game, load_rulebook
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character, follow_renames

# Where an export names its system and that system's version, newest form first.
_STAMPS = (
    ("_stats.exportSource.systemId", "_stats.exportSource.systemVersion"),
    ("flags.exportSource.system", "flags.exportSource.systemVersion"),
    ("_stats.systemId", "_stats.systemVersion"),
)


@dataclass(frozen=True)
class Opened:
    """A file's character, under the rulebook that it was read for."""

    book: Rulebook
    character: Character
    unread: tuple[Unread, ...] = ()
    export: bool = False


def open_file(
    text: str,
    game: str | None = None,
    house: str = "",
    answers: Answers | None = None,
    mappings: str = "",
) -> Opened:
    """Read a file for `game`, or else the house rules' game, or else the file's own."""
    data = parse_json(text)
    game = slug(game) if game else house_game(house)
    if not _is_export(data):
        character = read(data, Character)
        book = load_rulebook(game or character.game, house)
        return Opened(book, follow_renames(book, character))

    name, version = _stamp(data)
    system, flag = SYSTEMS.get(name), read_flag(data).answered(answers)
    own_game = flag.character.game if flag.character else system.game if system else None
    if own_game is None:
        code = "actor.unsupported" if name else "actor.unknown-system"
        raise InvalidInputError(code, system=name)
    if "system" not in data:
        raise InvalidInputError("actor.old-foundry")
    book = load_rulebook(game or own_game, house)
    try:
        reading = read_actor(book, World(name, version, FileText(mappings)), data, None, answers)
    except RefusedError as error:  # no rule is at stake: the file is not a character's
        raise InvalidInputError.of(error.notice) from None
    warnings = UnreadList(flag.answers)
    if system and (newer := system.too_new(version)):
        warnings.add("version", newer)
    return Opened(book, reading.character, (*warnings.entries(), *reading.unread), export=True)


def _is_export(data: object) -> bool:
    return (
        isinstance(data, dict)
        and "classes" not in data
        and not data.keys().isdisjoint({"system", "data", "items", "_stats", "prototypeToken"})
    )


def _stamp(data: dict[str, Any]) -> tuple[str, str]:
    """Give an export's system and version. A compendium's actor is known by its skill keys."""
    for system_path, version_path in _STAMPS:
        if isinstance(name := lookup(data, system_path), str) and name:
            return name[:80], str(lookup(data, version_path) or "")[:40]
    skills = lookup(data, "system.skills") or lookup(data, "data.skills")
    keys = skills.keys() if isinstance(skills, dict) else set()
    for system in SYSTEMS.values():
        others = {key for each in SYSTEMS.values() if each is not system for key in each.skills}
        # dnd5e has `acr`, `per` and `ste` too, but no ranks.
        telling = keys & (system.skills.keys() - others)
        if any(lookup(skills, f"{key}.rank") is not None for key in telling):
            return system.id, ""
    return "", ""
