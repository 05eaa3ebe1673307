"""Bringing a history in line with levels and ranks that were changed somewhere else."""

from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character
from taketen.rules.history import Entry, Levels
from taketen.rules.ranks.caps import class_levels
from taketen.rules.ranks.ledger import (
    intelligence,
    recorded_levels,
    standing,
    unrecorded_ranks,
    with_entry,
)
from taketen.rules.ranks.points import budget, unrecorded_cross_class


def reconcile(book: Rulebook, character: Character, *, by: str = "", at: str = "") -> Character:
    """Record as one adjustment whatever the history does not explain.

    Gives the very same object if there is nothing to record. So it does for a character with no
    history, which needs none: its first level-up, purchase or retraining starts one.
    """
    return caught_up(book, character, by=by, at=at) if character.history else character


def caught_up(book: Rulebook, character: Character, *, by: str = "", at: str = "") -> Character:
    """Give the character with a history that adds up to it, starting one if need be."""
    recorded = recorded_levels(standing(character))
    held = class_levels(character)
    levels = tuple(
        Levels(name, count, intelligence(character))
        for name in held | recorded
        if (count := held.get(name, 0) - len(recorded.get(name, ())))
    )
    ranks = unrecorded_ranks(character)
    if not levels and not ranks:
        return character
    entry = Entry(
        "adjust" if character.history else "start",
        ranks,
        levels,
        cross_class=unrecorded_cross_class(book, character, budget(book, character).earned),
        by=by,
        at=at,
    )
    return with_entry(character, entry)
