"""Skill points, caps, level-up, retraining, and the history that ties them together."""

from taketen.rules.ranks.auditing import audit
from taketen.rules.ranks.caps import Cap, rank_cap
from taketen.rules.ranks.changing import apply
from taketen.rules.ranks.editing import Edit, edited
from taketen.rules.ranks.points import Budget, budget
from taketen.rules.ranks.previewing import preview
from taketen.rules.ranks.proposals import Change, Context, revision
from taketen.rules.ranks.reconciling import reconcile
from taketen.rules.ranks.retraining import allowance

__all__ = [
    "Budget",
    "Cap",
    "Change",
    "Context",
    "Edit",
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
