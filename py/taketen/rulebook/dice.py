"""A bonus that may be dice, and which of two d20s is kept."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal

from taketen.convert import Bonus, converter
from taketen.notices import InvalidInputError

MAX_DICE = 10
MAX_SIDES = 100

Keep = Literal["one", "best", "worst"]
# A whole number, or dice with their sign: "+1d6", "-1d4", "+2d4+1".
Addend = Annotated[int | str, "addend"]

_DICE = re.compile(r"([+-]?) ?([0-9]{0,4})d([0-9]{1,4})(?: ?([+-]) ?([0-9]{1,3}))?")
_MINUS = re.compile("[\u2010-\u2015\u2212]")


@dataclass(frozen=True)
class BonusDice:
    """Some dice of one kind, added or taken away, and a number."""

    sign: int
    count: int
    sides: int
    plus: int

    def __str__(self) -> str:
        return f"{self.sign * self.count:+}d{self.sides}" + f"{self.plus:+}" * bool(self.plus)

    def value(self, pips: int) -> int:
        """Give what they are worth when their faces add up to `pips`."""
        return self.sign * pips + self.plus


@lru_cache(maxsize=256)
def dice_in(text: str) -> BonusDice:
    """Read dice as people type them."""
    match = _DICE.fullmatch(_MINUS.sub("-", " ".join(text.lower().split())))
    if not match:
        raise InvalidInputError("invalid.dice", found=text[:60])
    count, sides = int(match[2] or 1), int(match[3])
    if not (1 <= count <= MAX_DICE and 1 < sides <= MAX_SIDES):
        raise InvalidInputError("invalid.dice-size", dice=MAX_DICE, sides=MAX_SIDES)
    plus = int(match[4] + match[5]) if match[4] else 0
    return BonusDice(-1 if match[1] == "-" else 1, count, sides, plus)


def _read_addend(value: object, _: object) -> Addend:
    if isinstance(value, str) and "d" in value.lower():
        return str(dice_in(value[:60]))
    number: int = converter.structure(value, Bonus)
    return number


converter.register_structure_hook_func(lambda kind: kind == Addend, _read_addend)
