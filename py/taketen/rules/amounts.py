"""What a result is worth, in its use's own unit."""

from collections.abc import Mapping

from taketen.convert import Formula, names_in, value_of
from taketen.notices import InvalidInputError
from taketen.rules.opposed import Outcome
from taketen.rules.task import Worth


def value_if_known(formula: Formula | None, numbers: Mapping[str, float]) -> int | None:
    """Give a formula's value, or None while it lacks a number."""
    if formula is None or not all(name in numbers for name in names_in(formula)):
        return None
    return value_of(formula, numbers)


def result_value(formula: Formula | None, numbers: Mapping[str, float]) -> int | None:
    """Give a value that rests on the die. None is negative, and no die makes a card unreadable."""
    try:
        value = value_if_known(formula, numbers)
    except InvalidInputError:
        return None
    return value and max(value, 0)


def is_earned(worth: Worth, outcome: Outcome | None) -> bool:
    """Whether an outcome, or the lack of one, has an amount to work out."""
    return outcome == "success" or worth.on_failure or (outcome is None and worth.unjudged)


def amount_of(
    worth: Worth | None, outcome: Outcome | None, numbers: Mapping[str, float]
) -> int | None:
    """Give the amount, or None if it cannot be told from these numbers. A miss is worth 0."""
    if worth is None:
        return None
    if is_earned(worth, outcome):
        return result_value(worth.formula, numbers)
    return None if outcome is None else 0
