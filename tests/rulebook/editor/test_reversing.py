"""A change of rulebook says what it does to each character, and can be taken back exactly."""

import contextlib
import json
import random
from collections import Counter

import pytest

from taketen.cli import main
from taketen.rulebook.undoing import MAX_STEPS
from tests.actors.support import Live
from tests.rulebook.editor.table import Invalid, Table, ask, character

ALERT = [{"source": "Alertness", "skill": each, "value": 2} for each in ("listen", "spot")]


def scout(**fields):
    return character(**{"ranks": {"listen": 6, "spot": 6}, "modifiers": ALERT} | fields)


def npc(**totals):
    return character("Guard", classes=[], totals=totals)


def merged(*characters, game="srd35"):
    table = Table(game, characters=characters)
    table.remove("skills", "listen", moves={"listen": "spot"})
    return table


def adds_up(stored):
    recorded = Counter()
    for entry in stored["history"]:
        recorded.update({} if entry["undone"] else entry["ranks"])
    return {key: count for key, count in recorded.items() if count} == stored["ranks"]


def edit(table):
    table.save(name="Kira the Bold", ranks={"spot": 12})


def level(table):
    table.step("level", ranks={"hide": 1})


def switch(table):
    table.characters[0] = table.about("sheet.switch", source="Alertness", active=False)


def transfer(table):
    entries = [{"character": table.characters[0]}]
    text = ask("transfer.pack", book=table.choice, entries=entries)["text"]
    [arrival] = ask("transfer.preview", book=table.choice, text=text, here=[])["arrivals"]
    table.characters[0] = arrival["entry"]["character"]


@pytest.mark.parametrize("save", [edit, level, switch, transfer])
@pytest.mark.parametrize("back", [Table.undo, lambda table: table.restore("listen")])
def test_a_merge_comes_apart_whatever_was_saved_meanwhile(save, back):
    table = merged(scout())
    assert table.held() == {"spot": 12}
    save(table)
    back(table)
    assert (table.held()["listen"], table.held()["spot"], table.house) == (6, 6, "")
    modifiers = [(each["skill"], each["active"]) for each in table.characters[0]["modifiers"]]
    assert modifiers == [("listen", save is not switch), ("spot", save is not switch)]


def test_gains_stay_in_the_skill_that_they_were_made_in_and_losses_come_from_it_first():
    table = merged(scout(), scout())
    table.step("level", 0, ranks={"spot": 1})
    table.save(1, ranks={"spot": 4})
    table.restore("listen")
    assert (table.held(0), table.held(1)) == ({"listen": 6, "spot": 7}, {"listen": 4})
    assert adds_up(table.characters[0])
    table.step("undo")
    assert table.held() == {"listen": 6, "spot": 6}


def test_a_level_from_before_a_merge_is_undone_in_each_of_its_skills():
    table = Table(characters=[scout()])
    table.step("level", ranks={"listen": 1, "spot": 1})
    table.remove("skills", "listen", moves={"listen": "spot"})
    table.step("undo")
    assert table.characters[0]["ranks"] == {"listen": 6, "spot": 6}


def test_a_retrained_file_keeps_its_ids(tmp_path):
    file, rules = tmp_path / "kira.json", tmp_path / "house.toml"
    file.write_text(json.dumps(scout(game="yagura", ranks={"listen": 3, "spot": 3})))
    rules.write_text(merged(game="yagura").house)
    moves = ["--days", "6", "--move", "spot:hide:1", "--write"]
    assert main(["retrain", str(file), "--rulebook", str(rules), *moves]) == 0
    assert json.loads(file.read_text())["ranks"] == {"listen": 3, "spot": 2, "hide": 1}


@pytest.mark.parametrize(
    ("name", "game"), [("d35e-tobin", "srd35"), ("pf1-wren", "pf1"), ("dnd5e-isaude", "yagura")]
)
def test_a_merge_comes_apart_in_an_actor_that_was_written_meanwhile(name, game):
    actor, table = Live(name, game), Table(game)
    actor.write(character=actor.with_ranks({"climb": 2, "swim": 3}))
    before = actor.character["ranks"]
    actor.book = table.remove("skills", "swim", moves={"swim": "climb"})["book"]
    assert actor.character["ranks"]["climb"] == 5
    assert actor.read()["stored"]["ranks"] == before
    actor.write(character=actor.with_ranks({"climb": 6}))
    assert actor.character["ranks"]["climb"] == 6
    actor.book = table.restore("swim")["book"]
    assert actor.character["ranks"] == before | {"climb": 3}


def test_an_actors_renamed_skill_takes_ranks_and_keeps_its_switches():
    actor, table = Live("pf1-wren", "pf1"), Table("pf1")
    actor.edit(modifiers=[each | {"active": False} for each in actor.character["modifiers"]])
    skill = next(
        x["skill"] for x in actor.character["modifiers"] if x["skill"] in table.book.listed
    )
    had = actor.character["ranks"].get(skill, 0)
    actor.book = table.edit("skills", skill, name="Knack")["book"]
    actor.write(character=actor.with_ranks({"knack": had + 1}))
    assert not any(each["active"] for each in actor.character["modifiers"])
    actor.book = {"game": "pf1"}
    assert actor.character["ranks"][skill] == had + 1


def test_undo_takes_back_a_move_of_stranded_ranks():
    table = Table(characters=[scout()])
    table.remove("skills", "listen")
    table.apply("move", moves={"listen": "spot"})
    assert "Spot: ranks 12 → 6." in table.undo()["effects"]["Kira"]
    assert [each["id"] for each in table.ask("stranded")] == ["listen"]


def classes_with(table, skill):
    return {key for key, each in table.book.classes.items() if skill in each.skills}


@pytest.mark.parametrize("later", [False, True])
def test_moving_ranks_leaves_a_skill_the_classes_that_it_was_given(later):
    table = Table(characters=[character(ranks={"climb": 4})])
    sheet = "Skill,Ability,Class skill for\nAthletics,Str,Fighter; Monk; Ranger"
    table.csv(sheet, replacing=True, moves={} if later else {"climb": "Athletics"})
    if later:
        table.apply("move", moves={"climb": "Athletics"})
    table.edit("classes", "rogue", points=7)
    assert classes_with(table, "athletics") == {"fighter", "monk", "ranger"}
    assert table.held() == {"athletics": 4}


def test_a_skill_that_no_class_has_takes_the_classes_with_the_ranks():
    table = Table()
    had = classes_with(table, "climb")
    table.csv("Skill,Ability\nAthletics,Str", replacing=True, moves={"climb": "Athletics"})
    assert classes_with(table, "athletics") == had


@pytest.mark.parametrize("moves", [{}, {"listen": "spot"}])
def test_a_restored_skill_is_back_in_lists_that_were_edited_meanwhile(moves):
    table = Table()
    table.edit("classes", None, name="Spy", points=8, skills=["listen", "bluff"])
    had, bonuses = classes_with(table, "listen"), table.book.races["elf"].modifiers
    table.remove("skills", "listen", moves=moves)
    table.edit("classes", "bard", skills=[*table.book.classes["bard"].skills, "ride"])
    table.edit("races", "elf", points=1)
    table.restore("listen")
    assert classes_with(table, "listen") == had
    assert table.book.races["elf"].modifiers == bonuses


@pytest.mark.parametrize("totals", [{"listen": 9, "spot": 1}, {"spot": 1, "listen": 9}])
def test_a_quick_npc_keeps_the_better_of_two_merged_modifiers(totals):
    table = Table(characters=[npc(**totals)])
    effects = table.remove("skills", "listen", moves={"listen": "spot"})["effects"]
    assert "Spot: total +1 → +9." in effects["Guard"]
    table.save(totals={"spot": 5})
    assert table.sheet()["skills"]["spot"]["total"] == 5


def test_a_feat_that_helped_both_merged_skills_counts_once():
    assert merged(scout()).sheet()["skills"]["spot"]["total"] == 14


def untick(table):
    return table.edit("classes", "rogue", skills=["listen"])


@pytest.mark.parametrize(
    ("change", "line"),
    [
        (lambda table: table.edit("classes", "rogue", points=1), "Skill points earned: 64 → 8."),
        (untick, "Spot is over its cap: ranks 6, cap 4."),
        (untick, "Skill points spent: 12 → 18."),
        (
            lambda t: t.remove("skills", "swim"),
            "“Fins” applies to “swim”, which the rulebook lacks.",
        ),
        (
            lambda table: table.remove("skills", "listen", moves={"listen": "spot"}),
            "Spot is over its cap: ranks 12, cap 8.",
        ),
        (lambda table: table.edit("skills", "spot", ability="dex"), "Spot: total +6 → +9."),
        (lambda table: table.apply("set", values={"cap_bonus": 4}), "Cap 8 → 9: Appraise, "),
        (
            lambda table: table.edit("synergies", None, **{"from": "spot", "to": "ride"}),
            "Total changes by +2: Ride.",
        ),
    ],
)
def test_whatever_changes_a_sheet_is_previewed_by_name(change, line):
    fins = {"source": "Fins", "skill": "swim", "value": 2}
    table = Table(characters=[scout(modifiers=[fins], scores={"dex": 16}), npc(hide=3)])
    effects = change(table)["effects"]
    assert list(effects) == ["Kira"]
    assert any(each.startswith(line) for each in effects["Kira"]), effects


def test_a_change_that_leaves_every_sheet_alone_needs_no_preview():
    table = Table(characters=[scout()])
    assert table.edit("uses", None, "spot", name="Read lips twice")["effects"] == {}
    assert table.edit("classes", "wizard", points=9)["effects"] == {}


def test_ranks_of_a_skill_that_gains_specialities_can_be_moved_to_one():
    table = Table(characters=[character(ranks={"ride": 4})])
    proposal = table.edit("skills", "ride", specialities={"new-row-1": "horse"})
    assert proposal["vacancies"] == [{"id": "ride", "name": "Ride", "holders": ["Kira"]}]
    table.apply("move", moves={"ride": "Ride (horse)"})
    table.step("level", ranks={"ride-horse": 1})
    table.edit("skills", "ride", name="Riding", specialities={"horse": "pony"})
    assert (table.held(), table.ask("stranded")) == ({"riding-pony": 5}, [])
    for _ in range(3):
        table.undo()
    assert table.held() == {"ride": 5}


def test_another_games_rules_offer_no_moves():
    proposal = Table(characters=[scout()]).ask("import-toml", text='game = "pf1"')
    assert (proposal["book"]["game"], proposal["vacancies"]) == ("pf1", [])


def test_a_rename_does_not_take_the_id_of_stranded_ranks():
    table = Table(characters=[scout()])
    table.remove("skills", "spot")
    table.edit("skills", "listen", name="Spot")
    assert list(table.held().values()) == [6]


def test_the_record_is_bounded_and_is_only_for_the_rules_that_it_was_made_with():
    table = Table()
    for points in range(20, 22 + MAX_STEPS):
        table.edit("classes", "rogue", points=points)
    assert table.ask("undoable", record=table.record) == MAX_STEPS
    assert Table().ask("undoable", record=table.record) == 0
    assert table.ask("undoable", record=table.record[:-9]) == 0


SKILLS = ["listen", "spot", "hide", "ride", "knowledge-arcana", "craft-kites"]
NAMES = ["Listen", "Spot", "Notice", "Lore", "Hide", "Trade"]


def edit_rules(table, dice):
    book = table.book
    present = [found for each in SKILLS if (found := book.find(table.follow(each)))]
    one, other = (dice.choice(present or [*book.listed.values()]) for _ in range(2))
    lost = {each["id"]: other.id for each in table.ask("stranded")}
    rogue = book.classes["rogue"].skills
    parts = {key: dice.choice([key, f"old {key}"]) for key in one.rules.specialities}
    sheet = f"Skill,Ability,Formerly\n{dice.choice(NAMES)},Wis,{one.name}; {other.name}"
    changes = [
        lambda: table.remove("skills", one.family, moves={one.id: other.id}),
        lambda: table.remove("skills", one.family, moves={one.id: other.id}),
        lambda: table.remove("skills", one.family),
        lambda: table.apply("move", moves=lost),
        lambda: table.restore(dice.choice(SKILLS[:4])),
        lambda: table.edit("skills", one.family, name=dice.choice(NAMES)),
        lambda: table.edit("skills", one.family, specialities=parts or {"new-row-1": "first"}),
        lambda: table.edit("skills", None, name=dice.choice(NAMES), ability="int"),
        lambda: table.edit("classes", "rogue", points=dice.randint(1, 9), skills=rogue[::2]),
        lambda: table.apply("set", values={"cap_bonus": dice.randint(1, 5)}),
        lambda: table.csv(sheet),
        lambda: table.apply("import-toml", text=""),
    ]
    with contextlib.suppress(Invalid):
        dice.choice(changes)()


def save_character(table, dice):
    """Save somebody in a way that leaves them as they were."""
    who, how = dice.randrange(len(table.characters)), dice.choice(["edit", "switch", "level"])
    if how == "switch":
        for active in (False, True):
            table.characters[who] = table.about(
                "sheet.switch", who, source="Alertness", active=active
            )
    elif how == "level" and table.sheet(who)["level"]:
        table.step("level", who, ranks=dict.fromkeys(table.held(who), 1))
        table.step("undo", who)
        assert adds_up(table.characters[who])
    else:
        shown = table.about("character.form", who, edit={"fields": {}})["saved"]
        table.save(who, **{key: shown[key] for key in ("ranks", "totals", "modifiers")})


@pytest.mark.parametrize("seed", range(12))
def test_undoing_any_run_of_edits_and_saves_gives_back_every_sheet(seed):
    dice = random.Random(seed)
    ranks = {skill: dice.randint(1, 4) for skill in SKILLS}
    party = [scout(ranks=ranks, race="elf"), scout(name="Dorn"), npc(listen=9, spot=1, ride=2)]
    # A history that starts under other rules would rightly remember their cross-class prices.
    table = Table(dice.choice(["yagura", "srd35"]), characters=party)
    table.step("level", 0, ranks={"listen": 1, "spot": 1})
    if table.book.rules.cross_class_cost > 1:
        table.step("level", 1, ranks={"listen": 1})

    def sheets():
        return [table.sheet(who) for who in range(len(party))]

    earlier = []
    for _ in range(6):
        house, before = table.house, sheets()
        edit_rules(table, dice)
        earlier += [before] * (table.house != house)
        save_character(table, dice)
    while earlier:
        table.undo()
        save_character(table, dice)
        assert sheets() == earlier.pop()
    assert table.ask("undoable", record=table.record) == 0
