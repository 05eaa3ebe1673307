"""`taketen odds`: the exact chance of each way to make a check."""

from argparse import ArgumentParser, Namespace
from dataclasses import dataclass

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
from taketen.rules.choices import Method, methods
from taketen.rules.odds import Helper, no_target
from taketen.rules.preparing import prepare
from taketen.rules.task import TAKES
from taketen.wording import say


@dataclass(frozen=True)
class _OddsOptions:
    helper: tuple[Bonus, ...]
    opponent: tuple[Bonus, ...]


def add_arguments(parser: ArgumentParser) -> None:
    """Add this command's options."""
    add_task_arguments(parser)
    target = parser.add_mutually_exclusive_group()
    target.add_argument("--dc", metavar="N", help=words("cli.dc"))
    for group, name in ((target, "opponent"), (parser, "helper")):
        about = words(f"cli.{name}")
        group.add_argument(f"--{name}", action="extend", nargs="+", metavar="MODIFIER", help=about)


def run(arguments: Namespace) -> CommandReport:
    """Work out the chances."""
    opened = open_character(arguments)
    others = read(
        {"helper": arguments.helper or [], "opponent": arguments.opponent or []}, _OddsOptions
    )
    warn(opened)
    task = read_task(arguments, opened, opposed=bool(others.opponent))
    check = prepare(opened.book, opened.character, task)
    if check.no_check:
        raise RefusedError("refusal.no-odds", use=check.subject.use_name)
    if check.dc is None and not others.opponent:
        raise no_target(check)
    listed = methods(opened.book, check, tuple(map(Helper, others.helper)), others.opponent)
    chances = {method.take: method.chance for method in listed}
    data = {"roll": chances[None], **{f"take{take}": chances.get(take) for take in TAKES}}
    title = words("cli.title", name=check.subject.character, skill=check.subject.skill_name)
    return CommandReport(
        {**data, "modifier": check.modifier, "dc": check.dc, "methods": to_data(listed)},
        [f"{title} {check.modifier:+}", *map(_line, listed)],
    )


def _line(method: Method) -> str:
    name = f"  {say(method.name):<8}"
    if method.closed:
        return f"{name}     {say(method.closed)}"
    notes = "".join(f". {say(note)}" for note in method.notes)
    return f"{name}{method.percent:>3}% ({method.chance}), {say(method.time)}{notes}"
