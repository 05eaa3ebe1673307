"""Laying a sheet over a draft. Rows meet entries by name, and absent columns change nothing."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Any

from taketen.convert import slug, to_data
from taketen.notices import InvalidInputError, Notice, notice
from taketen.rulebook.draft import RulebookDraft, free_id
from taketen.rulebook.model import CharacterClass, Use
from taketen.rulebook.spreadsheet import cells
from taketen.rulebook.spreadsheet.conditions import as_conditions
from taketen.rulebook.spreadsheet.grid import all_rows, checked_text
from taketen.rulebook.spreadsheet.layout import (
    SheetCorrections,
    SheetLayout,
    guess_headings,
    lay_out,
)
from taketen.rulebook.spreadsheet.marks import plain_name
from taketen.rulebook.spreadsheet.names import SkillIndex, by_name, claim
from taketen.rulebook.spreadsheet.placeholders import add_named_skills
from taketen.rulebook.spreadsheet.sheet import Spreadsheet, SpreadsheetRow, read_sheet
from taketen.rulebook.spreadsheet.skills import import_skills


@dataclass(frozen=True)
class SpreadsheetImport:
    """How a sheet was understood."""

    layout: SheetLayout
    notes: tuple[Notice, ...]


def import_sheet(
    draft: RulebookDraft,
    text: str,
    told: SheetCorrections | None = None,
    *,
    replacing: bool = False,
) -> SpreadsheetImport:
    """Import CSV text, or refuse it with the row and column of each fault.

    A refusal has the `layout` among its values, since correcting that may be the cure.
    """
    text, told = checked_text(text), told or SheetCorrections()
    guess = guess_headings(text, told.heading_row)
    rows = all_rows(text, guess.separator)
    layout = lay_out(rows, guess, told, draft.classes)
    importer = {"skills": import_skills, "uses": _import_uses, "classes": _import_classes}
    try:
        sheet = read_sheet(rows, layout, told)
        importer[layout.kind](draft, sheet, replacing=replacing)
        sheet.check()
    except InvalidInputError as error:
        values = error.notice.values | {"layout": to_data(layout)}
        raise InvalidInputError(error.notice.code, **values) from None
    return SpreadsheetImport(layout, sheet.notes)


def _import_uses(draft: RulebookDraft, sheet: Spreadsheet, *, replacing: bool) -> None:
    index = SkillIndex(draft)
    names: dict[Any, int] = {}
    keys = {key: by_name(skill.uses) for key, skill in draft.skills.items()}
    wanted: defaultdict[str, list[tuple[str | None, Use]]] = defaultdict(list)
    skill_name = ""
    for row in sheet.rows:
        skill_name = row.cells["skill"] or skill_name  # merged cells name a skill only once
        skill = ""
        with sheet.cell(row, "skill"):
            skill = index.family(skill_name)
        if skill and row.cells["skill"] and index.get(skill_name) != skill:
            family = draft.skills[skill].name
            sheet.note(notice("rulebook.note.family", row=row.number, family=family))
        if skill and any(cell for name, cell in row.cells.items() if name != "skill"):
            with sheet.cell(row, "name"):
                name = plain_name(row.cells["name"], keys[skill])
                claim(names, row, name, skill)
                key = keys[skill].get(slug(name))
                use = draft.start.skills[skill].uses[key] if key else Use(cells.text(name))
                wanted[skill].append((key, _use(sheet, row, use, index)))
    kept = {skill: {draft.put_use(skill, *use) for use in uses} for skill, uses in wanted.items()}
    if replacing:
        draft.replaced.add("uses")
        for key, each in draft.skills.items():
            uses = {name: use for name, use in each.uses.items() if name in kept.get(key, ())}
            draft.skills[key] = replace(each, uses=uses)


def _use(sheet: Spreadsheet, row: SpreadsheetRow, use: Use, index: SkillIndex) -> Use:
    values = {key: value for key, value in row.values.items() if key not in {"skill", "name"}}
    if "opposed_by" in values:
        with sheet.cell(row, "opposed_by"):
            values["opposed_by"] = index.each(values.pop("opposed_by"), index.ability)
    if "conditions" in values:
        with sheet.cell(row, "conditions"):
            values["conditions"] = as_conditions(values.pop("conditions"), use.conditions)
    try:
        use = replace(use, **values)
    except InvalidInputError as error:  # a formula names a number that it cannot have
        if (column := error.notice.values.get("field")) not in row.cells:
            raise
        with sheet.cell(row, column):
            raise InvalidInputError.of(error.notice.values["cause"]) from None
    if slug(row.cells.get("dc", "")) == "opposed" and not use.opposed_by:
        sheet.note(notice("rulebook.note.no-opponent", row=row.number))
    return use


def _import_classes(draft: RulebookDraft, sheet: Spreadsheet, *, replacing: bool) -> None:
    keys = by_name(draft.classes)
    for row in sheet.rows:
        row.cells["name"] = plain_name(row.cells["name"], keys)
    named = {keys.get(slug(row.cells["name"])) for row in sheet.rows}
    if None in named and "points" not in sheet.headings:
        raise sheet.lacks("points")
    add_named_skills(draft, sheet)
    index = SkillIndex(draft)
    names: dict[Any, int] = {}
    if replacing:
        draft.replaced.add("classes")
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
        elif "points" in row.values:
            raise InvalidInputError("invalid.csv.no-points", name=result.name)
    with sheet.cell(row, "skills"):
        if "skills" in row.values:
            result = replace(result, skills=index.each(row.values["skills"], index.refuse))
    return result
