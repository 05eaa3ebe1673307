"""The shape of a view. Every field starts out empty, and is filled only if it may be seen."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from taketen.convert import Bonus, Id, Version
from taketen.notices import Notice, Text
from taketen.requests.drafts import GroupRule
from taketen.requests.permissions import RequestAction, RowAction
from taketen.requests.progress import Progress
from taketen.requests.secrecy import Revealed, Secret
from taketen.requests.state import Duration, Effort, LateBonus, Rules, Side, absent
from taketen.rulebook.model import Origin
from taketen.rules.choices import ConditionChoice
from taketen.rules.inputs import Asked
from taketen.rules.long_tasks import Way
from taketen.rules.observing import Post, Watch
from taketen.rules.opposed import Opponent, Outcome
from taketen.rules.stacking import Term
from taketen.rules.task import NO_BOOST, Boost, Face, Task

# unused: the row chose another skill. missed: the total was too low to help.
AidStatus = Literal["counted", "proposed", "unused", "missed"]


@dataclass(frozen=True)
class OptionView:
    """One way to meet the request."""

    option: Task
    skill_name: Text
    use_name: str = ""
    origin: Origin | None = None
    starter: str = ""
    against: tuple[Opponent, ...] = ()
    changes: tuple[Notice, ...] = ()
    inputs: tuple[Asked, ...] = ()
    target: str = ""
    needs: tuple[Id, ...] = ()  # the inputs without which its DC or a result is incomplete
    dc_terms: tuple[Term, ...] = ()
    watch: Watch | None = None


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
    dc: int | None = None
    dc_terms: tuple[Term, ...] = ()
    mishap: bool = False


@dataclass(frozen=True)
class AiderView:
    """A helper."""

    id: str
    name: str
    skill_name: Text
    effort: Effort
    label: Notice
    total: int | None = None
    npc: bool = False
    hidden: bool = False
    status: AidStatus = "counted"


@dataclass(frozen=True)
class VerdictView:
    """How a row did against one of the other side, or against a total that was typed in."""

    name: str
    outcome: Outcome
    margin: int | None = None
    total: int | None = None  # one that was typed in


@dataclass(frozen=True, kw_only=True)
class TryView:
    """One go at the task."""

    effort: Effort | None = None
    aiders: tuple[AiderView, ...] = ()
    circumstance: Bonus = 0
    bonuses: tuple[LateBonus, ...] = ()
    changes: tuple[Notice, ...] = ()
    taken_back: bool = False
    time: Notice | None = None
    numbers: Numbers | None = None
    outcome: Outcome | None = None
    verdicts: tuple[VerdictView, ...] = ()
    degree: Degree | None = None
    notes: tuple[Notice, ...] = ()
    conditions: tuple[Id, ...] = ()  # those that its roller ticked
    boost: Boost = NO_BOOST  # what its roller added
    no_check: bool = False
    amount: int | None = None
    unit: str = ""
    worth: Notice | None = None  # the amount in words
    reached: int | None = None  # the total towards a goal, after this try


@dataclass(frozen=True, kw_only=True)
class RowView(TryView):
    """One character's line on the card, with its present try."""

    id: str
    name: str
    side: Side
    status: Literal["waiting", "answered", "skipped"]
    npc: bool
    hidden: bool
    turn: int
    calls: int
    threatened: bool
    tries: int  # before this one, but for those taken back
    earlier: tuple[TryView, ...] = ()
    actions: tuple[RowAction, ...]
    addable: tuple[LateBonus, ...] = ()  # situational bonuses that one tap adds
    public_die: bool  # whoever answers rolls; otherwise the GM's browser does
    also: TryView | None = None  # its check for the second of two senses
    said: Notice | None = None  # a sneak's or an observer's verdict, in words
    post: Post = field(default_factory=Post)
    hindrances: tuple[Notice, ...] = ()  # what its post does to an observer's totals
    progress: Progress | None = None  # its own, or the one that it shares
    ways: tuple[Way, ...] = ()  # for `finish`


@dataclass(frozen=True, kw_only=True)
class View:
    """A request as one audience sees it. The players' is stored on the card."""

    id: str
    format: Annotated[int, Version(2)] = 2
    gm: bool
    rules: Rules | None = None
    title: str
    own: bool = False
    contest: bool
    passive: bool
    hidden: tuple[Secret, ...]
    acting: tuple[OptionView, ...]
    opposing: tuple[OptionView, ...]
    rows: tuple[RowView, ...]
    status: Literal["open", "done", "cancelled"]
    aid: bool
    retries: bool
    group: GroupRule
    group_outcome: Outcome | None
    time: Notice | None
    clocked: Duration = 0
    clock_from: int | None = None
    progress: Progress | None = None  # where one total serves the whole card
    shows_progress: bool = False
    actions: tuple[RequestAction, ...] = ()
    # For those who may act on them
    unclocked: Notice | None = None  # the time by which the game clock is out
    clock_ahead: bool = False
    reveals: tuple[Revealed, ...] = ()
    circumstances: tuple[int, ...] = ()  # the only ones allowed; empty where any number is
    bonus_types: tuple[Id, ...] = ()  # empty where a bonus's type makes no difference
    post_choices: tuple[ConditionChoice, ...] = ()  # what can be said of an observer
    paired: bool = False
    observers: Side | None = None

    def options(self, side: Side) -> tuple[OptionView, ...]:
        """Give the options of one side."""
        return self.acting if side == "acting" else self.opposing

    def row(self, key: str) -> RowView:
        """Give a row, or refuse as for one that is not there."""
        for row in self.rows:
            if row.id == key:
                return row
        raise absent()

    @property
    def knows_dc(self) -> bool:
        """Whether this audience may know the DC and the opponents' numbers."""
        return self.gm or "dc" not in self.hidden


def typed_aid(go: TryView) -> list[Notice]:
    """Give the labels of the helpers whose totals were typed in."""
    labels = (term.label for term in go.numbers.terms) if go.numbers else ()
    return [each for each in labels if isinstance(each, Notice) and each.code == "term.aid"]
