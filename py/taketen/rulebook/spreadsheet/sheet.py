"""A sheet's rows under the columns that its layout gives, with the faults found in them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from taketen.convert import slug
from taketen.notices import InvalidInputError, Notice, notice
from taketen.rulebook.spreadsheet import cells
from taketen.rulebook.spreadsheet.columns import COLUMNS, NEEDED, SpreadsheetColumn
from taketen.rulebook.spreadsheet.grid import CellRows, is_blank
from taketen.rulebook.spreadsheet.layout import (
    TICKS_FOR,
    ColumnReading,
    SheetCorrections,
    SheetLayout,
    excerpt,
)
from taketen.rulebook.spreadsheet.marks import is_footnote

MAX_PROBLEMS = 20
_NOTES_OF_A_KIND = 10
_SUMS = {"total", "totals", "subtotal", "grand-total", "sum"}
_FORMULA_ERROR = re.compile(r"#(?:NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|ERROR!|SPILL!)|Err:5\d\d")


@dataclass
class SpreadsheetRow:
    """A row, numbered as a spreadsheet shows it."""

    number: int
    cells: dict[str, str]  # by field
    values: dict[str, Any] = field(default_factory=dict)


@dataclass
class Spreadsheet:
    """Rows under known columns."""

    layout: SheetLayout
    told: SheetCorrections
    headings: dict[str, str] = field(default_factory=dict)  # by field, as the file spells them
    rows: list[SpreadsheetRow] = field(default_factory=list)
    _notes: defaultdict[str, list[Notice]] = field(default_factory=lambda: defaultdict(list))
    _problems: list[tuple[int, Notice]] = field(default_factory=list)

    @property
    def unused(self) -> list[ColumnReading]:
        """The columns that were given no meaning."""
        return [column for column in self.layout.columns if not column.meaning]

    @property
    def notes(self) -> tuple[Notice, ...]:
        """What the GM should know: the first few of each kind, and how many more there are."""
        notes = []
        for alike in self._notes.values():
            notes += alike[:_NOTES_OF_A_KIND]
            if rest := alike[_NOTES_OF_A_KIND:]:
                notes.append(notice("rulebook.note.more", count=len(rest)))
        return tuple(notes)

    def note(self, note: Notice) -> None:
        """Tell the GM of something that does not stop the import."""
        self._notes[note.code].append(note)

    def note_unused(self, row: int, column: str, cell: str) -> None:
        """Name a cell that has no effect."""
        self.note(notice("rulebook.note.cell", row=row, column=column, text=excerpt([cell])))

    @contextmanager
    def cell(self, row: SpreadsheetRow, name: str) -> Iterator[None]:
        """Note a fault against a cell and carry on, so that one try shows several."""
        try:
            yield
        except InvalidInputError as error:
            if error.notice.code == "invalid.csv.rows":
                raise
            column = self.headings.get(name) or self.usual_heading(name)
            problem = notice("invalid.csv.cell", row=row.number, column=column, cause=error.notice)
            self._problems.append((row.number, problem))
            if len(self._problems) >= MAX_PROBLEMS:
                self.check()

    def usual_heading(self, name: str) -> str:
        """Give the heading that a field is exported under."""
        return next(each.heading for each in COLUMNS[self.layout.kind] if each.field == name)

    def lacks(self, name: str) -> InvalidInputError:
        """Report once that no column holds a field, naming those that might."""
        column, unused = self.usual_heading(name), [each.name for each in self.unused]
        if unused:
            return InvalidInputError("invalid.csv.no-column-among", column=column, unused=unused)
        return InvalidInputError("invalid.csv.no-column", column=column)

    def check(self) -> None:
        """Refuse the sheet if any cell had a fault."""
        if self._problems:
            problems = [problem for _, problem in sorted(self._problems, key=lambda each: each[0])]
            similar = any(each.values["cause"].code == "invalid.csv.similar" for each in problems)
            raise InvalidInputError(
                "invalid.csv.rows", problems=problems, similar=similar
            ) from None


# By field: how it is read, and the columns that hold it. Only a list may have several.
_Fields = dict[str, tuple[SpreadsheetColumn, list[ColumnReading]]]


def read_sheet(rows: CellRows, layout: SheetLayout, told: SheetCorrections) -> Spreadsheet:
    """Read each cell under its column. Faults in cells wait for `Spreadsheet.check`."""
    sheet, fields = Spreadsheet(layout, told), _fields(layout)
    sheet.headings = {name: columns[0].name for name, (_, columns) in fields.items()}
    for name in NEEDED[layout.kind]:
        if name not in fields:
            raise sheet.lacks(name) if fields else InvalidInputError("invalid.csv.no-headings")
    if named := [column.heading for column in sheet.unused if column.heading]:
        sheet.note(notice("rulebook.note.columns", columns=named))
    for number, line in _entries(sheet, rows):
        _add_row(sheet, fields, number, line)
    if not sheet.rows:
        raise InvalidInputError("invalid.csv.no-rows")
    for row in sheet.rows:
        for name, (column, _) in fields.items():
            with sheet.cell(row, name):
                if _FORMULA_ERROR.fullmatch(row.cells[name]):
                    raise InvalidInputError("invalid.csv.formula", found=row.cells[name])
                row.values[name] = column.read(row.cells[name])
        _settle_action_and_time(sheet, row)
    return sheet


def _fields(layout: SheetLayout) -> _Fields:
    known = {column.heading: column for column in COLUMNS[layout.kind]}
    fields: _Fields = {}
    for each in layout.columns:
        if not each.meaning:
            continue
        ticks = each.meaning + each.letter if each.meaning == TICKS_FOR else each.meaning
        column = known.get(each.meaning) or SpreadsheetColumn(ticks, ticks, cells.class_tick)
        first, held = fields.setdefault(column.field, (column, []))
        if held and not (first is column and column.is_list):
            raise InvalidInputError("invalid.csv.same-column", first=held[0].name, second=each.name)
        held.append(each)
    return fields


def _entries(sheet: Spreadsheet, rows: CellRows) -> Iterator[tuple[int, list[str]]]:
    """Give the rows that hold entries, and name what is in the others or under no heading."""
    start = sheet.layout.heading_row
    headings = rows[start - 1] if 0 < start <= len(rows) else []
    strays = {column.index: column for column in sheet.unused if not column.heading}
    for number, line in enumerate(rows, 1):
        first, *others = [*filter(None, line)] or [""]
        if line == headings or is_blank(line) or (number == 1 and first.startswith("sep=")):
            continue
        is_sum = slug(first) in _SUMS and not any(map(str.isalpha, "".join(others)))
        if number < start or is_sum or (is_footnote(first) and not others):
            sheet.note(notice("rulebook.note.row", row=number, text=excerpt(line)))
            continue
        for index, cell in enumerate(line):
            if cell and (column := strays.get(index)):
                if headings and index >= len(headings) and column.letter not in sheet.told.columns:
                    # A separator inside a cell has pushed the rest of the row along.
                    count = len(headings)
                    raise InvalidInputError("invalid.csv.extra-cells", row=number, count=count)
                sheet.note_unused(number, column.letter, cell)
        yield number, line


def _add_row(sheet: Spreadsheet, fields: _Fields, number: int, line: list[str]) -> None:
    held = {
        name: ", ".join(line[c.index] for c in columns if c.index < len(line) and line[c.index])
        for name, (_, columns) in fields.items()
    }
    if any(held.values()):
        sheet.rows.append(SpreadsheetRow(number, held))
    else:
        sheet.note(notice("rulebook.note.row", row=number, text=excerpt(line)))


def _settle_action_and_time(sheet: Spreadsheet, row: SpreadsheetRow) -> None:
    """Books give `Standard action` as a time, and `1 minute` as an action."""
    action, time = row.cells.get("action", ""), row.cells.get("seconds", "")
    if cells.is_time(action) and not cells.is_action(action):
        row.values.pop("action", None)
        if not time:
            with sheet.cell(row, "action"):
                row.values["seconds"] = cells.seconds(action)
        elif time != action:
            sheet.note_unused(row.number, sheet.headings["action"], action)
    if cells.is_action(time) and not cells.is_nothing(time):
        if not cells.is_action(action):
            row.values["action"] = cells.action(time)
        elif cells.action(time) not in {cells.action(action), "varies"} and not cells.is_time(time):
            sheet.note_unused(row.number, sheet.headings["seconds"], time)
