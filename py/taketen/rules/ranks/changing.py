"""Every change to ranks goes through here: worked out, judged, and recorded once."""

from dataclasses import replace

from taketen.notices import RefusedError
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character
from taketen.rules.history import Entry, Override
from taketen.rules.ranks import retraining
from taketen.rules.ranks.auditing import rankable
from taketen.rules.ranks.buying import level_up, spend, with_int_change, with_level
from taketen.rules.ranks.ledger import negated, with_entry
from taketen.rules.ranks.proposals import (
    Change,
    Context,
    Proposal,
    cap_objections,
    check_revision,
    skill_for_ranks,
    storable,
    with_ranks,
)
from taketen.rules.ranks.reconciling import caught_up


def apply(book: Rulebook, character: Character, change: Change, context: Context) -> Character:
    """Make a confirmed change, or raise `RefusedError` and change nothing."""
    check_revision(character, change.revision)
    proposal = propose(book, character, change, context)
    if proposal.objections and change.override is None:
        first = proposal.objections[0]
        raise RefusedError(first.code, **first.values)
    if change.kind == "spend" and not (proposal.entry and _changes_something(proposal.entry)):
        raise RefusedError("refusal.nothing-bought")
    return storable(_recorded(proposal, change, context))


def propose(book: Rulebook, character: Character, change: Change, context: Context) -> Proposal:
    """Work out what a change would do, and what the rules have against it."""
    if change.override is not None and not context.gm:
        raise RefusedError("refusal.override-gm-only")
    match change.kind:
        case "begin":
            return retraining.begin(book, character, context.clock if change.follow_clock else None)
        case "wait":
            return retraining.wait(character, 1 if change.days is None else change.days)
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


def _recorded(proposal: Proposal, change: Change, context: Context) -> Character:
    """Give the proposed character with the step in its history."""
    character = proposal.character
    if proposal.entry is None:
        return character
    override = Override(change.override or "", proposal.objections) if proposal.objections else None
    entry = replace(proposal.entry, override=override, by=context.by, at=context.at)
    return with_entry(character, entry)


def undoable(character: Character) -> int | None:
    """Give the place of the entry that an undo would take back.

    Undo stops at the start, and at levels that were typed in or raised in another sheet.
    """
    for place, entry in reversed(list(enumerate(character.history))):
        if not entry.undone:
            elsewhere = entry.kind == "start" or (entry.levels and entry.kind != "level")
            return None if elsewhere else place
    return None


def _changes_something(entry: Entry) -> bool:
    return bool(entry.ranks or entry.lapsed)


def _undo(book: Rulebook, character: Character) -> Proposal:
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
    spell = character.retraining or entry.spell
    return Proposal(replace(character, history=tuple(history), retraining=spell))


def _move(book: Rulebook, character: Character, change: Change) -> Proposal:
    lost = change.from_ or ""
    count = character.ranks.get(lost)
    if not count or rankable(book, character, lost):
        raise RefusedError("refusal.not-lost", skill=lost)
    ranks = {lost: -count}
    if change.to:
        ranks[skill_for_ranks(book, character, change.to).id] = count
    after = with_ranks(book, character, ranks)
    return Proposal(after, Entry("move", ranks), tuple(cap_objections(book, character, after)))
