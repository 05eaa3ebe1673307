"""A backup: JSON Lines, a heading and then one record a line, so that it is read in pieces."""

from dataclasses import dataclass
from typing import Annotated, Literal

from taketen.convert import FileText, Version, parse_json, read
from taketen.notices import InvalidInputError, Notice, notice
from taketen.offline.reading import PageRecord, read_record
from taketen.offline.records import (
    Discarded,
    HouseRules,
    Member,
    PageSettings,
    SavedCheck,
    clock_reading,
)
from taketen.rulebook.loading import load_rulebook

KIND = "take-ten-backup"


@dataclass(frozen=True)
class Heading:
    """A backup's first line."""

    kind: Literal["take-ten-backup"]
    records: int
    at: str = ""  # ISO 8601
    format: Annotated[int, Version(1)] = 1


@dataclass(frozen=True)
class _Line:
    key: str
    text: FileText


@dataclass(frozen=True)
class Restorable:
    """A backup's record. Cards have no label, since a preview only counts them."""

    key: str
    text: str
    label: Notice | None = None
    problem: Notice | None = None


def read_heading(line: str, following: int) -> Heading:
    """Read the first line of a backup that has `following` more."""
    if KIND not in line[:200]:
        raise InvalidInputError("page.backup.not-one")
    heading = read(parse_json(line), Heading)
    if heading.records != following:
        raise InvalidInputError("page.backup.cut-off", expected=heading.records, found=following)
    return heading


def read_line(line: str, number: int) -> Restorable:
    """Read a record's line. A damaged line is an error; a record that is unreadable is named."""
    try:
        stored = read(parse_json(line), _Line)
    except InvalidInputError as error:
        raise InvalidInputError("page.backup.line", line=number, cause=error.notice) from None
    key = stored.key.rstrip("~")
    try:
        return Restorable(key, stored.text, label(key, read_record(key, stored.text)))
    except InvalidInputError as error:
        return Restorable(key, "", problem=error.notice)


def label(key: str, record: PageRecord) -> Notice | None:
    """Name a record for a person."""
    match record:
        case PageSettings():
            return notice("page.backup.table", clock=clock_reading(record.clock))
        case HouseRules():
            return notice("page.backup.house", game=load_rulebook(key.partition(":")[2], "").name)
        case Member(character):
            game = load_rulebook(character.game, "").name
            return notice("page.backup.member", name=character.name, game=game)
        case Discarded():
            return Notice("page.backup.bin")
        case SavedCheck():
            return notice("page.backup.saved", name=record.name)
    return None
