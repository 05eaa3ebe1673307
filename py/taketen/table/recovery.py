"""Carrying on from a card, in a GM's browser whose copy of the request is old or missing."""

from dataclasses import replace

from taketen.rulebook.model import Rulebook
from taketen.rules.choices import circumstances
from taketen.rules.preparing import work_out
from taketen.rules.task import Check
from taketen.table.answering import with_aider, with_answers
from taketen.table.drafts import Cast, Offered
from taketen.table.judging import GM_CIRCUMSTANCE
from taketen.table.opening import usual_opposition
from taketen.table.shown import RowView, View
from taketen.table.state import Aider, Effort, Request, Row, pick
from taketen.table.tasks import NOBODY, setting_of


def from_card(book: Rulebook, card: View, dcs: tuple[int | None, ...]) -> Request:
    """Give a request with a card's options and no rows yet. The GM has supplied hidden DCs."""
    acting = list(card.acting)
    for index, dc in enumerate(() if card.contest else dcs):
        offered = pick(card.acting, index)
        acting[index] = replace(offered, option=replace(offered.option, dc=dc))
    return Request(
        id=card.id,
        title=card.title,
        # A side that was wholly hidden left no skill on the card, so the usual one stands in.
        acting=tuple(acting) or usual_opposition(book, card.opposing),
        opposing=card.opposing or (usual_opposition(book, card.acting) if card.contest else ()),
        rows=(),
        contest=card.contest,
        hidden=card.hidden,
        hide_npcs=card.contest and not any(row.npc for row in card.rows),
        passive=card.passive,
        aid=card.aid,
        retries=card.retries,
        group=card.group,
        circumstances=circumstances(book),
    )


def catch_up(book: Rulebook, request: Request, card: View, cast: Cast) -> Request:
    """Add to a request all that its card shows. A secret die that it lacks is asked for again."""
    known = {row.id: row for row in request.rows}
    rows = {shown.id: _row(known.get(shown.id), shown) for shown in card.rows}
    request = replace(
        request,
        acting=_offers(request.acting, card),
        rows=tuple((known | rows).values()),
        hidden=tuple(each for each in request.hidden if each in card.hidden),
        cancelled=request.cancelled or card.status == "cancelled",
    )
    attempts, lost = {}, []
    for shown in card.rows:
        row = rows[shown.id]
        if not (row.waiting and shown.effort and row.turn == shown.turn):
            continue
        if shown.effort.number:
            attempts[row.id] = shown.effort, _check(book, request, row, shown, shown.effort, cast)
        else:
            lost.append(replace(row, turn=row.turn + 1))
    return with_answers(book, request.with_rows(*lost), attempts)


def _offers(known: tuple[Offered, ...], card: View) -> tuple[Offered, ...]:
    return card.acting if card.knows_dc and card.acting else known


def _row(known: Row | None, shown: RowView) -> Row:
    row = known or Row(shown.id, shown.name, shown.side, shown.npc)
    if row.turn > shown.turn:
        return row
    if row.turn < shown.turn:
        kept = (*row.earlier, row.now)[: shown.tries]
        row = replace(row, earlier=kept, now=replace(row.now, answer=None, aiders=()))
    helping = {each.id for each in shown.aiders}
    now = replace(
        row.now,
        aiders=tuple(each for each in row.now.aiders if each.id in helping),
        circumstance=shown.circumstance
        if shown.public_die or not row.npc
        else row.now.circumstance,
    )
    row = replace(
        row,
        now=now,
        hidden=False,
        turn=shown.turn,
        calls=shown.calls,
        threatened=shown.threatened,
        skipped=shown.status == "skipped" and not now.answer,
    )
    have = {each.id for each in now.aiders}
    for each in shown.aiders:
        if each.id not in have and each.total is not None and each.effort.number:
            modifier = each.total - each.effort.number
            row = with_aider(row, Aider(each.id, each.name, each.skill_name, modifier, each.effort))
    return row


def _check(
    book: Rulebook, request: Request, row: Row, shown: RowView, effort: Effort, cast: Cast
) -> Check:
    """Work the check out again, but keep the modifiers that the card shows."""
    option = pick(request.offers(row.side), effort.option).option
    character = cast[row.id].character if row.id in cast else NOBODY
    check, _ = work_out(book, character, setting_of(request, row).task(option))
    if shown.numbers is None:
        return check
    terms = shown.numbers.terms
    own = tuple(term for term in terms if term.group != "aid" and term.label != GM_CIRCUMSTANCE)
    return replace(check, terms=own, modifier=sum(term.counted for term in own))
