"""Reading stored records. One that cannot be read is named, so that the page leaves it alone."""

from dataclasses import dataclass

from taketen.convert import parse_json, read
from taketen.notices import InvalidInputError, Notice
from taketen.offline.cards import Card, read_card
from taketen.offline.records import Discarded, HouseRules, Member, PageSettings, SavedCheck
from taketen.rulebook.loading import load_rulebook

PageRecord = PageSettings | HouseRules | Member | SavedCheck | Discarded | Card
_KINDS: dict[str, type[PageRecord]] = {
    "table": PageSettings,
    "house": HouseRules,
    "member": Member,
    "saved": SavedCheck,
    "bin": Discarded,
}


@dataclass(frozen=True)
class ReadRecord:
    """A record with every field present, or else why it cannot be read."""

    value: PageSettings | HouseRules | Member | SavedCheck | Discarded | None = None
    problem: Notice | None = None


def read_record(key: str, text: str) -> PageRecord:
    """Read a record. Its key ends in `~` if an unreadable record holds the plain key."""
    kind, _, name = key.rstrip("~").partition(":")
    if kind in {"card", "binned"}:
        return read_card(text)
    if kind not in _KINDS:
        raise InvalidInputError("page.kept.aside" if kind == "aside" else "page.kept.unknown")
    record = read(parse_json(text), _KINDS[kind])
    if isinstance(record, HouseRules):
        load_rulebook(name, record.text)
    elif isinstance(record, PageSettings) and record.game:
        load_rulebook(record.game, "")
    elif isinstance(record, Member):
        load_rulebook(record.character.game, "")
    return record


def try_to_read(key: str, text: str) -> ReadRecord:
    """Read a record, or say why not. A card is only checked, since the page never looks inside."""
    try:
        record = read_record(key, text)
    except InvalidInputError as error:
        return ReadRecord(problem=error.notice)
    return ReadRecord(None if isinstance(record, Card) else record)
