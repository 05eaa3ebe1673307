"""Renaming or removing one of a character's own specialities."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from taketen.convert import read, slug, to_compact_data
from taketen.notices import InvalidInputError, unknown
from taketen.rulebook.features import split_choice
from taketen.rulebook.model import ListedSkill, Rulebook
from taketen.rules.character import Character, known_skills

T = TypeVar("T")


def own_specialities(book: Rulebook, character: Character) -> dict[str, ListedSkill]:
    """Give the specialities that the character has and the rulebook does not list."""
    known = known_skills(book, character)
    return {key: each for key, each in known.items() if key not in book.listed}


def with_speciality(
    book: Rulebook, character: Character, skill: str, name: str | None
) -> Character:
    """Give a speciality a new name, which all that it has follows. With none, remove it."""
    own = own_specialities(book, character)
    if skill not in own:
        raise unknown("skill", skill, own)
    new = None if name is None else _new_id(character, own[skill], name)

    def ids(names: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(filter(None, (new if each == skill else each for each in names)))

    def moved(table: Mapping[str, T]) -> dict[str, T]:
        return {key: value for old, value in table.items() for key in ids((old,))}

    def feature(key: str) -> str | None:
        kind, choice = split_choice(key)
        return new and f"{kind}:{new}" if choice == skill else key

    named = {new: name.strip()} if new and name and new not in book.listed else {}
    changed = replace(
        character,
        classes=tuple(replace(x, skills=x.skills and ids(x.skills)) for x in character.classes),
        ranks=moved(character.ranks),
        totals=moved(character.totals),
        key_abilities=moved(character.key_abilities),
        specialities={k: v for k, v in character.specialities.items() if k != skill} | named,
        class_skills=ids(character.class_skills),
        modifiers=tuple(
            replace(x, skill=to) for x in character.modifiers for to in ids((x.skill,))
        ),
        features=tuple(filter(None, map(feature, character.features))),
    )
    return read(to_compact_data(changed), Character)  # held to the limits of an id


def _new_id(character: Character, skill: ListedSkill, name: str) -> str:
    if not slug(name):
        raise InvalidInputError("invalid.house.no-name")
    new = f"{skill.family}-{slug(name)}"
    if new != skill.id and new in character.ranks | character.totals | character.specialities:
        raise InvalidInputError("invalid.house.name-taken", name=name)
    return new
