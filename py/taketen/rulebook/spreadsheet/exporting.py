"""A rulebook's lists as CSV, which importing reads back unchanged."""

from typing import Any

from taketen.convert.spreadsheet import write_csv
from taketen.rulebook.draft import RulebookDraft
from taketen.rulebook.loading import House
from taketen.rulebook.spreadsheet import cells
from taketen.rulebook.spreadsheet.columns import COLUMNS, SheetKind
from taketen.rulebook.spreadsheet.names import SkillIndex


def export_sheet(house: House, kind: SheetKind) -> str:
    """Give one list as a CSV file's text."""
    book, index = house.book, SkillIndex(RulebookDraft(house))

    def names(ids: tuple[str, ...]) -> str:
        return cells.items_cell(map(index.name, ids))

    rows: list[dict[str, Any]]
    if kind == "skills":
        rows = [
            vars(skill) | {"specialities": cells.items_cell(skill.specialities.values())}
            for skill in book.skills.values()
        ]
    elif kind == "uses":
        rows = [
            vars(use) | {"skill": skill.name, "opposed_by": names(use.opposed_by)}
            for skill in book.skills.values()
            for use in skill.uses.values()
        ]
    else:
        rows = [vars(each) | {"skills": names(each.skills)} for each in book.classes.values()]
    columns = [(column, column.write) for column in COLUMNS[kind] if column.write]
    lines = [[write(row[column.field]) for column, write in columns] for row in rows]
    return write_csv([[column.heading for column, _ in columns], *lines])
