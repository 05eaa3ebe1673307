"""What a sheet of skills says about whose class skills they are."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import replace

from taketen.notices import InvalidInputError
from taketen.rulebook.draft import RulebookDraft
from taketen.rulebook.model import splits
from taketen.rulebook.spreadsheet import cells
from taketen.rulebook.spreadsheet.layout import TICKS_FOR
from taketen.rulebook.spreadsheet.marks import unmarked
from taketen.rulebook.spreadsheet.names import ClassIndex, SkillIndex
from taketen.rulebook.spreadsheet.placeholders import PlaceholderClasses
from taketen.rulebook.spreadsheet.sheet import Spreadsheet


def set_class_skills(draft: RulebookDraft, sheet: Spreadsheet, index: SkillIndex) -> None:
    """Read a `Class skill for` column, and any column of ticks for one class."""
    classes, new = ClassIndex(draft.classes), PlaceholderClasses(draft, sheet)
    ticks = _tick_columns(sheet, new)
    listed: set[str] = set()
    everybodys: list[str] = []
    chosen: defaultdict[str, list[str]] = defaultdict(list)
    for row in sheet.rows:
        if not (skill := index.get(row.values["name"])):
            continue
        listed.add(skill)
        names = row.values.get("classes", ())
        keys = [key for name, key in ticks.items() if row.values.get(name)]
        with sheet.cell(row, "classes"):
            keys += classes.each((name for name in names if not cells.is_all(name)), new.key)
        if any(map(cells.is_all, names)):
            everybodys.append(skill)
        for key in keys:
            chosen[key].append(skill)
    for key in list(draft.classes if "classes" in sheet.headings else ticks.values()):
        own = dict.fromkeys([*chosen[key], *everybodys])
        skills = _class_list(draft, draft.classes[key].skills, listed, own)
        draft.classes[key] = replace(draft.classes[key], skills=skills)


def _tick_columns(sheet: Spreadsheet, new: PlaceholderClasses) -> dict[str, str]:
    """Give the class of each column of ticks, by field."""
    ticks = {}
    for column in sheet.layout.columns:
        if column.meaning == TICKS_FOR:
            if not column.heading:
                raise InvalidInputError("invalid.csv.no-class-name", column=column.letter)
            ticks[TICKS_FOR + column.letter] = new.key(unmarked(column.heading))
        elif column.meaning.startswith(TICKS_FOR):
            ticks[column.meaning] = column.meaning.removeprefix(TICKS_FOR)
    return ticks


def _class_list(
    draft: RulebookDraft, current: Iterable[str], listed: Container[str], chosen: dict[str, None]
) -> tuple[str, ...]:
    """Of the `listed` skills, leave a class those `chosen`. A family may give way to its parts."""

    def stays(skill: str) -> bool:
        return skill in chosen or skill not in listed

    skills: dict[str, None] = {}
    for skill in map(draft.follow, current):
        family = draft.skills.get(skill)
        parts = [f"{skill}-{key}" for key in family.specialities] if family else []
        whole = stays(skill) and all(map(stays, parts))
        kept = [skill] if whole else [] if skill in listed else filter(stays, parts)
        skills |= dict.fromkeys(kept)
    for skill in chosen:
        if not any(
            f in skills and f in draft.skills and k in draft.skills[f].specialities
            for f, k in splits(skill)
        ):
            skills[skill] = None
    return tuple(skills)
