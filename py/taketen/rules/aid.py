"""Aiding another."""

from dataclasses import dataclass, replace
from typing import Annotated

from taketen.convert import Between
from taketen.notices import Notice, RefusedError, notice
from taketen.rulebook.model import Rulebook
from taketen.rules.stacking import Term
from taketen.rules.task import Check, Take

Total = Annotated[int, Between(-10_000_000, 10_000_000)]


@dataclass(frozen=True)
class Help:
    """A helper's finished check."""

    total: Total
    name: str = ""
    take: Take | None = None


def why_no_aid(book: Rulebook, check: Check) -> Notice | None:
    """Say why nobody may help with this check, or give None."""
    if not book.rules.aid:
        return notice("refusal.no-aid-in-game", game=book.name, rulings=book.cite("aid"))
    if check.task.aid_forbidden:
        return Notice("refusal.aid-forbidden")
    if not check.may_be_aided:
        subject = check.subject
        return notice("refusal.no-aid-in-use", use=subject.use_name or subject.skill_name)
    return None


def why_helper_cannot_take(book: Rulebook, take: Take | None) -> Notice | None:
    """Say why a helper may not take this result, or give None."""
    setting = "aid_take10" if take == 10 else "aid_take20"
    if take is None or getattr(book.rules, setting):
        return None
    return notice("refusal.helper-take", take=take, rulings=book.cite(setting))


def aid_bonus(book: Rulebook, successes: int) -> int:
    """Give the bonus from this many helpers who made their check."""
    return book.rules.aid_bonus * (successes if book.rules.aid_stacks else min(successes, 1))


def require_aid(book: Rulebook, check: Check, takes: list[Take | None]) -> tuple[Notice, ...]:
    """Refuse help that the rules forbid; under an override, give the refusals waived."""
    if not takes:
        return ()
    refusals = [why_no_aid(book, check), *(why_helper_cannot_take(book, take) for take in takes)]
    waived = tuple(refusal for refusal in refusals if refusal)
    if waived and not check.task.override:
        raise RefusedError.of(waived[0])
    return waived


def aid_terms(book: Rulebook, helps: tuple[Help, ...]) -> tuple[Term, ...]:
    """Give a term for each helper, those who failed too."""
    rules, terms, successes = book.rules, [], 0
    for helper in helps:
        code = "term.aid-from" if helper.name else "term.aid"
        label = notice(code, name=helper.name, total=helper.total)
        rulings = book.cite("aid") + (book.cite("aid_take10") if helper.take == 10 else ())
        term = Term(label, "aid", rules.aid_bonus, 0, rulings=rulings)
        if helper.total < rules.aid_dc:
            terms.append(replace(term, reason=notice("term.aid-missed", dc=rules.aid_dc)))
            continue
        counted = aid_bonus(book, successes + 1) - aid_bonus(book, successes)
        if successes:
            reason = None if counted else Notice("term.aid-once")
            term = replace(term, reason=reason, rulings=rulings + book.cite("aid_stacks"))
        terms.append(replace(term, counted=counted))
        successes += 1
    return tuple(terms)
