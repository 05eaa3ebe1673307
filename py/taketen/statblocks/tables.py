"""3.5's tables, in which several creatures stand side by side, as one block after another."""

import re
from itertools import takewhile

from taketen.notices import InvalidInputError
from taketen.statblocks.words import LABEL, SIZE

MAX_COLUMNS = 12
_FIRST_ROW = re.compile(r"Hit Dice:?\t", re.IGNORECASE)
_SIZE_CELL = re.compile(rf"(?:{SIZE})\b", re.IGNORECASE)
_SAME = re.compile(r"\(?(?:same )?as (?:for )?([^()]{1,40})\)?", re.IGNORECASE)
_HEAD_ROWS = 3  # the names, the sizes and types, and at times the subtypes
# Begins a row whose cells could not be shared out, so that it is reported and not read.
UNEVEN = "\0"


def unstacked(lines: list[str]) -> list[str]:
    """Give the lines with no tabs, and each column of a table as lines of its own."""
    done: list[str] = []
    place = 0
    while place < len(lines):
        width = len(_cells(lines[place])) if _FIRST_ROW.match(lines[place]) else 0
        if width <= 1:
            done.append(lines[place])
            place += 1
            continue
        if width > MAX_COLUMNS:
            raise InvalidInputError("statblock.too-wide", limit=MAX_COLUMNS)
        heads = list(takewhile(lambda line: _is_head(line, width), done[: -_HEAD_ROWS - 1 : -1]))  # noqa: B023
        del done[len(done) - len(heads) :]
        rows, place = _rows(lines, place, width)
        done += _columns([("", _filled(each)[-width:]) for each in reversed(heads)] + rows, width)
    return [" ".join(line.split()) for line in done]


def _filled(line: str) -> list[str]:
    return [cell for cell in line.split("\t") if cell]


def _cells(row: str) -> list[str]:
    return row.rstrip("\t").split("\t")[1:]


def _is_head(line: str, width: int) -> bool:
    cells = _filled(line)
    if len(cells) == width + 1:  # with a label such as "Size/Type:"
        return bool(_SIZE_CELL.match(cells[1])) or cells[0].lower().startswith("name")
    return len(cells) == width and not LABEL.match(line)


def _rows(lines: list[str], place: int, width: int) -> tuple[list[tuple[str, list[str]]], int]:
    """Give a table's labels and cells, and the place of the line after it."""
    rows: list[tuple[str, list[str]]] = []
    for end in range(place, len(lines)):
        line = lines[end]
        ahead = lines[end : end + _HEAD_ROWS + 1]
        labelled = bool(LABEL.match(line)) or line.partition("\t")[0].endswith(":")
        if rows and (
            _FIRST_ROW.match(line) or (not labelled and any(map(_FIRST_ROW.match, ahead)))
        ):
            return rows, end
        if labelled and "\t" in line:
            rows.append((line.partition("\t")[0], _cells(line)))
        elif not rows:
            rows.append(("Hit Dice:", _cells(line)))
        elif "\t" not in line and not any("\t" in each for each in ahead[1:2]):
            return rows, end
        elif not labelled and rows[-1][1]:  # a cell of several lines
            cells, (first, *others) = rows[-1][1], line.rstrip("\t").split("\t")
            if len(cells) + len(others) <= width:
                cells[-1] = f"{cells[-1]} {first}"[:2000]
                cells += others
    return rows, len(lines)


def _columns(rows: list[tuple[str, list[str]]], width: int) -> list[str]:
    names = [name.lower() for name in rows[0][1]]
    lines = []
    for column in range(width):
        lines.append("")
        for label, cells in rows:
            if len(cells) not in {1, width}:  # one cell spans all the columns
                lines.append(f"{UNEVEN}{label}")
                continue
            cell = cells[column % len(cells)]
            if same := _SAME.fullmatch(cell):
                like = next((at for at, name in enumerate(names) if same[1].lower() in name), 0)
                cell = cells[like % len(cells)]
            lines.append(f"{label} {cell}")
    return lines
