"""The dice that the GM's browser must roll, and their faces coming back."""

from dataclasses import dataclass, replace

from taketen.table.judging import Standing, judge_all, tie_key
from taketen.table.state import Effort, Request, Row


@dataclass(frozen=True)
class Need:
    """One d20 to roll."""

    key: str
    public: bool  # players may watch it fall


def needed(request: Request, standings: dict[str, Standing]) -> tuple[Need, ...]:
    """List the dice that are missing: those of answers and helpers, and then those of ties."""
    needs = []
    for row in request.rows:
        efforts = {each.id: each.effort for each in row.now.aiders}
        if row.now.answer:
            efforts[row.id] = row.now.answer.effort
        needs += [
            Need(_key(row, roller), request.shows_die(row))
            for roller, effort in efforts.items()
            if effort.number is None
        ]
    # A tie is a margin of 0, so that even the sight of its reroll can be a secret.
    return tuple(needs) or tuple(
        Need(key, public=False) for keys in _ties(request, standings).values() for key in keys
    )


def with_faces(request: Request, faces: dict[str, int]) -> Request:
    """Fill in missing dice. A face for a die that is known already is ignored."""

    def filled(row: Row, roller: str, effort: Effort) -> Effort:
        return effort if effort.number else replace(effort, die=faces.get(_key(row, roller)))

    rows = []
    for row in request.rows:
        answer = row.now.answer
        now = replace(
            row.now,
            answer=answer and replace(answer, effort=filled(row, row.id, answer.effort)),
            aiders=tuple(
                replace(each, effort=filled(row, each.id, each.effort)) for each in row.now.aiders
            ),
        )
        rows.append(replace(row, now=now))
    rerolls = dict(request.rerolls)
    for tie, keys in _ties(request, judge_all(request)).items():
        if all(key in faces for key in keys):
            rerolls[tie] = (*rerolls.get(tie, ()), *(faces[key] for key in keys))
    return replace(request, rows=tuple(rows), rerolls=rerolls)


def _key(row: Row, roller: str) -> str:
    return f"{row.id}|{row.turn}|{roller}"


def _ties(request: Request, standings: dict[str, Standing]) -> dict[str, tuple[str, str]]:
    """Give the keys of the two dice that each unbroken tie needs."""
    rows, ties = {row.id: row for row in request.rows}, {}
    for row in request.rows:
        for other, verdict in standings[row.id].verdicts.items():
            if verdict.needs_reroll:
                tie = tie_key(row, rows[other])
                count = len(request.rerolls.get(tie, ()))
                ties[tie] = f"{tie}|{count}", f"{tie}|{count + 1}"
    return ties
