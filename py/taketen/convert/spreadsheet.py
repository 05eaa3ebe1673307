"""CSV that a spreadsheet opens as text, whatever people typed."""

import csv
import io
import re
from collections.abc import Iterable

Cell = str | int | float | None

# Leading apostrophes are part of the pattern, so that guarding can always be undone.
_FORMULA = re.compile(r"'*(?:[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def write_csv(rows: Iterable[Iterable[Cell]]) -> str:
    """Give a CSV file's text. Numbers stay numbers; text that looks like a formula is guarded."""
    file = io.StringIO()
    file.write("\ufeff")  # without it, Excel does not read the file as UTF-8
    csv.writer(file).writerows(map(_guarded, row) for row in rows)
    return file.getvalue()


def unguarded(cell: str) -> str:
    """Give the text that `write_csv` was handed for a cell."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _guarded(cell: Cell) -> Cell:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
