"""Finding the entries that a sheet's cells name."""

import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from taketen.convert import slug
from taketen.notices import InvalidInputError, unknown
from taketen.rulebook.draft import RulebookDraft
from taketen.rulebook.model import ABILITIES, splits
from taketen.rulebook.renames import exists, follow
from taketen.rulebook.spreadsheet import cells
from taketen.rulebook.spreadsheet.marks import plain_name, unmarked
from taketen.rulebook.spreadsheet.sheet import SpreadsheetRow
from taketen.rulebook.spreadsheet.skill_labels import EVERY, bracketed, split_traits

_JOINER = re.compile(r"(?:[/|&\u2022]| and | or )(?![^()]{0,200}\))")


def by_name(table: Mapping[str, Any]) -> dict[str, str]:
    """Index a list by the ids of its names, which need not be its keys."""
    plain = {slug(unmarked(entry.name)): key for key, entry in table.items()}
    return plain | {slug(entry.name): key for key, entry in table.items()}


def claim(names: dict[Any, int], row: SpreadsheetRow, name: str, within: str = "") -> None:
    """Refuse a row with no name, or with one that an earlier row has."""
    if not slug(name):
        raise InvalidInputError("invalid.house.no-name")
    if (first := names.setdefault((within, slug(name)), row.number)) != row.number:
        raise InvalidInputError("invalid.csv.twice", name=name, row=first)


def _unjoined(item: str, is_known: Callable[[str], object]) -> list[str]:
    """Split `Hide and Spot`, but not a name such as `Smoke and Mirrors`."""
    if is_known(item):
        return [item]
    item = re.sub(r"^(?:and|or) |\.$", "", item)
    parts = [part.strip() for part in _JOINER.split(item) if slug(part)]
    enough = all if re.search(" and |&", item) else any  # `Hide and Seek` may be a new skill
    return parts if not is_known(item) and enough(map(is_known, parts)) else [item]


class ClassIndex:
    """Classes by name, by id or in three letters."""

    def __init__(self, classes: Mapping[str, Any]) -> None:
        self._keys = {key: key for key in classes} | by_name(classes)
        self._short: dict[str, set[str]] = {}

    def each(self, names: Iterable[str], new: Callable[[str], str]) -> list[str]:
        """Give the ids for a list of names, such as `Wizard` and `Brd Rog`."""
        parts = (part for name in names for part in _unjoined(name, self._get))
        return [key for part in parts for key in self._several(part) or [new(unmarked(part))]]

    def _several(self, name: str) -> list[str]:
        if found := self._get(name):
            return list(found) if len(found) == 1 else self._refuse(name)
        words = {word: self._get(word) for word in name.split()}
        if all(len(found) == 1 for found in words.values()):
            return [key for found in words.values() for key in found]
        if any(words.values()) and all(len(word) == 3 for word in words):
            return self._refuse(next(word for word, found in words.items() if len(found) != 1))
        return []

    def _refuse(self, name: str) -> list[str]:
        raise unknown("class", slug(name), self._keys)

    def _get(self, name: str) -> set[str]:
        word = slug(plain_name(name, self._keys))
        if word in self._keys:
            return {self._keys[word]}
        if len(word) == 3 and word not in self._short:
            letters = re.compile(".*".join(map(re.escape, word)))
            found = {each: key for each, key in self._keys.items() if letters.match(each)}
            begun = {key for each, key in found.items() if each.startswith(word)}
            self._short[word] = begun or set(found.values())
        return self._short.get(word, set())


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

    def __contains__(self, name: object) -> bool:
        """Whether this is the id of a skill's or a speciality's name."""
        return name in self._ids

    def get(self, name: str) -> str | None:
        """Give the id for a name, if there is one."""
        name = self._bare(name)
        family, inside = bracketed(name)
        found = self._ids.get(slug(name))
        if not found and slug(inside) in EVERY:
            return self.get(family)
        if not found and inside and slug(family) in self._families:
            found = f"{self._families[slug(family)]}-{slug(inside)}"
        found = follow(self._skills, self._renamed, found or slug(name))
        return found if exists(self._skills, found) else None

    def family(self, name: str) -> str:
        """Give the skill whose uses a name shares."""
        found = self.get(name) or self.refuse(name)
        families = (found, *(family for family, _ in splits(found)))
        return next(family for family in families if family in self._skills)

    def each(self, names: Iterable[str], missing: Callable[[str], str]) -> tuple[str, ...]:
        """Give the ids for a list of names. `Knowledge (arcana, history)` is two."""
        ids: list[str] = []
        for name in (part for each in names for part in _unjoined(each, self._is_known)):
            if cells.is_all(name):
                ids += sorted(self._skills)
                continue
            bare = self._bare(name)
            family, inside = bracketed(bare)
            parts = [name]
            if "," in inside and slug(bare) not in self._ids and slug(inside) not in EVERY:
                listed = (part.strip().removeprefix("and ") for part in inside.split(","))
                parts = [f"{family} ({part})" for part in listed if slug(part)]
            ids += [self.get(part) or missing(part) for part in parts]
        return tuple(dict.fromkeys(ids))

    def ability(self, name: str) -> str:
        """Give the ability that a name stands for, as it is no skill's."""
        return str(cells.ability(name)) if cells.is_ability(name) else self.refuse(name)

    def refuse(self, name: str) -> str:
        """Report a skill that there is not."""
        raise unknown("skill", slug(name), self._ids)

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

    def _bare(self, label: str) -> str:
        name = plain_name(label, self._ids)
        return name if slug(name) in self._ids else plain_name(split_traits(name)[0], self._ids)

    def _is_known(self, name: str) -> bool:
        # An open family takes any ending, so `Craft and Hide` would pass for one of its own.
        is_spelt_out = slug(self._bare(name)) in self._ids or not _JOINER.search(name)
        return bool((is_spelt_out and self.get(name)) or cells.is_ability(name))
