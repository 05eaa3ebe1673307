"""Tasks of many checks: what one check does for a goal, and the ways of seeing it through."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from fractions import Fraction

from taketen.convert import names_in
from taketen.notices import InvalidInputError, Notice, notice
from taketen.rulebook.model import Rulebook
from taketen.rules.amounts import amount_of, is_earned, result_value
from taketen.rules.checks import (
    Judgement,
    Result,
    bars_retry,
    counted_die,
    does_harm,
    includes_harm,
    judge,
)
from taketen.rules.durations import roughly, seconds_taken
from taketen.rules.goal_odds import Outlook, Stride, outlook
from taketen.rules.goals import Goal
from taketen.rules.odds import Helper, aided_spread, no_target, percent
from taketen.rules.opposed import Outcome
from taketen.rules.preparing import why_unmeasured
from taketen.rules.rolling import sides_of, total_ways
from taketen.rules.taking import open_methods, time_factor
from taketen.rules.task import Check, Take

_OF_THE_DIE = {"total", "margin"}


@dataclass(frozen=True)
class Mark:
    """What one check did for a goal."""

    gain: int | None  # None if that cannot be told
    failed: bool = False
    wrong: bool = False  # it ends the task, unless somebody chooses to carry on
    falls: bool = False  # what its character had gained is lost
    doubtful: bool = False  # whoever looks cannot tell whether it went wrong
    may_fall: bool = False  # nor whether it was a fall


@dataclass(frozen=True)
class Remainder:
    """What is left of a goal."""

    to_go: int
    lives: int  # the failures that end it

    @classmethod
    def of(cls, goal: Goal, reached: int = 0, failures: int = 0) -> "Remainder":
        """Give what is left after some progress."""
        return cls(goal.size - reached, (goal.failures or 1) - failures)


@dataclass(frozen=True)
class Way:
    """Rolling, or one take, until the task is done or something goes wrong."""

    take: Take | None
    name: Notice
    chance: str | None = None  # this and the next four are reduced fractions
    checks: str | None = None  # expected, until it ends either way
    seconds: str | None = None
    checks_if_done: str | None = None
    seconds_if_done: str | None = None
    percent: int | None = None
    time: Notice | None = None  # if it is done; or else why there are no odds


def mark_of(goal: Goal, result: Result) -> Mark:
    """Say what a result did for a goal."""
    failed = result.outcome == "failure"
    gain = result.amount if goal.amount else int(not failed) if result.outcome else None
    if goal.failures:
        return Mark(gain, failed)
    wrong = result.harmful or result.retry_barred
    return Mark(gain, failed, wrong, falls=bool(goal.amount and result.falls))


def stride_of(
    book: Rulebook, check: Check, take: Take | None, helpers: tuple[Helper, ...] = ()
) -> Stride:
    """Count the ways in which one check can go, as `mark_of` would find each."""
    goal = _goal_of(check)
    gain_of = _gains(check, goal)
    spread = aided_spread(book, check, helpers)
    gains: defaultdict[int, int] = defaultdict(int)
    failures = 0
    edges = _edges(check)
    fates: dict[int, tuple[Outcome | None, bool]] = {}
    # What a take counts as can rest on the modifier, but only the total of a roll matters.
    for number, ways in (spread.modifiers if take else total_ways(spread)).items():
        die, notes = counted_die(book, check, take, take, number) if take else (0, [])
        alike = number if take else bisect(edges, number)
        if alike not in fates:
            judged = Judgement("success") if check.no_check else judge(book, check, die, number)
            fates[alike] = judged.outcome, _uses_a_life(check, goal, judged, notes)
        outcome, is_lost = fates[alike]
        if is_lost:
            failures += ways
        else:
            gains[gain_of(outcome, die + number)] += ways
    idle = gains.pop(0, 0)
    return Stride(tuple(sorted(gains.items())), idle, failures)


def _edges(check: Check) -> list[int]:
    """Give each total that may be judged otherwise than the one below it."""
    margins = [0, 1 - (check.no_retry_by or 1)]
    margins += (band.margin + (band.margin < 0) for band in check.bands)
    return sorted((check.dc or 0) + margin for margin in margins)


def _uses_a_life(check: Check, goal: Goal, judged: Judgement, notes: list[Notice]) -> bool:
    if goal.failures or not judged.outcome:
        return judged.outcome == "failure"
    return does_harm(check, judged) or includes_harm(notes) or bars_retry(check, judged)


def _goal_of(check: Check) -> Goal:
    if not check.task.goal:
        raise InvalidInputError("goal.refusal.none")
    if check.task.opposed:
        raise InvalidInputError("goal.invalid.kind-of-check")
    if refusal := why_unmeasured(check):
        raise InvalidInputError(refusal.code, **refusal.values)
    return check.task.goal


def _gains(check: Check, goal: Goal) -> Callable[[Outcome | None, int], int]:
    """Give the gain from an outcome and its total, or say what is lacking to work that out."""
    worth = check.worth if goal.amount else None
    if check.dc is None and not (check.no_check or (worth and worth.unjudged)):
        raise no_target(check)
    if not worth:
        return lambda outcome, _: int(outcome == "success")
    known = check.inputs | check.own | ({} if check.dc is None else {"dc": check.dc})
    unknown = [name for name in names_in(worth.formula) if name not in known]
    if lacking := [name for name in unknown if name not in _OF_THE_DIE]:
        raise InvalidInputError("invalid.needs", names=lacking)
    if not unknown:
        fixed = result_value(worth.formula, known) or 0
        return lambda outcome, _: fixed * is_earned(worth, outcome)

    def gain(outcome: Outcome | None, total: int) -> int:
        numbers = known | {"total": total, "margin": total - (check.dc or 0)}
        return amount_of(worth, outcome, numbers) or 0

    return gain


def outlook_of(
    book: Rulebook,
    check: Check,
    take: Take | None = None,
    helpers: tuple[Helper, ...] = (),
    left: Remainder | None = None,
) -> Outlook:
    """Give one way's outlook. Helpers who have a total aid the first check, and others each."""
    left = left or Remainder.of(_goal_of(check))
    staying = tuple(each for each in helpers if each.total is None)
    first = stride_of(book, check, take, helpers) if staying != helpers else None
    return outlook(stride_of(book, check, take, staying), left.to_go, left.lives, first)


def outlooks(
    book: Rulebook, check: Check, helpers: tuple[Helper, ...] = ()
) -> dict[Take | None, Outlook]:
    """Give the outlook of each legal way to a task's goal; the key None is rolling."""
    return {take: outlook_of(book, check, take, helpers) for take in open_methods(book, check)}


def way_of(book: Rulebook, check: Check, take: Take | None, expected: Outlook) -> Way:
    """Put an outlook in words."""
    factor = 1 if check.no_check else time_factor(book, take)
    each = seconds_taken(check, factor)

    def text(checks: Fraction | None, times: int | None = 1) -> str | None:
        return None if checks is None or times is None else str(checks * times)

    checks, diced = expected.checks_if_done, not take or bool(sides_of(check.terms))
    return replace(
        _bare(check, take),
        chance=str(expected.chance),
        checks=text(expected.checks),
        seconds=text(expected.checks, each),
        checks_if_done=text(checks),
        seconds_if_done=text(checks, each),
        percent=percent(expected.chance),
        time=None if checks is None else _effort(checks, each, factor, diced=diced),
    )


def ways_of(
    book: Rulebook,
    check: Check,
    takes: Iterable[Take | None],
    left: Remainder | None,
    helpers: tuple[Helper, ...] = (),
) -> tuple[Way, ...]:
    """List some ways, with the odds of each if what is `left` and the check can give them."""

    def way(take: Take | None) -> Way:
        if left is None:
            return _bare(check, take)
        try:
            expected = outlook_of(book, check, take, helpers, left)
        except InvalidInputError as error:
            too_long = error.notice.code == "goal.invalid.too-long"
            return replace(_bare(check, take), time=Notice("goal.no-odds") if too_long else None)
        return way_of(book, check, take, expected)

    return tuple(map(way, takes)) if check.task.goal else ()


def _bare(check: Check, take: Take | None) -> Way:
    code = "no-check" if check.no_check else "take" if take else "roll"
    return Way(take, notice(f"goal.way.{code}", take=take))


def _effort(checks: Fraction, seconds: int | None, factor: int, *, diced: bool) -> Notice:
    near = round(checks, 1)
    count = notice("goal.checks", count=int(near) if near.denominator == 1 else float(near))
    if seconds:
        count = notice("goal.checks-in", checks=count, time=roughly(checks * seconds))
    elif seconds is None and factor > 1:
        time = notice("time.times", factor=round(checks * factor))
        count = notice("goal.checks-in", checks=count, time=time)
    return notice("goal.about", effort=count) if diced else count
