import tomllib

import pytest

from taketen.rulebook.loading import GAMES, load_rulebook
from taketen.wording import say
from tests.rulebook.editor.table import Invalid, Table, ask, changes, character


def layer(table):
    head = {"format", "game", "based_on"}
    return {key: value for key, value in tomllib.loads(table.house).items() if key not in head}


def test_an_edit_stores_only_what_changed_and_changing_it_back_stores_nothing():
    table = Table()
    assert changes(table.edit("skills", "hide", armor=0)) == [("changed", "skills", "Hide")]
    assert layer(table) == {"skills": {"hide": {"armor": 0}}}
    table.edit("skills", "hide", armor=1)
    assert table.house == ""


def test_a_setting_is_marked_as_changed_and_as_a_ruling():
    table = Table("yagura")
    table.apply("set", values={"aid": True, "aid_dc": "+15"})
    assert layer(table) == {"rules": {"aid": True, "aid_dc": 15}}
    settings = table.ask("overview")["settings"]
    assert settings["aid"] == {"value": True, "shipped": False, "ruling": True}
    with pytest.raises(Invalid, match=r"aid_dc: .*whole number"):
        table.apply("set", values={"aid_dc": "high"})


def test_an_edited_use_is_the_gms_until_it_is_as_shipped_again():
    table = Table()
    key, shipped = next((k, v) for k, v in table.book.skills["climb"].uses.items() if v.dc)
    table.edit("uses", key, "climb")
    assert table.house == ""
    table.edit("uses", key, "climb", dc=None)
    use = table.book.skills["climb"].uses[key]
    assert (shipped.origin, use.origin, use.dc) == ("parent", "house", None)
    table.edit("uses", key, "climb", dc=shipped.dc)
    assert table.house == ""


def test_new_conditions_get_ids_and_may_exclude_each_other():
    table = Table()
    conditions = {
        "new-row-1": {"name": "Wet", "value": "−2", "excludes": ["new-row-2"]},
        "new-row-2": {"name": "Bone dry", "value": 2},
    }
    place = table.edit("uses", None, "hide", name="Lie flat", conditions=conditions)["place"]
    saved = table.book.skills["hide"].uses[place["id"]].conditions
    assert (saved["wet"].value, saved["wet"].excludes) == (-2, ("bone-dry",))
    table.edit("uses", "lie-flat", "hide", conditions={"wet": vars(saved["wet"])})
    assert table.book.skills["hide"].uses["lie-flat"].conditions["wet"].excludes == ()


def test_a_renamed_skill_keeps_its_ranks_uses_and_references():
    table = Table(characters=[character(ranks={"hide": 8})])
    proposal = table.edit("skills", "hide", name="Stealth")
    assert layer(table) == {
        "renamed": {"hide": "stealth"},
        "skills": {"stealth": {"name": "Stealth"}},
    }
    assert changes(proposal) == [("changed", "skills", "Stealth")]
    assert proposal["effects"] == {"Kira": ["8 ranks in Hide will be in Stealth."]}
    book = table.book
    assert book.skills["stealth"].uses == load_rulebook("srd35").skills["hide"].uses
    assert "stealth" in book.classes["rogue"].skills
    assert book.features["stealthy"].effects[0].skills == ("stealth", "move-silently")
    assert any("stealth" in use.opposed_by for use in book.skills["spot"].uses.values())


def test_swapped_names_keep_each_skills_ranks_whenever_they_were_stored():
    table = Table()
    table.edit("skills", "hide", name="Spare")
    table.edit("skills", "spot", name="Hide")
    table.edit("skills", "spare", name="Spot")
    assert table.ranks({"hide": 8, "spot": 3}) == {"Spot": 8, "Hide": 3}
    assert table.ranks({"spare": 8, "spot": 3}) == {"Spot": 8, "Hide": 3}


def test_a_new_skill_with_a_former_name_does_not_take_the_former_ranks():
    table = Table()
    table.edit("skills", "hide", name="Stealth")
    table.edit("skills", None, name="Hide", ability="int")
    assert table.ranks({"hide": 8}) == {"Stealth": 8}


def test_specialities_follow_renames_of_themselves_and_of_their_family():
    table = Table()
    table.edit("skills", "knowledge", name="Lore")
    specialities = table.book.skills["lore"].specialities | {"arcana": "magic"}
    table.edit("skills", "lore", name="Study", specialities=specialities)
    table.edit("skills", "craft", name="Craft item")
    table.edit("skills", "craft-item", name="Make")
    for stored in ("knowledge-arcana", "lore-arcana", "study-magic"):
        assert table.ranks({stored: 2}) == {"Study (magic)": 2}
    for stored in ("craft-kites", "craft-item-kites"):
        assert table.ranks({stored: 2}) == {"Make (kites)": 2}
    assert "study-magic" in table.book.classes["sorcerer"].skills


def test_removing_a_skill_names_who_has_ranks_and_restoring_it_undoes_all():
    table = Table(characters=[character(ranks={"hide": 8}), character("Dorn")])
    proposal = table.remove("skills", "hide")
    assert list(proposal["effects"]) == ["Kira"]
    assert "8 ranks in Hide will have no skill." in proposal["effects"]["Kira"]
    assert proposal["vacancies"] == [{"id": "hide", "name": "Hide", "holders": ["Kira"]}]
    assert layer(table) == {"remove": ["skills.hide"]}
    assert "hide" not in table.book.classes["rogue"].skills
    assert table.ask("stranded") == proposal["vacancies"]
    table.apply("restore", place={"list": "skills", "id": "hide"})
    assert table.house == ""


def test_ranks_of_a_removed_skill_can_go_to_another_now_or_later():
    table = Table(characters=[character(ranks={"hide": 8, "listen": 1, "spot": 2})])
    table.remove("skills", "hide", moves={"hide": "Move Silently"})
    table.remove("skills", "listen")
    table.apply("move", moves={"listen": "spot"})
    assert table.ranks(table.characters[0]["ranks"]) == {"Move Silently": 8, "Spot": 3}
    assert table.ask("stranded") == []


def test_removing_a_class_or_a_race_names_its_characters():
    table = Table(characters=[character(race="elf")])
    assert "no class “rogue”" in str(table.remove("classes", "rogue")["effects"]["Kira"])
    assert "no race “elf”" in str(table.remove("races", "elf")["effects"]["Kira"])


def test_going_back_to_earlier_rules_brings_along_ranks_stored_since():
    table = Table()
    table.edit("skills", "hide", name="Stealth")
    table.apply("import-toml", text="")
    assert table.ranks({"stealth": 8}) == table.ranks({"hide": 8}) == {"Hide": 8}
    assert ask("rulebook.differences", book={"game": "srd35"}, other=table.choice) == []


def test_classes_races_and_synergies_can_be_added():
    table = Table("yagura")
    table.edit("classes", None, name="Spy", points=8, skills=["hide", "knowledge"])
    bonus = {"source": "Scales", "skill": "str-skills", "value": 1}
    table.edit("races", None, name="Lizardfolk", modifiers=[bonus])
    proposal = table.edit("synergies", None, **{"from": "jump", "to": "swim"})
    assert changes(proposal) == [("added", "synergies", "Jump helps Swim: +2 from 5 ranks")]
    assert table.book.classes["spy"].skills == ("hide", "knowledge")
    assert table.book.races["lizardfolk"].modifiers[0].skill == "str-skills"


@pytest.mark.parametrize(
    ("in_list", "fields", "message"),
    [
        ("skills", {"name": "open lock"}, "name: There is already one called"),
        ("skills", {"name": "Knowledge (arcana)"}, "name: There is already one called"),
        ("skills", {"name": " ? "}, "name: A name is needed"),
        ("skills", {"name": "A", "specialities": {"a": "x", "b": "X"}}, "specialities: There is"),
        ("classes", {"name": "Spy", "points": 1, "skills": ["hid"]}, "skills: .*Did you mean hide"),
        ("classes", {"name": "Spy", "points": -1}, "points: the number must be"),
    ],
)
def test_a_bad_entry_is_refused_by_field(in_list, fields, message):
    with pytest.raises(Invalid, match=message):
        Table().edit(in_list, None, **fields)


def test_every_control_has_its_wording():
    forms = ask("rulebook.forms")
    fields = [
        field
        for group in (*forms["entries"].values(), *forms["settings"].values())
        for field in group
    ]
    for field in fields + [column for each in fields for column in each["columns"]]:
        assert say({"code": f"{field['strings']}.label"})
        assert all(say(choice["label"]) for choice in field["choices"])
    assert all(say({"code": f"setting-group.{group}"}) for group in forms["settings"])


@pytest.mark.parametrize("game", GAMES)
def test_differences_between_games_can_all_be_put_into_words(game):
    found = ask("rulebook.differences", book={"game": "yagura"}, other={"game": game})
    assert bool(found) == (game != "yagura")
    for change in found:
        assert say(change["name"])
        for field in change["fields"]:
            assert say([field["label"], *field["before"], *field["after"]])


def test_a_new_skill_can_have_the_former_name_of_an_open_family():
    table = Table()
    table.edit("skills", "craft", name="Trade")
    key = table.edit("skills", None, name="Craft", ability="int")["place"]["id"]
    assert table.ranks({"craft-kites": 1, key: 2}) == {"Trade (kites)": 1, "Craft": 2}


def test_two_editors_of_one_skill_both_stand_and_on_one_field_the_later_chooses():
    table, place = Table(), {"list": "skills", "id": "hide"}
    base = table.ask("entry", place=place)["value"]
    table.edit("skills", "hide", name="Stealth", ability="wis")
    mine = {"place": place, "base": base, "value": base | {"armor": 0, "ability": "int"}}
    asked = table.ask("save", **mine)
    assert asked["conflicts"] == [{"path": "ability", "mine": "int", "theirs": "wis"}]
    assert asked["book"] == table.choice
    table.apply("save", **mine, choices={"ability": "theirs"})
    skill = table.book.skills["stealth"]
    assert (skill.name, skill.ability, skill.armor) == ("Stealth", "wis", 0)
