"""Storing a character that was changed under a rulebook which has renamed or merged skills.

The rules see only present ids. What is stored keeps the ids that it had, so taking back the
rulebook's change gives each skill its own again, however often the character was saved meanwhile.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import TypeVar

from taketen.rulebook.model import Modifier, Rulebook
from taketen.rulebook.renames import as_written, follow, holder
from taketen.rules.character import (
    Character,
    ClassLevels,
    Follow,
    follow_renames,
    followed_modifiers,
    summed_ranks,
)
from taketen.rules.history import HistoryEntry

T = TypeVar("T")
RankTable = Mapping[str, float]


def as_stored(book: Rulebook, stored: Character, changed: Character) -> Character:
    """Give what to store for `changed`, which was made from `stored` as it plays.

    What did not change keeps its id. Gains go to the present id, and losses come from it first.
    """
    playing = follow_renames(book, stored)
    if playing == stored:
        return changed
    named, held = partial(follow, book.skills, book.renamed), partial(holder, book)
    ranks, history = _ledger(stored, changed, held)
    own_lists = {taken.class_: taken.skills for taken in stored.classes}

    def class_of(taken: ClassLevels) -> ClassLevels:
        was = own_lists.get(taken.class_)
        return (
            replace(taken, skills=as_written(was, taken.skills, named))
            if was and taken.skills
            else taken
        )

    return replace(
        changed,
        classes=tuple(map(class_of, changed.classes)),
        ranks=ranks,
        modifiers=_stored_modifiers(stored.modifiers, changed.modifiers, named),
        totals=_stored_table(stored.totals, playing.totals, changed.totals, held, min),
        specialities=_stored_table(
            stored.specialities, playing.specialities, changed.specialities, named
        ),
        class_skills=as_written(stored.class_skills, changed.class_skills, named),
        key_abilities=_stored_table(
            stored.key_abilities, playing.key_abilities, changed.key_abilities, named
        ),
        history=history,
    )


# How a modifier is known again after an edit, the surest way first.
_MARKS: tuple[Callable[[Modifier], Hashable], ...] = (
    lambda each: each,
    lambda each: (each.skill, each.source),
    lambda each: (each.skill, each.type, each.value),
)


def _stored_modifiers(
    stored: tuple[Modifier, ...], changed: tuple[Modifier, ...], new: Follow
) -> tuple[Modifier, ...]:
    unmatched = followed_modifiers(stored, new)
    if changed == tuple(each for each, _ in unmatched):
        return stored
    ids: dict[int, list[str]] = {}
    for mark in _MARKS:
        waiting = defaultdict(list)
        for pair in unmatched:
            waiting[mark(pair[0])].append(pair)
        for place, each in enumerate(changed):
            if place not in ids and waiting[mark(each)]:
                ids[place] = waiting[mark(each)].pop(0)[1]
        unmatched = [pair for pairs in waiting.values() for pair in pairs]
    return tuple(
        replace(each, skill=skill)
        for place, each in enumerate(changed)
        for skill in ids.get(place, [each.skill])
    )


def _stored_table(
    stored: Mapping[str, T],
    playing: Mapping[str, T],
    changed: Mapping[str, T],
    new: Follow,
    former_value: Callable[[T, T], T] = lambda _was, now: now,
) -> dict[str, T]:
    """Store a changed value under the present id, and keep former ids from overruling it."""
    edits = {name: value for name, value in changed.items() if playing.get(name) != value}
    kept = {
        name: former_value(value, edits[new(name)]) if new(name) in edits else value
        for name, value in stored.items()
        if new(name) in changed
    }
    return kept | edits


def _ledger(
    stored: Character, changed: Character, new: Follow
) -> tuple[dict[str, float], tuple[HistoryEntry, ...]]:
    """Give ranks and history under stored ids, such that the one still adds up to the other."""
    unrecorded = dict(stored.ranks)
    for entry in stored.history:
        _add(unrecorded, entry.ranks, 0 if entry.undone else -1)
    ranks = dict(unrecorded)
    history = []
    for place, entry in enumerate(changed.history):
        earlier = stored.history[place].ranks if place < len(stored.history) else None
        if earlier is not None and summed_ranks(earlier, new) == entry.ranks:
            step = earlier
        elif entry.kind in {"start", "adjust"} and _net(unrecorded, new) == entry.ranks:
            step, unrecorded = unrecorded, {}
            _add(ranks, step, -1)
        else:
            step = _shared_out(entry.ranks, ranks, new)
        _add(ranks, step, 0 if entry.undone else 1)
        history.append(replace(entry, ranks=step))
    if any(count < 0 for count in ranks.values()):
        ranks = dict(stored.ranks)  # a history from elsewhere, which says nothing of these ids
    rest = dict(changed.ranks)
    _add(rest, summed_ranks(ranks, new), -1)
    _add(ranks, _shared_out(rest, ranks, new), 1)
    return (stored.ranks if ranks == stored.ranks else ranks), tuple(history)


def _shared_out(change: RankTable, ranks: RankTable, new: Follow) -> dict[str, float]:
    """Put a change to present ids in terms of those under which the ranks are held."""
    step = dict(change)
    for name, count in ranks.items():
        present = new(name)
        short = -(step.get(present, 0) + ranks.get(present, 0))
        if name != present and (taken := min(count, short)) > 0:
            _add(step, {name: -taken, present: taken}, 1)
    return step


def _net(ranks: RankTable, new: Follow) -> dict[str, float]:
    return {name: count for name, count in summed_ranks(ranks, new).items() if count}


def _add(ranks: dict[str, float], change: RankTable, times: int) -> None:
    for name, count in change.items():
        if total := ranks.get(name, 0) + count * times:
            ranks[name] = total if total % 1 else int(total)
        else:
            ranks.pop(name, None)
