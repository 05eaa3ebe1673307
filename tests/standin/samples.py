"""Small invented actors, in the shapes that each game system stores."""

import json
from pathlib import Path

CHARACTERS = Path(__file__).parents[1] / "cases" / "characters"


def character(name, /, **changes):
    """One of the rule cases' character files: kira, oda, dorn, pell or ulm."""
    return {**json.loads((CHARACTERS / f"{name}.json").read_text()), **changes}


def npc(name, **totals):
    return {"game": "yagura", "name": name, "classes": [], "totals": totals}


def flagged(sheet):
    """An actor of any system, holding a character in the module's flag."""
    flag = json.dumps({"format": 1, "character": sheet})
    return {"name": sheet["name"], "flags": {"take-ten": {"character": flag}}}


def _abilities(**scores):
    names = ("str", "dex", "con", "int", "wis", "cha")
    return {name: {"value": scores.get(name, 10)} for name in names}


def pf1_rogue(name="Sera"):
    """Level 3, Dexterity 16, 3 ranks of Climb, and a buff of +5 on Climb that is off."""
    skills = {
        "acr": {"ability": "dex", "rank": 3, "rt": False, "acp": True},
        "apr": {"ability": "int", "rank": 0, "rt": False, "acp": False},
        "clm": {"ability": "str", "rank": 3, "rt": False, "acp": True},
        "per": {"ability": "wis", "rank": 3, "rt": False, "acp": False},
        "ste": {"ability": "dex", "rank": 3, "rt": False, "acp": True},
    }
    rogue = {"level": 3, "skillsPerLevel": 8, "classSkills": dict.fromkeys(skills, True)}
    change = {"formula": "5", "target": "skill.clm", "type": "competence"}
    return {
        "name": name,
        "system": {"abilities": _abilities(dex=16), "skills": skills},
        "items": [
            {"name": "Rogue", "type": "class", "system": {"subType": "base", **rogue}},
            {
                "name": "Sticky Hands",
                "type": "buff",
                "system": {"active": False, "changes": [change]},
            },
        ],
    }


def d35e_rogue(name="Tam"):
    """The same rogue as D35E stores one."""
    abilities = {"apr": "int", "clm": "str", "hid": "dex", "lis": "wis", "spt": "wis"}
    skills = {}
    for key, ability in abilities.items():
        points = 0 if key == "apr" else 3
        skills[key] = {"ability": ability, "points": points, "rank": points, "cs": True}
    rogue = {"levels": 3, "skillsPerLevel": 8, "classSkills": dict.fromkeys(skills, True)}
    change = ["5", "skill", "skill.clm", "competence"]
    return {
        "name": name,
        "system": {"abilities": _abilities(dex=16), "skills": skills},
        "items": [
            {"name": "Rogue", "type": "class", "system": {"classType": "base", **rogue}},
            {
                "name": "Sticky Hands",
                "type": "buff",
                "system": {"active": False, "changes": [change]},
            },
        ],
    }


def dnd5e_rogue(name="Vey"):
    return {
        "name": name,
        "system": {"abilities": _abilities(dex=16)},
        "items": [{"name": "Rogue", "type": "class", "system": {"levels": 3}}],
    }


def populate(world):
    """A character for each player, three guards from one actor, and a journal entry."""
    rogue = {"pf1": pf1_rogue, "D35E": d35e_rogue, "dnd5e": dnd5e_rogue}.get(world.system)
    if rogue:
        party, guard = [rogue("Sera"), rogue("Tam")], rogue("Guard")
    else:
        party = [flagged(character("kira")), flagged(character("oda"))]
        guard = flagged(npc("Guard", spot=2, listen=2))
    for owner, actor in zip(("Alice", "Bob"), party, strict=True):
        world.add_token(world.add_actor(actor, owner=owner), linked=True)
    base = world.add_actor(guard)
    for number in (1, 2, 3):
        world.add_token(base, name=f"Guard {number}")
    world.add_journal("The east wall", "<p>Old, wet stone: @TakeTen[climb dc=15] to get over.</p>")
