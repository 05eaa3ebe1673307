"""The shape of a view. Every field starts out empty, and is filled only if it may be seen."""

from dataclasses import dataclass
from typing import Annotated, Literal

from taketen.convert import Bonus, Version
from taketen.notices import Notice, Text
from taketen.rules.opposed import Outcome
from taketen.rules.stacking import Term
from taketen.rules.task import Face
from taketen.table.drafts import GroupRule, Offered
from taketen.table.secrecy import Revealed, Secret
from taketen.table.state import Effort, Side

# The players' cut lists what a row's owner may do, and `aid` for anybody else's character.
Action = Literal["answer", "aid", "skip", "retry", "resend", "reset"]


@dataclass(frozen=True)
class Numbers:
    """A die and what was added to it."""

    die: Face  # as counted
    modifier: int
    total: int
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Degree:
    """How well a check went. Any of this narrows down the DC."""

    margin: int | None
    greater: bool
    band: str
    retry_barred: bool
    rulings: tuple[str, ...]


@dataclass(frozen=True)
class AiderView:
    """A helper."""

    id: str
    name: str
    skill_name: Text
    effort: Effort
    total: int | None = None


@dataclass(frozen=True)
class VerdictView:
    """How a row did against one of the other side."""

    name: str
    outcome: Outcome
    margin: int | None = None


@dataclass(frozen=True)
class RowView:
    """One character's line on the card."""

    id: str
    name: str
    side: Side
    status: Literal["waiting", "answered", "skipped"]
    npc: bool
    hidden: bool
    turn: int
    calls: int
    threatened: bool
    tries: int  # before this one
    actions: tuple[Action, ...]
    aiders: tuple[AiderView, ...]
    public_die: bool  # whoever answers rolls; otherwise the GM's browser does
    circumstance: Bonus = 0
    effort: Effort | None = None
    time: Notice | None = None
    numbers: Numbers | None = None
    outcome: Outcome | None = None
    verdicts: tuple[VerdictView, ...] = ()
    degree: Degree | None = None
    notes: tuple[Notice, ...] = ()


@dataclass(frozen=True)
class View:
    """A request as one audience sees it."""

    id: str
    gm: bool
    title: str
    contest: bool
    passive: bool
    hidden: tuple[Secret, ...]
    acting: tuple[Offered, ...]
    opposing: tuple[Offered, ...]
    rows: tuple[RowView, ...]
    status: Literal["open", "done", "cancelled"]
    aid: bool
    retries: bool
    group: GroupRule
    group_outcome: Outcome | None
    time: Notice | None
    format: Annotated[int, Version(1)] = 1
    # The GM's alone
    reveals: tuple[Revealed, ...] = ()
    circumstances: tuple[int, ...] = ()
    unclocked: Notice | None = None  # time that the game clock has yet to be advanced by

    def offers(self, side: Side) -> tuple[Offered, ...]:
        """Give the options of one side."""
        return self.acting if side == "acting" else self.opposing

    @property
    def knows_dc(self) -> bool:
        """Whether this audience may know the DC and the opponents' numbers."""
        return self.gm or "dc" not in self.hidden


def public_effort(effort: Effort) -> Effort:
    """Give the choice that was made, without the die."""
    return Effort(effort.option, effort.take)
