"""The log's cards: what is stored, and what may be seen of each."""

from dataclasses import dataclass
from typing import Annotated

from taketen.convert import FileText, Version, parse_json, read
from taketen.notices import InvalidInputError, Notice
from taketen.offline.records import Clock, clock_reading
from taketen.offline.screen import screen_request, screen_result
from taketen.rules.checks import Result
from taketen.rules.durations import duration
from taketen.table.judging import judge_all
from taketen.table.shown import View
from taketen.table.state import Request
from taketen.table.views import gm_view

_NO_WORDS = FileText("")


@dataclass(frozen=True)
class Card:
    """A single check's result, or a request. Key: `card:ID`, in order of time."""

    at: str  # ISO 8601
    clock: Clock
    format: Annotated[int, Version(1)] = 1
    result: Result | None = None
    npc: bool = False  # the result is an NPC's
    request: Request | None = None
    clocked: Clock = 0  # the seconds by which it has moved the game clock
    # What a search looks through, so that searching thousands of cards needs no engine.
    words: FileText = _NO_WORDS
    screened_words: FileText = _NO_WORDS  # empty if the screen hides the whole card

    def __post_init__(self) -> None:
        if (self.result is None) == (self.request is None):
            raise InvalidInputError("page.kept.damaged")


@dataclass(frozen=True)
class Shown:
    """A card as it may be seen now, or else why it cannot be read."""

    problem: Notice | None = None
    at: str = ""
    clock: Notice | None = None
    result: Result | None = None
    view: View | None = None
    seconds: int = 0  # spent on a single check, and not yet on the game clock
    time: Notice | None = None


def show(card: Card, screen: bool) -> Shown:
    """Cut a card for one side of the GM screen."""
    result, request, view = card.result, card.request, None
    if result and screen:
        result = None if card.npc else screen_result(result)
    if request:
        view = screen_request(request) if screen else gm_view(request, judge_all(request))
    seconds = max(0, (result.seconds or 0) - card.clocked) if result else 0
    return Shown(None, card.at, clock_reading(card.clock), result, view, seconds, duration(seconds))


def show_stored(text: str, screen: bool) -> Shown:
    """Read a stored card, and cut it. The reason why one is unreadable may quote a secret."""
    try:
        return show(read(parse_json(text), Card), screen)
    except InvalidInputError as error:
        return Shown(problem=Notice("page.kept.damaged") if screen else error.notice)
