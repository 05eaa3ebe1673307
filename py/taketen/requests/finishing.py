"""Seeing a task through: one try after another, until it is done or something goes wrong.

The players can count a row's tries, so a run goes on or stops only by what they can tell.
"""

from dataclasses import replace

from taketen.notices import InvalidInputError
from taketen.requests.audience import GM, PLAYERS, Audience
from taketen.requests.judging import book_of, check_of
from taketen.requests.people import User
from taketen.requests.state import MAX_TRIES, Answer, Request, Row
from taketen.rules.long_tasks import stride_of


def keep_going(request: Request) -> Request:
    """Add the next tries of each row that is running, as far as the next die."""
    while row := next(filter(_is_ready, request.rows), None):
        count = min(_tries_wanted(request, row), MAX_TRIES - len(row.earlier))
        for order in range(request.answers, request.answers + count):
            row = request.set_aside(row, row.repeated(order))
        request = request.with_rows(row if count > 0 else replace(row, running=None))
    return request


def _is_ready(row: Row) -> bool:
    return bool(row.running and not (row.now.answer and row.now.answer.effort.missing))


def _tries_wanted(request: Request, row: Row) -> int:
    unseen = row.hidden or "check" in request.hidden
    user = GM if unseen else User(screen=True) if row.running == "screen" else PLAYERS
    audience, go = Audience(request, user), row.now
    progress, mark = audience.progress(row), audience.mark(row, len(row.earlier))
    if not (progress and progress.state == "open" and progress.to_go):
        return 0
    if not (mark and go.answer) or mark.doubtful:
        return 0
    effort = go.answer.effort
    if effort.take and not (effort.sides or go.aiders or go.typed_aid):
        # Each further try would have the same result.
        return -(-progress.to_go // mark.gain) if mark.gain else 0
    return int(bool(mark.gain) or "dc" in audience.hidden or _can_gain(request, row, go.answer))


def _can_gain(request: Request, row: Row, answer: Answer) -> bool:
    if not (book := book_of(request, answer)):
        return False
    check = check_of(book, request, row, row.repeated())
    try:
        return bool(stride_of(book, check, answer.effort.take).gains)
    except InvalidInputError:
        return False
