"""Finding the entries that a sheet's cells name."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from taketen.convert import slug
from taketen.notices import InvalidInputError, unknown
from taketen.rulebook.draft import RulebookDraft
from taketen.rulebook.model import ABILITIES, splits
from taketen.rulebook.renames import exists, follow
from taketen.rulebook.spreadsheet import cells
from taketen.rulebook.spreadsheet.sheet import SpreadsheetRow

# In the brackets after a family's name, these stand for every speciality.
EVERY = {"any", "all", "varies", "each", "all-skills-taken-individually", "all-taken-individually"}
_BRACKETED = re.compile(r"([^()]+)\(([^()]+)\)\W*")


def bracketed(name: str) -> tuple[str, str]:
    """Split `Knowledge (arcana)` in two. A name with no brackets has an empty second half."""
    match = _BRACKETED.fullmatch(name)
    return (match[1].strip(), match[2].strip()) if match and slug(match[1]) else (name, "")


def by_name(table: Mapping[str, Any]) -> dict[str, str]:
    """Index a list by the ids of its names, which need not be its keys."""
    return {slug(entry.name): key for key, entry in table.items()}


def claim(names: dict[Any, int], row: SpreadsheetRow, name: str, within: str = "") -> None:
    """Refuse a row with no name, or with one that an earlier row has."""
    if not slug(name):
        raise InvalidInputError("invalid.house.no-name")
    if (first := names.setdefault((within, slug(name)), row.number)) != row.number:
        raise InvalidInputError("invalid.csv.twice", name=name, row=first)


def find_class(classes: Mapping[str, Any], name: str) -> list[str]:
    """Give the classes named: one in full, or several such as `Brd Rog`."""
    index = {key: key for key in classes} | by_name(classes)
    if slug(name) in index:
        return [index[slug(name)]]
    if slug(name) == "all":
        return list(classes)
    found = []
    for word in map(slug, name.split()):
        letters = re.compile(".*".join(map(re.escape, word[:3])))
        short = {key for each, key in index.items() if len(word) == 3 and letters.match(each)}
        short = {key for each, key in index.items() if key in short and each[:3] == word} or short
        if word not in index and len(short) != 1:
            raise unknown("class", word, index)
        found.append(index.get(word) or short.pop())
    return found


class SkillIndex:
    """Skills by name or by id, with their specialities, as a draft has them now."""

    def __init__(self, draft: RulebookDraft) -> None:
        self._skills, self._renamed = dict(draft.skills), dict(draft.renamed)
        self._families = by_name(draft.skills)
        self._ids = {
            slug(f"{skill.name} {name}"): f"{family}-{key}"
            for family, skill in draft.skills.items()
            for key, name in skill.specialities.items()
        } | self._families

    def get(self, name: str) -> str | None:
        """Give the id for a name, if there is one."""
        family, inside = bracketed(name)
        found = self._ids.get(slug(name))
        if not found and (slug(inside) in EVERY or cells.is_ability(inside)):
            return self.get(family)
        if not found and inside and slug(family) in self._families:
            found = f"{self._families[slug(family)]}-{slug(inside)}"
        found = follow(self._skills, self._renamed, found or slug(name))
        return found if exists(self._skills, found) else None

    def family(self, name: str) -> str:
        """Give the skill whose uses a name shares."""
        found = self._one(name)
        families = (found, *(family for family, _ in splits(found)))
        return next(family for family in families if family in self._skills)

    def each(self, names: Iterable[str], *, abilities: bool = False) -> tuple[str, ...]:
        """Give the ids for a list of names. `Knowledge (arcana, history)` is two."""
        ids = []
        for name in names:
            family, inside = bracketed(re.sub(r"^and ", "", name))
            if found := self.get(name):
                several = (
                    "," in inside and slug(name) not in self._ids and slug(inside) not in EVERY
                )
                ids += self._several(family, inside) if several else [found]
            elif abilities and cells.is_ability(name):
                ids.append(str(cells.ability(name)))
            else:
                ids += self._several(family, inside) if inside else [self._one(family)]
        return tuple(dict.fromkeys(ids))

    def name(self, skill: str) -> str:
        """Give the name that `each` reads back as this id."""
        skills = self._skills
        if skill in skills or skill in ABILITIES:
            return skills[skill].name if skill in skills else skill.capitalize()
        family, key = next(
            (family, key)
            for family, key in splits(skill)
            if family in skills
            and (key in skills[family].specialities or skills[family].open_specialities)
        )
        return f"{skills[family].name} ({skills[family].specialities.get(key, key)})"

    def _several(self, family: str, inside: str) -> list[str]:
        parts = [part.strip() for part in inside.split(",")]
        return [self._one(f"{family} ({part})") for part in parts]

    def _one(self, name: str) -> str:
        if found := self.get(name):
            return found
        raise unknown("skill", slug(name), self._ids)
