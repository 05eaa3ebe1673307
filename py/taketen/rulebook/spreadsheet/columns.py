"""The columns of each kind of sheet: their headings, and how their cells are read and written."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from taketen.convert import Bonus, Count, Id, read, slug
from taketen.convert.spreadsheet import Cell
from taketen.rulebook.model import Seconds
from taketen.rulebook.settings import Positive
from taketen.rulebook.spreadsheet import cells

SheetKind = Literal["skills", "uses", "classes"]


@dataclass(frozen=True)
class SpreadsheetColumn:
    """A column. It is exported under its first heading, if it can be written."""

    field: str
    headings: str  # separated by commas
    read: Callable[[str], Any] = cells.text
    write: Callable[[Any], Cell] | None = lambda value: value

    @property
    def heading(self) -> str:
        """The usual heading."""
        return self.headings.partition(",")[0]


def _yes_no(value: bool) -> str:
    return "yes" if value else "no"


def _flag(field: str, headings: str) -> SpreadsheetColumn:
    return SpreadsheetColumn(field, headings, cells.flag, _yes_no)


def _number(field: str, headings: str, kind: Any, empty: int | None = None) -> SpreadsheetColumn:
    def read_cell(cell: str) -> Any:
        number = cells.number(cell, kind)
        return empty if number is None else number

    return SpreadsheetColumn(field, headings, read_cell)


def _seconds(cell: str) -> Any:
    time = cells.seconds(cell)
    return None if time is None else read(time, Seconds)


def _speed(cell: str) -> Any:
    return read(cell, Id) if slug(cell) else None


def _retry(cell: str) -> int | None:
    return None if not cell or cells.flag(cell) else 1


_SHARED = (
    SpreadsheetColumn("seconds", "Time, Duration, Time taken, Takes", _seconds, cells.seconds_cell),
    SpreadsheetColumn("seconds", "Seconds", lambda cell: cells.number(cell, Seconds), None),
    SpreadsheetColumn(
        "aid", "No aid", lambda cell: not cells.flag(cell), lambda aid: _yes_no(not aid)
    ),
    SpreadsheetColumn("aid", "Aid, Aid allowed, Aid another, Can aid", cells.flag, None),
    SpreadsheetColumn("description", "Description, Desc, Summary, Text, Effect"),
)
_ACTION = "Action, Action type, Type of action"

COLUMNS: dict[SheetKind, tuple[SpreadsheetColumn, ...]] = {
    "skills": (
        SpreadsheetColumn("name", "Skill, Name, Skills, Skill name"),
        SpreadsheetColumn(
            "ability",
            "Ability, Key ability, Key, Attribute, Key attribute, Stat, Key stat, Ability score",
            cells.ability,
            lambda ability: (ability or "none").capitalize(),
        ),
        _flag("trained_only", "Trained only, Trained, Requires training, Training required"),
        SpreadsheetColumn(
            "trained_only",
            "Untrained, Use untrained, Usable untrained",
            lambda cell: not cells.flag(cell),
            None,
        ),
        SpreadsheetColumn(
            "armor",
            "Armor penalty, Armor, ACP, Armor check penalty, Armor check, Check penalty",
            cells.armor,
            lambda times: ("no", "yes", "x2")[times],
        ),
        SpreadsheetColumn(
            "specialities", "Specialities, Specialties, Subskills, Sub-skills", cells.items
        ),
        _flag("open_specialities", "Open specialities, Open specialties"),
        SpreadsheetColumn("action", _ACTION, lambda cell: cells.action(cell) or "varies"),
        *_SHARED,
        SpreadsheetColumn("special", "Special, Special rules"),
        _number("untrained_dc", "Untrained up to DC, Untrained DC", Bonus),
        _flag("no_taking", "No taking"),
        SpreadsheetColumn("speed", "Speed", _speed),
        SpreadsheetColumn(
            "classes", "Class skill for, Classes, Class skill, Class skills", cells.items, None
        ),
        SpreadsheetColumn("formerly", "Formerly, Was, Replaces, Old name", cells.items, None),
    ),
    "uses": (
        SpreadsheetColumn("skill", "Skill, Skill name"),
        SpreadsheetColumn("name", "Use, Skill ability, Task, Skill use, Use name, Name, Ability"),
        _number("min_ranks", "Minimum ranks, Min ranks, Ranks, Ranks required, Rank", Count, 0),
        _number("dc", "DC, Difficulty, Difficulty class, Base DC", Bonus),
        SpreadsheetColumn("opposed_by", "Opposed by, Opposed, Against, Vs", cells.items),
        SpreadsheetColumn("action", _ACTION, cells.action),
        *_SHARED,
        SpreadsheetColumn("conditions", "Conditions, Modifiers", write=cells.conditions_cell),
        SpreadsheetColumn(
            "bands", "Bands, Result bands, Results, Degrees", cells.bands, cells.bands_cell
        ),
        _number("no_retry_by", "No retry by, No retry", Positive),
        SpreadsheetColumn("no_retry_by", "Retry, Try again", _retry, None),
        _flag("failure_costs", "Failure costs"),
        _number("bonus", "Bonus", Bonus, 0),
        _flag("untrained", "Untrained"),
        _flag("no_taking", "No taking"),
    ),
    "classes": (
        SpreadsheetColumn("name", "Class, Name, Class name"),
        _number(
            "points",
            "Points, Skill points, Points per level, Skill points per level, Base points, "
            "Ranks per level, Skill ranks, Skill ranks per level",
            Count,
        ),
        SpreadsheetColumn("skills", "Class skills, Skills", cells.items),
    ),
}


def heading_id(heading: str) -> str:
    """Give a heading in the one spelling that is looked up."""
    return slug(heading[:100]).replace("armour", "armor").replace("-", "")


BY_HEADING = {
    kind: {heading_id(name): column for column in columns for name in column.headings.split(",")}
    for kind, columns in COLUMNS.items()
}
