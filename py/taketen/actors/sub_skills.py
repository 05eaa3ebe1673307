"""A new speciality as a sub-skill on the game system's own sheet."""

from itertools import count
from typing import Any

from taketen.actors.raw_data import lookup
from taketen.actors.system_actor import SystemSkill
from taketen.convert import slug
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character

# The skills under which both systems' sheets list sub-skills.
_PARENTS = frozenset({"art", "crf", "lor", "prf", "pro"})
_MAX_NAME = 60


def new_sub_skills(
    book: Rulebook, data: Any, fields: dict[str, list[SystemSkill]], character: Character
) -> tuple[dict[str, SystemSkill], dict[str, int | str | bool]]:
    """Give an empty sub-skill for each speciality that lacks one, and the update to make them."""
    made: dict[str, SystemSkill] = {}
    update: dict[str, int | str | bool] = {}
    for name, held in character.ranks.items():
        skill = book.find(name) if held and name not in fields else None
        family = fields.get(skill.family, []) if skill else []
        parent = next((each for each in family if each.key in _PARENTS), None)
        if not (skill and parent):
            continue
        key = name.removeprefix(f"{skill.family}-")
        # It is known again by its name, so that must give the same id.
        names = (character.specialities.get(name), skill.rules.specialities.get(key))
        fitting = (each for each in (*names, key.replace("-", " ")) if each and slug(each) == key)
        speciality = next(fitting, "")
        if not 0 < len(speciality) <= _MAX_NAME:
            continue
        place, _, points_field = parent.field.rpartition(".")
        paths = (f"{place}.subSkills.{parent.key}{number}" for number in count(1))
        path = next(
            each for each in paths if lookup(data, each) is None and f"{each}.name" not in update
        )
        ability = parent.ability or skill.rules.ability or ""
        flags = {
            "rt": _own(data, f"{place}.rt", usual=skill.rules.trained_only),
            "acp": _own(data, f"{place}.acp", usual=bool(skill.rules.armor)),
        }
        values: dict[str, int | str] = {"name": speciality, "ability": ability, "rank": 0, **flags}
        update |= {f"{path}.{field}": value for field, value in values.items()}
        sub_key = f"{parent.key}.{path.rpartition('.')[2]}"
        made[name] = SystemSkill(sub_key, name, speciality, f"{path}.{points_field}", 0)
    return made, update


def _own(data: Any, path: str, *, usual: bool) -> bool:
    value = lookup(data, path)
    return usual if value is None else bool(value)
