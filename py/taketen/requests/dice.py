"""The dice that a request's runner must roll, and their faces coming back."""

from dataclasses import dataclass, replace

from taketen.requests.judging import Standings, judge_all, tie_key
from taketen.requests.state import Effort, Request, Row
from taketen.rules.task import Face


@dataclass(frozen=True)
class Need:
    """One d20 to roll."""

    key: str
    public: bool  # players may watch it fall
    actor: str | None = None  # whose die it is, unless it breaks a tie


@dataclass(frozen=True)
class Rolled:
    """A d20 that has fallen."""

    face: Face
    manual: bool = False  # it was a real die


def needed(request: Request, standings: Standings) -> tuple[Need, ...]:
    """List the dice that are missing: those of answers and helpers, and then those of ties."""
    needs = []
    for row in request.rows:
        needs += [
            Need(_key(row, each.id), request.shows_die(row, each), each.id)
            for each in row.now.aiders
            if each.effort.number is None
        ]
        if row.now.answer and row.now.answer.effort.number is None:
            needs.append(Need(_key(row, row.id), request.shows_die(row), row.id))
    # A tie is a margin of 0, so that even the sight of its reroll can be a secret.
    return tuple(needs) or tuple(
        Need(key, public=False) for keys in _ties(request, standings).values() for key in keys
    )


def with_faces(request: Request, dice: dict[str, Rolled]) -> Request:
    """Fill in missing dice. A face for a die that is known already is ignored."""

    def filled(row: Row, roller: str, effort: Effort) -> Effort:
        die = None if effort.number else dice.get(_key(row, roller))
        return replace(effort, die=die.face, manual=die.manual) if die else effort

    rows = [
        row.changed(
            answer=answer and replace(answer, effort=filled(row, row.id, answer.effort)),
            aiders=tuple(
                replace(each, effort=filled(row, each.id, each.effort)) for each in row.now.aiders
            ),
        )
        for row in request.rows
        for answer in [row.now.answer]
    ]
    rerolls = dict(request.rerolls)
    for tie, keys in _ties(request, judge_all(request)).items():
        if all(key in dice for key in keys):
            rerolls[tie] = (*rerolls.get(tie, ()), *(dice[key].face for key in keys))
    return replace(request, rows=tuple(rows), rerolls=rerolls)


def _key(row: Row, roller: str) -> str:
    return f"{row.id}|{row.turn}|{roller}"


def _ties(request: Request, standings: Standings) -> dict[str, tuple[str, str]]:
    """Give the keys of the two dice that each unbroken tie needs."""
    rows, ties = {row.id: row for row in request.rows}, {}
    for row in request.rows:
        for other, verdict in standings[row.id].verdicts.items():
            if verdict.needs_reroll:
                tie = tie_key(row, rows[other])
                count = len(request.rerolls.get(tie, ()))
                ties[tie] = f"{tie}|{count}", f"{tie}|{count + 1}"
    return ties
