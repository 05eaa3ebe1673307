"""Entries that a sheet names before their own sheet is imported.

A sheet of skills may name new classes whose sheet names the new skills. Whichever comes first
adds the other's entries by name alone, and the second fills them in.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from taketen.convert import Id, read, slug
from taketen.notices import InvalidInputError, notice
from taketen.rulebook.draft import NEW_ROW, RulebookDraft, free_id
from taketen.rulebook.model import CharacterClass, Skill
from taketen.rulebook.references import MAX_SKILLS
from taketen.rulebook.spreadsheet.marks import unmarked
from taketen.rulebook.spreadsheet.names import SkillIndex, by_name
from taketen.rulebook.spreadsheet.sheet import Spreadsheet
from taketen.rulebook.spreadsheet.skill_labels import EVERY, bracketed, split_traits


def is_placeholder(skill: Skill) -> bool:
    """Whether nothing is known of a skill but names."""
    return replace(skill, specialities={}, open_specialities=False) == Skill(skill.name)


class NewNames:
    """Lets a name be new, unless it is one letter off a known one and so more likely a slip."""

    def __init__(self, sheet: Spreadsheet, known: Iterable[str]) -> None:
        self._known = () if sheet.told.similar_are_new else known
        self._near: dict[tuple[str, str], str] | None = None
        self._count = 0

    def admit(self, name: str) -> None:
        """Refuse a name that should not be added."""
        read(name, Id)
        self._count += 1
        if self._count > MAX_SKILLS:
            raise InvalidInputError("invalid.too-many", limit=MAX_SKILLS)
        if self._near is None:
            self._near = {key: each for each in self._known for key in _shortened(each)}
        for key in _shortened(name):
            if key in self._near:
                raise InvalidInputError(
                    "invalid.csv.similar", name=name, known=self._near[key], similar=True
                )


def _shortened(name: str) -> list[tuple[str, str]]:
    """Give a name with each letter left out in turn. Two that are one slip apart share one."""
    letters, digits = re.sub(r"[\d-]", "", slug(name[:120])), re.sub(r"\D", "", name)
    return [(letters[:at] + letters[at + 1 :], digits) for at in range(len(letters) + 1)]


class PlaceholderClasses:
    """The classes that a sheet of skills adds."""

    def __init__(self, draft: RulebookDraft, sheet: Spreadsheet) -> None:
        self._draft, self._sheet = draft, sheet
        self._keys = by_name(draft.classes)
        self._names = NewNames(sheet, [each.name for each in draft.classes.values()])

    def key(self, name: str) -> str:
        """Give a class's id, adding it if need be."""
        if slug(name) not in self._keys:
            self._names.admit(name)
            classes = self._draft.classes
            key = self._keys[slug(name)] = free_id(name, lambda key: key not in classes)
            classes[key] = CharacterClass(name, 0)
            self._sheet.note(notice("rulebook.note.new-class", name=name))
        return self._keys[slug(name)]


def add_named_skills(draft: RulebookDraft, sheet: Spreadsheet) -> None:
    """Add the skills and specialities that a sheet of classes names and the rulebook lacks."""
    index, keys = SkillIndex(draft), by_name(draft.skills)
    known = [str(each.name) for each in draft.start.listed.values()]
    names = NewNames(sheet, [*known, *(skill.name for skill in draft.skills.values())])
    wanted: dict[str, Skill] = {}
    parts: defaultdict[str, dict[str, str]] = defaultdict(dict)

    def add(label: str) -> str:
        whole, traits = split_traits(unmarked(label))
        name, inside = bracketed(whole)
        family = slug(name)
        skill = wanted.get(family) or draft.skills.get(keys.get(family, ""))
        if family in keys and skill and not (skill.specialities or is_placeholder(skill)):
            return index.refuse(label)  # a first speciality would strand the skill's ranks
        part = "" if slug(inside) in EVERY else slug(inside)
        if skill is None or (part and part not in parts[family]):
            names.admit(whole if part else name)
            code = "new-speciality" if family in keys else "new-skill"
            sheet.note(notice(f"rulebook.note.{code}", name=whole if part else name))
        skill = skill or Skill(name, **traits)
        wanted[family] = replace(skill, open_specialities=True) if slug(inside) in EVERY else skill
        if part:
            parts[family].setdefault(part, inside)
        return ""

    for row in sheet.rows:
        with sheet.cell(row, "skills"):
            index.each(row.values.get("skills", ()), add)
    sheet.check()
    for family, skill in wanted.items():
        added = {f"{NEW_ROW}{at}": name for at, name in enumerate(parts[family].values())}
        draft.put_skill(keys.get(family), replace(skill, specialities=skill.specialities | added))
