"""What somebody may choose, worked out from their own view and so from no secret."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from taketen.notices import Notice, RefusedError, Text, notice
from taketen.requests.audience import Audience
from taketen.requests.drafts import Order
from taketen.requests.opening import as_its_maker_knows, lay_out_check
from taketen.requests.people import Cast, User, find_participant
from taketen.requests.progress import Progress
from taketen.requests.screen import screen_choices
from taketen.requests.secrecy import allows_runs
from taketen.requests.state import Side, pick
from taketen.requests.tasks import helper_check, may_count_as_1, task_for, why_helper_closed
from taketen.requests.views import AiderView, OptionView, RowView, View
from taketen.rulebook.model import Rulebook
from taketen.rulebook.numbers import is_of_a_target
from taketen.rules.aid import Help, why_no_aid
from taketen.rules.character import Character, known_skills
from taketen.rules.choices import Choices, Method, choices, is_ticked, methods
from taketen.rules.odds import Helper, chances, percent
from taketen.rules.opposed import Opponent
from taketen.rules.preparing import work_out
from taketen.rules.rolling import Spread, spread_of
from taketen.rules.task import NO_BOOST, Boost, Check, Task

_OPPOSING_TIES: dict[str, Literal["acting-side-fails", "acting-side-wins"]] = {
    "acting-side-fails": "acting-side-wins",
    "acting-side-wins": "acting-side-fails",
}


@dataclass(frozen=True)
class Prompt:
    """All that the roll dialog shows: a row's choices for each of its options."""

    options: tuple[Choices, ...]
    helped_by: tuple[tuple[str, ...], ...]  # for each option
    best: int  # the option to show first
    threatened: bool
    own_die: bool  # otherwise the GM's browser rolls
    may_override: bool
    may_skip: bool
    progress: Progress | None = None


@dataclass(frozen=True)
class Named:
    """A helper, or a skill to help with."""

    id: str
    name: Text


@dataclass(frozen=True)
class Lift:
    """What one way of helping does to the chance of the roll that it aids."""

    method: Notice
    before: int
    after: int


@dataclass(frozen=True)
class AidPrompt:
    """A helper's choices. The chances in `methods` are those of giving the bonus."""

    helper: str
    helpers: tuple[str, ...]  # all who could
    skills: tuple[Named, ...]  # empty unless another skill may be used
    dc: int
    bonus: int
    own_die: bool
    modifier: int = 0
    refusal: Notice | None = None
    methods: tuple[Method, ...] = ()
    lifts: tuple[Lift, ...] = ()


@dataclass(frozen=True)
class Rivals:
    """The other side, as far as a view tells."""

    modifiers: tuple[Spread, ...]  # of those who have yet to roll
    rolled: tuple[Opponent, ...]


def tailored(view: View, user: User) -> View:
    """Leave on a view the actions that this user's own characters can take."""
    rows = tuple(
        replace(
            row,
            actions=tuple(
                action
                for action in row.actions
                if (_helpers(view, row, user) if action == "aid" else user.may_act_for(row.id))
            ),
        )
        for row in view.rows
    )
    owns_all = all(user.may_act_for(row.id) for row in view.rows)
    return replace(view, rows=rows, actions=view.actions if owns_all else ())


def prompt(
    book: Rulebook,
    view: View,
    key: str,
    user: User,
    cast: Cast,
    conditions: dict[int, tuple[str, ...]],
    *,
    override: bool = False,
    typed_aid: tuple[Help, ...] = (),
    boosts: tuple[Boost, ...] = (),
) -> Prompt:
    """Lay out every option for a row, with the conditions ticked and the boost given for each."""
    row = view.row(key)
    character, rivals = find_participant(cast, key).character, rivals_of(book, view, row.side, cast)
    indexes = range(len(view.options(row.side)))
    options = tuple(
        option_choices(
            book,
            view,
            row,
            index,
            character,
            rivals,
            conditions.get(index, ()),
            override,
            typed_aid,
            dict(enumerate(boosts)).get(index, NO_BOOST),
        )
        for index in indexes
    )
    return Prompt(
        options=tuple(map(screen_choices, options)) if user.screen else options,
        helped_by=tuple(tuple(each.name for each in _helping(row, index)) for index in indexes),
        best=max(indexes, key=lambda index: _promise(options[index]), default=0),
        threatened=row.threatened,
        own_die=view.gm or row.public_die,
        may_override=view.gm,
        may_skip="skip" in row.actions,
        progress=None if view.own and not row.turn else row.progress,
    )


def check_prompt(book: Rulebook, order: Order, user: User, cast: Cast) -> Prompt:
    """Lay out a check that has yet to be made, as the request that it would be."""
    request = lay_out_check(book, "", order, user, cast)
    view = Audience(as_its_maker_knows(request, order, user), User(user.gm)).view()
    task = order.task
    laid_out = prompt(
        book,
        view,
        order.actor,
        user,
        cast,
        {0: task.conditions},
        override=task.override,
        typed_aid=order.aid,
        boosts=(task.boost,),
    )
    [chosen] = laid_out.options
    if request.acting[0].target and not view.knows_dc:
        inputs = tuple(each for each in chosen.inputs if not is_of_a_target(each.id))
        chosen = replace(chosen, inputs=inputs)
    if not allows_runs(request.hidden):
        chosen = replace(chosen, ways=())
    own_die = user.gm or request.shows_die(request.rows[0])
    return replace(laid_out, options=(chosen,), own_die=own_die)


def option_choices(
    book: Rulebook,
    view: View,
    row: RowView,
    index: int,
    character: Character,
    rivals: Rivals,
    conditions: tuple[str, ...] = (),
    override: bool = False,
    typed_aid: tuple[Help, ...] = (),
    boost: Boost = NO_BOOST,
) -> Choices:
    """Lay out one option for a row."""
    book, option = _as_seen_from(book, row), view.options(row.side)[index]
    task = replace(_task(row, option, conditions, override=override and view.gm), boost=boost)
    helpers = _totals(row, index)
    if helpers and why_no_aid(book, work_out(book, character, task)[0]):
        helpers = ()
    helpers += tuple(Helper(total=each.total) for each in typed_aid)
    against = option.against + rivals.rolled
    left = row.progress.left if row.progress and view.knows_dc else None
    laid_out = choices(book, character, task, helpers, rivals.modifiers, against, left)
    if not allows_runs(view.hidden):
        laid_out = replace(laid_out, ways=())
    ways = (_declared(book, view, row, method) for method in laid_out.methods)
    own = (each for each in laid_out.conditions if not is_ticked(each, option.option.conditions))
    return replace(laid_out, methods=tuple(ways), conditions=tuple(own))


def aid_prompt(
    book: Rulebook,
    view: View,
    key: str,
    user: User,
    cast: Cast,
    *,
    helper: str | None = None,
    option: int = 0,
    skill: str | None = None,
) -> AidPrompt:
    """Lay out how one of the user's characters could help a row: by default, the first."""
    row = view.row(key)
    helpers = _helpers(view, row, user)
    helper = helper or next(iter(helpers), "")
    character = find_participant(cast, helper).character
    own_row = next((each for each in view.rows if each.id == helper), row)
    task = _task(row, pick(view.options(row.side), option))
    laid_out = AidPrompt(
        helper,
        helpers,
        _other_skills(book, character),
        book.rules.aid_dc,
        book.rules.aid_bonus,
        own_die=view.gm or row.public_die,
    )
    try:
        if reason := why_no_aid(book, work_out(book, character, task)[0]):
            raise RefusedError.of(reason)
        own_task = replace(task, threatened=own_row.threatened, circumstance=0)
        check = helper_check(book, character, own_task, skill)
    except RefusedError as error:
        return replace(laid_out, refusal=error.notice)
    ways = tuple(_helper_method(book, check, method) for method in methods(book, check))
    lifts = _lifts(_as_seen_from(book, row), view, row, option, cast, check, ways)
    return replace(laid_out, modifier=check.modifier, methods=ways, lifts=lifts)


def rivals_of(book: Rulebook, view: View, side: Side, cast: Cast) -> Rivals:
    """Give what one side is up against."""
    modifiers, rolled = [], []
    for rival in view.rows if view.knows_dc else ():
        if rival.side == side or rival.status == "skipped":
            continue
        if rival.numbers:
            rolled.append(Opponent(rival.numbers.total, rival.name, rival.numbers.modifier))
        elif best := _best_check(book, view, rival, cast):
            modifiers.append(spread_of(book, best.terms))
    return Rivals(tuple(modifiers), tuple(rolled))


def _helpers(view: View, row: RowView, user: User) -> tuple[str, ...]:
    """Give the user's characters who are not helping yet."""
    busy = {row.id, *(aider.id for each in view.rows for aider in each.aiders)}
    return tuple(key for key in user.owns if key not in busy)


def _as_seen_from(book: Rulebook, row: RowView) -> Rulebook:
    """Odds are for the acting side. For the other, ties turn about and nothing bars a retry."""
    if row.side == "acting":
        return book
    rules = book.rules
    rules = replace(rules, opposed_tie=_OPPOSING_TIES.get(rules.opposed_tie, rules.opposed_tie))
    if rules.take20_failure == "counts-as-1":
        rules = replace(rules, take20_failure="ignored")
    return replace(book, rules=rules)


def _task(
    row: RowView, option: OptionView, conditions: tuple[str, ...] = (), *, override: bool = False
) -> Task:
    task = task_for(
        option.option, threatened=row.threatened, conditions=conditions, override=override
    )
    return replace(task, circumstance=row.circumstance)


def _helping(row: RowView, option: int) -> list[AiderView]:
    return [
        each for each in row.aiders if each.effort.option == option and each.status == "counted"
    ]


def _totals(row: RowView, option: int) -> tuple[Helper, ...]:
    return tuple(
        Helper(total=each.total) for each in _helping(row, option) if each.total is not None
    )


def _best_check(book: Rulebook, view: View, rival: RowView, cast: Cast) -> Check | None:
    if rival.id not in cast:
        return None
    options = view.options(rival.side)
    worked = (work_out(book, cast[rival.id].character, _task(rival, each)) for each in options)
    allowed = (check for check, refusals in worked if not refusals)
    return max(allowed, key=lambda check: check.modifier, default=None)


def _declared(book: Rulebook, view: View, row: RowView, method: Method) -> Method:
    if method.closed or view.knows_dc or not may_count_as_1(book, row.side, method.take):
        return method
    return replace(method, total=None, worth=None, notes=(notice("requests.note.declared"),))


def _promise(option: Choices) -> tuple[bool, Fraction, int]:
    chance = option.methods[0].chance if option.methods else None
    return option.refusal is None, Fraction(chance or 0), option.modifier


def _other_skills(book: Rulebook, character: Character) -> tuple[Named, ...]:
    skills = known_skills(book, character).values() if book.rules.aid_other_skill else ()
    return tuple(Named(each.id, each.name) for each in skills if each.rules.ability)


def _helper_method(book: Rulebook, check: Check, method: Method) -> Method:
    if closed := why_helper_closed(book, check, method.take):
        return Method(method.take, method.name, closed, method.time, method.seconds)
    return method


def _lifts(
    book: Rulebook,
    view: View,
    row: RowView,
    index: int,
    cast: Cast,
    helper: Check,
    ways: tuple[Method, ...],
) -> tuple[Lift, ...]:
    if row.status != "waiting" or row.id not in cast:
        return ()
    option, rivals = view.options(row.side)[index], rivals_of(book, view, row.side, cast)
    check, refusals = work_out(book, cast[row.id].character, _task(row, option))
    against = option.against + rivals.rolled
    if refusals or not (check.dc is not None or rivals.modifiers or against):
        return ()
    free = replace(check, task=replace(check.task, override=True))

    def chance(*more: Helper) -> int:
        odds = chances(book, free, _totals(row, index) + more, rivals.modifiers, against)
        return percent(odds[None])

    return tuple(
        Lift(way.name, chance(), chance(Helper(take=way.take, terms=helper.terms)))
        for way in ways
        if not way.closed
    )
