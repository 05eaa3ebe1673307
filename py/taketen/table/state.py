"""A request under way, as it is stored. Only a GM's browser ever holds one."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Literal

from taketen.convert import Bonus, Count, Id, Version
from taketen.notices import InvalidInputError, Notice, RefusedError, Text
from taketen.rulebook.model import Rulebook
from taketen.rulebook.settings import Settings
from taketen.rules.task import Check, Face, Take
from taketen.table.drafts import MAX_ROWS, GroupRule, Offered
from taketen.table.secrecy import Secret

Side = Literal["acting", "opposing"]
OTHER_SIDE: dict[Side, Side] = {"acting": "opposing", "opposing": "acting"}


@dataclass(frozen=True)
class Rules:
    """The part of a rulebook that judging needs, as it was when an answer came."""

    game: Id
    name: str
    settings: Settings
    rulings: tuple[str, ...] = ()

    @classmethod
    def of(cls, book: Rulebook) -> "Rules":
        """Copy a rulebook's."""
        return cls(book.game, book.name, book.rules, book.rulings)

    @cached_property
    def book(self) -> Rulebook:
        """A rulebook with these rules and no lists."""
        return Rulebook(self.game, self.name, self.settings, rulings=self.rulings)


@dataclass(frozen=True)
class Effort:
    """A roll or a take at one of the options. With neither yet, a die is needed."""

    option: Count = 0
    take: Take | None = None
    die: Face | None = None
    manual: bool = False

    @property
    def number(self) -> int | None:
        """The take or the face, once known."""
        return self.take or self.die


@dataclass(frozen=True)
class Answer:
    """A character's attempt. Its check holds no DC, no circumstance and nothing secret."""

    effort: Effort
    check: Check
    rules: Count = 0  # an index into the request's
    declared: bool = False  # a take 20, chosen without knowing whether it would count as 1


@dataclass(frozen=True)
class Aider:
    """Somebody's attempt to help."""

    id: str
    name: str
    skill_name: Text
    modifier: int
    effort: Effort

    @property
    def total(self) -> int | None:
        """The helper's total, once the die is known."""
        return None if self.effort.number is None else self.effort.number + self.modifier


@dataclass(frozen=True)
class Try:
    """One go at the task."""

    answer: Answer | None = None
    aiders: tuple[Aider, ...] = ()  # sorted by id, so that the order of arrival leaves no trace
    circumstance: Bonus = 0
    unbarred: bool = False  # the GM allowed it after a failure that bars a retry


@dataclass(frozen=True)
class Row:
    """One character's part in a request."""

    id: str
    name: str
    side: Side = "acting"
    npc: bool = False
    hidden: bool = False  # players must not learn that it exists
    threatened: bool = False
    now: Try = Try()
    earlier: tuple[Try, ...] = ()
    skipped: bool = False
    unable: Notice | None = None  # why it was skipped, if the rules did that
    turn: int = 0  # rises when an answer is set aside, so that one in transit is known as stale
    calls: int = 0  # rises when the GM asks again

    @property
    def waiting(self) -> bool:
        """Whether an answer is still wanted."""
        return not (self.now.answer or self.skipped)


@dataclass(frozen=True)
class Request:
    """Everything known about one request, secrets included."""

    id: str
    acting: tuple[Offered, ...]
    rows: tuple[Row, ...]
    format: Annotated[int, Version(1)] = 1
    opposing: tuple[Offered, ...] = ()
    title: str = ""
    contest: bool = False
    hidden: tuple[Secret, ...] = ()
    hide_npcs: bool = False  # for those who join later
    passive: bool = False
    aid: bool = False
    retries: bool = False
    group: GroupRule = "none"
    circumstances: tuple[int, ...] = ()  # the only ones allowed; empty where any number is
    cancelled: bool = False
    clocked: int = 0  # the seconds that the game clock has been advanced for it
    rules: tuple[Rules, ...] = ()
    rerolls: dict[str, tuple[Face, ...]] = field(default_factory=dict)  # by `judging.tie_key`
    seen: tuple[str, ...] = ()  # the ids of the events applied, sorted

    def __post_init__(self) -> None:
        if len(self.rows) > MAX_ROWS:
            raise InvalidInputError("table.invalid.rows", limit=MAX_ROWS)
        if len({row.id for row in self.rows}) < len(self.rows):
            raise InvalidInputError("table.invalid.twice")
        for row in self.rows:
            for answer in (each.answer for each in (*row.earlier, row.now) if each.answer):
                if answer.rules >= len(self.rules):
                    raise InvalidInputError("table.invalid.damaged")
                pick(self.offers(row.side), answer.effort.option)

    def offers(self, side: Side) -> tuple[Offered, ...]:
        """Give the options of one side."""
        return self.acting if side == "acting" else self.opposing

    def shows_die(self, row: Row) -> bool:
        """Whether players may see a row's die and modifiers."""
        numbers_hidden = "rolls" in self.hidden or (row.npc and "dc" in self.hidden)
        return not (numbers_hidden or row.hidden)

    def with_rows(self, *changed: Row) -> "Request":
        """Give the request with some rows replaced."""
        by_id = {row.id: row for row in changed}
        return replace(self, rows=tuple(by_id.get(row.id, row) for row in self.rows))


def pick(offers: tuple[Offered, ...], index: int) -> Offered:
    """Give an option by its place in the list."""
    if index >= len(offers):
        raise InvalidInputError("table.invalid.option")
    return offers[index]


def absent() -> RefusedError:
    """Refuse to act for a character. A hidden one gets the same words as one that is not there."""
    return RefusedError("table.refusal.absent")
