"""What somebody asks to do with a character's ranks, and what would come of it."""

import json
from binascii import crc32
from dataclasses import dataclass, field, replace
from typing import Literal

from taketen.convert import Count, Id, read, to_data
from taketen.notices import Notice, RefusedError, notice, unknown
from taketen.rulebook.model import ListedSkill, Rulebook
from taketen.rules.character import Character
from taketen.rules.history import HistoryEntry, RankDelta
from taketen.rules.ranks.ledger import added, intelligence
from taketen.rules.ranks.limits import over_cap, over_shared_cap, rankable, skill_name
from taketen.rules.ranks.points import has_half_ranks


@dataclass(frozen=True)
class RankChange:
    """One step to take. Each kind reads only the fields that name it."""

    kind: Literal["level", "spend", "begin", "wait", "stop", "interrupt", "retrain", "move", "undo"]
    revision: str = ""  # of the character that it was confirmed against
    ranks: dict[Id, RankDelta] = field(default_factory=dict)  # level, spend, retrain
    specialities: dict[Id, str] = field(default_factory=dict)  # names for new ones among `ranks`
    class_: Id | None = None  # level; the latest class, if absent
    favored: bool = False  # level
    intelligence: Count | None = None  # level: the score from this level on
    days: Count | None = None  # wait: how many; stop, interrupt: the last day, if not today
    follow_clock: bool = False  # begin
    from_: Id | None = None  # move: a skill that the rulebook has lost
    to: Id | None = None  # move; if absent, the ranks become points again
    override: str | None = None  # a GM's reason, which may be empty


@dataclass(frozen=True)
class ChangeContext:
    """Who makes a change and when, as the host says."""

    by: str = ""
    gm: bool = False
    at: str = ""  # ISO 8601
    clock: int | None = None  # game time in seconds


@dataclass(frozen=True)
class RankProposal:
    """A change worked out but not recorded. A GM may override its `objections`."""

    character: Character
    entry: HistoryEntry | None = None
    objections: tuple[Notice, ...] = ()


def revision(character: Character) -> str:
    """Fingerprint all that a change depends on.

    A history never shrinks, so a change that was made and undone does not fit a second time.
    """
    period = character.retraining
    state = [
        [(taken.class_, taken.level, taken.favored_ranks) for taken in character.classes],
        sorted(added(character.ranks).items()),
        [intelligence(character), character.race, character.bonus_points],
        [entry.undone for entry in character.history],
        period and to_data(period),
    ]
    return f"{crc32(json.dumps(state).encode()):08x}"


def check_revision(character: Character, confirmed: str) -> None:
    """Refuse what was confirmed against another state, which a second delivery always is."""
    if confirmed != revision(character):
        raise RefusedError("refusal.stale", name=character.name)


def storable(character: Character) -> Character:
    """Refuse a result past the limits of a character file, which could not be opened again."""
    return read(to_data(character), Character)


def skill_for_ranks(book: Rulebook, character: Character, name: str) -> ListedSkill:
    """Look up a skill that is to gain ranks, or say that there is none."""
    if skill := rankable(book, character, name):
        return skill
    raise unknown("skill", name, book.listed)


def with_ranks(book: Rulebook, character: Character, ranks: dict[str, float]) -> Character:
    """Add to a character's ranks. Not even a GM can take away ranks that are not there."""
    after = added(character.ranks, ranks)
    for name, count in after.items():
        if count < 0:
            skill = skill_name(book, character, name)
            raise RefusedError("refusal.too-few", skill=skill, ranks=character.ranks.get(name, 0))
    return replace(character, ranks=after)


def cap_objections(book: Rulebook, before: Character, after: Character) -> list[Notice]:
    """Object to each skill that rises past its cap or gains a half rank that the game lacks."""
    objections = []
    for name, ranks in after.ranks.items():
        had = before.ranks.get(name, 0)
        if ranks <= had:
            continue
        skill = skill_for_ranks(book, after, name)
        objections.append(over_cap(book, after, skill))
        if ranks % 1 and not had % 1 and not has_half_ranks(book):
            objections.append(notice("problem.half-rank", skill=skill.name))
    if sum(after.ranks.values()) > sum(before.ranks.values()):
        objections.append(over_shared_cap(book, after))
    return [objection for objection in objections if objection]
