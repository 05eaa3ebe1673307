import pytest


def change(formula, target, kind="untyped", **more):
    return {"formula": formula, "target": target, "type": kind, **more}


def buff(actor, *changes, **more):
    actor.add("buff", "Charm", active=True, changes=list(changes), **more)


def test_totals_are_built_from_the_parts(wren):
    totals = {name: wren.total(name) for name in ("stealth", "perception", "climb", "craft-kites")}
    assert totals == {"stealth": 14, "perception": 11, "climb": 5, "craft-kites": 6}
    assert wren.sheet.skills["craft-kites"].name == "Craft (Kites)"
    assert wren.read()["keys"]["crf.crf1"] == "craft-kites"
    assert wren.sheet.points.earned == 3 * (8 + 1) + 1


def test_a_race_that_the_rulebook_has_too_counts_once(wren):
    wren.data["items"][0]["name"] = "Halfling"
    assert (wren.total("stealth"), wren.total("perception")) == (14, 11)


@pytest.mark.parametrize(
    ("item", "edit", "skill", "total"),
    [
        ("Shadow draught", {"active": True}, "stealth", 17),
        ("Grey cloak", {"equipped": False}, "stealth", 12),
        ("Grey cloak", {"quantity": 0}, "stealth", 12),
        ("Grey cloak", {"hp": {"value": 0}}, "stealth", 12),
        ("Sharp eyes", {"disabled": True}, "perception", 8),
        ("Chain shirt", {"equipped": False}, "stealth", 15),
        ("Chain shirt", {"masterwork": False}, "stealth", 13),
        ("Chain shirt", {"masterwork": False, "broken": True}, "stealth", 11),
        ("Chain shirt", {"hp": {"value": 5, "max": 10}}, "stealth", 13),
        ("Hillfolk", {"classSkills": {"hea": True}}, "heal", 4),
    ],
)
def test_an_items_state_changes_the_total(wren, item, edit, skill, total):
    wren.item(item).update(edit)
    assert wren.total(skill) == total


@pytest.mark.parametrize(
    ("path", "value", "skill", "total"),
    [
        ("system.skills.per.rank", 10, "perception", 21),
        ("system.skills.clm.ability", "dex", "climb", 9),
        ("system.skills.hea.rank", -2, "heal", -2),
        ("system.abilities.dex.damage", 1, "stealth", 14),
        ("system.abilities.dex.damage", 3, "stealth", 13),
        ("system.abilities.dex.drain", 1, "stealth", 13),
        ("system.abilities.dex.userPenalty", 4, "stealth", 12),
        ("system.abilities.dex.value", None, "stealth", 11),
        ("system.attributes.energyDrain", 2, "stealth", 12),
        ("system.attributes.speed.climb.base", 20, "climb", 13),
        ("system.attributes.speed.fly.maneuverability", "good", "fly", 8),
        ("system.traits.size", "lg", "stealth", 6),
        ("system.traits.size", {"base": "med"}, "stealth", 10),
        ("system.currency.cp", 125, "stealth", 14),  # 20 lb, the most that is a light load
        ("system.currency.cp", 150, "stealth", 12),
        ("system.currency.cp", 1200, "stealth", 9),
        ("system.altCurrency.cp", 9000, "stealth", 14),
        ("effects", [{"statuses": ["shaken", "frightened", "sickened"]}], "stealth", 10),
        ("effects", [{"statuses": ["shaken"], "disabled": True}], "stealth", 14),
        ("effects", [{"statuses": ["entangled"]}], "stealth", 12),
        ("effects", [{"statuses": ["pinned"]}], "stealth", 11),
        ("effects", [{"statuses": ["helpless"]}], "stealth", 6),
    ],
)
def test_the_actors_own_fields_change_the_total(wren, path, value, skill, total):
    wren.update({path: value})
    assert wren.total(skill) == total


@pytest.mark.parametrize(
    ("changes", "skill", "total"),
    [
        ([change("4", "dex", "enh"), change("2", "dex", "enh")], "stealth", 16),
        ([change("2", "dex", "racial")], "stealth", 15),
        ([change("10", "dex", operator="set")], "stealth", 11),
        ([change("-1", "acpA")], "stealth", 15),
        ([change("1", "skills", "luck"), change("2", "dexSkills", "morale")], "stealth", 17),
        ([change("2", "unskills")], "stealth", 14),
        ([change("2", "unskills")], "diplomacy", 3),
        ([change("2", "allChecks")], "stealth", 14),
        ([change("2", "skill.crf")], "craft-kites", 8),
        ([change("2", "skill.crf.crf1")], "craft-kites", 8),
        ([change("@abilities.dex.mod", "skill.dip")], "diplomacy", 4),
        ([change("@classes.rogue.level / 2 + @classes.bard.level", "skill.dip")], "diplomacy", 2),
        ([change("@attributes.hd.total + @armor.type", "skill.dip")], "diplomacy", 5),
        ([change("@abilities.dex.mod", "dex")], "stealth", 15),
        ([change("30", "allSpeeds")], "swim", -2),
        ([change("30", "swimSpeed", "base", operator="set")], "swim", 6),
        ([{"formula": 2, "target": "skill", "subTarget": "skill.dip"}], "diplomacy", 3),
    ],
)
def test_changes(wren, changes, skill, total):
    buff(wren, *changes)
    assert wren.total(skill) == total
    assert list(wren.unread) == ["skill:sailing"]


@pytest.mark.parametrize("conditions", [["shaken"], {"value": ["shaken"]}])
def test_a_buffs_condition_counts_once_beside_the_effect_it_makes(wren, conditions):
    buff(wren, conditions=conditions)
    assert wren.total("stealth") == 12
    wren.prepared = {"statuses": ["shaken"]}
    assert wren.total("stealth") == 12
    assert wren.sheet.abilities["wis"].total == -2


def test_a_container_weighs_what_it_holds_less_its_reduction(wren):
    anvil = {"type": "loot", "system": {"weight": {"value": 25}, "quantity": 2}}
    wren.add("container", "Sack", items={"a": anvil})
    assert wren.character["armor_penalty"] == -6
    wren.item("Sack")["weight"] = {"reduction": {"percent": 100}}
    assert wren.character["armor_penalty"] == -1


def test_prepared_values_are_preferred_and_changes_are_not_added_again(wren):
    wren.prepared = {
        "system.abilities.dex.total": 20,
        "system.abilities.dex.mod": 4,
        "system.attributes.acp.skill": 3,
    }
    assert wren.total("stealth") == 14 + 1 - 2


def test_classes_without_hit_dice_give_only_class_skills(wren):
    wren.add("class", "Champion", subType="mythic", level=2, classSkills={"hea": True})
    wren.add("class", "Beast", subType="racial", level=4, customHD="ceil(@item.level / 2)")
    assert (wren.sheet.level, wren.total("heal")) == (5, 4)


def test_bonus_ranks_join_the_budget(wren):
    before = wren.sheet.points.earned
    buff(wren, change("@attributes.hd.total", "bonusSkillRanks"))
    wren.update({"system.details.bonusSkillRankFormula": "1 + 1"})
    assert wren.sheet.points.earned == before + 3 + 2


def test_a_note_with_a_number_is_offered_at_the_roll(wren):
    notes = [{"target": "skill.ste", "text": "+[[1 + 3]] Racial in <b>forests</b>"}]
    buff(wren, contextNotes=[*notes, {"target": "skill.ste", "text": "Fast stealth"}])
    (offered,) = (each for each in wren.character["modifiers"] if each["situational"])
    assert (offered["source"], offered["value"]) == ("Charm: Racial in forests", 4)
    assert wren.total("stealth") == 14


@pytest.mark.parametrize(
    ("unreadable", "answer"),
    [
        (change("1d4", "skill.ste"), {"value": "+2"}),
        (change("@attributes.ac.normal.total", "skill.ste"), {"value": 2}),
        (change("@skills.per.mod", "skill.ste"), {"value": 2}),
        (change("20", "skill.ste", operator="set"), {"value": 2}),
        (change("1d4 + 1", "dex"), {"value": 4}),
        (change("2", "skill.crf.gone"), {"skill": "stealth"}),
        (change("2", "sneakiness"), {"skill": "Stealth"}),
    ],
)
def test_what_cannot_be_read_is_listed_and_can_be_entered(wren, unreadable, answer):
    buff(wren, unreadable)
    (entry,) = (each for name, each in wren.unread.items() if "Charm" in name)
    assert ([entry["needs"]], entry["answer"], wren.total("stealth")) == ([*answer], None, 14)
    wren.write(answers={entry["id"]: answer})
    assert wren.total("stealth") == 16
    assert wren.unread[entry["id"]]["answer"]
    wren.write(answers={entry["id"]: None})
    assert wren.total("stealth") == 14


def test_a_bad_field_is_named_and_the_rest_is_read(wren):
    wren.item("Chain shirt")["armor"]["acp"] = "heavy"
    assert "field:items[3].system.armor.acp" in wren.unread
    assert wren.total("stealth") == 15


def test_an_actor_without_skills_is_refused(wren):
    wren.data["type"] = "vehicle"
    assert wren.ask("actor.read")["refused"]["code"] == "actor.refusal.no-skills"


@pytest.mark.parametrize("game", ["yagura"])
def test_under_yagura_gear_is_competence_and_a_condition_is_conditional(wren):
    buff(wren, change("5", "skill.clm", "circumstance"))
    assert wren.total("climb") == 2 - 1 + 3 - 1
    wren.prepared = {"statuses": ["shaken", "sickened"]}
    assert wren.total("climb") == 3 - 4


@pytest.mark.parametrize("game", ["shattered-gods"])
def test_under_shattered_gods_everything_adds(wren):
    wren.item("Shadow draught")["active"] = True
    assert (wren.total("stealth"), wren.total("swim")) == (19, 1)
