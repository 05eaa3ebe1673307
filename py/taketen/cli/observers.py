"""Opponents as they are typed: `3`, or an observer with its conditions, `3:asleep,feet-30`."""

from dataclasses import dataclass

from taketen.convert import Id, read
from taketen.notices import InvalidInputError
from taketen.rulebook.model import Rulebook
from taketen.rules.aid import Total
from taketen.rules.observing import Hindrance, Post, Watch, require_known, watch_against
from taketen.rules.task import Task


@dataclass(frozen=True)
class TypedOpponent:
    """One number for each sense, and conditions."""

    opponent: tuple[Total, ...]
    conditions: tuple[Id, ...]

    def hindrance(self, book: Rulebook, watch: Watch | None) -> Hindrance:
        """Give what its conditions do to one way of noticing."""
        return watch.hindrance(book, Post(self.conditions)) if watch else Hindrance()


def read_opponents(
    book: Rulebook, texts: list[str], tasks: tuple[Task, ...]
) -> tuple[list[TypedOpponent], list[Watch | None]]:
    """Give the opponents of some tasks, and how they notice each."""
    watches, opponents = [watch_against(book, task) for task in tasks], []
    for text in texts:
        numbers, _, conditions = text.partition(":")
        typed = {
            "opponent": numbers.split("/"),
            "conditions": [*filter(None, conditions.split(","))],
        }
        opponents.append(opponent := read(typed, TypedOpponent))
        if len(opponent.opponent) != len(tasks):
            raise InvalidInputError("invalid.senses", found=text[:60])
        if opponent.conditions and not any(watches):
            raise InvalidInputError("requests.invalid.no-observers")
        require_known([each for each in watches if each], opponent.conditions)
    return opponents, watches
