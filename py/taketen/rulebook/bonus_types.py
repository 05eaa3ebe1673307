"""The types of bonus, which decide what stacks. Each has one spelling, however it was typed."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated

from taketen.convert import Respelt
from taketen.notices import Notice, notice

USUAL_TYPES = (
    *("untyped", "competence", "circumstance", "racial", "enhancement"),
    *("insight", "luck", "morale", "size", "alchemical", "sacred", "profane", "trait"),
    *("inherent", "resistance", "dodge", "deflection", "armor", "natural-armor", "shield"),
)
_KNOWN_TYPES = (*USUAL_TYPES, "conditional", "synergy")
_OTHER_NAMES = {
    **dict.fromkeys(("", "none", "no", "unnamed", "typeless"), "untyped"),
    "race": "racial",
    "armour": "armor",
    "natural-armour": "natural-armor",
}
_ENDING = re.compile(r"(?:(?:^|-)(?:bonus|bonuses|penalty|penalties|modifiers?|type))+$")


@lru_cache(maxsize=256)
def usual_type(name: str) -> str:
    """Give a type's one id: `competence-bonus` is `competence`."""
    name = _ENDING.sub("", name)
    return _OTHER_NAMES.get(name, name)


BonusType = Annotated[str, Respelt(usual_type)]


def unknown_type(source: str, kind: str, stacking: str, own: Collection[str]) -> Notice | None:
    """Point out a type that is neither a usual one nor the rulebook's `own`."""
    kind = usual_type(kind)
    if kind in _KNOWN_TYPES or kind in own:
        return None
    effect = notice("bonus-type.competence" if stacking == "groups" else "problem.own-type")
    near = get_close_matches(kind, [*_KNOWN_TYPES, *own], n=1, cutoff=0.75)
    code = "problem.bonus-type-near" if near else "problem.bonus-type"
    return notice(code, source=source, type=kind, effect=effect, near=near)
