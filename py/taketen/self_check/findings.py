"""What a line of the self-check comes to."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from taketen.notices import Notice

Grade = Literal["fail", "warn", "pass", "skip"]
_WORST_FIRST: tuple[Grade, ...] = ("fail", "warn", "pass", "skip")


@dataclass(frozen=True)
class Finding:
    """One sentence of the report. `about` is the number that stands for a user or an actor."""

    standing: Grade
    notice: Notice
    about: int | None = None


@dataclass(frozen=True)
class JudgedLine:
    """A line stands as its worst finding does."""

    standing: Grade
    findings: tuple[Finding, ...]


def judged(findings: Iterable[Finding]) -> JudgedLine:
    """Put the worst first."""
    ordered = sorted(findings, key=lambda finding: _WORST_FIRST.index(finding.standing))
    return JudgedLine(ordered[0].standing if ordered else "skip", tuple(ordered))


def faults_or(faults: dict[str, bool], passed: str) -> list[Finding]:
    """Give each fault that holds, by its code, or else the code that says all is well."""
    found = [Finding("fail", Notice(code)) for code, holds in faults.items() if holds]
    return found or [Finding("pass", Notice(passed))]
