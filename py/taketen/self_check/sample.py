"""A check by nobody in particular, which gives the engine a sum to do and chat a real card."""

from dataclasses import dataclass

from taketen.convert import read
from taketen.requests.audience import PLAYERS, view_for
from taketen.requests.drafts import Order
from taketen.requests.opening import open_check
from taketen.requests.people import Participant, User
from taketen.requests.views import View
from taketen.rulebook.loading import load_rulebook
from taketen.rules.character import Character

SAMPLE_TOTAL = 12 + 4 + 2  # the die, the ranks and Strength
_CLIMBER = {
    "game": "srd35",
    "name": "Take Ten",
    "classes": [{"class": "rogue", "level": 1}],
    "scores": {"str": 14},
    "ranks": {"climb": 4},
}
_ORDER = {"actor": "sample", "task": {"skill": "climb"}, "face": 12}


@dataclass(frozen=True)
class SampleCheck:
    """The check as its card shows it."""

    view: View | None
    total: int


def sample_check() -> SampleCheck:
    """Make the check under a shipped rulebook, so that nothing of the world is in it."""
    book, cast = load_rulebook("srd35", ""), {"sample": Participant(read(_CLIMBER, Character))}
    request = open_check(book, "sample", read(_ORDER, Order), User(gm=True), cast)
    view = view_for(request, PLAYERS)
    numbers = view.rows[0].numbers if view else None
    return SampleCheck(view, (numbers.total or 0) if numbers else 0)
