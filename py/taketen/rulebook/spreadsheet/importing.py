"""Laying a sheet over a draft. Rows meet entries by name, and absent columns change nothing."""

from dataclasses import dataclass, replace
from typing import Any

from taketen.convert import slug
from taketen.notices import InvalidInputError, Notice, notice
from taketen.rulebook.draft import RulebookDraft, free_id
from taketen.rulebook.model import CharacterClass, Use
from taketen.rulebook.spreadsheet import cells
from taketen.rulebook.spreadsheet.columns import SheetKind
from taketen.rulebook.spreadsheet.names import SkillIndex, by_name, claim
from taketen.rulebook.spreadsheet.sheet import Spreadsheet, SpreadsheetRow, read_sheet
from taketen.rulebook.spreadsheet.skills import import_skills


@dataclass(frozen=True)
class SpreadsheetImport:
    """How a sheet was understood."""

    kind: SheetKind
    rows: int
    notes: tuple[Notice, ...]


def import_sheet(
    draft: RulebookDraft, text: str, kind: SheetKind | None = None, *, replacing: bool = False
) -> SpreadsheetImport:
    """Import CSV text, or refuse it with the row and column of each fault."""
    sheet = read_sheet(text, kind)
    for row in sheet.rows:
        if cells.is_action(time := row.cells.get("seconds", "")) and not row.cells.get("action"):
            row.values["action"] = cells.action(time)  # books give `Standard action` as a time
    importer = {"skills": import_skills, "uses": _import_uses, "classes": _import_classes}
    importer[sheet.kind](draft, sheet, replacing=replacing)
    sheet.check()
    if sheet.other_headings:
        sheet.notes.append(notice("rulebook.note.columns", columns=sheet.other_headings))
    return SpreadsheetImport(sheet.kind, len(sheet.rows), tuple(sheet.notes))


def _import_uses(draft: RulebookDraft, sheet: Spreadsheet, *, replacing: bool) -> None:
    index = SkillIndex(draft)
    names: dict[Any, int] = {}
    keys = {key: by_name(skill.uses) for key, skill in draft.skills.items()}
    kept: set[tuple[str, str]] = set()
    skill_name = ""
    for row in sheet.rows:
        skill_name = row.cells["skill"] or skill_name  # merged cells name a skill only once
        skill = ""
        with sheet.cell(row, "skill"):
            skill = index.family(skill_name)
        if skill and any(cell for name, cell in row.cells.items() if name != "skill"):
            with sheet.cell(row, "name"):
                claim(names, row, row.cells["name"], skill)
                key = keys[skill].get(slug(row.cells["name"]))
                use = (
                    draft.start.skills[skill].uses[key]
                    if key
                    else Use(cells.text(row.cells["name"]))
                )
                kept.add((skill, draft.put_use(skill, key, _use(sheet, row, use, index))))
    if replacing:
        draft.replaced.add("uses")
        for key, each in draft.skills.items():
            uses = {name: use for name, use in each.uses.items() if (key, name) in kept}
            draft.skills[key] = replace(each, uses=uses)


def _use(sheet: Spreadsheet, row: SpreadsheetRow, use: Use, index: SkillIndex) -> Use:
    values = {key: value for key, value in row.values.items() if key not in {"skill", "name"}}
    if "opposed_by" in values:
        with sheet.cell(row, "opposed_by"):
            values["opposed_by"] = index.each(values.pop("opposed_by"), abilities=True)
    if "conditions" in values:
        with sheet.cell(row, "conditions"):
            values["conditions"] = cells.conditions(values.pop("conditions"), use.conditions)
    return replace(use, **values)


def _import_classes(draft: RulebookDraft, sheet: Spreadsheet, *, replacing: bool) -> None:
    index = SkillIndex(draft)
    names: dict[Any, int] = {}
    keys = by_name(draft.classes)
    if replacing:
        draft.replaced.add("classes")
        named = {keys.get(slug(row.cells["name"])) for row in sheet.rows}
        draft.classes = {key: each for key, each in draft.classes.items() if key in named}
    for row in sheet.rows:
        with sheet.cell(row, "name"):
            name = cells.text(row.cells["name"])
            claim(names, row, name)
            key = keys.get(slug(name)) or free_id(name, lambda key: key not in draft.classes)
            draft.classes[key] = _class(sheet, row, draft.classes.get(key), index)


def _class(
    sheet: Spreadsheet, row: SpreadsheetRow, current: CharacterClass | None, index: SkillIndex
) -> CharacterClass:
    result = current or CharacterClass(row.cells["name"], 0)
    with sheet.cell(row, "points"):
        if row.values.get("points") is not None:
            result = replace(result, points=row.values["points"])
        elif "points" in row.values or (current is None and "points" not in row.cells):
            raise InvalidInputError("invalid.csv.no-points", name=result.name)
    with sheet.cell(row, "skills"):
        if "skills" in row.values:
            result = replace(result, skills=index.each(row.values["skills"]))
    return result
