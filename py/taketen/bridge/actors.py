"""Calls that read and write Foundry actors, and open files."""

from dataclasses import dataclass
from typing import Any

from taketen import actors
from taketen.actors import Answer, Mappings, Profile, Reading, Unread, World, Written
from taketen.actors.mapping import Choices, MappingForm, Sample, choices, mapping_form
from taketen.bridge.registry import call
from taketen.convert import FileText, Id
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character

_NO_TEXT = FileText("")


@dataclass(frozen=True)
class OpenedFile:
    """A file's character, with the game that it was read for."""

    game: str
    character: Character
    unread: tuple[Unread, ...]
    export: bool


@call("actor.system")
def _system(world: World, game: Id | None = None) -> Profile:
    return actors.describe_system(world, game)


@call("actor.read")
def _read(
    book: Rulebook, world: World, actor: Any, prepared: dict[str, Any] | None = None
) -> Reading:
    return actors.read_actor(book, world, actor, prepared)


@call("actor.write")
def _write(
    book: Rulebook,
    world: World,
    actor: Any,
    prepared: dict[str, Any] | None = None,
    character: Character | None = None,
    answers: dict[str, Answer] | None = None,
) -> Written:
    return actors.write_actor(book, world, actor, prepared, character, answers)


@call("actor.open")
def _open(
    text: FileText,
    game: Id | None = None,
    house: FileText = _NO_TEXT,
    answers: dict[str, Answer] | None = None,
    mappings: FileText = _NO_TEXT,
) -> OpenedFile:
    opened = actors.open_file(text, game, house, answers, mappings)
    return OpenedFile(opened.book.game, opened.character, opened.unread, opened.export)


@call("actor.choices")
def _choices(book: Rulebook) -> Choices:
    return choices(book)


@call("actor.mapping")
def _mapping(
    book: Rulebook, world: World, samples: list[Sample], edited: Mappings | None = None
) -> MappingForm:
    return mapping_form(book, world, samples, edited)
