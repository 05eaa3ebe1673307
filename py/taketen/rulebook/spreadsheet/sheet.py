"""A sheet's text to rows of cells under known columns, with the faults found in them."""

import csv
import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from taketen.convert import slug
from taketen.convert.spreadsheet import unguarded
from taketen.notices import InvalidInputError, Notice, notice
from taketen.rulebook.layer import MAX_CHARACTERS
from taketen.rulebook.spreadsheet.columns import (
    BY_HEADING,
    COLUMNS,
    SheetKind,
    SpreadsheetColumn,
    heading_id,
)

MAX_ROWS = 20_000
MAX_COLUMNS = 500
MAX_PROBLEMS = 20
_SEPARATORS = "\t;,|"
_ROWS_ABOVE_HEADINGS = 30
# The fields without which a row of headings is not of that kind.
_NEEDED: dict[SheetKind, set[str]] = {
    "classes": {"name"},
    "skills": {"name"},
    "uses": {"skill", "name"},
}


@dataclass
class SpreadsheetRow:
    """A row, numbered as a spreadsheet shows it."""

    number: int
    cells: dict[str, str]  # by field
    others: dict[str, str]  # by heading, where that is not a known column
    values: dict[str, Any] = field(default_factory=dict)


@dataclass
class Spreadsheet:
    """Rows under known columns."""

    kind: SheetKind
    headings: dict[str, str]  # by field, as the file spells them
    other_headings: list[str]
    rows: list[SpreadsheetRow] = field(default_factory=list)
    notes: list[Notice] = field(default_factory=list)
    _problems: list[tuple[int, Notice]] = field(default_factory=list)

    @contextmanager
    def cell(self, row: SpreadsheetRow, name: str) -> Iterator[None]:
        """Note a fault against a cell and carry on, so that one try shows several."""
        try:
            yield
        except InvalidInputError as error:
            usual = next((each.heading for each in COLUMNS[self.kind] if each.field == name), name)
            column = self.headings.get(name, usual)
            problem = notice("invalid.csv.cell", row=row.number, column=column, cause=error.notice)
            self._problems.append((row.number, problem))
            if len(self._problems) >= MAX_PROBLEMS:
                self.check()

    def check(self) -> None:
        """Refuse the sheet if any cell had a fault."""
        if self._problems:
            problems = [problem for _, problem in sorted(self._problems, key=lambda each: each[0])]
            raise InvalidInputError("invalid.csv.rows", problems=problems) from None


def read_sheet(text: str, kind: SheetKind | None = None) -> Spreadsheet:
    """Find the headings and read each cell under them. Faults in cells wait for `Sheet.check`."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidInputError("invalid.too-long", limit=MAX_CHARACTERS)
    if "\ufffd" in text or "\0" in text:
        raise InvalidInputError("invalid.csv.encoding")
    text = text.removeprefix("\ufeff")
    separator, start, kind = _find_headings(text, kind)
    headings, *lines = islice(_lines(text, separator, strict=True), start, MAX_ROWS + 2)
    if start + len(lines) > MAX_ROWS:
        raise InvalidInputError("invalid.too-many", limit=MAX_ROWS)

    columns = _columns(headings, kind)
    unknown = {index: name for index, name in enumerate(headings) if name and index not in columns}
    sheet = Spreadsheet(
        kind, {each.field: headings[i] for i, each in columns.items()}, [*unknown.values()]
    )
    for number, line in enumerate(lines, start + 2):
        if line == headings or not any(map(slug, line)):
            continue
        if any(line[len(headings) :]):
            raise InvalidInputError("invalid.csv.extra-cells", row=number, count=len(headings))
        line.extend([""] * (len(headings) - len(line)))
        cells = {column.field: line[index] for index, column in columns.items()}
        sheet.rows.append(
            SpreadsheetRow(number, cells, {name: line[i] for i, name in unknown.items()})
        )
    if not sheet.rows:
        raise InvalidInputError("invalid.csv.no-rows")
    for column in columns.values():
        _read_column(sheet, column.field, column.read)
    return sheet


def _read_column(sheet: Spreadsheet, name: str, read: Callable[[str], Any]) -> None:
    for row in sheet.rows:
        with sheet.cell(row, name):
            row.values[name] = read(row.cells[name])


def _lines(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    file = io.StringIO(text, newline=None)
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for line in reader:
            if len(line) > MAX_COLUMNS and any(line[MAX_COLUMNS:]):
                raise csv.Error(f"over {MAX_COLUMNS} columns")
            yield [unguarded(cell.strip()) for cell in line[:MAX_COLUMNS]]
            number += 1
    except csv.Error as error:
        if strict:
            raise InvalidInputError("invalid.csv.syntax", row=number, detail=str(error)) from None


def _find_headings(text: str, wanted: SheetKind | None) -> tuple[str, int, SheetKind]:
    """Give the separator, the row and the kind of sheet under which most headings are known."""
    best: tuple[str, int, SheetKind] | None = None
    most = 0
    for separator in _SEPARATORS:
        lines = islice(_lines(text, separator, strict=False), _ROWS_ABOVE_HEADINGS)
        for index, line in enumerate(lines):
            names = list(map(heading_id, line))
            for kind in [wanted] if wanted else COLUMNS:
                fields = {
                    BY_HEADING[kind][name].field for name in names if name in BY_HEADING[kind]
                }
                if _NEEDED[kind] <= fields and len(fields) > most:
                    best, most = (separator, index, kind), len(fields)
    if best is None:
        raise InvalidInputError("invalid.csv.no-headings")
    return best


def _columns(headings: list[str], kind: SheetKind) -> dict[int, SpreadsheetColumn]:
    columns: dict[int, SpreadsheetColumn] = {}
    seen: dict[str, str] = {}
    for index, heading in enumerate(headings):
        if column := BY_HEADING[kind].get(heading_id(heading)):
            if column.field in seen:
                first = seen[column.field]
                raise InvalidInputError("invalid.csv.same-column", first=first, second=heading)
            columns[index], seen[column.field] = column, heading
    return columns
