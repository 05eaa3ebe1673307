"""The skill keys of `pf1` and `D35E`, which grew from one root and store skills alike."""

import math
import re

from taketen.actors.raw_data import MAX_NUMBER, RawActor, RawTable, as_number
from taketen.actors.system_actor import SystemBonus, SystemSkill
from taketen.actors.unread import check_count
from taketen.convert import slug
from taketen.rulebook.model import ABILITIES, Ability
from taketen.rulebook.references import MAX_SKILLS

PREPARED_TOTALS = ("system.skills.*.mod", "system.skills.*.subSkills.*.mod")

# A key's name and usual ability.
SkillTable = dict[str, tuple[str, Ability | None]]

KNOWLEDGE: SkillTable = {
    "kar": ("Knowledge (arcana)", "int"),
    "kdu": ("Knowledge (dungeoneering)", "int"),
    "ken": ("Knowledge (engineering)", "int"),
    "kge": ("Knowledge (geography)", "int"),
    "khi": ("Knowledge (history)", "int"),
    "klo": ("Knowledge (local)", "int"),
    "kna": ("Knowledge (nature)", "int"),
    "kno": ("Knowledge (nobility)", "int"),
    "kpl": ("Knowledge (planes)", "int"),
    "kre": ("Knowledge (religion)", "int"),
}
SHARED: SkillTable = KNOWLEDGE | {
    "apr": ("Appraise", "int"),
    "blf": ("Bluff", "cha"),
    "clm": ("Climb", "str"),
    "crf": ("Craft", "int"),
    "dip": ("Diplomacy", "cha"),
    "dis": ("Disguise", "cha"),
    "esc": ("Escape Artist", "dex"),
    "han": ("Handle Animal", "cha"),
    "hea": ("Heal", "wis"),
    "int": ("Intimidate", "cha"),
    "prf": ("Perform", "cha"),
    "pro": ("Profession", "wis"),
    "rid": ("Ride", "dex"),
    "sen": ("Sense Motive", "wis"),
    "slt": ("Sleight of Hand", "dex"),
    "spl": ("Spellcraft", "int"),
    "sur": ("Survival", "wis"),
    "swm": ("Swim", "str"),
    "umd": ("Use Magic Device", "cha"),
}


def read_skills(actor: RawActor, table: SkillTable, points_field: str) -> dict[str, SystemSkill]:
    """Give the actor's skills, sub-skills and custom skills, by key."""

    def skill_at(key: str, name: str, node: RawTable, usual: Ability | None) -> SystemSkill:
        ability = next((each for each in ABILITIES if each == node.get("ability")), None)
        points = node.number(points_field)
        return SystemSkill(
            key=key,
            id=slug(name) or "skill",
            name=name,
            field=node.place + points_field,
            points=max(0, points * 2 // 1 / 2),
            deficit=min(0, points),
            ability=ability if usual and ability != usual else None,
            total=_prepared_total(actor, key),
        )

    # Compendium actors leave out the skills that they have nothing in.
    nodes = {key: RawTable({}, actor.unread, f"system.skills.{key}.") for key in table}
    skills = {}
    for key, node in (nodes | dict(actor.tables("system.skills"))).items():
        name, usual = table.get(key) or (node.text("name", key[:40]), None)
        skills[key] = skill_at(key, name, node, usual)
        for sub_key, sub_node in node.tables("subSkills"):
            speciality = _speciality(name, sub_node.text("name", sub_key))
            sub = skill_at(f"{key}.{sub_key}", f"{name[:50]} ({speciality})", sub_node, usual)
            sub.parent, sub.speciality = key, speciality
            skills[sub.key] = sub
        check_count(skills, MAX_SKILLS, "system.skills")
    return skills


def _prepared_total(actor: RawActor, key: str) -> int | None:
    path = f"system.skills.{key.replace('.', '.subSkills.', 1)}.mod"
    total = as_number(actor.prepared.get(path))
    return None if total is None or abs(total) > MAX_NUMBER else math.floor(total)


def deficits(skills: dict[str, SystemSkill], points_a_rank: int) -> list[SystemBonus]:
    """Give as penalties the negative ranks with which monsters are made to match their books."""
    return [
        SystemBonus("Negative ranks", f"skill.{key}", math.floor(skill.deficit / points_a_rank))
        for key, skill in skills.items()
        if skill.deficit
    ]


def _speciality(family: str, name: str) -> str:
    """People name a sub-skill "Alchemy", "Craft (Alchemy)" or "Craft: Alchemy"."""
    match = re.fullmatch(rf"{re.escape(family)}\s*(?:\((.+)\)|[:-](.+))", name, re.IGNORECASE)
    return ((match[1] or match[2]).strip() if match else name)[:60]
