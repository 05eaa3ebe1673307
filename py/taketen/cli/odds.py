"""`taketen odds`: the exact chance of each way to make a check."""

from argparse import ArgumentParser, Namespace
from dataclasses import dataclass, replace

from taketen.cli.shared import (
    CommandReport,
    add_task_arguments,
    open_character,
    read_task,
    warn,
    words,
)
from taketen.convert import Bonus, read, to_data
from taketen.notices import RefusedError
from taketen.rulebook.model import Rulebook
from taketen.rules.choices import Method, methods
from taketen.rules.goals import Goal
from taketen.rules.long_tasks import outlooks, way_of
from taketen.rules.odds import Helper, no_target
from taketen.rules.preparing import prepare
from taketen.rules.task import TAKES, Check, Take
from taketen.wording import say


@dataclass(frozen=True)
class _OddsOptions:
    helper: tuple[Bonus, ...]
    opponent: tuple[Bonus, ...]
    goal: Goal | None


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's options."""
    add_task_arguments(parser)
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--dc", metavar="N", help=words("cli.dc"))
    for group, name in ((target, "opponent"), (parser, "helper")):
        about = words(f"cli.{name}")
        group.add_argument(f"--{name}", action="extend", nargs="+", metavar="MODIFIER", help=about)
    for name in ("goal", "successes", "failures"):
        parser.add_argument(f"--{name}", metavar="N", help=words(f"cli.{name}"))


def run(arguments: Namespace) -> CommandReport:
    """Work out the chances."""
    opened = open_character(arguments)
    goal = {"amount": arguments.goal, "successes": arguments.successes}
    goal["failures"] = arguments.failures
    given = {
        "helper": arguments.helper or [],
        "opponent": arguments.opponent or [],
        "goal": goal if any(each is not None for each in goal.values()) else None,
    }
    others = read(given, _OddsOptions)
    warn(opened)
    task = read_task(arguments, opened, opposed=bool(others.opponent))
    check = prepare(opened.book, opened.character, replace(task, goal=others.goal))
    if others.goal:
        return _to_the_end(opened.book, check, tuple(map(Helper, others.helper)))
    if check.no_check:
        raise RefusedError("refusal.no-odds", use=check.subject.use_name)
    if check.dc is None and not others.opponent:
        raise no_target(check)
    listed = methods(opened.book, check, tuple(map(Helper, others.helper)), others.opponent)
    chances = {method.take: method.chance for method in listed}
    return _report(check, chances, {"methods": to_data(listed)}, list(map(_line, listed)))


def _to_the_end(book: Rulebook, check: Check, helpers: tuple[Helper, ...]) -> CommandReport:
    ways = [way_of(book, check, *each) for each in outlooks(book, check, helpers).items()]
    lines = [
        ", ".join(filter(None, [f"  {words('cli.way', **vars(way))}", say(way.time or "")]))
        for way in ways
    ]
    chances = {way.take: way.chance for way in ways}
    return _report(check, chances, {"ways": to_data(ways)}, lines)


def _report(
    check: Check, chances: dict[Take | None, str | None], more: dict[str, object], lines: list[str]
) -> CommandReport:
    data = {"roll": chances.get(None), **{f"take{take}": chances.get(take) for take in TAKES}}
    title = words("cli.title", name=check.subject.character, skill=check.subject.skill_name)
    return CommandReport(
        {**data, "modifier": check.modifier, "dc": check.dc, **more},
        [f"{title} {check.modifier:+}", *lines],
    )


def _line(method: Method) -> str:
    name = f"  {say(method.name):<8}"
    if method.closed:
        return f"{name}     {say(method.closed)}"
    notes = "".join(f". {say(note)}" for note in method.notes)
    return f"{name}{method.percent:>3}% ({method.chance}), {say(method.time)}{notes}"
