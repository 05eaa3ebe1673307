"""Who may try a use, and who may take 10, 15 or 20 at what cost in time."""

from taketen.notices import Notice, notice
from taketen.rulebook.model import ListedSkill, Rulebook, Use
from taketen.rules.task import TAKES, Check, Take


def minimum_ranks(
    book: Rulebook, skill: ListedSkill, use: Use | None, *, opened: bool = False
) -> int:
    """Give the ranks needed for a use, or an improvised task. A feature may have `opened` it."""
    trained_only = skill.rules.trained_only and not (opened or (use and use.untrained))
    trained = book.rules.trained_only_ranks if trained_only else 0
    return max(trained, use.min_ranks if use else 0)


def time_factor(book: Rulebook, take: Take | None) -> int:
    """Give the multiple of the normal time; 0 for a take that the game does not have."""
    rules = book.rules
    return {None: 1, 10: rules.take10_time, 15: rules.take15_time, 20: rules.take20_time}[take]


def method_name(take: Take | None) -> Notice:
    """Name a way of getting the die's number."""
    return notice("method.take", take=take) if take else Notice("method.roll")


def why_closed(book: Rulebook, check: Check, take: Take | None) -> Notice | None:
    """Say why a take is not allowed, or give None. Rolling always is."""
    if take is None or check.no_check:
        return None
    rules = book.rules
    if not time_factor(book, take):
        return notice("closed.not-in-game", take=take, game=book.name)
    if not (check.may_take or (take == 10 and check.always_takes_10)):
        return notice("closed.skill", take=take, skill=check.subject.skill_name)
    if check.task.opposed and not rules.take_opposed:
        return notice("closed.opposed", take=take, rulings=book.cite("take_opposed"))
    if take == 20:
        if check.task.opposed and not rules.take20_opposed:
            return notice("closed.opposed", take=take, rulings=book.cite("take20_opposed"))
        if rules.take20_failure == "forbids" and (check.no_retry_by or check.failure_costs):
            return notice("closed.failure-costs")
    return _why_closed_by_threat(book, check, take)


def open_methods(book: Rulebook, check: Check) -> list[Take | None]:
    """Give every way in which the check may be made."""
    return [take for take in (None, *TAKES) if not why_closed(book, check, take)]


def rulings_that_allow(book: Rulebook, check: Check, take: Take | None) -> tuple[str, ...]:
    """Give the rulings that a legal attempt rests on."""
    rulings = book.cite("take_opposed") if take and check.task.opposed else ()
    if take == 20 and rulings:
        rulings += book.cite("take20_opposed")
    by_ranks = take and check.task.threatened and book.rules.threatened_take_ranks
    return rulings + check.rulings if by_ranks or not check.ranks else rulings


def _why_closed_by_threat(book: Rulebook, check: Check, take: Take) -> Notice | None:
    rules = book.rules
    unshaken = rules.take10_threatened or check.at_home or check.steady
    if not check.task.threatened or (take == 10 and unshaken):
        return None
    if not rules.threatened_take_ranks:
        return notice("closed.threatened", take=take)
    needed = check.min_ranks + rules.threatened_take_ranks
    if check.ranks >= needed:
        return None
    return notice(
        "closed.threatened-ranks", take=take, count=needed, ranks=check.ranks, rulings=check.rulings
    )
