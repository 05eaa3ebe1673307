"""The record of how a character came by its ranks."""

from dataclasses import dataclass, field
from typing import Literal

from taketen.convert import Count, Id


@dataclass(frozen=True)
class Entry:
    """One step of a character's history."""

    kind: Literal["start", "level", "spend", "retrain", "adjust"]
    ranks: dict[Id, float] = field(default_factory=dict)


@dataclass(frozen=True)
class Spell:
    """A spell of retraining that has begun."""

    days: Count = 0
