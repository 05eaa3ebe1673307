"""What can happen to a request. Players may send the first four; the rest are the GM's."""

from dataclasses import dataclass
from typing import Any

from taketen.convert import Bonus, Count, Id, read
from taketen.notices import InvalidInputError, unknown
from taketen.rules.task import Face, Take
from taketen.table.secrecy import Revealed
from taketen.table.state import Side

MAX_EVENT_ID = 64


@dataclass(frozen=True, kw_only=True)
class Event:
    """The sender makes up `id`, and keeps it when sending the same event again."""

    id: str

    def __post_init__(self) -> None:
        if len(self.id) > MAX_EVENT_ID:
            raise InvalidInputError("invalid.too-long", limit=MAX_EVENT_ID)


@dataclass(frozen=True, kw_only=True)
class RowEvent(Event):
    """Concerns one row. With a `turn`, it is refused if that row has moved on."""

    row: str
    turn: int | None = None


@dataclass(frozen=True, kw_only=True)
class Attempting(RowEvent):
    """A roll or a take. With no `face`, or one that must stay secret, the GM's browser rolls."""

    option: Count = 0
    take: Take | None = None
    face: Face | None = None
    manual: bool = False
    override: bool = False  # heeded from a GM only


@dataclass(frozen=True, kw_only=True)
class Reply(Attempting):
    """A character makes the check."""

    conditions: tuple[Id, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Aid(Attempting):
    """`helper` aids the row, by default with the option's own skill."""

    helper: str
    skill: Id | None = None


@dataclass(frozen=True, kw_only=True)
class Skip(RowEvent):
    """A character sits this one out."""


@dataclass(frozen=True, kw_only=True)
class Retry(RowEvent):
    """Another go. The last one's time and consequences remain."""

    override: bool = False


@dataclass(frozen=True, kw_only=True)
class Reset(RowEvent):
    """Take back an answer or a skip, as if it had never come."""


@dataclass(frozen=True, kw_only=True)
class Dismiss(RowEvent):
    """Strike out a helper."""

    helper: str


@dataclass(frozen=True, kw_only=True)
class RollRest(Event):
    """Roll for all who have not answered, or only for the NPCs."""

    npcs: bool = False


@dataclass(frozen=True, kw_only=True)
class Resend(Event):
    """Prompt again one player, or all who have not answered."""

    row: str | None = None


@dataclass(frozen=True, kw_only=True)
class Threaten(Event):
    """Mark one character, or everybody, as threatened or safe."""

    row: str | None = None
    on: bool = True


@dataclass(frozen=True, kw_only=True)
class Circumstance(Event):
    """Set the circumstance of one character, or of the acting side."""

    row: str | None = None
    value: Bonus = 0


@dataclass(frozen=True, kw_only=True)
class SetDC(Event):
    """Change an option's DC."""

    option: Count = 0
    dc: Bonus | None = None


@dataclass(frozen=True, kw_only=True)
class Join(Event):
    """Add characters."""

    actors: tuple[str, ...]
    side: Side = "acting"


@dataclass(frozen=True, kw_only=True)
class Reveal(Event):
    """Show players a secret."""

    secret: Revealed


@dataclass(frozen=True, kw_only=True)
class Clock(Event):
    """Note that the game clock is being advanced by the time spent."""


@dataclass(frozen=True, kw_only=True)
class Cancel(Event):
    """Take no more answers."""


KINDS: dict[str, type[Event]] = {
    "answer": Reply,
    "aid": Aid,
    "skip": Skip,
    "retry": Retry,
    "reset": Reset,
    "dismiss": Dismiss,
    "roll-rest": RollRest,
    "resend": Resend,
    "threaten": Threaten,
    "circumstance": Circumstance,
    "dc": SetDC,
    "join": Join,
    "reveal": Reveal,
    "clock": Clock,
    "cancel": Cancel,
}


def read_event(data: dict[str, Any]) -> Event:
    """Build an event from plain data, by its `kind`."""
    fields = dict(data)
    kind = str(fields.pop("kind", ""))
    if kind not in KINDS:
        raise unknown("choice", kind, KINDS)
    return read(fields, KINDS[kind])
