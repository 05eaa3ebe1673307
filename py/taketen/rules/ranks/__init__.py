"""Skill points, caps, level-up, retraining, and the history that ties them together."""

from taketen.rules.ranks.auditing import audit
from taketen.rules.ranks.caps import Cap, rank_cap
from taketen.rules.ranks.points import Budget, budget
from taketen.rules.ranks.reconciling import reconcile

__all__ = ["Budget", "Cap", "audit", "budget", "rank_cap", "reconcile"]
