"""Checks on a rulebook that reach across its fields, and the fields that name skills."""

from collections import Counter
from collections.abc import Callable, Container
from dataclasses import replace

from taketen.notices import InvalidInputError, unknown
from taketen.rulebook.features import Effect, Feature
from taketen.rulebook.model import (
    ABILITIES,
    GROUP_TARGETS,
    Modifier,
    Race,
    Rulebook,
    Skill,
    Synergy,
    splits,
)
from taketen.rulebook.renames import as_written, exists, follow
from taketen.rulebook.settings import Settings

MAX_SKILLS = 5000
# A modifier aimed at one of these could not be told from one aimed at a skill of that name.
RESERVED_IDS = frozenset({*ABILITIES, *GROUP_TARGETS})
_BESIDES_SKILLS = {
    "modifiers": RESERVED_IDS,
    "opposed_by": frozenset(ABILITIES),
    "effects": RESERVED_IDS,
    "choices": frozenset({"all"}),
}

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
    book: Rulebook,
    to: Rulebook,
    missing: Callable[[Path, str], None] = lambda _path, _name: None,
    *,
    dormant: Container[str] = (),
) -> Rulebook:
    """Point a rulebook's references at the skills of `to`, dropping those that it lacks.

    Those to a `dormant` skill, which is gone but can be restored, are left as they are.
    """
    link = _link(to, missing)

    def unless_dormant(path: Path, name: str) -> str | None:
        is_dormant = is_among(name, dormant) and not exists(to.skills, name)
        return name if is_dormant else link(path, name)

    return relinked(book, unless_dormant if dormant else link)


def is_among(name: str, skills: Container[str]) -> bool:
    """Whether an id is that of one of these skills, or of a speciality of one."""
    return name in skills or any(family in skills for family, _ in splits(name))


def with_written_references(edited: Rulebook, written: Rulebook) -> Rulebook:
    """Give back to a linked rulebook the references that linking `written` dropped or redirected.

    A skill that is restored then regains its classes, bonuses and synergies, even in edited lists.
    """
    link = _link(written, lambda _path, _name: None)

    def ids(path: Path, was: tuple[str, ...], now: tuple[str, ...]) -> tuple[str, ...]:
        return as_written(was, now, lambda name: link(path, name))

    def modifier(each: Modifier) -> Modifier | None:
        return next(iter(_race("", Race("", modifiers=(each,)), link).modifiers), None)

    skills, classes, races = dict(edited.skills), dict(edited.classes), dict(edited.races)
    for key, skill in written.skills.items():
        key = follow(edited.skills, edited.renamed, key)  # noqa: PLW2901
        for name, was in skill.uses.items():
            if was.opposed_by and key in skills and (use := skills[key].uses.get(name)):
                use = replace(use, opposed_by=ids(("opposed_by",), was.opposed_by, use.opposed_by))
                skills[key] = replace(skills[key], uses=skills[key].uses | {name: use})
    for key in classes.keys() & written.classes.keys():
        listed = ids(("classes", "skills"), written.classes[key].skills, classes[key].skills)
        classes[key] = replace(classes[key], skills=listed)
    for key in races.keys() & written.races.keys():
        modifiers = as_written(written.races[key].modifiers, races[key].modifiers, modifier)
        races[key] = replace(races[key], modifiers=modifiers)
    synergies = as_written(
        written.synergies,
        edited.synergies,
        lambda each: next(iter(_synergies((each,), link)), None),
    )
    features = dict(edited.features)
    for key in features.keys() & written.features.keys():
        before, now = written.features[key], features[key]
        features[key] = replace(
            now,
            effects=as_written(before.effects, now.effects, lambda each: _effect("", each, link)),
            choices=ids(("choices",), before.choices, now.choices),
        )
    return replace(
        edited, skills=skills, classes=classes, races=races, synergies=synergies, features=features
    )


def _link(to: Rulebook, missing: Callable[[Path, str], None]) -> Link:
    ranks_only = set(to.ranks_only)

    def link(path: Path, name: str) -> str | None:
        if path[0] == "classes" and name in ranks_only:
            return None
        name = follow(to.skills, to.renamed, name)
        if exists(to.skills, name) or name in _BESIDES_SKILLS.get(path[-1], ()):
            return name
        missing(path, name)
        return None

    return link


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
        features={key: _feature(key, each, link) for key, each in book.features.items()},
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


def _feature(key: str, feature: Feature, link: Link) -> Feature:
    effects = tuple(filter(None, (_effect(key, each, link) for each in feature.effects)))
    choices = _ids(("features", key, "choices"), feature.choices, link)
    same = (effects, choices) == (feature.effects, feature.choices)
    return feature if same else replace(feature, effects=effects, choices=choices)


def _effect(key: str, effect: Effect, link: Link) -> Effect | None:
    """Give None for one that has lost its skills, which would else fall on the chosen skill."""
    skills = _ids(("features", key, "effects"), effect.skills, link)
    stand_in = effect.stand_in and link(("features", key, "stand_in"), effect.stand_in)
    if (skills, stand_in) == (effect.skills, effect.stand_in):
        return effect
    lost = (effect.skills and not skills) or (effect.stand_in and not stand_in)
    return None if lost else replace(effect, skills=skills, stand_in=stand_in)


def _synergies(synergies: tuple[Synergy, ...], link: Link) -> tuple[Synergy, ...]:
    kept = []
    for synergy in synergies:
        source, target = link(("synergies",), synergy.from_), link(("synergies",), synergy.to)
        merged = source == target and synergy.from_ != synergy.to
        if source and target and not merged:
            kept.append(replace(synergy, from_=source, to=target))
    return tuple(dict.fromkeys(kept))
