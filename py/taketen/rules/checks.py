"""Judging a check once the die is known."""

from dataclasses import dataclass, replace

from taketen.notices import InvalidInputError, Notice, RefusedError, notice
from taketen.rulebook.model import Band, Rulebook
from taketen.rules.aid import Help, aid_terms, require_aid
from taketen.rules.durations import seconds_taken, time_taken
from taketen.rules.opposed import Opponent, Outcome, Verdict, contest, overall
from taketen.rules.stacking import Term
from taketen.rules.taking import (
    method_name,
    open_methods,
    rulings_that_allow,
    time_factor,
    why_closed,
)
from taketen.rules.task import Check, Face, Subject, Take


@dataclass(frozen=True)
class Attempt:
    """How a check is made: a die's face or a take, with any helpers and opponents."""

    die: Face | None = None
    take: Take | None = None
    manual: bool = False  # the face is a real die's, typed in
    aid: tuple[Help, ...] = ()
    against: tuple[Opponent, ...] = ()

    def __post_init__(self) -> None:
        if (self.die is None) == (self.take is None):
            raise InvalidInputError("invalid.die-or-take")


@dataclass(frozen=True)
class Judgement:
    """A total set against a DC or opponents. With neither, there is no outcome."""

    outcome: Outcome | None = None
    margin: int | None = None
    verdicts: tuple[Verdict, ...] = ()


@dataclass(frozen=True)
class Result:
    """A finished check, with all that explains it."""

    subject: Subject
    take: Take | None
    manual: bool
    die: int  # as counted
    terms: tuple[Term, ...]
    modifier: int
    total: int
    dc: int | None
    outcome: Outcome | None
    margin: int | None
    greater: bool
    band: str
    retry_barred: bool
    verdicts: tuple[Verdict, ...]
    time_factor: int
    seconds: int | None
    time: Notice
    notes: tuple[Notice, ...]
    rulings: tuple[str, ...]


def resolve(book: Rulebook, check: Check, attempt: Attempt) -> Result:
    """Judge an attempt at a prepared check, or raise `RefusedError`."""
    if attempt.against and not check.task.opposed:
        raise InvalidInputError("invalid.not-opposed")
    return result_of(book, require_allowed(book, check, attempt.take, attempt.aid), attempt)


def require_allowed(
    book: Rulebook, check: Check, take: Take | None, aid: tuple[Help, ...] = ()
) -> Check:
    """Refuse a way of trying that is closed, or else note on the check what allows it."""
    waived = _require_method(book, check, take)
    waived += require_aid(book, check, [helper.take for helper in aid])
    rulings = rulings_that_allow(book, check, take)
    return replace(check, waived=check.waived + waived, allowed_by=rulings)


def result_of(book: Rulebook, check: Check, attempt: Attempt) -> Result:
    """Judge an attempt that is known to be allowed."""
    terms = check.terms + aid_terms(book, attempt.aid)
    modifier = sum(term.counted for term in terms)
    die, notes = _counted_die(book, check, attempt, modifier)
    judgement = judge(book, check, die, modifier, attempt.against)
    greater = _is_greater(book, check, judgement)
    factor = time_factor(book, attempt.take) or 1
    rulings = [ruling for term in terms for ruling in term.rulings]
    rulings += check.allowed_by
    if any(verdict.margin == 0 for verdict in judgement.verdicts):
        rulings += book.cite("opposed_tie")
    if greater:
        rulings += book.cite("greater_margin")
    if check.dc_limit is not None:
        notes.append(notice("note.untrained", dc=check.dc_limit))
    return Result(
        subject=check.subject,
        take=attempt.take,
        manual=attempt.manual and attempt.take is None,
        die=die,
        terms=terms,
        modifier=modifier,
        total=die + modifier,
        dc=check.dc,
        outcome=judgement.outcome,
        margin=judgement.margin,
        greater=greater,
        band=_band(check.bands, judgement),
        retry_barred=bars_retry(check, judgement),
        verdicts=judgement.verdicts,
        time_factor=factor,
        seconds=seconds_taken(check, factor),
        time=time_taken(check, factor),
        notes=(*notes, *(notice("note.waived", refusal=refusal) for refusal in check.waived)),
        rulings=tuple(dict.fromkeys(rulings)),
    )


def _require_method(book: Rulebook, check: Check, take: Take | None) -> tuple[Notice, ...]:
    """Refuse a take that is closed; under an override, give the reason waived."""
    if not (reason := why_closed(book, check, take)):
        return ()
    if check.task.override:
        return (reason,)
    allowed = [method_name(method) for method in open_methods(book, check)]
    rulings = reason.values.get("rulings", ())
    raise RefusedError("refusal.take", reason=reason, allowed=allowed, rulings=rulings)


def judge(
    book: Rulebook, check: Check, die: int, modifier: int, against: tuple[Opponent, ...] = ()
) -> Judgement:
    """Set a die and its modifier against the opponents, or else the DC."""
    total = die + modifier
    if against:
        verdicts = tuple(contest(book, total, modifier, opponent) for opponent in against)
        return Judgement(overall(verdicts), min(each.margin for each in verdicts), verdicts)
    if check.dc is None:
        return Judgement()
    succeeds = total >= check.dc and not out_of_depth(check)
    return Judgement("success" if succeeds else "failure", total - check.dc)


def out_of_depth(check: Check) -> bool:
    """Whether the DC is beyond what an untrained character can reach with any total."""
    return check.dc is not None and check.dc_limit is not None and check.dc > check.dc_limit


def bars_retry(check: Check, judgement: Judgement) -> bool:
    """Whether this is a failure after which the task cannot be tried again."""
    return bool(check.no_retry_by) and _miss(judgement) >= (check.no_retry_by or 0)


def take20_may_count_as_1(book: Rulebook, check: Check) -> bool:
    """Whether the die of a take 20 depends on the DC or the opponents."""
    return book.rules.take20_failure == "counts-as-1" and check.no_retry_by is not None


def _miss(judgement: Judgement) -> int:
    """Give how far a failure fell short. A lost tie is the narrowest miss, by 1."""
    return max(1, -(judgement.margin or 0)) if judgement.outcome == "failure" else 0


def _counted_die(
    book: Rulebook, check: Check, attempt: Attempt, modifier: int
) -> tuple[int, list[Notice]]:
    die = attempt.take or attempt.die or 0
    if attempt.take != 20 or not take20_may_count_as_1(book, check):
        return die, []
    with_a_1 = judge(book, check, 1, modifier, attempt.against)
    if with_a_1.outcome is None:
        dc = 1 + modifier + (check.no_retry_by or 0)
        return die, [notice("note.take20-depends", dc=dc, total=1 + modifier)]
    return (1, [Notice("note.take20-as-1")]) if bars_retry(check, with_a_1) else (die, [])


def _is_greater(book: Rulebook, check: Check, judgement: Judgement) -> bool:
    needed = book.rules.greater_margin
    won = judgement.outcome == "success" and (judgement.margin or 0) >= needed
    return won and needed > 0 and not check.bands


def _band(bands: tuple[Band, ...], judgement: Judgement) -> str:
    if judgement.outcome == "success":
        reached = [band for band in bands if 0 <= band.margin <= (judgement.margin or 0)]
    else:
        reached = [band for band in bands if 0 < -band.margin <= _miss(judgement)]
    return max(reached, key=lambda band: abs(band.margin)).text if reached else ""
