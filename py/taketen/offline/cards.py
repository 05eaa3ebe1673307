"""The log's cards: what is stored, and what is shown, searched and exported of each."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated

from taketen.convert import FileText, Version, parse_json, read
from taketen.convert.spreadsheet import Cell, write_csv
from taketen.notices import InvalidInputError, Notice, notice
from taketen.offline.records import Clock, clock_reading
from taketen.offline.screen import screen_result
from taketen.rules.checks import Result
from taketen.rules.durations import duration
from taketen.wording import say

_COLUMNS = (
    *("at", "clock", "character", "skill", "use", "method", "die", "modifier", "total"),
    *("dc", "against", "outcome", "margin", "time", "notes"),
)


@dataclass(frozen=True)
class Card:
    """One entry of the log. Key: `card:ID`, in order of time."""

    at: str  # ISO 8601
    clock: Clock
    result: Result
    format: Annotated[int, Version(1)] = 1
    npc: bool = False
    clocked: Clock = 0  # the seconds by which it has moved the game clock
    # What a search looks through, so that searching thousands of cards needs no engine.
    words: FileText = FileText("")  # noqa: RUF009
    screened_words: FileText = FileText("")  # noqa: RUF009  # empty if the screen hides the card


@dataclass(frozen=True)
class Shown:
    """A card as it may be seen now, or else why it cannot be read."""

    problem: Notice | None = None
    at: str = ""
    clock: Notice | None = None
    result: Result | None = None
    seconds: int = 0  # spent, and not yet on the game clock
    time: Notice | None = None


def indexed(card: Card) -> Card:
    """Give the card with the words by which it is found."""
    return replace(card, words=_words(card, False), screened_words=_words(card, True))


def show(text: str, screen: bool) -> Shown:
    """Read a stored card for drawing."""
    try:
        card = read(parse_json(text), Card)
    except InvalidInputError as error:
        return Shown(problem=Notice("page.kept.screened") if screen else error.notice)
    results = _results(card, screen)
    seconds = max(0, max((each.seconds or 0 for each in results), default=0) - card.clocked)
    return Shown(
        at=card.at,
        clock=clock_reading(card.clock),
        result=results[0] if results else None,
        seconds=seconds,
        time=duration(seconds),
    )


def export(texts: Iterable[str], screen: bool, heading: bool) -> str:
    """Give CSV for stored cards, one row for each check. Pieces without a heading can be joined."""
    rows: list[list[Cell]] = [[_say("page.csv." + name) for name in _COLUMNS]] * heading
    for text in texts:
        try:
            card = read(parse_json(text), Card)
        except InvalidInputError:
            rows.append([*[None] * (len(_COLUMNS) - 1), _say("page.kept.screened")])
        else:
            rows += ([card.at, *_row(card, result)] for result in _results(card, screen))
    return write_csv(rows) if heading else write_csv(rows).removeprefix("\ufeff")


def _results(card: Card, screen: bool) -> list[Result]:
    if screen:
        return [] if card.npc else [screen_result(card.result)]
    return [card.result]


def _row(card: Card, result: Result) -> list[Cell]:
    method = _say("card.manual" if result.manual else "method.roll")
    outcome = "greater" if result.greater else result.outcome
    barred = _say("card.retry-barred") if result.retry_barred else ""
    return [
        say(clock_reading(card.clock)),
        result.subject.character,
        say(result.subject.skill_name),
        result.subject.use_name,
        _say("method.take", take=result.take) if result.take else method,
        result.die,
        result.modifier,
        result.total,
        result.dc,
        ", ".join(f"{each.name} {each.total}".strip() for each in result.verdicts),
        _say(f"outcome.{outcome}") if outcome else "",
        result.margin,
        say(result.time),
        " ".join(filter(None, [result.band, *map(say, result.notes), barred])),
    ]


def _words(card: Card, screen: bool) -> FileText:
    cells: list[Cell] = []
    for result in _results(card, screen):
        cells += [*_row(card, result), "" if result.dc is None else _say("card.dc", dc=result.dc)]
    return FileText(" ".join(str(cell) for cell in cells if cell not in {None, ""}).lower())


def _say(code: str, **values: object) -> str:
    return say(notice(code, **values))
