"""What a history adds up to."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from taketen.rules.character import MAX_LEVEL, Character
from taketen.rules.history import Entry
from taketen.rules.ranks.caps import plain


def standing(character: Character) -> list[Entry]:
    """Give the entries that have not been undone."""
    return [entry for entry in character.history if not entry.undone]


def with_entry(character: Character, entry: Entry) -> Character:
    """Add a step to the history."""
    return replace(character, history=(*character.history, entry))


def added(*tables: Mapping[str, float]) -> dict[str, float]:
    """Add tables of ranks, leaving out each skill that comes to nothing."""
    sums: dict[str, float] = {}
    for table in tables:
        for name, count in table.items():
            sums[name] = sums.get(name, 0) + count
    return {name: plain(count) for name, count in sums.items() if count}


def negated(table: Mapping[str, float]) -> dict[str, float]:
    """Give the change that takes this one back."""
    return {name: -count for name, count in table.items()}


def unrecorded_ranks(character: Character) -> dict[str, float]:
    """Give the ranks that were typed in, or edited elsewhere, since the last entry."""
    return added(character.ranks, *(negated(entry.ranks) for entry in standing(character)))


def recorded_levels(entries: Iterable[Entry]) -> dict[str, list[int | None]]:
    """Give, for each class, the Intelligence score with which each of its levels was taken."""
    scores: dict[str, list[int | None]] = {}
    for entry in entries:
        for levels in entry.levels:
            of_class = scores.setdefault(levels.class_, [])
            if levels.count < 0:
                del of_class[levels.count :]
            else:
                of_class += [levels.intelligence] * levels.count
                del of_class[MAX_LEVEL:]
    return scores


def intelligence(character: Character) -> int | None:
    """Give the Intelligence score, or None for a mindless creature."""
    return character.scores.get("int", 10)
