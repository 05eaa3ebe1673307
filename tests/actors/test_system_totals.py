"""Agreeing with the game system's own sheet: totals, background ranks and sub-skills."""

import random

import pytest

from tests.actors.support import FLAG, Live

SOURCE = "From the game system"


def prepare(actor, **totals):
    """Give the totals on the system's sheet. `crf__crf1` is a sub-skill."""
    for key, total in totals.items():
        actor.prepared[f"system.skills.{key.replace('__', '.subSkills.')}.mod"] = total


def differences(actor):
    modifiers = actor.character["modifiers"]
    return {each["skill"]: each["value"] for each in modifiers if each["source"] == SOURCE}


def test_a_difference_is_a_term_and_is_listed(wren):
    climb = wren.total("climb")
    prepare(wren, ste=17, clm=climb)
    assert wren.read()["totals"] == [
        {"skill": "climb", "name": "Climb", "system": climb, "parts": climb},
        {"skill": "stealth", "name": "Stealth", "system": 17, "parts": 14},
    ]
    assert differences(wren) == {"stealth": 3}
    terms = {str(term.label): term.counted for term in wren.sheet.skills["stealth"].terms}
    assert (terms[SOURCE], wren.total("stealth")) == (3, 17)


def test_a_bonus_that_the_system_ignores_is_taken_back(wren):
    change = {"formula": "2", "target": "skills", "type": "morale"}
    wren.add("buff", "Heroism", active=True, changes=[change])
    prepare(wren, ste=14)
    assert (differences(wren), wren.total("stealth")) == ({"stealth": -2}, 14)


@pytest.mark.parametrize(("name", "game"), [("pf1-wren", "pf1"), ("d35e-tobin", "srd35")])
@pytest.mark.parametrize("seed", range(5))
def test_every_total_matches_the_sheet(name, game, seed):
    actor, chance = Live(name, game), random.Random(seed)
    keys = {key: skill for key, skill in actor.read()["keys"].items() if key != "spk"}
    totals = {key: chance.randint(-5, 25) for key in keys}
    prepare(actor, **{key.replace(".", "__"): total for key, total in totals.items()})
    sheet = actor.sheet
    shown = {key: sheet.skills[skill].total for key, skill in keys.items() if skill in sheet.skills}
    assert len(shown) > 30
    assert shown == {key: totals[key] for key in shown}
    assert actor.edit()["update"] == {}


@pytest.mark.parametrize("game", ["yagura"])
def test_another_game_has_totals_of_its_own(wren):
    prepare(wren, clm=30)
    assert (wren.read()["totals"], differences(wren)) == ([], {})


def test_house_rules_and_what_is_entered_here_still_count(wren):
    prepare(wren, ste=15)
    wren.book["house"] = 'game = "pf1"\n[rules]\nclass_bonus = 5\n'
    assert wren.total("stealth") == 17
    own = {"source": "Soot", "skill": "stealth", "value": 4}
    wren.edit(modifiers=[*wren.character["modifiers"], own])
    assert (differences(wren), wren.total("stealth")) == ({"stealth": 1}, 21)


@pytest.mark.parametrize(("formula", "sheet", "total"), [("1d4", 14, 16), ("@other.x", 17, 17)])
def test_an_entered_value_counts_once(wren, formula, sheet, total):
    wren.add("feat", "Knack", changes=[{"formula": formula, "target": "skill.ste"}])
    wren.write(answers={f"value:Knack:skill.ste:{formula}": {"value": 2}})
    prepare(wren, ste=sheet)
    assert wren.total("stealth") == total


@pytest.mark.parametrize("total", [None, "", "many", 10**9, [], {}])
def test_a_total_that_is_no_number_is_not_compared(wren, total):
    prepare(wren, ste=total)
    assert (wren.read()["totals"], wren.total("stealth")) == ([], 14)


def test_background_ranks_pay_only_for_background_skills(wren):
    for skill in wren.data["system"]["skills"].values():
        for each in (skill, *skill.get("subSkills", {}).values()):
            each["rank"] = 0
    wren.update({"system.skills.apr.rank": 3, "system.skills.clm.rank": 3})
    before = wren.character["bonus_points"]
    wren.prepared["settings.allowBackgroundSkills"] = True
    assert wren.character["bonus_points"] == before + 3
    assert wren.unread["background"]["notice"]["values"] == {"count": 3}
    wren.update({"system.skills.han.rank": 2, "system.skills.lin.rank": 3})
    assert wren.character["bonus_points"] == before + 6
    assert "background" not in wren.unread


@pytest.mark.parametrize(
    ("name", "game", "field"), [("pf1-wren", "pf1", "rank"), ("d35e-tobin", "srd35", "points")]
)
def test_a_new_speciality_becomes_a_sub_skill(name, game, field):
    actor = Live(name, game)
    before = dict(actor.data["system"]["skills"]["crf"].get("subSkills", {}))
    character = actor.with_ranks({"craft-box-kites": 2, "craft-nets": 1})
    character["specialities"] |= {"craft-box-kites": "Box Kites"}
    actor.write(character=character)
    made = actor.data["system"]["skills"]["crf"]["subSkills"]
    new = [
        (each["name"], each["ability"], each[field]) for k, each in made.items() if k not in before
    ]
    assert new == [("Box Kites", "int", 2), ("nets", "int", 1)]
    assert actor.character["ranks"] == character["ranks"]
    actor.update({FLAG: ""})
    assert actor.character["ranks"] == character["ranks"]
