"""Run `taketen` as a shell would, in this process."""

import io
import json
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

from taketen.cli import main

CASES = Path(__file__).parents[1] / "cases"
# Cases of what is not built yet. One that comes to pass fails its test until it is taken off.
NOT_YET = {
    "A slow jumper's penalty needs no tick",
    "Four climbs of 5 feet before a fall",
}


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
