"""The record of how a character came by its ranks, as its file has it."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from taketen.convert import Between, Bonus, Count, Id
from taketen.notices import Notice

MAX_RANKS = 2000
MAX_DAYS = 1000
RankDelta = Annotated[float, Between(-MAX_RANKS, MAX_RANKS)]
Points = Annotated[float, Between(-10_000_000, 10_000_000)]


@dataclass(frozen=True)
class LevelChange:
    """Levels gained in a class (or lost, the latest first), with the Intelligence of that time."""

    class_: Id
    count: Bonus = 1
    intelligence: Count | None = 10


@dataclass(frozen=True)
class RankOverride:
    """A GM's decision to allow what the rules refused."""

    reason: str = ""
    refusals: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class RetrainingDays:
    """The days of one period of retraining."""

    days: Count = 0  # counted by hand; once it has ended, all of its days
    since: int | None = None  # the game clock at its start, in seconds, while it follows one
    ended: Literal["stopped", "interrupted"] | None = None
    level: Count | None = None  # once it has ended, the level that sets its allowance
    reached: Count = 0  # the day to which it was moved by hand, ahead of the clock that it follows


@dataclass(frozen=True)
class RetrainingPeriod(RetrainingDays):
    """A period of retraining whose ranks have not been moved yet."""

    later: tuple[RetrainingDays, ...] = ()  # those that an undo has put this one ahead of


@dataclass(frozen=True)
class HistoryEntry:
    """One step of a history. The steps not undone add up to the character's ranks and levels."""

    kind: Literal["start", "level", "spend", "retrain", "move", "adjust"]
    ranks: dict[Id, RankDelta] = field(default_factory=dict)
    levels: tuple[LevelChange, ...] = ()
    cross_class: Points = 0  # how many of the ranks were paid for at the cross-class price
    lapsed: Points = 0  # points that could be neither spent nor saved
    favored: bool = False  # the level's favoured-class bonus was taken as a rank
    int_change: Bonus = 0
    spell: RetrainingPeriod | None = None  # the period that a retraining settled
    override: RankOverride | None = None
    by: str = ""
    at: str = ""  # ISO 8601, from the host
    undone: bool = False  # kept, so that neither an undo nor an override leaves the record
