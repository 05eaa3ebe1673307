"""Carrying on from a card, in a GM's browser whose copy of the request is old or missing."""

from dataclasses import dataclass, replace

from taketen.convert import Bonus
from taketen.requests.answering import answer_of, in_order
from taketen.requests.judging import late_offers
from taketen.requests.observers import with_watches
from taketen.requests.opening import usual_opposition
from taketen.requests.people import Cast
from taketen.requests.state import Aider, Option, Request, Row, Rules, Try, pick
from taketen.requests.tasks import NOBODY, known_task, task_for
from taketen.requests.views import OptionView, RowView, TryView, View, typed_aid
from taketen.rulebook.model import Rulebook
from taketen.rulebook.settings import Positive
from taketen.rules.aid import Help, Total
from taketen.rules.character import find_skill
from taketen.rules.conditions import read_tick
from taketen.rules.inputs import find_use
from taketen.rules.observing import Post
from taketen.rules.opposed import Opponent
from taketen.rules.preparing import work_out
from taketen.rules.rolling import sides_of
from taketen.rules.taking import rulings_that_allow


@dataclass(frozen=True)
class Recalled:
    """What the GM remembers of an option: all of it that a card may hide."""

    dc: Bonus | None = None
    no_retry_by: Positive | None = None
    against: Total | None = None


def from_card(book: Rulebook, card: View, recalled: tuple[Recalled, ...]) -> Request:
    """Give a request with a card's options and no rows yet."""
    acting, opposing = list(map(_option, card.acting)), tuple(map(_option, card.opposing))
    for index, each in enumerate(recalled if card.acting else ()):
        option = pick(tuple(acting), index)
        acting[index] = replace(
            option,
            task=replace(
                option.task, dc=None if card.contest else each.dc, no_retry_by=each.no_retry_by
            ),
            against=() if each.against is None else (Opponent(each.against),),
        )
    request = Request(
        id=card.id,
        rules=card.rules or Rules.of(book),
        title=card.title,
        # A side that was wholly hidden left no skill on the card, so the usual one stands in.
        acting=tuple(acting) or usual_opposition(book, opposing),
        opposing=opposing or (usual_opposition(book, tuple(acting)) if card.contest else ()),
        rows=(),
        own=card.own,
        contest=card.contest,
        hidden=card.hidden,
        hide_npcs=card.contest and not any(row.npc for row in card.rows),
        passive=card.passive,
        aid=card.aid,
        retries=card.retries,
        group=card.group,
        paired=card.paired,
    )
    return request if card.knows_dc else with_watches(book, request)


def catch_up(book: Rulebook, request: Request, card: View, cast: Cast) -> Request:
    """Add to a request all that its card shows. A secret die that it lacks is asked for again."""
    request = replace(
        request,
        rules=request.rules or card.rules or Rules.of(book),
        acting=tuple(map(_option, card.acting))
        if card.knows_dc and card.acting
        else request.acting,
        hidden=tuple(each for each in request.hidden if each in card.hidden),
        cancelled=request.cancelled or card.status == "cancelled",
        clocked=max(request.clocked, card.clocked),
        clock_from=card.clock_from,
        shows_progress=request.shows_progress or card.shows_progress,
    )
    rows = {row.id: row for row in request.rows}
    for shown in card.rows:
        known = rows.get(shown.id) or Row(shown.id, shown.name, shown.side, shown.npc)
        if known.turn <= shown.turn:
            rows[shown.id] = _row(book, request, known, shown, cast)
    return replace(request, rows=tuple(rows.values()))


def _option(view: OptionView) -> Option:
    task = replace(view.option, dc_hidden=False, use_hidden=False)
    named = view.skill_name, view.use_name, view.origin, view.starter
    cover = task.use if view.option.use_hidden else None
    inputs = tuple(replace(each, value=None) for each in view.inputs)
    former = tuple(each.values.get("before") for each in view.changes)
    return Option(
        task,
        *named,
        view.against,
        cover,
        former,
        inputs=inputs,
        target=view.target,
        dc_terms=view.dc_terms,
        watch=view.watch,
    )


def _row(book: Rulebook, request: Request, known: Row, card: RowView, cast: Cast) -> Row:
    """Tries are only ever added, so those that both have are the same ones."""
    row = replace(known, hidden=False, calls=card.calls, threatened=card.threatened)
    had = list(known.tries[: len(card.earlier) + (known.turn == card.turn)])
    had += [Try()] * (len(card.earlier) + 1 - len(had))
    *earlier, now = (
        _try(book, request, row, go, view, cast)
        for go, view in zip(had, (*card.earlier, card), strict=True)
    )
    if card.also:
        now = _try(book, request, row, now.swapped(), card.also, cast).swapped()
    if now.answer and card.also and not now.also:
        now = replace(now, answer=None)
    if "dc" not in request.hidden:
        row = replace(row, post=Post(card.post.conditions, row.post.feet | card.post.feet))
    for index, go in enumerate(earlier):
        if go.answer and go.dc is None:
            degree, option = card.earlier[index].degree, go.answer.effort.option
            task = request.options(row.side)[option].task
            dc = degree.dc if degree else task.dc
            if degree and dc is not None:
                dc -= sum(term.counted for term in degree.dc_terms)
            earlier[index] = replace(go, dc=dc, inputs=task.inputs)
    return replace(
        row,
        now=now,
        earlier=tuple(earlier),
        turn=card.turn + bool(card.effort and not now.answer),
        skipped=card.status == "skipped" and not now.answer,
    )


def _try(book: Rulebook, request: Request, row: Row, go: Try, card: TryView, cast: Cast) -> Try:
    go = replace(go, aiders=_aiders(go, card), taken_back=card.taken_back)
    if not row.npc or request.shows_die(row):
        steps = (each.values for each in card.changes if "before" in each.values)
        former = tuple(step["before"] for step in steps)
        # A card does not show the faces of secret dice, which the record may have.
        bonuses = tuple(
            replace(shown, faces=shown.faces or had.faces) if had.value == shown.value else shown
            for shown, had in zip(card.bonuses, (*go.bonuses, *card.bonuses), strict=False)
        )
        go = replace(
            go, circumstance=card.circumstance, former_circumstances=former, bonuses=bonuses
        )
    if go.answer or not (card.effort and card.effort.number):
        return go
    option = pick(request.options(row.side), card.effort.option)
    use = find_use(find_skill(book, NOBODY, option.task.skill), option.task.use)
    ticks = tuple(each for each in card.conditions if read_tick(use, each))
    task = task_for(
        known_task(request, option), threatened=False, conditions=ticks, boost=card.boost
    )
    check = work_out(book, cast[row.id].character if row.id in cast else NOBODY, task)[0]
    check = replace(check, allowed_by=rulings_that_allow(book, check, card.effort.take))
    if card.numbers:  # the character may have changed since, so the card's modifiers stand
        own = [term for term in card.numbers.terms if term.group != "aid"]
        check = replace(check, terms=tuple(own[: len(own) - len(late_offers(go))]))
        go = replace(go, typed_aid=tuple(Help(each.values["total"]) for each in typed_aid(card)))
    sides = sides_of(check.terms)
    faces = card.effort.faces if sides == card.effort.sides else ()
    effort = replace(card.effort, sides=sides, faces=faces)
    return replace(go, answer=answer_of(book, request, row, effort, check, card.conditions))


def _aiders(go: Try, card: TryView) -> tuple[Aider, ...]:
    listed = {each.id: each for each in card.aiders}
    aiders = []
    for aider in go.aiders:
        view = listed.pop(aider.id, None) if aider.status != "struck" else None
        if view:
            waiting = view.status == "proposed"
            aiders.append(replace(aider, hidden=False, status="proposed" if waiting else "counted"))
        else:
            aiders.append(aider if aider.hidden else replace(aider, status="struck"))
    aiders += [
        Aider(
            each.id,
            each.name,
            each.skill_name,
            each.total - each.effort.number,
            each.effort,
            each.npc,
            status="proposed" if each.status == "proposed" else "counted",
        )
        for each in listed.values()
        if each.total is not None and each.effort.number
    ]
    return in_order(*aiders)
