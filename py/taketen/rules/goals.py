"""What a task of many checks must reach."""

from dataclasses import dataclass
from typing import Annotated, Any

from taketen.convert import Between, converter
from taketen.notices import InvalidInputError

MAX_AMOUNT = 1_000_000
MAX_CHECKS = 100
Amount = Annotated[int, Between(1, MAX_AMOUNT)]
Checks = Annotated[int, Between(1, MAX_CHECKS)]


@dataclass(frozen=True)
class Goal:
    """An amount in the use's own unit, or else a number of successes."""

    amount: Amount | None = None
    successes: Checks | None = None
    failures: Checks | None = None  # so many end it, and nothing else does: a challenge
    together: bool | None = None  # all add to one total. By default successes do, and amounts not.
    unit: str = ""  # what is counted; by default the use's unit, or "Successes"

    def __post_init__(self) -> None:
        if (self.amount is None) == (self.successes is None) or (self.amount and self.failures):
            raise InvalidInputError("goal.invalid.kind")

    @property
    def size(self) -> int:
        """What must be reached."""
        return self.amount or self.successes or 0

    @property
    def is_shared(self) -> bool:
        """Whether several characters add to one total."""
        return self.amount is None if self.together is None else self.together


_read_table = converter.get_structure_hook(Goal)


def _read_goal(data: Any, kind: Any) -> Any:
    return _read_table({"amount": data} if isinstance(data, int | float | str) else data, kind)


converter.register_structure_hook(Goal, _read_goal)
