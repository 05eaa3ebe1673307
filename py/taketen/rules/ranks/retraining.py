"""Periods of retraining: days pass, the period ends, and ranks move."""

from dataclasses import dataclass, replace
from typing import Literal

from taketen.notices import Notice, RefusedError, notice
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character
from taketen.rules.history import MAX_DAYS, HistoryEntry, RetrainingDays, RetrainingPeriod
from taketen.rules.ranks.ledger import added, highest_class_level, plain
from taketen.rules.ranks.limits import over_cap, rankable
from taketen.rules.ranks.proposals import (
    RankChange,
    RankProposal,
    cap_objections,
    revision,
    with_ranks,
)

SECONDS_A_DAY = 86_400
_DAYS_AHEAD = 14  # the most that the outlook lists


@dataclass(frozen=True)
class RetrainingAllowance:
    """How many ranks some days of retraining move, and the rulings that decided it."""

    days: int
    ranks: int
    rulings: tuple[str, ...]


@dataclass(frozen=True)
class RetrainingProgress:
    """Where a character stands with retraining."""

    revision: str
    refusal: Notice | None
    state: Literal["none", "running", "stopped", "interrupted"]
    ended: bool
    follows_clock: bool
    so_far: RetrainingAllowance
    outlook: tuple[RetrainingAllowance, ...]  # each day of the block that the period is in
    rest_of_block: int  # days
    later: int  # how many periods wait behind this one


def allowance(book: Rulebook, character: Character, days: int) -> RetrainingAllowance:
    """Give the ranks that so many consecutive days move.

    Levels gained after a period has ended do not add to it.
    """
    rules, level = book.rules, _level(book, character)
    if character.retraining and character.retraining.level is not None:
        level = min(level, character.retraining.level)
    full = level + rules.cap_bonus
    blocks, rest = divmod(days, rules.retrain_days)
    ranks = blocks * full + rest * (full // rules.retrain_days)
    deciding = ["retrain_level"] if highest_class_level(character) != character.level else []
    if days > rules.retrain_days:
        deciding.append("retrain_long_spells")
        if rules.retrain_long_spells == "no-more":
            ranks = full
    return RetrainingAllowance(days, ranks, book.cite(*deciding))


def days_spent(period: RetrainingPeriod, clock: int | None) -> int:
    """Count a period's whole days. A clock that was turned back counts none."""
    passed = 0 if period.since is None or clock is None else max(0, clock - period.since)
    return min(MAX_DAYS, max(period.reached, period.days + passed // SECONDS_A_DAY))


def reopened(
    settled: RetrainingPeriod | None, current: RetrainingPeriod | None
) -> RetrainingPeriod | None:
    """Put a period whose retraining is undone ahead of any that came after it."""
    if not (settled and current):
        return settled or current
    days = {name: value for name, value in vars(current).items() if name != "later"}
    return replace(settled, later=(RetrainingDays(**days), *current.later))


def with_clock_moved(character: Character, seconds: int) -> Character:
    """Keep the days that a character has spent, though the clock is replaced by another."""
    period = character.retraining
    if period is None:
        return character

    def since(days: RetrainingDays) -> int | None:
        return None if days.since is None else days.since + seconds

    later = tuple(replace(each, since=since(each)) for each in period.later)
    return replace(character, retraining=replace(period, since=since(period), later=later))


def begin(book: Rulebook, character: Character, clock: int | None) -> RankProposal:
    """Start a period, which follows the game clock if given its time."""
    _require_retraining(book)
    if character.retraining:
        raise RefusedError("refusal.spell-begun")
    return RankProposal(replace(character, retraining=RetrainingPeriod(since=clock)))


def wait(character: Character, days: int, clock: int | None) -> RankProposal:
    """Let days pass by hand. They are the same days that the clock may pass afterwards."""
    period = _running(character)
    day = min(MAX_DAYS, days_spent(period, clock) + days)
    period = replace(period, days=day) if period.since is None else replace(period, reached=day)
    return RankProposal(replace(character, retraining=period))


def end(
    book: Rulebook, character: Character, change: RankChange, clock: int | None
) -> RankProposal:
    """End a period today, or on an earlier day. Either way the days spent count."""
    running = _running(character)
    spent = days_spent(running, clock)
    days = spent if change.days is None else change.days
    if days > spent:
        raise RefusedError("refusal.future-day", day=days, days=spent)
    how: Literal["stopped", "interrupted"] = "stopped" if change.kind == "stop" else "interrupted"
    period = RetrainingPeriod(days, ended=how, level=_level(book, character), later=running.later)
    return RankProposal(replace(character, retraining=period))


def retrain(book: Rulebook, character: Character, change: RankChange) -> RankProposal:
    """Propose the moves that settle an ended period. Moving nothing just closes it."""
    ranks, period = added(change.ranks), character.retraining
    if ranks:
        _require_retraining(book)
    if period is None or not period.ended:
        raise RefusedError("refusal.spell-not-ended")
    later, period = period.later, replace(period, later=())
    following = RetrainingPeriod(**vars(later[0]), later=later[1:]) if later else None
    after = replace(with_ranks(book, character, ranks), retraining=following)
    taken, given = moved_ranks(ranks)
    allowed = allowance(book, character, period.days)
    objections = cap_objections(book, character, after)
    if max(taken, given) > allowed.ranks:
        values = {**vars(allowed), "rulings": list(allowed.rulings)}
        objections.append(notice("refusal.allowance", moved=max(taken, given), **values))
    if taken != given:
        objections.append(notice("refusal.uneven", taken=taken, given=given))
    if ranks and book.rules.retrain_over_cap == "must-fall":
        objections += [each for each in _over_caps(book, after) if each not in objections]
    return RankProposal(after, HistoryEntry("retrain", ranks, spell=period), tuple(objections))


def moved_ranks(ranks: dict[str, float]) -> tuple[float, float]:
    """Count the ranks that a change takes out of skills, and those that it puts in."""
    taken = -sum(count for count in ranks.values() if count < 0)
    return plain(taken), plain(sum(ranks.values()) + taken)


def progress(book: Rulebook, character: Character, clock: int | None) -> RetrainingProgress:
    """Say how many days a period has run, and what each day would move."""
    period, block = character.retraining, book.rules.retrain_days
    days = days_spent(period, clock) if period else 0
    start = max(days - 1, 0) // block * block
    ahead = range(start + 1, min(start + block, MAX_DAYS) + 1)
    return RetrainingProgress(
        revision=revision(character),
        refusal=None if book.rules.retraining else notice("refusal.no-retraining", game=book.name),
        state=(period.ended or "running") if period else "none",
        ended=bool(period and period.ended),
        follows_clock=bool(period and period.since is not None),
        so_far=allowance(book, character, days),
        outlook=tuple(allowance(book, character, day) for day in ahead[-_DAYS_AHEAD:]),
        rest_of_block=block - days % block,
        later=len(period.later) if period else 0,
    )


def _level(book: Rulebook, character: Character) -> int:
    by_class = book.rules.retrain_level == "highest-class"
    return highest_class_level(character) if by_class else character.level


def _require_retraining(book: Rulebook) -> None:
    if not book.rules.retraining:
        raise RefusedError("refusal.no-retraining", game=book.name)


def _running(character: Character) -> RetrainingPeriod:
    if character.retraining is None or character.retraining.ended:
        raise RefusedError("refusal.no-spell")
    return character.retraining


def _over_caps(book: Rulebook, character: Character) -> list[Notice]:
    skills = filter(None, (rankable(book, character, name) for name in character.ranks))
    return [problem for skill in skills if (problem := over_cap(book, character, skill))]
