"""The exact chance of reaching a goal, and the checks that it takes, counted in whole numbers."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import gcd, log10

from taketen.notices import InvalidInputError

MAX_SUMS = 60_000  # amounts still to go, times failures still allowed, times different gains
MAX_DIGITS = 3000  # of an exact fraction


@dataclass(frozen=True)
class Stride:
    """In how many of some equally likely ways one check has each effect on a task."""

    gains: tuple[tuple[int, int], ...] = ()  # each gain, with its ways
    idle: int = 0  # it only takes time
    failures: int = 0  # it uses up one of the failures allowed

    @property
    def ways(self) -> int:
        """All of them."""
        return sum(ways for _, ways in self.gains) + self.idle + self.failures


@dataclass(frozen=True)
class Outlook:
    """What is to be expected of trying until a task ends."""

    chance: Fraction
    checks: Fraction | None  # until it ends, well or badly; None if it never does
    checks_if_done: Fraction | None


# Of what is left of a task, each times one scale: its chance, its checks, and its checks counted
# only when it is finished.
_Sums = tuple[int, int, int]


@lru_cache(maxsize=128)
def outlook(stride: Stride, to_go: int, lives: int = 1, first: Stride | None = None) -> Outlook:
    """Give the outlook for gaining `to_go` before `lives` failures.

    The `first` check may differ from the rest.
    """
    first = first or stride
    moving = stride.ways - stride.idle
    if not moving:
        return _only_the_first(first, to_go)
    unit = gcd(*(gain for gain, _ in stride.gains + first.gains)) or to_go
    size = -(-to_go // unit)
    gains = [(gain // unit, ways) for gain, ways in stride.gains]
    longest = -(-size // min(gains, default=(size,))[0]) + lives
    if size * lives * len(gains) > MAX_SUMS or longest * log10(moving) > MAX_DIGITS:
        raise InvalidInputError("goal.invalid.too-long")
    # Every denominator divides this, so each division below is exact.
    scale = moving**longest
    done, all_ways = (scale, 0, 0), stride.ways
    row: list[_Sums] = [(0, 0, 0)] * (size + 1)  # by what is still to go
    for _ in range(lives):
        worse, row = row, [done]
        for left in range(1, size + 1):
            chance, checks, of_done = _after(gains, row, left, stride.failures, worse[left])
            chance //= moving
            checks = (checks + all_ways * scale) // moving
            row.append((chance, checks, (of_done + all_ways * chance) // moving))
    gains = [(0, first.idle), *((gain // unit, ways) for gain, ways in first.gains)]
    chance, checks, of_done = _after(gains, row, size, first.failures, worse[size])
    scale *= first.ways
    return Outlook(
        Fraction(chance, scale),
        Fraction(checks + scale, scale),
        Fraction(of_done + chance, chance) if chance else None,
    )


def _after(
    gains: list[tuple[int, int]], row: list[_Sums], left: int, failures: int, worse: _Sums
) -> _Sums:
    """Add up what is left after one more check, over all its ways."""
    chance, checks, of_done = failures * worse[0], failures * worse[1], failures * worse[2]
    for gain, ways in gains:
        rest = row[left - gain] if gain < left else row[0]
        chance += ways * rest[0]
        checks += ways * rest[1]
        of_done += ways * rest[2]
    return chance, checks, of_done


def _only_the_first(first: Stride, to_go: int) -> Outlook:
    """No later check gets anywhere, so the task goes on for ever unless the first ends it."""
    wins = sum(ways for gain, ways in first.gains if gain >= to_go)
    ends = wins + first.failures == first.ways
    once = Fraction(1)
    return Outlook(Fraction(wins, first.ways), once if ends else None, once if wins else None)
