"""Checks on a rulebook that reach across its fields."""

from collections import Counter

from taketen.notices import InvalidInputError, unknown
from taketen.rulebook.model import ABILITIES, Rulebook
from taketen.rulebook.settings import Settings

MAX_SKILLS = 5000
# A modifier aimed at one of these could not be told from one aimed at a skill of that name.
RESERVED_IDS = frozenset(
    {*ABILITIES, *(f"{ability}-skills" for ability in ABILITIES)}
    | {"all", "untrained", "ability-checks"}
)


def check_references(book: Rulebook) -> None:
    """Refuse a rulebook whose ids collide or whose rulings name no setting."""
    ids = [*book.skills]
    ids += [f"{name}-{key}" for name, skill in book.skills.items() for key in skill.specialities]
    if len(ids) > MAX_SKILLS:
        raise _in("skills", InvalidInputError("invalid.too-many", limit=MAX_SKILLS))
    for name, count in Counter(ids).items():
        if name in RESERVED_IDS:
            raise _in("skills", InvalidInputError("invalid.reserved", name=name))
        if count > 1:
            raise _in("skills", InvalidInputError("invalid.twice", name=name))
    for ruling in book.rulings:
        if ruling not in Settings.__dataclass_fields__:
            raise _in("rulings", unknown("setting", ruling, Settings.__dataclass_fields__))


def _in(field: str, error: InvalidInputError) -> InvalidInputError:
    return InvalidInputError("invalid.field", field=field, cause=error.notice)
