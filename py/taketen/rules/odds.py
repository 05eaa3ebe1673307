"""Exact chances of success, by counting faces in whole numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from taketen.convert import Bonus
from taketen.notices import InvalidInputError
from taketen.rulebook.model import Rulebook
from taketen.rules.aid import Total, aid_bonus, require_aid
from taketen.rules.checks import bars_retry, judge, out_of_depth, take20_may_count_as_1
from taketen.rules.opposed import Opponent, tie_outcome
from taketen.rules.taking import open_methods
from taketen.rules.task import DIE_FACES, TAKES, Check, Take

MAX_HELPERS = 100
MAX_OPPONENTS = 500

# An opponent's die has 40 half-faces, because a rerolled tie is won half of the time.
_HALVES = 2 * DIE_FACES
_TIE_HALVES = {"success": 2, None: 1, "failure": 0, "tie": 0}
# By a tie's worth: the half-faces beaten at a lead (total less their modifier) of -19 to 40.
_BEATEN = [
    (0,) * DIE_FACES + tuple(range(tie, _HALVES + tie, 2)) + (_HALVES,) * DIE_FACES
    for tie in range(3)
]


@dataclass(frozen=True)
class Helper:
    """Somebody who will roll or take to help. One who is done has their total as `total`."""

    modifier: Bonus = 0
    take: Take | None = None
    total: Total | None = None


def chances(
    book: Rulebook,
    check: Check,
    helpers: tuple[Helper, ...] = (),
    opponents: tuple[int, ...] = (),
    against: tuple[Opponent, ...] = (),
) -> dict[Take | None, Fraction]:
    """Give the chance of each legal way to make the check; the key None is the roll.

    `opponents` are the modifiers of those who have yet to roll, and `against` have their
    totals. All of them must be beaten.
    """
    if check.no_check:
        return dict.fromkeys(open_methods(book, check), Fraction(1))
    _check_input(check, len(helpers), len(opponents) + len(against))
    require_aid(book, check, [helper.take for helper in helpers])
    methods = [None, *TAKES] if check.task.override else open_methods(book, check)
    wins = dict.fromkeys(methods, 0)
    for successes, ways in enumerate(_ways_to_help(book, helpers)):
        if not ways:
            continue
        modifier = check.modifier + aid_bonus(book, successes)
        rows = [_beaten(book, modifier, theirs) for theirs in opponents]
        rows += [_beaten_total(book, modifier, each) for each in against]
        by_face = list(map(prod, zip(*rows, strict=True))) if rows else _meets_dc(check, modifier)
        for take in methods:
            if take == 20 and take20_may_count_as_1(book, check):
                safe = not bars_retry(check, judge(book, check, 1, modifier, against))
                won = safe * _wins_by_safe_20(book, check, modifier, opponents, rows or [by_face])
            else:
                won = by_face[take - 1] if take else sum(by_face)
            wins[take] += ways * won
    cases = DIE_FACES ** len(helpers) * _HALVES ** (len(opponents) + len(against))
    return {take: Fraction(won, cases * (1 if take else DIE_FACES)) for take, won in wins.items()}


def no_target(check: Check) -> InvalidInputError:
    """Say why a check has no odds."""
    if check.needs:
        return InvalidInputError("invalid.needs", names=check.needs)
    return InvalidInputError("invalid.no-target")


def percent(chance: Fraction) -> int:
    """Round to a whole percentage, but show 0 and 100 only for what is certain."""
    rounded = (200 * chance.numerator + chance.denominator) // (2 * chance.denominator)
    return rounded if chance.denominator == 1 else min(99, max(1, rounded))


def _check_input(check: Check, helpers: int, opponents: int) -> None:
    if helpers > MAX_HELPERS or opponents > MAX_OPPONENTS:
        raise InvalidInputError("invalid.crowd", helpers=MAX_HELPERS, opponents=MAX_OPPONENTS)
    if opponents and not check.task.opposed:
        raise InvalidInputError("invalid.not-opposed")
    if not opponents and check.dc is None:
        raise no_target(check)


def _faces(count: int) -> int:
    return 0 if count < 0 else min(count, DIE_FACES)


def _ways_to_help(book: Rulebook, helpers: tuple[Helper, ...]) -> list[int]:
    """Count, for each number of helpers who succeed, the ways their dice can fall."""
    dc, ways = book.rules.aid_dc, [1]
    for helper in helpers:
        total = helper.take + helper.modifier if helper.take else helper.total
        if total is None:
            good = _faces(DIE_FACES + 1 + helper.modifier - dc)
        else:
            good = DIE_FACES if total >= dc else 0
        bad = DIE_FACES - good
        ways = [
            same * bad + fewer * good for same, fewer in zip([*ways, 0], [0, *ways], strict=True)
        ]
    return ways


def _meets_dc(check: Check, modifier: int) -> Sequence[int]:
    """Give 1 for each face from 1 to 20 that succeeds, and 0 for the others."""
    misses = DIE_FACES if out_of_depth(check) else _faces((check.dc or 0) - modifier - 1)
    return [0] * misses + [1] * (DIE_FACES - misses)


def _beaten(book: Rulebook, modifier: int, theirs: int) -> Sequence[int]:
    """Count one opponent's half-faces that lose to each face from 1 to 20."""
    start = DIE_FACES + max(-DIE_FACES, min(DIE_FACES, modifier - theirs))
    return _BEATEN[_TIE_HALVES[tie_outcome(book, modifier, theirs)]][start : start + DIE_FACES]


def _beaten_total(book: Rulebook, modifier: int, opponent: Opponent) -> Sequence[int]:
    """Count likewise for an opponent whose total is known, as if every face gave that total."""
    tie = DIE_FACES * _TIE_HALVES[tie_outcome(book, modifier, opponent.modifier)]
    leads = (face + modifier - opponent.total for face in range(1, DIE_FACES + 1))
    return [tie if lead == 0 else _HALVES * (lead > 0) for lead in leads]


def _wins_by_safe_20(
    book: Rulebook,
    check: Check,
    modifier: int,
    opponents: tuple[int, ...],
    rows: Sequence[Sequence[int]],
) -> int:
    """Count a 20's wins, less those where an opponent rolls so high that a 1 would bar a retry."""
    wins = [row[-1] for row in rows]
    for index, theirs in enumerate(opponents):
        highest_safe_face = modifier + (check.no_retry_by or 0) - theirs
        if check.no_retry_by == 1 and tie_outcome(book, modifier, theirs) == "failure":
            highest_safe_face -= 1
        wins[index] = min(wins[index], 2 * _faces(highest_safe_face))
    return prod(wins)
