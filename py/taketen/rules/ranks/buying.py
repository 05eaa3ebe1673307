"""Gaining a level, and turning points into ranks."""

from dataclasses import replace

from taketen.notices import Notice, RefusedError, notice, unknown
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character, ClassLevels, class_rules
from taketen.rules.history import Entry, Levels
from taketen.rules.ranks.caps import plain
from taketen.rules.ranks.ledger import added, intelligence, with_entry
from taketen.rules.ranks.limits import can_buy_any, latest_class, ranks_per_point
from taketen.rules.ranks.points import budget
from taketen.rules.ranks.proposals import (
    Change,
    Proposal,
    cap_objections,
    skill_for_ranks,
    with_ranks,
)


def level_up(book: Rulebook, character: Character, change: Change) -> Proposal:
    """Propose one more level, and the ranks that its points and any saved ones buy."""
    name = class_to_raise(book, character, change)
    favored = change.favored and book.rules.favored_class_ranks
    raised = with_level(character, name, 1, favored=favored)
    score = intelligence(character)
    int_change = 0 if score is None or change.intelligence is None else change.intelligence - score
    raised = with_int_change(raised, int_change)
    levels = (Levels(name, 1, intelligence(raised)),)
    entry = Entry("level", levels=levels, favored=favored, int_change=int_change)
    return _buy(book, raised, entry, change, name)


def spend(book: Rulebook, character: Character, change: Change) -> Proposal:
    """Propose ranks for points that the character already has."""
    return _buy(book, character, Entry("spend"), change, latest_class(character))


def class_to_raise(book: Rulebook, character: Character, change: Change) -> str:
    """Give the class of the new level: the one asked for, or else the likeliest."""
    known = class_choices(book, character)
    name = change.class_ or latest_class(character)
    if change.class_ is None and name not in known:
        held = [taken.class_ for taken in character.classes if taken.class_ in known]
        name = held[-1] if held else next(iter(known), None)
    if name is None:
        raise RefusedError("refusal.no-classes")
    if name not in known:
        raise unknown("class", name, known)
    return name


def class_choices(book: Rulebook, character: Character) -> dict[str, str]:
    """Give the name of each class in which a level can be taken, the character's own first."""
    held = {taken.class_: class_rules(book, taken) for taken in character.classes}
    names = {key: rules.name for key, rules in held.items() if rules}
    return names | {key: rules.name for key, rules in book.classes.items() if key not in names}


def with_level(character: Character, name: str, step: int, *, favored: bool) -> Character:
    """Add a level of a class (`step` 1) or take one away (-1)."""
    classes = list(character.classes)
    places = [place for place, taken in enumerate(classes) if taken.class_ == name]
    if not places:
        classes.append(ClassLevels(name, 0))
    place = max(places, key=lambda each: classes[each].level, default=-1)
    taken = classes[place]
    favored_ranks = max(0, taken.favored_ranks + step * favored)
    classes[place] = replace(taken, level=taken.level + step, favored_ranks=favored_ranks)
    if classes[place] == ClassLevels(name, 0):
        del classes[place]
    return replace(character, classes=tuple(classes))


def with_int_change(character: Character, change: int) -> Character:
    """Raise or lower Intelligence."""
    score = intelligence(character)
    if score is None or not change:
        return character
    return replace(character, scores={**character.scores, "int": max(0, score + change)})


def _buy(
    book: Rulebook, character: Character, entry: Entry, change: Change, class_: str | None
) -> Proposal:
    rules, ranks = book.rules, added(change.ranks)
    points = cross_class = 0.0
    objections: list[Notice] = []
    for name, count in ranks.items():
        skill = skill_for_ranks(book, character, name)
        if count < 0:
            raise RefusedError("refusal.only-buy", skill=skill.name)
        step = ranks_per_point(book, character, skill, class_)
        points += count / step
        cross_class += count if step < 1 else 0
        if count % step:
            objections.append(notice("refusal.whole-points", skill=skill.name))

    available = budget(book, with_entry(character, entry)).left
    after = with_ranks(book, character, ranks)
    objections += cap_objections(book, character, after)
    left, lapsed = plain(available - points), 0.0
    if points and left < 0:
        objections.append(notice("refusal.points", needed=plain(points), left=max(available, 0)))
    elif left >= 1 and not rules.save_points:
        if rules.excuse_unspendable_points and not can_buy_any(book, after, class_):
            lapsed = left
        else:
            objections.append(notice("problem.unspent", left=left))
    entry = replace(entry, ranks=ranks, cross_class=plain(cross_class), lapsed=plain(lapsed))
    return Proposal(after, entry, tuple(objections))
