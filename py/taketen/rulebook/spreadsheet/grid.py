"""A sheet's text to rows of cells."""

import csv
import io
from collections.abc import Iterator
from itertools import islice
from string import ascii_uppercase

from taketen.convert import slug
from taketen.convert.spreadsheet import unguarded
from taketen.notices import InvalidInputError
from taketen.rulebook.layer import MAX_CHARACTERS
from taketen.rulebook.spreadsheet.marks import visible

MAX_ROWS = 20_000
MAX_COLUMNS = 500
SEPARATORS = "\t;,|"

CellRows = list[list[str]]


def checked_text(text: str) -> str:
    """Refuse what cannot be a sheet, whatever its separator."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidInputError("invalid.too-long", limit=MAX_CHARACTERS)
    if "\ufffd" in text or "\0" in text:
        raise InvalidInputError("invalid.csv.encoding")
    return text.removeprefix("\ufeff")


def first_rows(text: str, separator: str, count: int) -> CellRows:
    """Give as much of the top as can be read with a separator that may be the wrong one."""
    return list(islice(_rows(text, separator, strict=False), count))


def all_rows(text: str, separator: str) -> CellRows:
    """Give every row, the empty ones too, so that they keep their numbers."""
    rows = list(islice(_rows(text, separator, strict=True), MAX_ROWS + 2))
    if len(rows) > MAX_ROWS + 1:
        raise InvalidInputError("invalid.too-many", limit=MAX_ROWS)
    return rows


def is_blank(row: list[str]) -> bool:
    """Whether a row is empty, or only a rule drawn with dashes."""
    return not any(map(slug, row))


def letter(index: int) -> str:
    """Name a column as a spreadsheet does: A to Z, then AA."""
    return (letter(index // 26 - 1) if index >= 26 else "") + ascii_uppercase[index % 26]


def _rows(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    file = io.StringIO(text, newline=None)
    reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=strict)
    number = 1
    try:
        for row in reader:
            if len(row) > MAX_COLUMNS and any(row[MAX_COLUMNS:]):
                raise csv.Error(f"over {MAX_COLUMNS} columns")
            yield [unguarded(c.strip()) if c and visible(c) else "" for c in row[:MAX_COLUMNS]]
            number += 1
    except csv.Error as error:
        if strict:
            raise InvalidInputError("invalid.csv.syntax", row=number, detail=str(error)) from None
