"""What a change of rulebook would do to its characters, found by comparing their sheets."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from functools import lru_cache

from taketen.notices import Notice, Text, notice
from taketen.rulebook.loading import load_rulebook
from taketen.rulebook.model import Rulebook
from taketen.rulebook.renames import holder
from taketen.rules.character import Character, follow_renames
from taketen.rules.sheet import Sheet, SkillLine, build_sheet


@dataclass(frozen=True)
class ComparedCharacter:
    """A character under each of two rulebooks. An actor may read differently under the second."""

    before: Character
    after: Character | None = None


@dataclass(frozen=True)
class CharacterImpact:
    """Each way in which one character's sheet changes."""

    character: str
    changes: tuple[Notice, ...]
    strands: bool  # some ranks stay in the character, and count for nothing until they are moved


@dataclass(frozen=True)
class MissingSkill:
    """A skill id that names nothing, so that its ranks can be sent elsewhere."""

    id: str
    name: Text
    holders: tuple[str, ...]


def impacts(
    old: Rulebook, new: Rulebook, characters: Iterable[ComparedCharacter]
) -> tuple[CharacterImpact, ...]:
    """List the characters whose ranks, caps, points, totals or problems would change."""
    old, new = _without_uses(old), _without_uses(new)
    found = []
    for each in characters:
        was = build_sheet(old, follow_renames(old, each.before))
        now = build_sheet(new, follow_renames(new, each.after or each.before))
        heirs = {key: holder(new, key) for key in was.skills}
        strands = any(was.skills[key].trained and to not in now.skills for key, to in heirs.items())
        if changes := (*_skill_changes(was, now, heirs), *_other_changes(was, now)):
            found.append(CharacterImpact(was.name, changes, strands))
    return tuple(found)


def may_change_sheets(old: Rulebook, new: Rulebook) -> bool:
    """Whether two rulebooks differ in anything but uses and descriptions."""
    old, new = _without_uses(old), _without_uses(new)
    return any(getattr(old, each.name) != getattr(new, each.name) for each in fields(Rulebook))


def vacancies(
    old: Rulebook, new: Rulebook, characters: Iterable[Character]
) -> tuple[MissingSkill, ...]:
    """List the skills that the new rulebook lacks, those that somebody has ranks in first."""
    if old.game != new.game:
        return ()
    holders: dict[str, list[str]] = {}
    for character in characters:
        lost = (skill for skill in _held(character) if not new.find(holder(new, skill)))
        # Under a former id, the ranks follow once the id that it leads to is moved.
        for skill in dict.fromkeys(holder(old, skill) for skill in lost):
            holders.setdefault(skill, []).append(character.name)
    for skill in old.listed:
        holders.setdefault(skill, [])
    shipped = load_rulebook(old.game)
    return tuple(
        MissingSkill(skill, found.name if found else skill, tuple(names))
        for skill, names in holders.items()
        if (names or skill not in new.skills) and not new.find(holder(new, skill))
        for found in [old.find(skill) or old.skills.get(skill) or shipped.find(skill)]
    )


def stranded_ids(book: Rulebook, characters: Iterable[Character]) -> set[str]:
    """Give the ids under which characters hold ranks that have no skill."""
    held = {skill for character in characters for skill in _held(character)}
    return {skill for skill in held if not book.find(holder(book, skill))}


def _held(character: Character) -> list[str]:
    return [*character.totals, *(skill for skill, count in character.ranks.items() if count)]


@lru_cache(maxsize=4)
def _without_uses(book: Rulebook) -> Rulebook:
    """Leave out what takes most of a sheet's time and changes none of its numbers."""
    skills = {
        key: replace(skill, uses={}, description="", special="")
        for key, skill in book.skills.items()
    }
    return replace(book, skills=skills)


def _moves(was: Sheet, now: Sheet, heirs: dict[str, str]) -> Iterator[Notice]:
    for key, line in was.skills.items():
        heir = now.skills.get(heirs[key])
        if line.trained and (heir is None or heir.name != line.name):
            code = f"rulebook.effect.{'moved' if heir else 'stranded'}"
            yield notice(
                code if line.ranks else f"{code}-total",
                name=line.name,
                count=line.ranks,
                to=heir.name if heir else "",
            )


def _skill_changes(was: Sheet, now: Sheet, heirs: dict[str, str]) -> Iterator[Notice]:
    yield from _moves(was, now, heirs)
    forebears: defaultdict[str, list[SkillLine]] = defaultdict(list)
    for key, line in was.skills.items():
        forebears[heirs[key]].append(line)
    # A setting can change every skill at once, so those that change alike share a line.
    caps: defaultdict[tuple[float, float], list[Text]] = defaultdict(list)
    totals: defaultdict[int, list[Text]] = defaultdict(list)
    for key, line in now.skills.items():
        before = was.skills.get(key) or max(forebears[key], key=lambda x: x.total, default=None)
        if before is None:
            if line.trained:
                yield notice("rulebook.effect.gained", **_numbers(line))
            continue
        if line.ranks != before.ranks:
            yield notice("rulebook.effect.ranks", name=line.name, was=before.ranks, now=line.ranks)
        if line.cap != before.cap and now.level:
            caps[before.cap, line.cap].append(line.name)
        if line.total != before.total and line.trained:
            yield notice("rulebook.effect.total", name=line.name, was=before.total, now=line.total)
        elif line.total != before.total:
            totals[line.total - before.total].append(line.name)
    for key, ability in now.abilities.items():
        if change := ability.total - was.abilities[key].total:
            totals[change].append(ability.name)
    for change, names in totals.items():
        yield notice("rulebook.effect.totals", skills=names, change=change)
    for (before_cap, cap), names in caps.items():
        yield notice("rulebook.effect.caps", skills=names, was=before_cap, now=cap)


def _numbers(line: SkillLine) -> dict[str, Text | float]:
    return {"name": line.name, "ranks": line.ranks, "total": line.total}


def _other_changes(was: Sheet, now: Sheet) -> Iterator[Notice]:
    if was.points.earned != now.points.earned:
        yield notice("rulebook.effect.earned", was=was.points.earned, now=now.points.earned)
    if was.points.spent != now.points.spent:
        yield notice("rulebook.effect.spent", was=was.points.spent, now=now.points.spent)
    known = set(map(repr, was.problems))
    yield from (problem for problem in now.problems if repr(problem) not in known)
