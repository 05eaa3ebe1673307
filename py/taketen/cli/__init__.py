"""The `taketen` command: a thin door to the core, for scripts and rulebook authors."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from io import TextIOWrapper

from taketen.cli import check, odds, retrain, sheet
from taketen.cli.shared import CommandReport, add_common_arguments, rulings_line, words
from taketen.convert import to_data
from taketen.notices import RefusedError, TakeTenError
from taketen.wording import say

_COMMANDS = {"sheet": sheet, "check": check, "odds": odds, "retrain": retrain}


def main(argv: Sequence[str] | None = None) -> int:
    """Run one command. The status is 1 for a refusal by the rules, 2 for unreadable input."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a console may lack a name's letters
    arguments = _parser().parse_args(argv)
    try:
        report: CommandReport = _COMMANDS[arguments.command].run(arguments)
    except TakeTenError as error:
        return _complain(arguments, error)
    print(json.dumps(report.data, indent=2) if arguments.json else "\n".join(report.lines))
    return 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(prog="taketen", description=words("cli.about"))
    commands = parser.add_subparsers(dest="command", required=True)
    for name, module in _COMMANDS.items():
        about = words(f"cli.command.{name}")
        command = commands.add_parser(name, help=about, description=about)
        add_common_arguments(command)
        module.add_arguments(command)
    return parser


def _complain(arguments: Namespace, error: TakeTenError) -> int:
    refused, notice = isinstance(error, RefusedError), error.notice
    message = " ".join([say(notice), *rulings_line(notice.values.get("rulings", ()))])
    if arguments.json:
        kind = "refused" if refused else "invalid"
        data = {kind: notice.code, "message": message, "values": to_data(notice.values)}
        print(json.dumps(data, indent=2))
    if not (arguments.json and refused):
        print(f"taketen: {message}", file=sys.stderr)
    return 1 if refused else 2
