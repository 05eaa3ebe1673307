import pytest

LEVEL_HISTORY = {
    "system.details.levelUpProgression": True,
    "system.details.levelUpData": [
        {"classId": "rogue00000000000", "skills": {"hea": {"points": 2, "cls": False}}},
        {"classId": "rogue00000000000", "skills": {"hea": {"points": 1, "cls": False}}},
        {"classId": None, "skills": {"hea": {"points": 9, "cls": False}}},
    ],
    "system.skills.hea.points": 1,
}


def test_totals_are_built_from_the_parts(tobin):
    totals = {name: tobin.total(name) for name in ("hide", "climb", "swim", "craft-traps")}
    assert totals == {"hide": 10, "climb": 4, "swim": -1, "craft-traps": 2}
    assert tobin.sheet.points.earned == (8 + 1) * (4 + 2)
    assert not tobin.unread


@pytest.mark.parametrize(("game", "ranks"), [("srd35", 1.5), ("yagura", 3)])
def test_cross_class_points_become_ranks_at_the_games_price(tobin, ranks):
    assert tobin.character["ranks"]["heal"] == ranks


@pytest.mark.parametrize(("game", "ranks"), [("srd35", 1), ("yagura", 3)])
def test_level_history_is_never_halved_twice(tobin, ranks):
    tobin.update(LEVEL_HISTORY)
    assert tobin.character["ranks"]["heal"] == ranks


@pytest.mark.parametrize("game", ["srd35", "yagura"])
def test_level_history_refuses_ranks_and_takes_the_rest(tobin):
    tobin.update(LEVEL_HISTORY)
    refused = tobin.ask("actor.write", character=tobin.with_ranks({"hide": 5}))["refused"]
    assert refused == tobin.read()["locked"]
    assert refused["code"] == "actor.refusal.level-history"
    tobin.edit(modifiers=[{"source": "Fog", "skill": "climb", "value": 1}])
    assert tobin.total("climb") == 5


@pytest.mark.parametrize(("game", "total"), [("srd35", 3), ("yagura", 1)])
def test_synergies_are_the_rulebooks_and_not_the_stored_ones(tobin, total):
    tobin.update({"system.skills.dip.changeBonus": 2, "system.skills.dip.mod": 3})
    assert tobin.total("diplomacy") == total


@pytest.mark.parametrize(("game", "total"), [("srd35", 15), ("yagura", 11)])
def test_a_buff_stacks_by_the_game_in_play(tobin, total):
    tobin.item("Shadow draught")["active"] = True
    assert tobin.total("hide") == total


@pytest.mark.parametrize(
    ("path", "value", "skill", "total"),
    [
        ("system.traits.size", "sm", "hide", 14),
        ("system.traits.actualSize", "lg", "hide", 6),
        ("system.attributes.acp.total", 6, "swim", -11),
        ("system.attributes.acp.total", None, "hide", 10),
        ("system.attributes.conditions.shaken", True, "hide", 8),
        ("system.attributes.energyDrain", 1, "hide", 9),
        ("system.attributes.speed.swim.total", 30, "swim", 7),
        ("system.attributes.speed.land.total", 40, "jump", 4),
        ("system.attributes.speed.land.total", 20, "jump", -6),
        ("system.abilities.dex", {"value": 16, "total": 12, "mod": 1}, "hide", 8),
        ("system.abilities.dex", {"value": 16, "damage": 2, "userPenalty": None}, "hide", 9),
        ("system.skills.hea.points", -4, "heal", -2),
        ("system.skills.removed", None, "hide", 10),
    ],
)
def test_the_actors_own_fields_change_the_total(tobin, path, value, skill, total):
    tobin.update({path: value})
    assert tobin.total(skill) == total
    assert not tobin.unread


@pytest.mark.parametrize(
    ("change", "skill", "total"),
    [
        (["2", "skills", "craftSkills", "untyped"], "craft-traps", 4),
        (["2", "skills", "knowSkills", "untyped"], "knowledge-planes", 2),
        (["2", "skill", "skill.crf.subSkills.crf1", "racial", 0], "craft-traps", 4),
        (["-2", "skills", "dexSkills", "penalty"], "hide", 8),
        (["@item.level + @abilities.dex.mod", "skill", "skill.hid", "luck"], "hide", 15),
        (["4", "ability", "dex", "enh"], "hide", 10),  # the stored score has it already
    ],
)
def test_changes(tobin, change, skill, total):
    tobin.add("aura", "Charm", active=True, level=2, changes=[change])
    assert tobin.total(skill) == total
    assert not tobin.unread


@pytest.mark.parametrize(
    "state", [{"equipped": False}, {"melded": True}, {"hp": {"value": 0, "max": 5}}]
)
def test_gear_that_is_not_in_use_gives_nothing(tobin, state):
    tobin.add("equipment", "Boots", equipped=True, changes=[["5", "skill", "skill.hid", "luck"]])
    assert tobin.total("hide") == 15
    tobin.item("Boots").update(state)
    assert tobin.total("hide") == 10


def test_a_creature_may_lack_a_score_and_a_template_adds_no_level(tobin):
    tobin.add("class", "Risen", classType="template", levels=1, changeFlags={"noCon": True})
    assert (tobin.character["scores"]["con"], tobin.sheet.level) == (None, 3)


def test_a_change_made_only_at_the_systems_roll_is_listed(tobin):
    tobin.add("feat", "Knack", combatChanges=[["skillOptional", "", "", "featSkillBonus", "2"]])
    assert list(tobin.unread) == ["roll:Knack"]


@pytest.mark.parametrize(("game", "listed"), [("srd35", ["synergies"]), ("yagura", [])])
def test_synergies_switched_off_are_listed_where_the_game_has_them(tobin, listed):
    tobin.update({"system.noSkillSynergy": True})
    assert list(tobin.unread) == listed


@pytest.mark.parametrize("game", ["shattered-gods"])
def test_ranks_in_the_flag_outlast_being_mapped_to_a_locked_field(tobin):
    tobin.update(LEVEL_HISTORY)
    tobin.write(character=tobin.with_ranks({"perception": 2}))
    tobin.map(skills={"spot": "perception"})
    tobin.edit(bonus_points=1)
    assert tobin.character["ranks"]["perception"] == 2
