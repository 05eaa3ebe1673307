"""Skill points, caps, level-up, retraining, and the history that ties them together."""

from taketen.rules.ranks.changes import apply
from taketen.rules.ranks.editing import CharacterEdit, edited
from taketen.rules.ranks.history import reconcile
from taketen.rules.ranks.limits import RankCap, audit, rank_cap
from taketen.rules.ranks.points import PointBudget, budget
from taketen.rules.ranks.previewing import preview
from taketen.rules.ranks.proposals import ChangeContext, RankChange, revision
from taketen.rules.ranks.retraining import allowance

__all__ = [
    "ChangeContext",
    "CharacterEdit",
    "PointBudget",
    "RankCap",
    "RankChange",
    "allowance",
    "apply",
    "audit",
    "budget",
    "edited",
    "preview",
    "rank_cap",
    "reconcile",
    "revision",
]
