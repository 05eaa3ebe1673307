"""What a sheet is taken for: its kind of list, its row of headings, and each column's meaning."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from taketen.convert import Count, slug
from taketen.notices import Text, notice, unknown
from taketen.rulebook.spreadsheet import cells
from taketen.rulebook.spreadsheet.columns import (
    BY_HEADING,
    COLUMNS,
    NEEDED,
    SheetKind,
    SpreadsheetColumn,
    heading_id,
)
from taketen.rulebook.spreadsheet.grid import SEPARATORS, CellRows, first_rows, is_blank, letter
from taketen.rulebook.spreadsheet.marks import unmarked
from taketen.rulebook.spreadsheet.skill_labels import split_traits

# A column of ticks for one class means this, then the class's id. With no id, its heading is
# the name of a new class.
TICKS_FOR = "class:"
_ROWS_ABOVE_HEADINGS = 30
_SAMPLE_ROWS = 200
_SHOWN_CELLS = 3
_SHOWN_LENGTH = 60
# Yagura calls a use a skill ability, so only the cells tell what these head.
_ABILITY_OR_USE = {"ability", "skillability"}


@dataclass(frozen=True)
class SheetCorrections:
    """What the GM says about a sheet, over what was guessed."""

    kind: SheetKind | None = None
    heading_row: Count | None = None  # 0 if there are no headings
    columns: dict[str, str] = field(default_factory=dict)  # a meaning by letter; empty for none
    similar_are_new: bool = False  # a name one letter off a known one is no slip


@dataclass(frozen=True)
class ColumnMeaning:
    """Something that a column can be."""

    value: str
    label: Text


@dataclass(frozen=True)
class ColumnReading:
    """One column of a sheet, and what it became."""

    index: int
    letter: str
    heading: str
    examples: tuple[str, ...]
    meaning: str  # empty if it is not used

    @property
    def name(self) -> str:
        """What to call it in a message."""
        return self.heading or self.letter


@dataclass(frozen=True)
class SheetLayout:
    """How a sheet was understood, with what the GM may choose instead."""

    kind: SheetKind
    heading_row: int  # 0 if there are no headings
    columns: tuple[ColumnReading, ...]
    meanings: tuple[ColumnMeaning, ...]
    top_rows: dict[str, str]  # how each row that could hold the headings begins, by number


@dataclass(frozen=True)
class HeadingsGuess:
    """Where the headings seem to be, and of what."""

    separator: str
    row: int
    kind: SheetKind


def guess_headings(text: str, heading_row: int | None) -> HeadingsGuess:
    """Find the separator, the row and the kind of list under which most headings are known."""
    tops = {each: first_rows(text, each, _SAMPLE_ROWS) for each in SEPARATORS}
    guesses = [
        (score, HeadingsGuess(separator, number, kind))
        for separator, rows in tops.items()
        for number, row in enumerate(rows[:_ROWS_ABOVE_HEADINGS], 1)
        if heading_row in {None, number}
        for score, kind in _kinds(row, rows[number:])
    ]
    if guesses:
        return max(guesses, key=lambda guess: guess[0])[1]

    separator = max(tops, key=lambda each: sum(map(_cells_outside_brackets, tops[each])))
    if heading_row is None:
        rows = tops[separator][:_ROWS_ABOVE_HEADINGS] or [[]]
        fullest = max(rows, key=_filled)
        is_data = any(cell.isdigit() or _gives_ability(cell) for cell in fullest)
        heading_row = 0 if is_data else rows.index(fullest) + 1
    return HeadingsGuess(separator, heading_row, "skills")


def lay_out(
    rows: CellRows, guess: HeadingsGuess, told: SheetCorrections, classes: Mapping[str, Any]
) -> SheetLayout:
    """Give each column that holds anything a meaning, or none."""
    kind = told.kind or guess.kind
    headings = rows[guess.row - 1] if 0 < guess.row <= len(rows) else []
    below = [row for row in rows[guess.row :] if row != headings and not is_blank(row)]
    meanings = _meanings(kind, classes)
    class_keys = {slug(each.name): key for key, each in classes.items()} if kind == "skills" else {}
    examples = _examples(below)
    lists = {column.heading for column in COLUMNS[kind] if column.is_list}
    columns: list[ColumnReading] = []
    for index in sorted({*examples, *(i for i, heading in enumerate(headings) if heading)}):
        heading = headings[index] if index < len(headings) else ""
        meaning = ""
        if letter(index) in told.columns:
            meaning = told.columns[letter(index)]
            if meaning and meaning not in meanings:
                raise unknown("choice", meaning, meanings)
        elif column := _column(kind, heading, index, below):
            meaning = column.heading
        elif key := class_keys.get(slug(unmarked(heading))):
            meaning = TICKS_FOR + key
        elif not heading and columns and columns[-1].index == index - 1:
            meaning = columns[-1].meaning if columns[-1].meaning in lists else ""  # a list runs on
        shown = tuple(examples.get(index, ()))
        columns.append(ColumnReading(index, letter(index), heading[:200], shown, meaning))
    top = enumerate(rows[:_ROWS_ABOVE_HEADINGS], 1)
    return SheetLayout(
        kind,
        guess.row,
        tuple(columns),
        tuple(ColumnMeaning(*each) for each in meanings.items()),
        {str(number): excerpt(row) for number, row in top if not is_blank(row)},
    )


def excerpt(row: list[str]) -> str:
    """Give the beginning of a row, for a message."""
    text = ", ".join(filter(None, row))
    return text if len(text) <= _SHOWN_LENGTH else text[: _SHOWN_LENGTH - 1] + "…"


def _kinds(row: list[str], below: CellRows) -> Iterator[tuple[tuple[int, ...], SheetKind]]:
    """Score each kind of list that a row could head. Of equals, the first is the likelier."""
    for kind in COLUMNS:
        found = (_column(kind, heading, index, below) for index, heading in enumerate(row))
        fields = {column.field for column in found if column}
        complete = set(NEEDED[kind]) <= fields
        is_likely = len(fields) > 1 and _cells_outside_brackets(row)
        if not complete and (not is_likely or (kind == "uses" and _lists_abilities(below))):
            continue
        of_classes = kind == "classes" and fields == {"name", "skills"}  # `Name, Class skills`
        yield (len(fields), complete, _filled(row), of_classes), kind


def _column(kind: SheetKind, heading: str, index: int, below: CellRows) -> SpreadsheetColumn | None:
    """Give the column that a heading names, unless the cells under it say otherwise."""
    name = heading_id(heading)
    if not (column := BY_HEADING[kind].get(name)):
        numbered = re.fullmatch(r"(\D+?)s?\d+", name)  # `Skill 1`, `Skill 2`
        column = BY_HEADING[kind].get(f"{numbered[1]}s") if numbered else None
        return column if column and column.is_list else None
    if name not in _ABILITY_OR_USE and column.field != "classes":
        return column
    held = [row[index] for row in below[:_SAMPLE_ROWS] if index < len(row) and row[index]]
    if column.field == "classes":  # `Class skill?` over ticks does not say of which class
        ticks = all(map(cells.is_class_tick, held)) and not all(map(cells.is_nothing, held))
        return None if ticks else column
    abilities = any(map(cells.mentions_ability, held)) or all(map(cells.is_nothing, held))
    if kind == "uses":
        return None if abilities else column
    return column if abilities or name == "ability" else None


def _meanings(kind: SheetKind, classes: Mapping[str, Any]) -> dict[str, Text]:
    meanings: dict[str, Text] = {column.heading: column.heading for column in COLUMNS[kind]}
    if kind == "skills":
        for key, each in classes.items():
            meanings[TICKS_FOR + key] = notice("rulebook.sheet.ticks", name=each.name)
        meanings[TICKS_FOR] = notice("rulebook.sheet.ticks-new")
    return meanings


def _examples(rows: CellRows) -> dict[int, list[str]]:
    examples: dict[int, list[str]] = {}
    for row in rows:
        for index, cell in enumerate(row):
            if cell and len(shown := examples.setdefault(index, [])) < _SHOWN_CELLS:
                shown.append(excerpt([cell]))
    return examples


def _lists_abilities(rows: CellRows) -> bool:
    return any(_gives_ability(cell) for row in islice(rows, 10) for cell in row[:10])


def _gives_ability(cell: str) -> bool:
    return cells.is_ability(cell) or "ability" in split_traits(cell)[1]


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _cells_outside_brackets(row: list[str]) -> int:
    return _filled(row) if all(cell.count("(") == cell.count(")") for cell in row) else 0
