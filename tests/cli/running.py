"""Run `taketen` as a shell would, in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from taketen.cli import main

CASES = Path(__file__).parents[1] / "cases"


def worked_cases():
    files = sorted(CASES.glob("*.json"))
    return [case for file in files for case in json.loads(file.read_text("utf-8"))]


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def data(self):
        return json.loads(self.out)


def taketen(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
    return Run(status, out.getvalue(), err.getvalue())
