"""One total against another."""

from dataclasses import dataclass, replace
from typing import Literal

from taketen.rulebook.model import Rulebook
from taketen.rules.aid import Total
from taketen.rules.task import Face

Outcome = Literal["success", "failure", "tie"]


@dataclass(frozen=True)
class Opponent:
    """An opponent's finished check."""

    total: Total
    name: str = ""
    modifier: Total | None = None
    rerolls: tuple[Face, ...] = ()  # to break a tie: the acting side's face, then theirs, in turn

    def shifted(self, by: int) -> "Opponent":
        """Give it with a number added."""
        modifier = None if self.modifier is None else self.modifier + by
        return replace(self, total=self.total + by, modifier=modifier)


@dataclass(frozen=True)
class Verdict:
    """How the acting side did against one opponent."""

    name: str
    total: int
    outcome: Outcome
    margin: int
    needs_reroll: bool = False  # the game breaks this tie with two more faces in `rerolls`


def tie_outcome(book: Rulebook, modifier: int, theirs: int | None) -> Outcome | None:
    """Judge equal totals. None means that both sides roll again."""
    rule = book.rules.opposed_tie
    if rule != "higher-modifier":
        outcomes: dict[str, Outcome] = {
            "acting-side-fails": "failure",
            "acting-side-wins": "success",
        }
        return outcomes.get(rule, "tie")
    if theirs is None:
        return "tie"
    return None if modifier == theirs else _higher(modifier, theirs)


def contest(book: Rulebook, total: int, modifier: int, opponent: Opponent) -> Verdict:
    """Judge the acting side's total against one opponent's."""
    margin = total - opponent.total
    outcome = _higher(margin, 0) if margin else tie_outcome(book, modifier, opponent.modifier)
    if outcome is None:
        pairs = zip(opponent.rerolls[::2], opponent.rerolls[1::2], strict=False)
        outcome = next((_higher(mine, theirs) for mine, theirs in pairs if mine != theirs), None)
    return Verdict(opponent.name, opponent.total, outcome or "tie", margin, outcome is None)


def overall(verdicts: tuple[Verdict, ...]) -> Outcome:
    """Success means beating everybody; any loss is a failure."""
    outcomes = {verdict.outcome for verdict in verdicts}
    return "failure" if "failure" in outcomes else "tie" if "tie" in outcomes else "success"


def _higher(mine: int, theirs: int) -> Outcome:
    return "success" if mine > theirs else "failure"
