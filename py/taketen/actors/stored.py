"""What this module keeps in Foundry: an actor's flag, and the world's mappings."""

import json
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal, TypeVar

from taketen.convert import Bonus, Id, Version, parse_json, read, to_compact_data
from taketen.notices import InvalidInputError
from taketen.rules.character import Character

T = TypeVar("T")

FLAG_PATH = "flags.take-ten.character"
PathName = Literal["str", "dex", "con", "int", "wis", "cha", "level", "class-level"]


@dataclass(frozen=True)
class UnreadAnswer:
    """What a user says about something that could not be read."""

    skill: Id | None = None
    class_: Id | None = None
    value: Bonus | None = None
    ignore: bool = False


# Answers by the id of what they answer. None withdraws one.
UnreadAnswers = dict[str, UnreadAnswer | None]


@dataclass(frozen=True)
class ActorFlag:
    """All that is known of an actor and that its game system has no place for."""

    format: Annotated[int, Version(1)] = 1
    character: Character | None = None
    answers: dict[str, UnreadAnswer] = field(default_factory=dict)
    off: tuple[str, ...] = ()  # the system's modifiers that are switched off here
    standalone: bool = False  # made for a stat block, so the system's sheet holds only defaults

    def answered(self, answers: UnreadAnswers | None) -> "ActorFlag":
        """Give the flag with further answers. Others stay, as a buff may be off only for now."""
        merged = self.answers | (answers or {})
        return replace(self, answers={name: each for name, each in merged.items() if each})


@dataclass(frozen=True)
class WorldMappings:
    """The GM's choices for a whole world."""

    format: Annotated[int, Version(1)] = 1
    paths: dict[PathName, str] = field(default_factory=dict)  # for a system with no reader
    skills: dict[Id, Id] = field(default_factory=dict)  # a system's skill to the rulebook's
    classes: dict[Id, Id] = field(default_factory=dict)


def load(text: object, kind: type[T], place: str) -> T:
    """Read a stored shape from its JSON text. No text at all gives the empty one."""
    if text is None or text == "":
        return kind()
    try:
        return read(parse_json(text), kind)  # type: ignore[arg-type]
    except InvalidInputError as error:
        raise InvalidInputError("invalid.field", field=place, cause=error.notice) from None


def dump(value: ActorFlag | WorldMappings) -> str:
    """Give a stored shape as one string, which Foundry neither merges nor splits at dots."""
    return json.dumps(to_compact_data(value), separators=(",", ":"))
