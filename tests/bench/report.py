"""The lines of the benchmark's table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    what: str
    measured: str
    beside: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self):
        verdict = {True: "met", False: "**missed**", None: ""}[self.met]
        cells = (self.what, self.measured, self.beside, self.result, self.target, verdict)
        return f"| {' | '.join(cells)} |"


HEADING = "| What | Measured | Beside | Ratio | Target | |\n|---|---|---|---|---|---|"


def duration(milliseconds):
    digits = 0 if milliseconds >= 100 else 1 if milliseconds >= 10 else 2
    return f"{milliseconds:,.{digits}f} ms"


def megabytes(size):
    return f"{size / 1e6:.1f} MB"


def sooner(what, ours, beside, theirs, target):
    ratio = theirs / ours
    return Line(
        what,
        duration(ours),
        f"{beside}, {duration(theirs)}",
        f"{ratio:.1f}× sooner",
        f"at least {target}×",
        ratio >= target,
    )


def dearer(what, ours, beside, theirs, target):
    ratio = ours / theirs
    return Line(
        what,
        duration(ours),
        f"{beside}, {duration(theirs)}",
        f"{ratio:.1f}× the time",
        f"at most {target}×",
        ratio <= target,
    )
