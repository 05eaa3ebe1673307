"""The results of a request's answers, worked out afresh from what was stored."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from taketen.notices import Notice
from taketen.rulebook.model import Rulebook
from taketen.rules.aid import Help
from taketen.rules.checks import Attempt, Result, resolve
from taketen.rules.opposed import Opponent, Outcome, Verdict
from taketen.rules.stacking import Offer, Term, stack
from taketen.table.drafts import GroupRule, Option
from taketen.table.state import Answer, Request, Row, Try

GM_CIRCUMSTANCE = Notice("term.circumstance")
_MIRRORED: dict[Outcome, Outcome] = {"success": "failure", "failure": "success", "tie": "tie"}


@dataclass(frozen=True)
class Standing:
    """How one row stands."""

    result: Result | None = None  # of the present try, once its die is known
    verdicts: dict[str, Verdict] = field(default_factory=dict)  # by the other side's rows
    barred: bool = False  # a try so far has failed in a way that bars another
    seconds: int = 0  # of all its tries


def tie_key(acting: Row, opposing: Row) -> str:
    """Name the rerolls between two answers."""
    return f"{acting.id}|{acting.turn}|{opposing.id}|{opposing.turn}"


def judge_all(request: Request) -> dict[str, Standing]:
    """Judge every row, against the DC or those opponents whose totals are in."""
    standings = {row.id: _judge(request, row, {}) for row in request.rows if row.side != "acting"}
    rolled = [
        (row, result)
        for row in request.rows
        if row.side != "acting" and (result := standings[row.id].result)
    ]
    for row in (row for row in request.rows if row.side == "acting"):
        against = {
            other.id: Opponent(
                result.total,
                other.name,
                result.modifier,
                request.rerolls.get(tie_key(row, other), ()),
            )
            for other, result in rolled
        }
        standing = standings[row.id] = _judge(request, row, against)
        for other, verdict in standing.verdicts.items():
            standings[other].verdicts[row.id] = Verdict(
                row.name,
                verdict.total + verdict.margin,
                _MIRRORED[verdict.outcome],
                -verdict.margin,
            )
    return standings


def group_outcome(rule: GroupRule, results: list[tuple[Outcome, int]]) -> Outcome | None:
    """Judge a group by its members' outcomes and margins."""
    if rule == "none" or not results:
        return None
    wins = sum(outcome == "success" for outcome, _ in results)
    passes = {
        "all": wins == len(results),
        "half": 2 * wins >= len(results),
        "any": wins > 0,
        "average": sum(margin for _, margin in results) >= 0,
    }
    return "success" if passes[rule] else "failure"


def seconds_spent(standings: Iterable[Standing]) -> int:
    """Give the time that has passed: characters work side by side, so the slowest sets it."""
    return max((standing.seconds for standing in standings), default=0)


def _judge(request: Request, row: Row, against: dict[str, Opponent]) -> Standing:
    result, barred, seconds = None, False, 0
    for each in (*row.earlier, row.now):
        barred = barred and not each.unbarred
        result = _result(request, row, each, tuple(against.values()))
        if not result:
            continue
        if barred:
            # Refusing this try would have told the player how badly the last one went.
            notes = (*result.notes, Notice("table.note.barred"))
            result = replace(
                result, outcome="failure", greater=False, band="", retry_barred=True, notes=notes
            )
        barred = result.retry_barred
        if row.side == "acting":  # the other side only reacts
            seconds += result.seconds or 0
    verdicts = dict(zip(against, result.verdicts, strict=False)) if result else {}
    return Standing(result, verdicts, barred, seconds)


def _result(request: Request, row: Row, go: Try, against: tuple[Opponent, ...]) -> Result | None:
    answer = go.answer
    if answer is None or answer.effort.number is None:
        return None
    effort = answer.effort
    option = request.offers(row.side)[effort.option].option
    book = _book(request, answer)
    helps = tuple(
        Help(each.total, each.name, each.effort.take)
        for each in go.aiders
        if each.total is not None and each.effort.option == effort.option
    )
    terms = _with_circumstance(book, answer.check.terms, go.circumstance)
    opposed = request.contest or bool(option.against)
    check = replace(
        answer.check,
        # It was allowed when it came, so nothing that has changed since may refuse it.
        task=replace(answer.check.task, override=True, opposed=opposed),
        terms=terms,
        modifier=sum(term.counted for term in terms),
        dc=option.dc,
        no_retry_by=_no_retry_by(row, option, answer),
    )
    aid, opponents = option.aid + helps, against + option.against
    return resolve(book, check, Attempt(effort.die, effort.take, effort.manual, aid, opponents))


def _no_retry_by(row: Row, option: Option, answer: Answer) -> int | None:
    return (option.no_retry_by or answer.check.no_retry_by) if row.side == "acting" else None


def _book(request: Request, answer: Answer) -> Rulebook:
    book = request.rules[answer.rules].book
    if not answer.declared:
        return book
    # A game that forbids taking 20 where failure costs cannot say so about a secret cost.
    # Taking 20 means failing first, so the character meets that cost.
    return replace(book, rules=replace(book.rules, take20_failure="counts-as-1"))


def _with_circumstance(book: Rulebook, terms: tuple[Term, ...], value: int) -> tuple[Term, ...]:
    """Add the GM's circumstance, stacked again with the character's own."""
    if not value:
        return terms
    own = [
        index
        for index, term in enumerate(terms)
        if term.group == "circumstance"
        and not (term.reason and term.reason.code == "term.excluded")
    ]
    offers = [Offer(terms[index].label, "circumstance", terms[index].value) for index in own]
    *others, given = stack(
        book, [*offers, Offer(GM_CIRCUMSTANCE, "circumstance", value, from_gm=True)]
    )
    stacked = dict(zip(own, others, strict=True))
    return (*(stacked.get(index, term) for index, term in enumerate(terms)), given)
