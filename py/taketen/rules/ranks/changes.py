"""Each change to ranks (level-up, purchase, move, undo): worked out, judged, and recorded once."""

from dataclasses import replace

from taketen.notices import Notice, RefusedError, notice, unknown
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character, ClassLevels, class_rules
from taketen.rules.history import HistoryEntry, LevelChange, RankOverride
from taketen.rules.ranks import retraining
from taketen.rules.ranks.history import caught_up
from taketen.rules.ranks.ledger import (
    added,
    intelligence,
    latest_class,
    negated,
    plain,
    undoable,
    with_entry,
)
from taketen.rules.ranks.limits import can_buy_any, rankable
from taketen.rules.ranks.points import budget, ranks_per_point
from taketen.rules.ranks.proposals import (
    ChangeContext,
    RankChange,
    RankProposal,
    cap_objections,
    check_revision,
    skill_for_ranks,
    storable,
    with_ranks,
)


def apply(
    book: Rulebook, character: Character, change: RankChange, context: ChangeContext
) -> Character:
    """Make a confirmed change, or raise `RefusedError` and change nothing."""
    check_revision(character, change.revision)
    proposal = propose(book, character, change, context)
    if proposal.objections and change.override is None:
        first = proposal.objections[0]
        raise RefusedError(first.code, **first.values)
    if change.kind == "spend" and not (proposal.entry and _changes_something(proposal.entry)):
        raise RefusedError("refusal.nothing-bought")
    return storable(_recorded(proposal, change, context))


def propose(
    book: Rulebook, character: Character, change: RankChange, context: ChangeContext
) -> RankProposal:
    """Work out what a change would do, and what the rules have against it."""
    if change.override is not None and not context.gm:
        raise RefusedError("refusal.override-gm-only")
    match change.kind:
        case "begin":
            return retraining.begin(book, character, context.clock if change.follow_clock else None)
        case "wait":
            return retraining.wait(
                character, 1 if change.days is None else change.days, context.clock
            )
        case "stop" | "interrupt":
            return retraining.end(book, character, change, context.clock)
    character = replace(
        caught_up(book, character, at=context.at),
        specialities=change.specialities | character.specialities,
    )
    if change.kind == "undo":
        return _undo(book, character)
    steps = {"level": level_up, "spend": spend, "retrain": retraining.retrain, "move": _move}
    return steps[change.kind](book, character, change)


def level_up(book: Rulebook, character: Character, change: RankChange) -> RankProposal:
    """Propose one more level, and the ranks that its points and any saved ones buy."""
    name = class_to_raise(book, character, change)
    favored = change.favored and book.rules.favored_class_ranks
    raised = with_level(character, name, 1, favored=favored)
    score = intelligence(character)
    int_change = 0 if score is None or change.intelligence is None else change.intelligence - score
    raised = with_int_change(raised, int_change)
    levels = (LevelChange(name, 1, intelligence(raised)),)
    entry = HistoryEntry("level", levels=levels, favored=favored, int_change=int_change)
    return _buy(book, raised, entry, change, name)


def spend(book: Rulebook, character: Character, change: RankChange) -> RankProposal:
    """Propose ranks for points that the character already has."""
    return _buy(book, character, HistoryEntry("spend"), change, latest_class(character))


def class_to_raise(book: Rulebook, character: Character, change: RankChange) -> str:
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


def _recorded(proposal: RankProposal, change: RankChange, context: ChangeContext) -> Character:
    """Give the proposed character with the step in its history."""
    character = proposal.character
    if proposal.entry is None:
        return character
    override = (
        RankOverride(change.override or "", proposal.objections) if proposal.objections else None
    )
    entry = replace(proposal.entry, override=override, by=context.by, at=context.at)
    return with_entry(character, entry)


def _changes_something(entry: HistoryEntry) -> bool:
    return bool(entry.ranks or entry.lapsed)


def _undo(book: Rulebook, character: Character) -> RankProposal:
    place = undoable(character)
    if place is None:
        raise RefusedError("refusal.nothing-to-undo")
    history = list(character.history)
    entry = history[place] = replace(history[place], undone=True)
    for levels in entry.levels:
        if levels.count != 1 or not any(
            taken.class_ == levels.class_ and taken.level for taken in character.classes
        ):
            raise RefusedError("refusal.nothing-to-undo")  # a history that was edited by hand
        character = with_level(character, levels.class_, -1, favored=entry.favored)
    character = with_ranks(
        book, with_int_change(character, -entry.int_change), negated(entry.ranks)
    )
    # The days were spent all the same, so their ranks can be chosen afresh.
    period = retraining.reopened(entry.spell, character.retraining)
    return RankProposal(replace(character, history=tuple(history), retraining=period))


def _move(book: Rulebook, character: Character, change: RankChange) -> RankProposal:
    lost = change.from_ or ""
    count = character.ranks.get(lost)
    if not count or rankable(book, character, lost):
        raise RefusedError("refusal.not-lost", skill=lost)
    ranks = {lost: -count}
    if change.to:
        ranks[skill_for_ranks(book, character, change.to).id] = count
    after = with_ranks(book, character, ranks)
    return RankProposal(
        after, HistoryEntry("move", ranks), tuple(cap_objections(book, character, after))
    )


def _buy(
    book: Rulebook,
    character: Character,
    entry: HistoryEntry,
    change: RankChange,
    class_: str | None,
) -> RankProposal:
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
    return RankProposal(after, entry, tuple(objections))
