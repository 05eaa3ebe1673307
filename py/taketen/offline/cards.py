"""The log's cards."""

from dataclasses import dataclass
from typing import Annotated

from taketen.convert import Version
from taketen.offline.records import Clock
from taketen.rules.checks import Result


@dataclass(frozen=True)
class Card:
    """One entry of the log. Key: `card:ID`, in order of time."""

    at: str  # ISO 8601
    clock: Clock
    result: Result
    format: Annotated[int, Version(1)] = 1
    npc: bool = False
