"""What a `pf1` or `D35E` actor is as a creature: its size, speeds, type, CR and the like."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import get_args

from taketen.actors.raw_data import RawActor, as_number
from taketen.convert import slug
from taketen.convert.scalars import read_challenge_rating
from taketen.notices import InvalidInputError
from taketen.rulebook.model import SIZES, Size
from taketen.rules.character import MOVEMENT, Maneuverability

_MAX_FEET = 10_000
_MAX_BONUS = 1000
_NEXT_WORD = re.compile(r"(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True)
class CreatureFields:
    """The fields of a character that have these names. None is one that the actor does not say."""

    size: Size | None = None
    speed: int | None = None
    speed_feet: dict[str, int] = field(default_factory=dict)
    maneuverability: Maneuverability | None = None
    creature_type: str | None = None
    cr: str | None = None
    base_attack: int | None = None
    cmd: int | None = None


CREATURE_FIELDS = tuple(each.name for each in fields(CreatureFields))


def read_creature(
    actor: RawActor,
    *,
    steps_below_medium: int,
    speed: Callable[[str], float],
    kind: object,
    cr: object,
    base_attack: object,
    cmd: object = None,
) -> CreatureFields:
    """Put what a system's reader found into the form and the bounds that a character has."""
    feet = {mode: max(0, min(int(speed(mode)), _MAX_FEET)) for mode in ("land", *MOVEMENT)}
    agility = actor.get("system.attributes.speed.fly.maneuverability") if feet["fly"] else None
    return CreatureFields(
        size=SIZES[SIZES.index("medium") - steps_below_medium],
        speed=feet.pop("land"),
        speed_feet={mode: each for mode, each in feet.items() if each},
        maneuverability=next((each for each in get_args(Maneuverability) if each == agility), None),
        creature_type=slug(_NEXT_WORD.sub(" ", kind[:50])) or None
        if isinstance(kind, str)
        else None,
        cr=_rating(cr) if actor.get("type") != "character" else None,
        base_attack=_bonus(base_attack),
        cmd=_bonus(cmd),
    )


def _rating(value: object) -> str | None:
    try:
        return read_challenge_rating(as_number(value) or None, None)  # 0 is how both say "none"
    except InvalidInputError:
        return None


def _bonus(value: object) -> int | None:
    number = as_number(value)
    return int(number) if number is not None and abs(number) <= _MAX_BONUS else None
