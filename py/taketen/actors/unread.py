"""The list of what could not be read, with the answers that users have given."""

from collections.abc import Sized
from dataclasses import dataclass
from typing import Literal

from taketen.actors.stored import UnreadAnswer
from taketen.notices import InvalidInputError, Notice, Text, notice
from taketen.rulebook.model import Rulebook

AnswerKind = Literal["skill", "class", "value"]
MAX_ID_LENGTH = 300
MAX_UNREAD = 2000


@dataclass(frozen=True)
class Unread:
    """One thing left out of a character. It stays listed once answered, so as to be changed."""

    id: str
    notice: Notice
    needs: AnswerKind | None = None
    suggested: str | None = None
    answer: UnreadAnswer | None = None


@dataclass(frozen=True)
class MappingTarget:
    """A skill or class of the rulebook."""

    id: str
    name: Text


@dataclass(frozen=True)
class MappingTargets:
    """What a skill or a class can be mapped to."""

    skills: tuple[MappingTarget, ...] = ()
    classes: tuple[MappingTarget, ...] = ()


def choices(book: Rulebook) -> MappingTargets:
    """Give a rulebook's skills and classes."""
    return MappingTargets(
        tuple(MappingTarget(skill.id, skill.name) for skill in book.listed.values()),
        tuple(MappingTarget(name, each.name) for name, each in book.classes.items()),
    )


def choices_for(book: Rulebook, unread: tuple[Unread, ...]) -> MappingTargets:
    """Give the choices only if some entry asks for one, to keep the usual reply small."""
    return (
        choices(book)
        if any(each.needs in {"skill", "class"} for each in unread)
        else MappingTargets()
    )


def check_count(things: Sized, limit: int, field: str) -> None:
    """Refuse an actor with far more of something than any real one has."""
    if len(things) > limit:
        cause = notice("invalid.too-many", limit=limit)
        raise InvalidInputError("invalid.field", field=field, cause=cause)


class UnreadList:
    """Gathers what a reader cannot make out."""

    def __init__(self, answers: dict[str, UnreadAnswer]) -> None:
        self._answers = answers
        self._entries: dict[str, Unread] = {}

    def answer(self, name: str) -> UnreadAnswer:
        """Give the answer to an entry, whether or not it is listed this time."""
        return self._answers.get(name[:MAX_ID_LENGTH], UnreadAnswer())

    def add(
        self, name: str, why: Notice, needs: AnswerKind | None = None, suggested: str | None = None
    ) -> UnreadAnswer:
        """List something, once, and give its answer."""
        name, answer = name[:MAX_ID_LENGTH], self.answer(name)
        settled = answer.ignore or (needs == "value" and answer.value is not None)
        self._entries.setdefault(
            name, Unread(name, why, needs, suggested, answer if settled else None)
        )
        if len(self._entries) > MAX_UNREAD:
            raise InvalidInputError(
                "actor.garbled", limit=MAX_UNREAD, first=self.entries()[0].notice
            )
        return answer

    def choose(
        self,
        name: str,
        why: Notice,
        needs: AnswerKind,
        found: str | None,
        suggested: str | None = None,
    ) -> None:
        """List a skill or class to be chosen; `found` is the choice, if the rulebook has it."""
        if found is None:
            self.add(name, why, needs, suggested)
        else:
            name = name[:MAX_ID_LENGTH]
            self._entries[name] = Unread(name, why, needs, suggested, self.answer(name))

    def entries(self) -> tuple[Unread, ...]:
        """Give the list, in the order of finding."""
        return tuple(self._entries.values())
