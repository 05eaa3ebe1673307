"""A character's history and its spell of retraining, ready to be shown."""

from dataclasses import dataclass

from taketen.notices import Notice, Text, notice
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character, ClassLevels, known_skills
from taketen.rules.history import MAX_DAYS, Entry, Override
from taketen.rules.ranks.auditing import rankable, skill_name
from taketen.rules.ranks.changing import undoable
from taketen.rules.ranks.points import Budget, Term, budget, class_name
from taketen.rules.ranks.proposals import revision
from taketen.rules.ranks.reconciling import reconcile
from taketen.rules.ranks.retraining import Allowance, allowance, days_spent

_DAYS_AHEAD = 14  # the most that the outlook lists


@dataclass(frozen=True)
class Step:
    """One entry of a history, in words."""

    title: Notice
    ranks: tuple[Term, ...]
    notes: tuple[Notice, ...]
    override: Override | None
    by: str
    at: str
    undone: bool
    undoable: bool


@dataclass(frozen=True)
class History:
    """Every step, the latest first, and the ranks that are left without a skill."""

    revision: str
    steps: tuple[Step, ...]
    budget: Budget
    lost: dict[str, float]
    skills: dict[str, Text]  # where lost ranks can go; empty if there are none


@dataclass(frozen=True)
class Progress:
    """Where a character stands with retraining."""

    revision: str
    refusal: Notice | None
    state: str  # none, running, stopped or interrupted
    ended: bool
    follows_clock: bool
    so_far: Allowance
    outlook: tuple[Allowance, ...]  # each day of the block that the spell is in
    rest_of_block: int  # days


def history(book: Rulebook, character: Character) -> History:
    """Put a character's history into words."""
    current = reconcile(book, character)
    last = undoable(current)
    steps, level = [], 0
    for place, entry in enumerate(current.history):
        reached = level + sum(levels.count for levels in entry.levels)
        steps.append(_step(book, current, entry, reached, can_undo=place == last))
        level = level if entry.undone else reached
    lost = {
        name: count
        for name, count in character.ranks.items()
        if count and not rankable(book, character, name)
    }
    skills = {key: skill.name for key, skill in known_skills(book, character).items() if lost}
    return History(revision(character), tuple(steps[::-1]), budget(book, current), lost, skills)


def progress(book: Rulebook, character: Character, clock: int | None) -> Progress:
    """Say how many days a spell has run, and what each day would move."""
    spell, block = character.retraining, book.rules.retrain_days
    days = days_spent(spell, clock) if spell else 0
    start = max(days - 1, 0) // block * block
    ahead = range(start + 1, min(start + block, MAX_DAYS) + 1)
    return Progress(
        revision=revision(character),
        refusal=None if book.rules.retraining else notice("refusal.no-retraining", game=book.name),
        state=(spell.ended or "running") if spell else "none",
        ended=bool(spell and spell.ended),
        follows_clock=bool(spell and spell.since is not None),
        so_far=allowance(book, character, days),
        outlook=tuple(allowance(book, character, day) for day in ahead[-_DAYS_AHEAD:]),
        rest_of_block=block - days % block,
    )


def _step(
    book: Rulebook, character: Character, entry: Entry, level: int, *, can_undo: bool
) -> Step:
    def name_class(key: str) -> str:
        held = (taken for taken in character.classes if taken.class_ == key)
        return class_name(book, next(held, ClassLevels(key, 0)))

    notes = []
    if entry.kind == "level" and entry.levels:
        title = notice("history.level", level=level, name=name_class(entry.levels[0].class_))
    elif entry.spell:
        title = notice(f"history.{entry.spell.ended or 'stopped'}", count=entry.spell.days)
    else:
        title = Notice(f"history.kind.{entry.kind}")
        notes = _level_notes([(name_class(each.class_), each.count) for each in entry.levels])
    if entry.int_change:
        notes.append(notice("history.int", change=entry.int_change))
    if entry.favored:
        notes.append(Notice("points.favored"))
    if entry.lapsed:
        notes.append(notice("history.lapsed", count=entry.lapsed))
    ranks = sorted(entry.ranks.items(), key=lambda item: (item[1] > 0, item[0]))
    terms = tuple(Term(skill_name(book, character, key), count) for key, count in ranks)
    return Step(
        title, terms, tuple(notes), entry.override, entry.by, entry.at, entry.undone, can_undo
    )


def _level_notes(changes: list[tuple[str, int]]) -> list[Notice]:
    net: dict[str, int] = {}
    for name, count in changes:
        net[name] = net.get(name, 0) + count
    notes = [
        notice("history.levels", name=name, count=count) for name, count in net.items() if count
    ]
    # Levels that were taken back and given again at once were counted afresh.
    return notes + ([Notice("history.recounted")] if len(net) < len(changes) else [])
