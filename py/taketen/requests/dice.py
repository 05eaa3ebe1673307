"""The dice that a request's runner must roll, and their faces coming back."""

from dataclasses import dataclass, replace
from typing import Annotated

from taketen.convert import Between
from taketen.requests.judging import Standings, judge_all, tie_key
from taketen.requests.state import Aider, Effort, LateBonus, Request, Row
from taketen.rulebook.dice import MAX_SIDES
from taketen.rules.rolling import landed, require_faces
from taketen.rules.task import DIE_FACES


@dataclass(frozen=True)
class Need:
    """One die to roll."""

    key: str
    public: bool  # players may watch it fall
    actor: str | None = None  # whose die it is, unless it breaks a tie
    sides: int = DIE_FACES


@dataclass(frozen=True)
class Rolled:
    """A die that has fallen."""

    face: Annotated[int, Between(1, MAX_SIDES)]
    manual: bool = False  # it was a real die


def needed(request: Request, standings: Standings | None = None) -> tuple[Need, ...]:
    """List the dice that are missing: those of answers and helpers, and then those of ties."""
    needs = []
    for row in request.rows:
        go = row.now
        wanted = [(_keys(row, each.id, each.effort), each.id, each) for each in go.aiders]
        own = _keys(row, row.id, go.answer.effort) if go.answer else {}
        own |= _keys(row, f"{row.id}|also", go.also.effort) if go.also else {}
        for index, bonus in enumerate(go.bonuses):
            own |= _late_keys(row, index, bonus)
        needs += [
            Need(key, request.shows_die(row, helper), actor, sides)
            for keys, actor, helper in (*wanted, (own, row.id, None))
            for key, sides in keys.items()
        ]
    # A tie is a margin of 0, so that even the sight of its reroll can be a secret.
    return tuple(needs) or tuple(
        Need(key, public=False) for keys in _ties(request, standings).values() for key in keys
    )


def with_faces(request: Request, dice: dict[str, Rolled]) -> Request:
    """Fill in missing dice. A face for a die that is known already is ignored."""
    rerolls = dict(request.rerolls)
    for tie, keys in _ties(request).items():
        if faces := _faces(dict.fromkeys(keys, DIE_FACES), dice):
            rerolls[tie] = (*rerolls.get(tie, ()), *faces)
    rows = tuple(_filled_row(request, row, dice) for row in request.rows)
    return replace(request, rows=rows, rerolls=rerolls)


def _filled_row(request: Request, row: Row, dice: dict[str, Rolled]) -> Row:
    def filled(roller: str, effort: Effort) -> Effort:
        keys = _keys(row, roller, effort)
        if not (faces := _faces(keys, dice)):
            return effort
        manual = effort.manual or any(dice[key].manual for key in keys)
        return replace(effort.with_faces(faces), manual=manual)

    def helped(aider: Aider) -> Aider:
        effort = filled(aider.id, aider.effort)
        if effort.missing or not (aider.terms and request.rules):
            return replace(aider, effort=effort)
        terms = landed(request.rules.book, aider.terms, effort.faces)
        return replace(aider, effort=effort, modifier=sum(each.counted for each in terms), terms=())

    answer, also = row.now.answer, row.now.also
    return row.changed(
        answer=answer and replace(answer, effort=filled(row.id, answer.effort)),
        also=also and replace(also, effort=filled(f"{row.id}|also", also.effort)),
        aiders=tuple(map(helped, row.now.aiders)),
        bonuses=tuple(
            replace(each, faces=each.faces or _faces(_late_keys(row, index, each), dice))
            for index, each in enumerate(row.now.bonuses)
        ),
    )


def _faces(keys: dict[str, int], dice: dict[str, Rolled]) -> tuple[int, ...]:
    """Give the faces of some dice, or none unless all of them have fallen."""
    if not keys.keys() <= dice.keys():
        return ()
    faces = tuple(dice[key].face for key in keys)
    require_faces(list(keys.values()), faces)
    return faces


def _keys(row: Row, roller: str, effort: Effort) -> dict[str, int]:
    """Name the dice that an effort lacks. A host may keep a face by name, so it has the sides."""
    first = f"{row.id}|{row.turn}|{roller}"
    return {
        first if not (at or effort.take or effort.die) else f"{first}|{at}d{sides}": sides
        for at, sides in enumerate(effort.missing)
    }


def _late_keys(row: Row, index: int, bonus: LateBonus) -> dict[str, int]:
    first = f"{row.id}|{row.turn}|+{index}"
    return {f"{first}|{at}d{sides}": sides for at, sides in enumerate(bonus.missing)}


def _ties(request: Request, standings: Standings | None = None) -> dict[str, tuple[str, str]]:
    """Give the keys of the two dice that each unbroken tie needs."""
    if not request.contest:
        return {}
    standings = standings or judge_all(request)
    rows, ties = {row.id: row for row in request.rows}, {}
    for row in request.rows:
        for sense, standing in enumerate(standings[row.id].senses or [standings[row.id]]):
            for other in (key for key, each in standing.verdicts.items() if each.needs_reroll):
                tie = tie_key(row, rows[other], sense)
                count = len(request.rerolls.get(tie, ()))
                ties[tie] = f"{tie}|{count}", f"{tie}|{count + 1}"
    return ties
