"""From an option to a character's check. Accepting, prompting and forecasting all come here."""

from dataclasses import dataclass, replace

from taketen.notices import Notice, RefusedError
from taketen.rulebook.model import Rulebook
from taketen.rules.aid import why_helper_cannot_take
from taketen.rules.character import Character
from taketen.rules.preparing import prepare, work_out
from taketen.rules.taking import why_closed
from taketen.rules.task import Check, Take, Task
from taketen.table.drafts import Actor, Cast, Option
from taketen.table.state import Request, Row, Side

NOBODY = Character("none", "", ())


@dataclass(frozen=True)
class Setting:
    """What surrounds an option for one character."""

    contest: bool
    dc_hidden: bool
    threatened: bool
    override: bool = False

    def task(self, option: Option, conditions: tuple[str, ...] = (), circumstance: int = 0) -> Task:
        """Give the task. While the DC is hidden, nothing secret goes into it."""
        known = option.without_secrets() if self.dc_hidden else option
        return Task(
            skill=known.skill,
            use=known.use,
            dc=known.dc,
            dc_hidden=self.dc_hidden,
            opposed=self.contest or bool(known.against),
            threatened=self.threatened,
            min_ranks=known.min_ranks,
            no_retry_by=known.no_retry_by,
            circumstance=circumstance,
            conditions=tuple(dict.fromkeys(known.conditions + conditions)),
            seconds=known.seconds,
            override=self.override,
        )


def setting_of(request: Request, row: Row, *, override: bool = False) -> Setting:
    """Give a row's setting as its player knows it, which is all that a refusal may rest on."""
    return Setting(request.contest, "dc" in request.hidden, row.threatened, override)


def find_actor(cast: Cast, actor: str) -> Actor:
    """Give a character that the host can still find."""
    if actor not in cast:
        raise RefusedError("table.refusal.gone")
    return cast[actor]


def require_circumstance(book: Rulebook, value: int) -> None:
    """Refuse a circumstance that the game does not have."""
    prepare(book, NOBODY, Task("str", circumstance=value))


def only_declares(book: Rulebook, side: Side, take: Take | None, *, dc_hidden: bool) -> bool:
    """Whether what a take counts as may rest on a secret, whether or not it does this time."""
    may_fail = side == "acting" and book.rules.take20_failure != "ignored"
    return take == 20 and dc_hidden and may_fail


def helper_check(book: Rulebook, helper: Character, task: Task, skill: str | None) -> Check:
    """Work out the check that a helper makes to aid a task, or raise `RefusedError`."""
    own = task
    if skill not in {None, task.skill}:
        if not (book.rules.aid_other_skill or task.override):
            raise RefusedError("table.refusal.other-skill", rulings=book.cite("aid_other_skill"))
        own = Task(skill or "", threatened=task.threatened, override=task.override)
    if book.rules.aid_must_qualify:
        prepare(book, helper, task)
    # Where helpers need not qualify, a task's ranks do not bar them; another skill's own do.
    check = work_out(book, helper, own)[0] if own is task else prepare(book, helper, own)
    return replace(check, dc=book.rules.aid_dc, dc_limit=None, no_retry_by=None)


def why_helper_closed(book: Rulebook, check: Check, take: Take | None) -> Notice | None:
    """Say why a helper may not take a result, or give None."""
    if check.task.override:
        return None
    return why_closed(book, check, take) or why_helper_cannot_take(book, take)
