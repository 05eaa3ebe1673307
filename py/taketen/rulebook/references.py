"""Checks on a rulebook that reach across its fields, and the fields that name skills."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from taketen.notices import InvalidInputError, unknown
from taketen.rulebook.model import ABILITIES, GROUP_TARGETS, Race, Rulebook, Skill, Synergy
from taketen.rulebook.renames import exists, follow
from taketen.rulebook.settings import Settings

MAX_SKILLS = 5000
# A modifier aimed at one of these could not be told from one aimed at a skill of that name.
RESERVED_IDS = frozenset({*ABILITIES, *GROUP_TARGETS})
_BESIDES_SKILLS = {"modifiers": RESERVED_IDS, "opposed_by": frozenset(ABILITIES)}

Path = tuple[str, ...]
# Given a field and a skill that it names: the skill to name in its place, or None to drop it.
Link = Callable[[Path, str], str | None]


def check_ids(book: Rulebook) -> None:
    """Refuse a rulebook whose ids collide or whose rulings name no setting."""
    ids = [*book.skills]
    ids += [f"{name}-{key}" for name, skill in book.skills.items() for key in skill.specialities]
    if len(ids) > MAX_SKILLS:
        raise in_field("skills", InvalidInputError("invalid.too-many", limit=MAX_SKILLS))
    for name, count in Counter(ids).items():
        if name in RESERVED_IDS:
            raise in_field("skills", InvalidInputError("invalid.reserved", name=name))
        if count > 1:
            raise in_field("skills", InvalidInputError("invalid.twice", name=name))
    for ruling in book.rulings:
        if ruling not in Settings.__dataclass_fields__:
            raise in_field("rulings", unknown("setting", ruling, Settings.__dataclass_fields__))


def in_field(field: str, error: InvalidInputError) -> InvalidInputError:
    """Say which field an error is about."""
    return InvalidInputError("invalid.field", field=field, cause=error.notice)


def no_such_skill(book: Rulebook, path: Path, name: str) -> InvalidInputError:
    """Report a field that names a skill which the rulebook lacks."""
    return in_field(".".join(path), unknown("skill", name, {**book.skills, **book.listed}))


def linked(
    book: Rulebook, to: Rulebook, missing: Callable[[Path, str], None] = lambda _path, _name: None
) -> Rulebook:
    """Point a rulebook's references at the skills of `to`, dropping those that it lacks."""

    def link(path: Path, name: str) -> str | None:
        name = follow(to.skills, to.renamed, name)
        if exists(to.skills, name) or name in _BESIDES_SKILLS.get(path[-1], ()):
            return name
        missing(path, name)
        return None

    return relinked(book, link)


def relinked(book: Rulebook, link: Link) -> Rulebook:
    """Rewrite every reference to a skill. References that come out alike are kept once."""
    return replace(
        book,
        skills={key: _skill(key, skill, link) for key, skill in book.skills.items()},
        classes={
            key: replace(each, skills=_ids(("classes", key, "skills"), each.skills, link))
            for key, each in book.classes.items()
        },
        races={key: _race(key, race, link) for key, race in book.races.items()},
        synergies=_synergies(book.synergies, link),
    )


def _ids(path: Path, names: tuple[str, ...], link: Link) -> tuple[str, ...]:
    return tuple(dict.fromkeys(new for name in names if (new := link(path, name))))


def _skill(key: str, skill: Skill, link: Link) -> Skill:
    opposed = {
        name: replace(
            use, opposed_by=_ids(("skills", key, "uses", name, "opposed_by"), use.opposed_by, link)
        )
        for name, use in skill.uses.items()
        if use.opposed_by
    }
    return replace(skill, uses=skill.uses | opposed) if opposed else skill


def _race(key: str, race: Race, link: Link) -> Race:
    modifiers = (
        replace(modifier, skill=new)
        for modifier in race.modifiers
        if (new := link(("races", key, "modifiers"), modifier.skill))
    )
    return replace(race, modifiers=tuple(dict.fromkeys(modifiers)))


def _synergies(synergies: tuple[Synergy, ...], link: Link) -> tuple[Synergy, ...]:
    kept = []
    for synergy in synergies:
        source, target = link(("synergies",), synergy.from_), link(("synergies",), synergy.to)
        merged = source == target and synergy.from_ != synergy.to
        if source and target and not merged:
            kept.append(replace(synergy, from_=source, to=target))
    return tuple(dict.fromkeys(kept))
