"""Calls for the offline page, and for moving characters between hosts."""

import json
from dataclasses import dataclass, replace
from typing import Annotated, Any

from taketen.actors import UnreadAnswers
from taketen.bridge.registry import call
from taketen.bridge.requests import Step, step_of
from taketen.convert import Between, FileText, read, to_compact_data
from taketen.notices import InvalidInputError, Notice
from taketen.offline import backup, cards, log, transfer
from taketen.offline.reading import ReadRecord, read_record, try_to_read
from taketen.offline.records import DAY, Clock, clock_reading
from taketen.offline.samples import Game, games, summary
from taketen.requests.people import User
from taketen.requests.state import Request
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character
from taketen.rules.durations import ROUND_SECONDS, duration

_CLOCK_STEPS = (ROUND_SECONDS, 60, 600, 3600, 8 * 3600, DAY)


@dataclass(frozen=True)
class ClockFace:
    """The game clock, and the steps by which it is usually moved."""

    reading: Notice
    day: int
    hour: int
    minute: int
    steps: tuple[tuple[int, Notice], ...]


@dataclass(frozen=True)
class OpenedCard:
    """A stored card, ready for an event."""

    at: str
    clock: int
    step: Step


@call("offline.games")
def _games() -> tuple[Game, ...]:
    return games()


@call("offline.read")
def _read(records: dict[str, FileText]) -> dict[str, ReadRecord]:
    return {key: try_to_read(key, text) for key, text in records.items()}


@call("offline.summaries")
def _summaries(book: Rulebook, characters: tuple[Character, ...]) -> list[str]:
    return [summary(book, character) for character in characters]


@call("offline.clock")
def _clock(clock: Clock) -> ClockFace:
    steps = tuple((seconds, duration(seconds)) for seconds in _CLOCK_STEPS)
    return ClockFace(
        clock_reading(clock), clock // DAY + 1, clock % DAY // 3600, clock // 60 % 60, steps
    )


@call("offline.moment")
def _moment(
    day: Annotated[int, Between(1, 1_000_000)],
    hour: Annotated[int, Between(0, 23)],
    minute: Annotated[int, Between(0, 59)],
) -> int:
    return (day - 1) * DAY + hour * 3600 + minute * 60


@call("log.write")
def _write(at: str, clock: Clock, record: Any) -> str:
    """Give the text to store for a card."""
    card = cards.Card(at, clock, read(record, Request))
    card = replace(card, index=log.index_of(card))
    return json.dumps(to_compact_data(card), ensure_ascii=False, separators=(",", ":"))


@call("log.open")
def _open(key: str, text: FileText) -> OpenedCard:
    card = cards.read_card(text)
    return OpenedCard(card.at, card.clock, step_of(replace(card.request, id=key)))


@call("log.view")
def _view(texts: dict[str, FileText], user: User, npcs: tuple[str, ...]) -> list[cards.CardView]:
    views = {key: cards.view_stored(text, user, frozenset(npcs)) for key, text in texts.items()}
    return [
        replace(card, view=card.view and replace(card.view, id=key)) for key, card in views.items()
    ]


@call("log.index")
def _index(texts: tuple[FileText, ...], npcs: tuple[str, ...]) -> list[cards.CardIndex | None]:
    """Index cards that were stored without one, or before somebody on them became an NPC."""

    def index(text: str) -> cards.CardIndex | None:
        try:
            return log.index_of(cards.read_card(text), frozenset(npcs))
        except InvalidInputError:
            return None

    return list(map(index, texts))


@call("log.needles")
def _needles(query: str) -> list[str]:
    return log.needles(query)


@call("log.export")
def _export(texts: tuple[FileText, ...], user: User, npcs: tuple[str, ...], heading: bool) -> str:
    return log.export(texts, user, frozenset(npcs), heading)


@call("backup.heading")
def _heading(line: FileText, following: int) -> backup.Heading:
    return backup.read_heading(line, following)


@call("backup.lines")
def _lines(lines: tuple[FileText, ...], first: int) -> list[backup.Restorable]:
    return [backup.read_line(line, number) for number, line in enumerate(lines, first)]


@call("backup.labels")
def _labels(records: dict[str, FileText]) -> list[Notice | None]:
    return [backup.label(key, read_record(key, text)) for key, text in records.items()]


@call("transfer.pack")
def _pack(
    book: transfer.TransferRules, entries: tuple[transfer.TransferEntry, ...]
) -> transfer.PackedFile:
    return transfer.pack(book, entries)


@call("transfer.preview")
def _preview(
    book: transfer.TransferRules,
    text: FileText,
    here: tuple[transfer.TransferEntry, ...],
    answers: UnreadAnswers | None = None,
) -> transfer.TransferPreview:
    return transfer.preview(book, text, here, answers)
