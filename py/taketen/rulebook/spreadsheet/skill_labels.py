"""What the brackets after a skill's name say: its ability and flags, or a speciality."""

import re
from typing import Any

from taketen.convert import slug
from taketen.rulebook.spreadsheet import cells
from taketen.rulebook.spreadsheet.marks import unmarked

# In the brackets after a family's name, these stand for every speciality.
EVERY = {"any", "all", "varies", "each", "all-skills-taken-individually", "all-taken-individually"}
_BRACKETED = re.compile(r"([^()]+)\(([^()]+)\)\W*")
_LAST_BRACKETS = re.compile(r"[(\[]([^()\[\]]{1,100})[)\]]\.?$")
_FLAGS: dict[str, dict[str, Any]] = {
    "none": {"ability": None},
    **{name: {"trained_only": True} for name in ("trained", "trained-only")},
    "untrained": {"trained_only": False},
    **{
        name: {"armor": 1}
        for name in ("acp", "armor-penalty", "armor-check", "armor-check-penalty")
    },
    **{name: {"armor": 2} for name in ("double-acp", "double-armor-check-penalty")},
}


def bracketed(name: str) -> tuple[str, str]:
    """Split `Knowledge (arcana)` in two. A name with no brackets has an empty second half."""
    match = _BRACKETED.fullmatch(name)
    return (match[1].strip(), match[2].strip()) if match and slug(match[1]) else (name, "")


def split_traits(label: str) -> tuple[str, dict[str, Any]]:
    """Split `Climb (Str; Armor Check Penalty)` into the name and a skill's fields."""
    match = _LAST_BRACKETS.search(label)
    if not match or not slug(name := label[: match.start()].strip()):
        return label, {}
    traits: dict[str, Any] = {}
    for part in filter(slug, re.split("[;,]", match[1])):
        flag = _FLAGS.get(slug(unmarked(part)).replace("armour", "armor"))
        said = {"ability": cells.ability(part)} if cells.is_ability(part) else flag
        if not said or said.keys() & traits.keys():
            return label, {}
        traits |= said
    return (name, traits) if traits else (label, {})
