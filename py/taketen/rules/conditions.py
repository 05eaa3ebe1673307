"""A use's conditions, as they are ticked. One that counts by the step has its count: `feet-30`."""

import re
from math import floor

from taketen.convert.formula import exact_value_of
from taketen.notices import InvalidInputError, notice
from taketen.rulebook.model import Condition, Use
from taketen.rules.stacking import Offer
from taketen.rules.task import Task

MAX_COUNT = 99_999
_COUNTED = re.compile(r"(.+)-([0-9]{1,5})")

# By each condition's id: its count, which is 1 for one that only holds.
Ticked = dict[str, int]


def read_tick(use: Use | None, tick: str) -> tuple[str, int] | None:
    """Give the condition and the count that an id means, if it is one of the use's."""
    conditions = use.conditions if use else {}
    if tick in conditions:
        return tick, conditions[tick].per or 1
    match = _COUNTED.fullmatch(tick)
    if match and match[1] in conditions and conditions[match[1]].per:
        return match[1], int(match[2])
    return None


def ticked_ids(use: Use | None, task: Task) -> tuple[str, ...]:
    """Give a task's conditions, with those whose counts were given among its inputs."""
    counted = []
    for key, given in task.inputs.items():
        if use and key in use.conditions and use.conditions[key].per:
            if not 0 <= (count := floor(exact_value_of(given, {}))) <= MAX_COUNT:
                cause = notice("invalid.range", low=0, high=MAX_COUNT)
                raise InvalidInputError("invalid.field", field=key, cause=cause)
            counted.append(f"{key}-{count}")
    return tuple(dict.fromkeys((*counted, *task.conditions)))


def ticked(use: Use | None, task: Task) -> Ticked:
    """Give the use's conditions that hold. Of two counts of one, the first stands."""
    found: Ticked = {}
    for key, count in filter(None, (read_tick(use, each) for each in ticked_ids(use, task))):
        found.setdefault(key, count)
    return found


def offer_of(key: str, condition: Condition, count: int, *, opposed: bool) -> Offer:
    """Give what a condition adds. Against an opponent, a harder DC is a penalty instead."""
    steps = count // (condition.per or 1)
    label = notice("term.counted", name=condition.name, number=count)
    kind, value = "conditional", condition.value - condition.dc
    if condition.dc and not opposed:
        kind, value = "@dc", condition.dc
    name = label if condition.per else condition.name
    return Offer(name, kind, value * steps, key, condition.excludes)


def only_sets_dc(use: Use | None, tick: str) -> bool:
    """Whether a condition shows in nothing but the DC, so that it can be as secret as that."""
    if not (use and (found := read_tick(use, tick))):
        return False
    key, condition = found[0], use.conditions[found[0]]
    rivals = (
        other
        for name, other in use.conditions.items()
        if name in condition.excludes or key in other.excludes
    )
    return all(map(_is_plainly_of_dc, (condition, *rivals)))


def _is_plainly_of_dc(condition: Condition) -> bool:
    others = (condition.action, condition.seconds, condition.scale)
    return bool(condition.dc) and others == (None, None, None)
