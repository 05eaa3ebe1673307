"""How far a request with a goal has got. `audience.py` decides what each mark may tell."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from taketen.notices import Notice, notice
from taketen.requests.judging import book_of, check_of
from taketen.requests.secrecy import Secret, allows_runs
from taketen.requests.state import Request, Row
from taketen.rules.goals import Goal
from taketen.rules.long_tasks import Mark, Remainder, Way, ways_of
from taketen.rules.opposed import Outcome

# stopped: the last check went wrong. lost: there were too many failures.
State = Literal["open", "stopped", "done", "lost"]
_OUTCOMES: dict[State, Outcome | None] = {
    "open": None,
    "stopped": "failure",
    "done": "success",
    "lost": "failure",
}


@dataclass(frozen=True)
class Progress:
    """A total so far, as one audience can tell it."""

    goal: Goal
    label: Notice
    reached: int | None  # None if it cannot be told
    failures: int | None  # counted only in a challenge
    state: State
    at_most: bool  # a miss may have been a fall
    hint: Notice | None
    percent: int | None  # of the way
    outcome: Outcome | None

    @property
    def is_over(self) -> bool:
        """Whether no more checks are wanted."""
        return self.state in {"done", "lost"}

    @property
    def to_go(self) -> int:
        """The least that is still to be gained, or 0 if that cannot be told."""
        return 0 if self.reached is None else self.goal.size - self.reached

    @property
    def left(self) -> Remainder | None:
        """What is left, if that is known."""
        if self.reached is None or self.at_most or self.is_over:
            return None
        return Remainder.of(self.goal, self.reached, self.failures or 0)


class Tally:
    """The marks of one row, or of all that share a goal, added up in the order they were made."""

    def __init__(self, goal: Goal, rows: Iterable[tuple[Row, list[Mark | None]]]):
        self._goal = goal
        self._gains: dict[str, int] = {}
        self._failures, self._lost = 0, 0
        self._known, self._at_most = True, False
        self._state: State = "open"
        self.after: dict[tuple[str, int], int | None] = {}  # the total after each try that counts
        marks = [
            (go.answer.order, index, row.id, mark)
            for row, its_marks in rows
            for index, (go, mark) in enumerate(zip(row.tries, its_marks, strict=True))
            if go.answer and mark and not go.taken_back
        ]
        for _, index, key, mark in sorted(marks, key=lambda each: each[:3]):
            if self._state in {"open", "stopped"}:
                self._add(key, mark)
                self.after[key, index] = self._reached()

    def _add(self, key: str, mark: Mark) -> None:
        self._known = self._known and mark.gain is not None
        self._at_most = self._at_most or mark.may_fall
        self._failures += mark.failed
        gained = self._gains.get(key, 0) + (mark.gain or 0)
        self._gains[key], self._lost = (0, gained) if mark.falls else (gained, 0)
        self._state = "stopped" if mark.wrong else "open"
        if not self._known or self._at_most or mark.wrong:
            return
        if sum(self._gains.values()) >= self._goal.size:
            self._state = "done"
        elif self._failures == self._goal.failures:
            self._state = "lost"

    def _reached(self) -> int | None:
        return min(sum(self._gains.values()), self._goal.size) if self._known else None

    @cached_property
    def progress(self) -> Progress:
        """The total."""
        goal, reached = self._goal, self._reached()
        failures = self._failures if goal.failures and self._known else None
        at_most = self._at_most and self._known
        code = "unknown" if reached is None else "at-most" if at_most else "reached"
        unit = goal.unit or Notice("card.unit" if goal.amount else "goal.successes")
        label = notice(f"goal.{code}", unit=unit, reached=reached, size=goal.size)
        if goal.failures:
            failed = "?" if failures is None else failures
            label = notice("goal.with-failures", label=label, failures=failed, limit=goal.failures)
        hint = Notice("goal.may-have-fallen") if at_most else None
        if self._lost:
            hint = notice("goal.fell", lost=self._lost)
        percent = None if reached is None else 100 * reached // goal.size
        state = self._state
        return Progress(
            goal, label, reached, failures, state, at_most, hint, percent, _OUTCOMES[state]
        )


def seen_mark(goal: Goal, outcome: Outcome | None, amount: int | None, *, may_fall: bool) -> Mark:
    """Mark a check by its verdict and amount alone, for those who do not know its margin."""
    failed = outcome == "failure"
    gain = amount if goal.amount else None if outcome is None else int(not failed)
    doubtful = failed and not goal.failures
    return Mark(
        gain, failed, doubtful=doubtful, may_fall=doubtful and bool(goal.amount) and may_fall
    )


def ways_on(request: Request, row: Row, left: Remainder | None) -> tuple[Way, ...]:
    """List the ways in which a row could go on with the check that it made last."""
    answer = row.now.answer
    if row.running or not (answer and (book := book_of(request, answer))):
        return ()
    takes = (None, *(answer.threatened_takes if row.threatened else answer.takes))
    check = check_of(book, request, row, row.repeated())
    ways = ways_of(book, check, [answer.effort.take] if answer.no_check else takes, left)
    return as_they_run(ways, request.goal, request.hidden, shown=request.shows_progress)


def as_they_run(
    ways: tuple[Way, ...], goal: Goal | None, hidden: tuple[Secret, ...], *, shown: bool
) -> tuple[Way, ...]:
    """Leave the ways that a request's secrets allow, each named for where it would stop."""
    if not (goal and allows_runs(hidden)):
        return ()
    if goal.failures:
        name = Notice("goal.way.roll-challenge")
    elif "dc" in hidden and "check" not in hidden and not shown:
        name = Notice("goal.way.roll-to-a-miss")
    else:
        return ways
    return tuple(way if way.take else replace(way, name=name) for way in ways)
