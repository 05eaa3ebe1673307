"""How long a check takes, in words."""

from fractions import Fraction

from taketen.notices import Notice, notice
from taketen.rules.task import Check

ROUND_SECONDS = 6
_UNITS = (("days", 86_400), ("hours", 3600), ("minutes", 60), ("seconds", 1))


def duration(seconds: int) -> Notice:
    """Put a span of time in words: `1 hour, 20 minutes`, or `3 rounds` below a minute."""
    if 0 < seconds < 60 and seconds % ROUND_SECONDS == 0:
        return notice("time.rounds", count=seconds // ROUND_SECONDS)
    parts = []
    for unit, length in _UNITS:
        count, seconds = divmod(seconds, length)
        if count:
            parts.append(notice(f"time.{unit}", count=count))
    return notice("time.parts", parts=parts) if parts else Notice("time.none")


def roughly(seconds: Fraction) -> Notice:
    """Put an expected time in words, to the nearest round, minute, hour or day."""
    steps = (step for step in (86_400, 3600, 60, ROUND_SECONDS) if seconds >= 10 * step)
    step = next(steps, ROUND_SECONDS if seconds >= ROUND_SECONDS else 1)
    return duration(round(seconds / step) * step)


def seconds_taken(check: Check, factor: int) -> int | None:
    """Give the seconds spent, if the task's normal time is known."""
    return None if check.seconds is None else check.seconds * factor


def time_taken(check: Check, factor: int) -> Notice:
    """Put the time spent in words, as well as it is known."""
    if factor == 1 and check.action != "varies" and (check.seconds or 0) <= ROUND_SECONDS:
        return Notice(f"action.{check.action}")
    if check.seconds:
        return duration(check.seconds * factor)
    return Notice("time.normal") if factor == 1 else notice("time.times", factor=factor)
