"""What a change of rulebook would do to the characters who play under it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from taketen.notices import Text
from taketen.rulebook.loading import load_rulebook
from taketen.rulebook.model import Rulebook
from taketen.rulebook.renames import follow
from taketen.rules.character import Character


@dataclass(frozen=True)
class CharacterImpact:
    """What happens to one thing that a character has.

    Stranded ranks stay in the character, but count for nothing until they are given a skill.
    """

    character: str
    kind: Literal["moved", "stranded", "class-gone", "race-gone"]
    name: Text
    ranks: float = 0  # 0 for a quick NPC's bare modifier
    to: Text | None = None


@dataclass(frozen=True)
class MissingSkill:
    """A skill id that names nothing, so that its ranks can be sent elsewhere."""

    id: str
    name: Text
    holders: tuple[str, ...]


def effects(
    old: Rulebook, new: Rulebook, characters: Iterable[Character]
) -> tuple[CharacterImpact, ...]:
    """List each rank, class and race that reads differently under the new rulebook."""
    found = []
    for character in characters:
        for skill, ranks in _held(character).items():
            was, now = (book.find(_followed(book, skill)) for book in (old, new))
            if was and not now:
                found.append(CharacterImpact(character.name, "stranded", was.name, ranks))
            elif now and (was is None or (was.id, was.name) != (now.id, now.name)):
                name = was.name if was else skill
                found.append(CharacterImpact(character.name, "moved", name, ranks, now.name))
        found += [
            CharacterImpact(character.name, "class-gone", old.classes[taken.class_].name)
            for taken in character.classes
            if taken.class_ in old.classes and taken.class_ not in new.classes
            if taken.points is None
        ]
        if character.race in old.races and character.race not in new.races:
            found.append(
                CharacterImpact(character.name, "race-gone", old.races[character.race].name)
            )
    return tuple(found)


def vacancies(
    old: Rulebook, new: Rulebook, characters: Iterable[Character]
) -> tuple[MissingSkill, ...]:
    """List the skills that the new rulebook lacks, those that somebody has ranks in first."""
    holders: dict[str, list[str]] = {}
    for character in characters:
        for skill in _held(character):
            if not new.find(_followed(new, skill)):
                # Under a former id, the ranks follow once the id that it leads to is moved.
                holders.setdefault(_followed(old, skill), []).append(character.name)
    for skill in old.listed:
        holders.setdefault(skill, [])
    return tuple(
        MissingSkill(skill, found.name if found else skill, tuple(names))
        for skill, names in holders.items()
        if skill not in new.skills and not new.find(_followed(new, skill))
        for found in [old.find(skill) or load_rulebook(old.game).find(skill)]
    )


def _held(character: Character) -> dict[str, float]:
    ranks = {skill: count for skill, count in character.ranks.items() if count}
    return dict.fromkeys(character.totals, 0) | ranks


def _followed(book: Rulebook, skill: str) -> str:
    return follow(book.skills, book.renamed, skill)
