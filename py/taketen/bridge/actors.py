"""Calls that read and write Foundry actors, and open files."""

from dataclasses import dataclass
from typing import Any

from taketen import actors
from taketen.actors import (
    ActorReading,
    ActorUpdate,
    FoundryWorld,
    SystemProfile,
    Unread,
    UnreadAnswers,
)
from taketen.actors.mapping import ActorSample, MappingForm, mapping_form, remap
from taketen.actors.stored import PathName
from taketen.actors.unread import MappingTargets, choices_for
from taketen.actors.writing import standalone_flags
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
    choices: MappingTargets


@call("actor.system")
def _system(world: FoundryWorld, game: Id | None = None) -> SystemProfile:
    return actors.describe_system(world, game)


@call("actor.read")
def _read(
    book: Rulebook, world: FoundryWorld, actor: Any, prepared: dict[str, Any] | None = None
) -> ActorReading:
    return actors.read_actor(book, world, actor, prepared)


@call("actor.write", playing=False)
def _write(
    book: Rulebook,
    world: FoundryWorld,
    actor: Any,
    prepared: dict[str, Any] | None = None,
    character: Character | None = None,
    answers: UnreadAnswers | None = None,
) -> ActorUpdate:
    return actors.write_actor(book, world, actor, prepared, character, answers)


@call("actor.standalone")
def _standalone(character: Character) -> dict[str, dict[str, str]]:
    return standalone_flags(character)


@call("actor.open")
def _open(
    text: FileText,
    game: Id | None = None,
    house: FileText = _NO_TEXT,
    answers: UnreadAnswers | None = None,
    mappings: FileText = _NO_TEXT,
) -> OpenedFile:
    opened = actors.open_file(text, game, house, answers, mappings)
    choices = choices_for(opened.book, opened.unread)
    return OpenedFile(opened.book.game, opened.stored, opened.unread, opened.export, choices)


@call("actor.mapping")
def _mapping(book: Rulebook, world: FoundryWorld, samples: list[ActorSample]) -> MappingForm:
    return mapping_form(book, world, samples)


@call("actor.map")
def _map(
    world: FoundryWorld,
    paths: dict[PathName, str] | None = None,
    skills: dict[Id, Id | None] | None = None,
    classes: dict[Id, Id | None] | None = None,
) -> str:
    return remap(world, paths or {}, skills or {}, classes or {})
