"""What somebody may choose, worked out from their own view and so from no secret."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from taketen.notices import Notice, RefusedError, Text, notice
from taketen.rulebook.model import Rulebook
from taketen.rules.aid import why_no_aid
from taketen.rules.character import Character, known_skills
from taketen.rules.choices import Choices, Method, choices, methods
from taketen.rules.odds import Helper, chances, percent
from taketen.rules.opposed import Opponent
from taketen.rules.preparing import work_out
from taketen.rules.task import Check, Task
from taketen.table.drafts import Actor, Cast, Offered
from taketen.table.shown import RowView, View
from taketen.table.state import Side, absent, pick
from taketen.table.tasks import Setting, find_actor, helper_check, only_declares, why_helper_closed

_OPPOSING_TIES: dict[str, Literal["acting-side-fails", "acting-side-wins"]] = {
    "acting-side-fails": "acting-side-wins",
    "acting-side-wins": "acting-side-fails",
}


@dataclass(frozen=True)
class Prompt:
    """A row's choices for each of its options."""

    options: tuple[Choices, ...]
    best: int  # the option to show first


@dataclass(frozen=True)
class SkillChoice:
    """A skill to help with."""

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

    skills: tuple[SkillChoice, ...]  # empty unless another skill may be used
    dc: int
    bonus: int
    modifier: int = 0
    refusal: Notice | None = None
    methods: tuple[Method, ...] = ()
    lifts: tuple[Lift, ...] = ()


@dataclass(frozen=True)
class _Target:
    """What a check is up against, and who helps, as far as a view tells."""

    helpers: tuple[Helper, ...]
    opponents: tuple[int, ...]
    against: tuple[Opponent, ...]


def prompt(
    book: Rulebook,
    view: View,
    key: str,
    cast: Cast,
    conditions: dict[int, tuple[str, ...]],
    *,
    override: bool = False,
) -> Prompt:
    """Lay out every option for a row, with the conditions ticked for each."""
    row = _find(view, key)
    rivals = _rivals(book, view, row.side, cast)
    return _prompt(book, view, row, find_actor(cast, key), rivals, conditions, override=override)


def acting_prompts(book: Rulebook, view: View, cast: Cast) -> list[tuple[RowView, Prompt]]:
    """Give the prompt of every row on the acting side."""
    rivals = _rivals(book, view, "acting", cast)
    return [
        (row, _prompt(book, view, row, cast[row.id], rivals, {}, override=False))
        for row in view.rows
        if row.side == "acting"
    ]


def _prompt(
    book: Rulebook,
    view: View,
    row: RowView,
    actor: Actor,
    rivals: _Target,
    conditions: dict[int, tuple[str, ...]],
    *,
    override: bool,
) -> Prompt:
    character, book = actor.character, _as_seen_from(book, row)
    options = []
    for index, offered in enumerate(view.offers(row.side)):
        task = _task(view, row, offered, conditions.get(index, ()), override=override)
        target = _target(view, row, index, rivals)
        helpers = () if why_no_aid(book, work_out(book, character, task)[0]) else target.helpers
        laid_out = choices(book, character, task, helpers, target.opponents, target.against)
        ways = (_declared(book, view, row, method) for method in laid_out.methods)
        own = (each for each in laid_out.conditions if each.id not in offered.option.conditions)
        options.append(replace(laid_out, methods=tuple(ways), conditions=tuple(own)))
    best = max(range(len(options)), key=lambda index: _promise(options[index]), default=0)
    return Prompt(tuple(options), best)


def aid_prompt(
    book: Rulebook,
    view: View,
    key: str,
    cast: Cast,
    *,
    helper: str,
    option: int = 0,
    skill: str | None = None,
) -> AidPrompt:
    """Lay out how a character could help a row."""
    row = _find(view, key)
    character = find_actor(cast, helper).character
    own_row = next((each for each in view.rows if each.id == helper), row)
    task = _task(view, row, pick(view.offers(row.side), option))
    laid_out = AidPrompt(_other_skills(book, character), book.rules.aid_dc, book.rules.aid_bonus)
    try:
        if reason := why_no_aid(book, work_out(book, character, task)[0]):
            raise RefusedError.of(reason)
        own_task = replace(task, threatened=own_row.threatened, circumstance=0)
        check = helper_check(book, character, own_task, skill)
    except RefusedError as error:
        return replace(laid_out, refusal=error.notice)
    ways = tuple(_helper_method(book, check, method) for method in methods(book, check))
    lifts = _lifts(_as_seen_from(book, row), view, row, option, cast, check.modifier, ways)
    return replace(laid_out, modifier=check.modifier, methods=ways, lifts=lifts)


def _find(view: View, key: str) -> RowView:
    for row in view.rows:
        if row.id == key:
            return row
    raise absent()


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
    view: View,
    row: RowView,
    offered: Offered,
    conditions: tuple[str, ...] = (),
    *,
    override: bool = False,
) -> Task:
    setting = Setting(view.contest, not view.knows_dc, row.threatened, override and view.gm)
    task = setting.task(offered.option, conditions, row.circumstance)
    # A DC that the GM has cleared must not fall back to the use's own.
    return replace(task, dc_hidden=task.dc is None)


def _target(view: View, row: RowView, index: int, rivals: _Target) -> _Target:
    option = pick(view.offers(row.side), index).option
    totals = [each.total for each in row.aiders if each.effort.option == index]
    totals += [each.total for each in option.aid]
    helpers = tuple(Helper(total=total) for total in totals if total is not None)
    return _Target(helpers, rivals.opponents, option.against + rivals.against)


def _rivals(book: Rulebook, view: View, side: Side, cast: Cast) -> _Target:
    opponents, against = [], []
    for rival in view.rows if view.knows_dc else ():
        if rival.side == side or rival.status == "skipped":
            continue
        if rival.numbers:
            against.append(Opponent(rival.numbers.total, rival.name, rival.numbers.modifier))
        elif (modifier := _best_modifier(book, view, rival, cast)) is not None:
            opponents.append(modifier)
    return _Target((), tuple(opponents), tuple(against))


def _best_modifier(book: Rulebook, view: View, rival: RowView, cast: Cast) -> int | None:
    if rival.id not in cast:
        return None
    offers = view.offers(rival.side)
    worked = (work_out(book, cast[rival.id].character, _task(view, rival, each)) for each in offers)
    return max((check.modifier for check, refusals in worked if not refusals), default=None)


def _declared(book: Rulebook, view: View, row: RowView, method: Method) -> Method:
    if method.closed or not only_declares(book, row.side, method.take, dc_hidden=not view.knows_dc):
        return method
    return replace(method, total=None, notes=(notice("table.note.declared"),))


def _promise(option: Choices) -> tuple[bool, Fraction, int]:
    chance = option.methods[0].chance if option.methods else None
    return option.refusal is None, Fraction(chance or 0), option.modifier


def _other_skills(book: Rulebook, character: Character) -> tuple[SkillChoice, ...]:
    skills = known_skills(book, character).values() if book.rules.aid_other_skill else ()
    return tuple(SkillChoice(each.id, each.name) for each in skills if each.rules.ability)


def _helper_method(book: Rulebook, check: Check, method: Method) -> Method:
    if closed := why_helper_closed(book, check, method.take):
        return Method(method.take, method.name, closed, method.time, method.seconds)
    return method


def _lifts(
    book: Rulebook,
    view: View,
    row: RowView,
    option: int,
    cast: Cast,
    modifier: int,
    ways: tuple[Method, ...],
) -> tuple[Lift, ...]:
    if row.status != "waiting" or row.id not in cast:
        return ()
    task = _task(view, row, view.offers(row.side)[option])
    check, refusals = work_out(book, cast[row.id].character, task)
    target = _target(view, row, option, _rivals(book, view, row.side, cast))
    if refusals or not (check.dc is not None or target.opponents or target.against):
        return ()
    free = replace(check, task=replace(task, override=True))

    def chance(*more: Helper) -> int:
        odds = chances(book, free, target.helpers + more, target.opponents, target.against)
        return percent(odds[None])

    return tuple(
        Lift(way.name, chance(), chance(Helper(modifier, way.take)))
        for way in ways
        if not way.closed
    )
