"""Accepting answers and aid. Each refusal here rests on what the player already knows."""

from dataclasses import replace

from taketen.notices import Notice, RefusedError
from taketen.rulebook.model import Rulebook
from taketen.rules.aid import require_aid
from taketen.rules.checks import require_method
from taketen.rules.odds import MAX_HELPERS
from taketen.rules.preparing import prepare, work_out
from taketen.rules.task import Check
from taketen.table.drafts import Cast, Sender
from taketen.table.events import Aid, Attempting, Reply
from taketen.table.state import Aider, Answer, Effort, Request, Row, Rules, pick
from taketen.table.tasks import (
    find_actor,
    helper_check,
    only_declares,
    setting_of,
    why_helper_closed,
)


def answer(
    book: Rulebook, request: Request, row: Row, event: Reply, sender: Sender, cast: Cast
) -> Request:
    """Take a character's answer, unless one stands already."""
    if not row.waiting:
        raise RefusedError("table.refusal.answered", name=row.name)
    option = pick(request.offers(row.side), event.option).option
    setting = setting_of(request, row, override=event.override and sender.gm)
    check = prepare(
        book, find_actor(cast, row.id).character, setting.task(option, event.conditions)
    )
    require_method(book, check, event.take)
    require_aid(book, check, [each.take for each in option.aid])
    effort = _effort(event, face_trusted=sender.gm or request.shows_die(row))
    return with_answers(book, request, {row.id: (effort, check)})


def with_answers(
    book: Rulebook, request: Request, attempts: dict[str, tuple[Effort, Check]]
) -> Request:
    """Record attempts that are known to be allowed, under today's rules."""
    if not attempts:
        return request
    rules = Rules.of(book)
    if rules not in request.rules:
        request = replace(request, rules=(*request.rules, rules))
    index, dc_hidden = request.rules.index(rules), "dc" in request.hidden
    rows = []
    for row in (row for row in request.rows if row.id in attempts):
        effort, check = attempts[row.id]
        check = replace(check, dc=None, task=replace(check.task, dc=None))  # the option has it
        declared = only_declares(book, row.side, effort.take, dc_hidden=dc_hidden)
        given = Answer(effort, check, index, declared)
        rows.append(replace(row, now=replace(row.now, answer=given)))
    return request.with_rows(*rows)


def answer_for(book: Rulebook, request: Request, rows: list[Row], cast: Cast) -> Request:
    """Have each row roll its best option, or in a passive check take 10. The unable are skipped."""
    attempts, unable = {}, []
    for row in rows:
        try:
            index, check = _best_option(book, request, row, cast)
        except RefusedError as error:
            unable.append(replace(row, skipped=True, unable=error.notice))
            continue
        if request.passive:
            calm = replace(check.task, threatened=False)
            check = replace(check, task=calm, may_take=True, action="none", seconds=None)
        attempts[row.id] = Effort(index, 10 if request.passive else None), check
    return with_answers(book, request.with_rows(*unable), attempts)


def aid(
    book: Rulebook, request: Request, row: Row, event: Aid, sender: Sender, cast: Cast
) -> Request:
    """Add a helper. Aid that crosses the answer on its way still counts."""
    _require_free_helper(request, row, event.helper)
    override = event.override and sender.gm
    option = pick(request.offers(row.side), event.option).option
    task = setting_of(request, row, override=override).task(option)
    helper = find_actor(cast, event.helper)
    aided = replace(task, aid_forbidden=not request.aid)
    require_aid(book, work_out(book, helper.character, aided)[0], [None])
    own_row = next((each for each in request.rows if each.id == event.helper), row)
    own_task = replace(task, threatened=own_row.threatened)
    check = helper_check(book, helper.character, own_task, event.skill)
    if reason := why_helper_closed(book, check, event.take):
        raise RefusedError.of(reason)
    effort = _effort(event, face_trusted=sender.gm or request.shows_die(row))
    aider = Aider(
        event.helper, helper.character.name, check.subject.skill_name, check.modifier, effort
    )
    return request.with_rows(with_aider(row, aider))


def with_aider(row: Row, aider: Aider) -> Row:
    """Give a row with one more helper."""
    aiders = sorted((*row.now.aiders, aider), key=lambda each: each.id)
    return replace(row, now=replace(row.now, aiders=tuple(aiders)))


def _require_free_helper(request: Request, row: Row, helper: str) -> None:
    if helper == row.id:
        raise RefusedError("table.refusal.self-aid")
    if row.skipped or len(row.now.aiders) >= MAX_HELPERS:
        raise RefusedError("table.refusal.no-more-aid", name=row.name)
    for other in request.rows:
        if other.id == helper and other.hidden and not row.hidden:
            raise RefusedError("table.refusal.hidden-helper")
        # Help given out of the players' sight must not show in a refusal.
        in_sight = other.hidden == row.hidden
        if in_sight and any(each.id == helper for each in other.now.aiders):
            raise RefusedError("table.refusal.aided", name=other.name)


def _effort(event: Attempting, *, face_trusted: bool) -> Effort:
    face = event.face if face_trusted and event.take is None else None
    return Effort(event.option, event.take, face, event.manual and face is not None)


def _best_option(book: Rulebook, request: Request, row: Row, cast: Cast) -> tuple[int, Check]:
    """Choose as the player could: a choice made by hidden DCs would tell which is lower."""
    character, setting = find_actor(cast, row.id).character, setting_of(request, row)
    checks = []
    refusals: list[Notice] = []
    for index, offered in enumerate(request.offers(row.side)):
        check, refused = work_out(book, character, setting.task(offered.option))
        refusals += refused
        if not refused:
            checks.append((index, check))
    if not checks:
        raise RefusedError.of(refusals[0])
    return max(checks, key=lambda each: each[1].modifier - (each[1].dc or 0))
