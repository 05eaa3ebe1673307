"""Spells of retraining: days pass, the spell ends, and ranks move."""

from dataclasses import dataclass, replace
from typing import Literal

from taketen.notices import Notice, RefusedError, notice
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character
from taketen.rules.history import MAX_DAYS, Entry, Spell
from taketen.rules.ranks.auditing import over_cap, rankable
from taketen.rules.ranks.caps import highest_class_level, plain
from taketen.rules.ranks.ledger import added
from taketen.rules.ranks.proposals import Change, Proposal, cap_objections, with_ranks

SECONDS_A_DAY = 86_400


@dataclass(frozen=True)
class Allowance:
    """How many ranks some days of retraining move, and the rulings that decided it."""

    days: int
    ranks: int
    rulings: tuple[str, ...]


def allowance(book: Rulebook, character: Character, days: int) -> Allowance:
    """Give the ranks that so many consecutive days move.

    Levels gained after a spell has ended do not add to it.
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
    return Allowance(days, ranks, book.cite(*deciding))


def days_spent(spell: Spell, clock: int | None) -> int:
    """Count a spell's whole days. A clock that was turned back counts none."""
    if spell.since is None or clock is None:
        return spell.days
    return min(MAX_DAYS, spell.days + max(0, clock - spell.since) // SECONDS_A_DAY)


def begin(book: Rulebook, character: Character, clock: int | None) -> Proposal:
    """Start a spell, which follows the game clock if given its time."""
    _require_retraining(book)
    if character.retraining:
        raise RefusedError("refusal.spell-begun")
    return Proposal(replace(character, retraining=Spell(since=clock)))


def wait(character: Character, days: int) -> Proposal:
    """Let days pass by hand."""
    spell = _running(character)
    spell = replace(spell, days=min(MAX_DAYS, spell.days + days))
    return Proposal(replace(character, retraining=spell))


def end(book: Rulebook, character: Character, change: Change, clock: int | None) -> Proposal:
    """End a spell today, or on an earlier day. Either way the days spent count."""
    spent = days_spent(_running(character), clock)
    days = spent if change.days is None else change.days
    if days > spent:
        raise RefusedError("refusal.future-day", day=days, days=spent)
    how: Literal["stopped", "interrupted"] = "stopped" if change.kind == "stop" else "interrupted"
    spell = Spell(days, ended=how, level=_level(book, character))
    return Proposal(replace(character, retraining=spell))


def retrain(book: Rulebook, character: Character, change: Change) -> Proposal:
    """Propose the moves that settle an ended spell. Moving nothing just closes it."""
    ranks, spell = added(change.ranks), character.retraining
    if ranks:
        _require_retraining(book)
    if spell is None or not spell.ended:
        raise RefusedError("refusal.spell-not-ended")
    after = replace(with_ranks(book, character, ranks), retraining=None)
    taken, given = moved_ranks(ranks)
    allowed = allowance(book, character, spell.days)
    objections = cap_objections(book, character, after)
    if max(taken, given) > allowed.ranks:
        values = {**vars(allowed), "rulings": list(allowed.rulings)}
        objections.append(notice("refusal.allowance", moved=max(taken, given), **values))
    if taken != given:
        objections.append(notice("refusal.uneven", taken=taken, given=given))
    if ranks and book.rules.retrain_over_cap == "must-fall":
        objections += [each for each in _over_caps(book, after) if each not in objections]
    return Proposal(after, Entry("retrain", ranks, spell=spell), tuple(objections))


def moved_ranks(ranks: dict[str, float]) -> tuple[float, float]:
    """Count the ranks that a change takes out of skills, and those that it puts in."""
    taken = -sum(count for count in ranks.values() if count < 0)
    return plain(taken), plain(sum(ranks.values()) + taken)


def _level(book: Rulebook, character: Character) -> int:
    by_class = book.rules.retrain_level == "highest-class"
    return highest_class_level(character) if by_class else character.level


def _require_retraining(book: Rulebook) -> None:
    if not book.rules.retraining:
        raise RefusedError("refusal.no-retraining", game=book.name)


def _running(character: Character) -> Spell:
    if character.retraining is None or character.retraining.ended:
        raise RefusedError("refusal.no-spell")
    return character.retraining


def _over_caps(book: Rulebook, character: Character) -> list[Notice]:
    skills = filter(None, (rankable(book, character, name) for name in character.ranks))
    return [problem for skill in skills if (problem := over_cap(book, character, skill))]
