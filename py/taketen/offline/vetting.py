"""Reading stored records. One that cannot be read is named, so that the page leaves it alone."""

from dataclasses import dataclass
from typing import Any

from taketen.convert import parse_json, read, to_data
from taketen.notices import InvalidInputError, Notice
from taketen.offline.cards import Card
from taketen.offline.records import House, Member, SavedCheck, Table
from taketen.rulebook.loading import load_rulebook

Record = Table | House | Member | SavedCheck | Card
_KINDS: dict[str, type[Record]] = {
    "table": Table,
    "house": House,
    "member": Member,
    "saved": SavedCheck,
    "card": Card,
}


@dataclass(frozen=True)
class Vetted:
    """A record with every field present, or else why it cannot be read."""

    value: Any = None
    problem: Notice | None = None


def read_record(key: str, text: str) -> Record:
    """Read a record. Its key ends in `~` if an unreadable record holds the plain key."""
    kind, _, name = key.rstrip("~").partition(":")
    if kind not in _KINDS:
        raise InvalidInputError("page.kept.aside" if kind == "aside" else "page.kept.unknown")
    record = read(parse_json(text), _KINDS[kind])
    if isinstance(record, House):
        load_rulebook(name, record.text)
    elif isinstance(record, Table) and record.game:
        load_rulebook(record.game, "")
    elif isinstance(record, Member):
        load_rulebook(record.character.game, "")
    return record


def vet(key: str, text: str) -> Vetted:
    """Read a record, or say why not."""
    try:
        return Vetted(value=to_data(read_record(key, text)))
    except InvalidInputError as error:
        return Vetted(problem=error.notice)
