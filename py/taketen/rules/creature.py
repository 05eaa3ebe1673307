"""What a character is as a creature: its own value, else its race's or its levels', else None."""

from fractions import Fraction

from taketen.rulebook.model import Rulebook, Size
from taketen.rules.character import Character


def size_of(book: Rulebook, character: Character) -> Size | None:
    """Give the size category."""
    race = book.races.get(character.race or "")
    return character.size or (race.size if race else None)


def land_speed(book: Rulebook, character: Character) -> int | None:
    """Give the land speed in feet. It is 0 for a creature that is known not to walk."""
    race = book.races.get(character.race or "")
    return race.speed if character.speed is None and race else character.speed


def other_speeds(character: Character) -> dict[str, int | None]:
    """Give each other way that it moves, such as `swim`, with the feet where they are known."""
    known = dict.fromkeys(character.speeds) | character.speed_feet
    return {mode: feet for mode, feet in known.items() if feet != 0}


def has_speed(character: Character, mode: str | None) -> bool:
    """Whether it has a speed of this kind, such as `climb`."""
    return mode in other_speeds(character)


def hit_dice(character: Character) -> int | None:
    """Give all its Hit Dice, class levels included."""
    return (character.level or None) if character.hit_dice is None else character.hit_dice


def challenge_rating(character: Character) -> Fraction | None:
    """Give the CR as a number."""
    return None if character.cr is None else Fraction(character.cr)
