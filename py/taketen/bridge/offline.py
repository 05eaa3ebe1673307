"""Calls for the offline page, and for moving characters between hosts."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from taketen.actors import UnreadAnswers
from taketen.bridge.checks import dialog_choices
from taketen.bridge.registry import call
from taketen.convert import Between, FileText, to_compact_data
from taketen.notices import Notice
from taketen.offline import backup, cards, log, transfer
from taketen.offline.records import DAY, Clock, clock_reading
from taketen.offline.samples import Game, games, summary
from taketen.offline.screen import screen_choices, screen_sheet
from taketen.offline.vetting import Vetted, read_record, vet
from taketen.rulebook.model import Rulebook
from taketen.rules.aid import Help
from taketen.rules.character import Character
from taketen.rules.choices import Choices
from taketen.rules.durations import ROUND_SECONDS, duration
from taketen.rules.opposed import Opponent
from taketen.rules.sheet import Sheet, build_sheet
from taketen.rules.task import Task
from taketen.table.prompts import Prompt

_CLOCK_STEPS = (ROUND_SECONDS, 60, 600, 3600, 8 * 3600, DAY)


@dataclass(frozen=True)
class ClockFace:
    """The game clock, and the steps by which it is usually moved."""

    reading: Notice
    day: int
    hour: int
    minute: int
    steps: tuple[tuple[int, Notice], ...]


@call("offline.games")
def _games() -> tuple[Game, ...]:
    return games()


@call("offline.vet")
def _vet(records: dict[str, FileText]) -> dict[str, Vetted]:
    return {key: vet(key, text) for key, text in records.items()}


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


@call("screened.sheet")
def _screened_sheet(book: Rulebook, character: Character) -> Sheet:
    return screen_sheet(build_sheet(book, character))


@call("screened.check.choices")
def _screened_choices(
    book: Rulebook,
    character: Character,
    task: Task,
    aid: tuple[Help, ...] = (),
    against: tuple[Opponent, ...] = (),
) -> Choices:
    """Give odds only against numbers that the player has typed, never against a usual DC."""
    hidden = replace(task, dc_hidden=task.dc is None)
    return screen_choices(dialog_choices(book, character, hidden, aid, against))


@call("screened.prompt")
def _screened_prompt(prompt: Prompt) -> Prompt:
    return replace(prompt, options=tuple(map(screen_choices, prompt.options)))


@call("log.card")
def _card(card: cards.Card) -> Any:
    return to_compact_data(log.indexed(card))


@call("log.show")
def _show(texts: tuple[FileText, ...], screen: bool) -> list[cards.Shown]:
    return [cards.show_stored(text, screen) for text in texts]


@call("log.export")
def _export(texts: tuple[FileText, ...], screen: bool, heading: bool) -> str:
    return log.export(texts, screen, heading)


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
