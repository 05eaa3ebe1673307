"""Which skills of 3.5's list each of Pathfinder's took in."""

from taketen.rulebook.model import Rulebook
from taketen.rulebook.renames import holder

# The nearest comes first.
TOOK_IN = {
    "acrobatics": ("tumble", "balance", "jump"),
    "diplomacy": ("gather-information",),
    "disable-device": ("open-lock",),
    "linguistics": ("decipher-script", "forgery", "speak-language"),
    "perception": ("spot", "listen", "search"),
    "stealth": ("hide", "move-silently"),
}
WENT_INTO = {old: new for new, olds in TOOK_IN.items() for old in olds}


def skill_in(book: Rulebook, name: str | None) -> str | None:
    """Give the id of the rulebook's skill by that name, which it may have renamed."""
    found = book.find(holder(book, name)) if name else None
    return found.id if found and not found.is_ability else None


def fed_by(book: Rulebook, name: str) -> tuple[str, ...]:
    """Give the rulebook's skills that one of Pathfinder's stands for, if they are rolled."""
    found = (skill_in(book, each) for each in TOOK_IN.get(name, ()))
    listed = (book.find(each) for each in dict.fromkeys(found) if each)
    return tuple(skill.id for skill in listed if skill and skill.rules.ability)


def nearest(book: Rulebook, name: str) -> str | None:
    """Give the rulebook's skill that is nearest to one of the other list."""
    return skill_in(book, WENT_INTO.get(name)) or next(iter(fed_by(book, name)), None)
