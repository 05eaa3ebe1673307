"""One event applied to a request."""

from collections.abc import Callable
from dataclasses import replace

from taketen.notices import InvalidInputError, RefusedError
from taketen.rulebook.model import Rulebook
from taketen.table import events
from taketen.table.answering import aid, answer, answer_for
from taketen.table.drafts import Cast, Sender
from taketen.table.judging import judge_all, seconds_spent
from taketen.table.opening import seat
from taketen.table.secrecy import after_revealing
from taketen.table.state import Request, Row, Try, absent, pick
from taketen.table.tasks import require_circumstance
from taketen.table.views import players_may_retry

MAX_EVENTS = 10_000
MAX_TRIES = 100

_FROM_PLAYERS = (events.Reply, events.Aid, events.Skip, events.Retry)
_AFTER_CANCELLING = (events.Reveal, events.Clock, events.SetDC, events.Cancel)


def apply(
    book: Rulebook, request: Request, event: events.Event, sender: Sender, cast: Cast
) -> Request:
    """Give the request after an event, or raise `RefusedError`. A repeat changes nothing."""
    if not sender.gm and ("check" in request.hidden or not isinstance(event, _FROM_PLAYERS)):
        raise RefusedError("table.refusal.gm-only")
    if event.id in request.seen:
        return request
    if request.cancelled and not isinstance(event, _AFTER_CANCELLING):
        raise RefusedError("table.refusal.cancelled")
    if len(request.seen) >= MAX_EVENTS:
        raise InvalidInputError("invalid.too-many", limit=MAX_EVENTS)
    if isinstance(event, events.RowEvent):
        request = _apply_to_row(book, request, event, sender, cast)
    else:
        request = _direct(book, request, event, cast)
    request = _npcs_follow(book, request, cast)
    return replace(request, seen=tuple(sorted((*request.seen, event.id))))


def _apply_to_row(
    book: Rulebook, request: Request, event: events.RowEvent, sender: Sender, cast: Cast
) -> Request:
    row = _find(request, event.row)
    actor = event.helper if isinstance(event, events.Aid) else row.id
    if not sender.may_act_for(actor) or (row.hidden and not sender.gm):
        raise absent()
    if event.turn not in {None, row.turn}:
        raise RefusedError("table.refusal.stale", name=row.name)
    match event:
        case events.Reply():
            return answer(book, request, row, event, sender, cast)
        case events.Aid():
            return aid(book, request, row, event, sender, cast)
        case events.Retry():
            row = _retry(request, row, sender, override=event.override)
        case events.Dismiss():
            aiders = tuple(each for each in row.now.aiders if each.id != event.helper)
            row = replace(row, now=replace(row.now, aiders=aiders))
        case events.Reset():
            now = replace(row.now, answer=None)
            row = replace(row, now=now, skipped=False, unable=None, turn=row.turn + 1)
        case _:
            if row.now.answer:
                raise RefusedError("table.refusal.answered", name=row.name)
            row = replace(row, skipped=True)
    return request.with_rows(row)


def _retry(request: Request, row: Row, sender: Sender, *, override: bool) -> Row:
    standings = judge_all(request)
    barred = standings[row.id].barred
    if barred and not (sender.gm and override) and (sender.gm or "dc" not in request.hidden):
        raise RefusedError("table.refusal.barred", name=row.name)
    allowed = sender.gm or players_may_retry(request, row, standings)
    if not (allowed and standings[row.id].result) or request.contest:
        raise RefusedError("table.refusal.no-retry", name=row.name)
    if len(row.earlier) >= MAX_TRIES:
        raise InvalidInputError("invalid.too-many", limit=MAX_TRIES)
    now = Try(circumstance=row.now.circumstance, unbarred=sender.gm and override)
    return replace(row, now=now, earlier=(*row.earlier, row.now), turn=row.turn + 1)


def _direct(book: Rulebook, request: Request, event: events.Event, cast: Cast) -> Request:
    """Apply one of the GM's events that may touch several rows, or none."""
    match event:
        case events.RollRest():
            rows = [row for row in request.rows if row.waiting and (row.npc or not event.npcs)]
            return answer_for(book, request, rows, cast)
        case events.Resend():
            return _change(
                request, event.row, lambda row: replace(row, calls=row.calls + row.waiting)
            )
        case events.Threaten():
            return _change(request, event.row, lambda row: replace(row, threatened=event.on))
        case events.Circumstance():
            return _circumstance(book, request, event)
        case events.SetDC():
            return _set_dc(request, event)
        case events.Join():
            return _join(book, request, event, cast)
        case events.Reveal():
            return _reveal(request, event)
        case events.Clock():
            spent = seconds_spent(judge_all(request).values())
            return replace(request, clocked=max(request.clocked, spent))
        case _:
            return replace(request, cancelled=True)


def _find(request: Request, key: str) -> Row:
    for row in request.rows:
        if row.id == key:
            return row
    raise absent()


def _change(request: Request, key: str | None, change: Callable[[Row], Row]) -> Request:
    return request.with_rows(*map(change, request.rows if key is None else [_find(request, key)]))


def _circumstance(book: Rulebook, request: Request, event: events.Circumstance) -> Request:
    require_circumstance(book, event.value)

    def change(row: Row) -> Row:
        meant = event.row is not None or row.side == "acting"
        return replace(row, now=replace(row.now, circumstance=event.value)) if meant else row

    return _change(request, event.row, change)


def _set_dc(request: Request, event: events.SetDC) -> Request:
    offered = pick(request.acting, event.option)
    if request.contest or offered.option.against:
        raise InvalidInputError("invalid.dc-and-opponent")
    acting = list(request.acting)
    acting[event.option] = replace(offered, option=replace(offered.option, dc=event.dc))
    return replace(request, acting=tuple(acting))


def _reveal(request: Request, event: events.Reveal) -> Request:
    if event.secret == "npcs":
        request = _change(request, None, lambda row: replace(row, hidden=False))
        request = replace(request, hide_npcs=False)
    return replace(request, hidden=after_revealing(request.hidden, event.secret))


def _join(book: Rulebook, request: Request, event: events.Join, cast: Cast) -> Request:
    if event.side == "opposing" and not request.contest:
        raise InvalidInputError("invalid.not-opposed")
    present = {row.id for row in request.rows}
    rows = [
        seat(cast, key, event.side, hide_npcs=request.hide_npcs)
        for key in dict.fromkeys(event.actors)
        if key not in present
    ]
    if not rows:
        raise RefusedError("table.refusal.nobody")
    request = replace(request, rows=(*request.rows, *rows))
    return answer_for(book, request, rows, cast) if "check" in request.hidden else request


def _npcs_follow(book: Rulebook, request: Request, cast: Cast) -> Request:
    """In a contest NPCs roll by themselves, but last: nobody chooses knowing what they rolled."""
    players = [row for row in request.rows if not row.npc]
    ready = any(row.now.answer for row in players) and not any(row.waiting for row in players)
    if not (request.contest and ready) or request.cancelled:
        return request
    # A row that the GM has reset is left for the GM to answer.
    rows = [row for row in request.rows if row.waiting and not row.turn]
    return answer_for(book, request, rows, cast)
