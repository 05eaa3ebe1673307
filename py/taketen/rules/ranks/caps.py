"""How many ranks a skill may hold."""

from dataclasses import dataclass

from taketen.rulebook.model import ListedSkill, Rulebook
from taketen.rules.character import Character, class_lists


@dataclass(frozen=True)
class Cap:
    """A skill's most ranks, and the rulings that decided the number."""

    value: float
    rulings: tuple[str, ...]


def rank_cap(book: Rulebook, character: Character, skill: ListedSkill) -> Cap:
    """Give the most ranks that the character may have in a skill."""
    rules = book.rules
    value, deciding = _cross_class_cap(book, character)
    if listing := _listing_levels(book, character, skill):
        levels = {
            "best-class": max(listing),
            "classes-together": sum(listing),
            "character": character.level,
        }
        class_cap = levels[rules.class_cap_level] + rules.cap_bonus
        below_cross_class = class_cap < value
        if not (below_cross_class and rules.class_cap_floor):
            value = class_cap
            deciding = ["class_cap_level"] if max(listing) != character.level else []
        if below_cross_class:
            deciding.append("class_cap_floor")
    return Cap(value, book.cite(*deciding, "cap_per_skill"))


def shared_cap(book: Rulebook, character: Character) -> int | None:
    """Give the most ranks in all skills together, in a game that has such a limit."""
    return None if book.rules.cap_per_skill else character.level + book.rules.cap_bonus


def class_levels(character: Character) -> dict[str, int]:
    """Give the levels in each class, which a typed file may list twice."""
    levels: dict[str, int] = {}
    for taken in character.classes:
        levels[taken.class_] = levels.get(taken.class_, 0) + taken.level
    return levels


def highest_class_level(character: Character) -> int:
    """Give the level of the character's highest class."""
    return max(class_levels(character).values(), default=0)


def plain(number: float) -> float:
    """Give a whole number as an int, so that it prints and is stored without `.0`."""
    return number if number % 1 else int(number)


def _listing_levels(book: Rulebook, character: Character, skill: ListedSkill) -> list[int]:
    """Give the level of each class that lists the skill. A race or feat gives it to them all."""
    levels = class_levels(character)
    if skill.id in character.class_skills or skill.family in character.class_skills:
        return list(levels.values())
    listing = {taken.class_ for taken in character.classes if class_lists(book, taken, skill)}
    return [levels[name] for name in listing]


def _cross_class_cap(book: Rulebook, character: Character) -> tuple[float, list[str]]:
    rules = book.rules
    highest = highest_class_level(character)
    level = highest if rules.cross_class_cap_level == "highest-class" else character.level
    full = level + rules.cap_bonus
    value = {
        "full": full,
        "half-down": full // 2,
        "half-up": (full + 1) // 2,
        "half-exact": plain(full / 2),
    }[rules.cross_class_cap]
    deciding = ["cross_class_cap_level"] if highest != character.level else []
    if value * 2 != full or value % 1:  # an exact half of an even number needs no ruling
        deciding.append("cross_class_cap")
    return value, deciding
