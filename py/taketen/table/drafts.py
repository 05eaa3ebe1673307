"""What a GM asks for, before it is asked: the shape of a saved request and of a macro's."""

from dataclasses import dataclass
from typing import Annotated, Literal

from taketen.convert import Bonus, Count, Id, Version
from taketen.notices import InvalidInputError, Text
from taketen.rulebook.model import Origin, Seconds
from taketen.rulebook.settings import Positive
from taketen.rules.aid import Help
from taketen.rules.character import Character
from taketen.rules.opposed import Opponent
from taketen.table.secrecy import Preset

MAX_ROWS = 200
MAX_OPTIONS = 12
GroupRule = Literal["none", "all", "half", "any", "average"]


@dataclass(frozen=True)
class Option:
    """One way to meet a request."""

    skill: Id
    use: Id | None = None
    min_ranks: Count = 0
    conditions: tuple[Id, ...] = ()
    seconds: Seconds | None = None
    aid: tuple[Help, ...] = ()  # typed in, from helpers who are not at the table
    # These three are secret whenever the DC is.
    dc: Bonus | None = None
    no_retry_by: Positive | None = None
    against: tuple[Opponent, ...] = ()  # typed in, in place of a DC

    def without_secrets(self) -> "Option":
        """Give what a player may know while the DC is hidden."""
        return Option(self.skill, self.use, self.min_ranks, self.conditions, self.seconds, self.aid)


@dataclass(frozen=True)
class Offered:
    """An option with its names, which outlive a change of rulebook."""

    option: Option
    skill_name: Text
    use_name: str = ""
    origin: Origin | None = None
    starter: str = ""


@dataclass(frozen=True)
class Draft:
    """A request to be made. `who` and `against` hold the host's ids for characters."""

    options: tuple[Option, ...]
    format: Annotated[int, Version(1)] = 1
    title: str = ""
    who: tuple[str, ...] = ()
    contest: bool = False  # implied by `against` or `opposing`
    against: tuple[str, ...] = ()
    opposing: tuple[Option, ...] = ()  # by default, what the use is opposed by
    secrecy: Preset = "hidden-dc"
    hide_npcs: bool = False
    passive: bool = False
    threatened: bool | None = None  # by default, as the host finds each character
    circumstance: Bonus = 0
    aid: bool = True
    retries: bool = False  # players may try again unasked
    group: GroupRule = "none"

    def __post_init__(self) -> None:
        if not 0 < len(self.options) <= MAX_OPTIONS or len(self.opposing) > MAX_OPTIONS:
            raise InvalidInputError("table.invalid.options", limit=MAX_OPTIONS)
        if len(self.who) + len(self.against) > MAX_ROWS:
            raise InvalidInputError("table.invalid.rows", limit=MAX_ROWS)

    @property
    def is_contest(self) -> bool:
        """Whether one side rolls against another."""
        return bool(self.contest or self.against or self.opposing)


@dataclass(frozen=True)
class Actor:
    """A character as the host finds it now."""

    character: Character
    npc: bool = False  # no player owns it
    hidden: bool = False  # players cannot see its token
    threatened: bool = False


Cast = dict[str, Actor]


@dataclass(frozen=True)
class Sender:
    """Who an event is from. The host supplies this from its own records, never from a message."""

    gm: bool = False
    owns: tuple[str, ...] = ()

    def may_act_for(self, actor: str) -> bool:
        """Whether the sender speaks for a character."""
        return self.gm or actor in self.owns
