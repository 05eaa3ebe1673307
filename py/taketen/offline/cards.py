"""The log's cards: what is stored, and what may be seen of each."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Annotated

from taketen.convert import FileText, Version, parse_json, read
from taketen.migrations import upgraded
from taketen.notices import InvalidInputError, Notice
from taketen.offline.records import Clock, clock_reading
from taketen.requests.audience import view_for, with_npcs
from taketen.requests.people import User
from taketen.requests.prompts import tailored
from taketen.requests.state import Request
from taketen.requests.views import View


@dataclass(frozen=True)
class CardIndex:
    """What the page looks through, so that it needs no engine to search thousands of cards."""

    words: FileText
    screened_words: FileText  # empty if the GM screen hides the whole card
    party: tuple[str, ...]  # `screened_words` holds only while none of these has become an NPC
    waiting: tuple[str, ...]  # those whose answer is still wanted


@dataclass(frozen=True)
class Card:
    """A request. Key: `card:ID`, in order of time."""

    at: str  # ISO 8601
    clock: Clock
    request: Request
    format: Annotated[int, Version(2)] = 2
    index: CardIndex | None = None


@dataclass(frozen=True)
class CardView:
    """A card as it may be seen now, or else why it cannot be read."""

    problem: Notice | None = None
    at: str = ""
    clock: Notice | None = None
    view: View | None = None


def read_card(text: str) -> Card:
    """Read a stored card of any format."""
    return read(upgraded("card", parse_json(text)), Card)


def view_card(card: Card, user: User, npcs: Collection[str] = ()) -> CardView:
    """Give a card as it is on one side of the GM screen. `npcs` are their ids and names."""
    view = view_for(with_npcs(card.request, npcs) if user.screen else card.request, user)
    if view is None:
        return CardView()
    return CardView(None, card.at, clock_reading(card.clock), tailored(view, user))


def view_stored(text: str, user: User, npcs: Collection[str]) -> CardView:
    """Give the view of a stored card. The reason why one is unreadable may quote a secret."""
    try:
        return view_card(read_card(text), user, npcs)
    except InvalidInputError as error:
        return CardView(problem=error.notice if user.gm else Notice("page.kept.damaged"))
