"""The room that caps leave for more ranks."""

from taketen.rulebook.model import ListedSkill, Rulebook
from taketen.rules.character import Character, known_skills
from taketen.rules.ranks.caps import rank_cap, shared_cap
from taketen.rules.ranks.ledger import standing
from taketen.rules.ranks.points import is_cheap


def has_half_ranks(book: Rulebook) -> bool:
    """Whether a point can buy half a rank in this game."""
    return book.rules.cross_class_cost > 1


def ranks_per_point(
    book: Rulebook, character: Character, skill: ListedSkill, class_: str | None
) -> float:
    """Give what one point buys in a skill, at a level of this class."""
    cheap = not has_half_ranks(book) or is_cheap(book, character, skill, class_)
    return 1 if cheap else 1 / book.rules.cross_class_cost


def shared_room(book: Rulebook, character: Character) -> float:
    """Give how many more ranks all skills together may take."""
    limit = shared_cap(book, character)
    return float("inf") if limit is None else limit - sum(character.ranks.values())


def can_buy_any(book: Rulebook, character: Character, class_: str | None) -> bool:
    """Whether any skill has room for what a point would buy."""
    shared = shared_room(book, character)
    return any(
        ranks_per_point(book, character, skill, class_)
        <= min(shared, rank_cap(book, character, skill).value - character.ranks.get(skill.id, 0))
        for skill in known_skills(book, character).values()
    )


def latest_class(character: Character) -> str | None:
    """Give the class whose prices apply to points still unspent, if the history tells."""
    for entry in reversed(standing(character)):
        if entry.levels:
            return entry.levels[-1].class_ if entry.kind == "level" else None
    return None
