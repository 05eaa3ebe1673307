import csv
import io

import pytest

from taketen.convert.spreadsheet import unguarded, write_csv
from taketen.rulebook.loading import GAMES
from taketen.rulebook.model import Band, Condition
from taketen.wording import say
from tests.rulebook.editor.table import Invalid, Table, changes, character

SKILLS = """\
Skill,Ability,Trained only,Armor penalty
Athletics,Str,no,yes
Lore (arcana),Int,yes,no
Lore (the sea),Int,yes,no
Open Lock,Dex,no,x2
"""
KINDS = ("skills", "uses", "classes")


def imported(text, **args):
    table = Table()
    table.csv(text, **args)
    return table


def test_adding_changes_only_the_rows_and_columns_given():
    table = Table()
    uses = table.book.skills["open-lock"].uses
    assert changes(table.csv(SKILLS)) == [
        ("added", "skills", "Athletics"),
        ("added", "skills", "Lore"),
        ("changed", "skills", "Open Lock"),
    ]
    lock = table.book.skills["open-lock"]
    assert (lock.armor, lock.trained_only, lock.uses) == (2, False, uses)
    assert table.book.listed["lore-the-sea"].name == "Lore (the sea)"


def test_replacing_names_the_stranded_ranks_and_moves_those_that_are_mapped():
    ranks = {"climb": 4, "swim": 2, "craft-kites": 1, "knowledge-arcana": 3, "open-lock": 5}
    table = Table("yagura", characters=[character(ranks=ranks)])
    preview = table.ask("import-csv", text=SKILLS, replacing=True)
    held = [each["name"] for each in preview["vacancies"] if each["holders"]]
    assert held == ["Climb", "Swim", "Craft (kites)", "Knowledge (arcana)"]
    moves = {"climb": "Athletics", "swim": "athletics", "knowledge-arcana": "Lore (arcana)"}
    effects = table.csv(SKILLS, replacing=True, moves=moves)["effects"]
    assert [each for each in effects["Kira"] if "will have no skill" in each] == [
        "1 rank in Craft (kites) will have no skill."
    ]
    assert table.ranks(ranks) == {"Athletics": 6, "Lore (arcana)": 3, "Open Lock": 5}
    assert (list(table.book.skills), table.book.starter) == (["athletics", "lore", "open-lock"], "")
    assert set(table.book.classes["rogue"].skills) == {"athletics", "open-lock"}


@pytest.mark.parametrize("replacing", [False, True])
def test_a_formerly_column_renames_and_merges(replacing):
    text = "Skill,Ability,Formerly\nStealth,Dex,Hide; Move Silently\n"
    table = imported(text, replacing=replacing)
    assert table.ranks({"hide": 2, "move-silently": 3}) == {"Stealth": 5}
    assert table.book.skills["stealth"].uses.keys() == Table().book.skills["hide"].uses.keys()
    again = table.ask("import-csv", text=text, replacing=replacing)
    assert (again["book"], again["notes"]) == (table.choice, [])


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SKILLS.replace("\n", "\r\n"),
        SKILLS.replace("\n", "\r"),
        SKILLS.replace(",", ";"),
        SKILLS.replace(",", "\t"),
        SKILLS.replace(",", " , "),
        "sep=;\n" + SKILLS.replace(",", ";"),
        "Skills,,,\nBy the GM; second draft,,,\n,,,\n" + SKILLS.replace("\n", "\n,,,\n"),
        SKILLS.replace("\n", ",,\n"),
        SKILLS.replace("Open Lock,Dex", "OPEN-LOCK,dexterity").replace("Armor", "ARMOUR check"),
        SKILLS.replace(",no", ",").replace(",yes", ",✓"),
        SKILLS.replace(",no", ",—").replace(",yes", ",TRUE"),
        SKILLS.replace("Lore (the", SKILLS.splitlines()[0] + "\nLore (the"),
        "| Name | Key | Untrained | ACP |\n|---|---|---|---|\n| Athletics | Str | Yes | yes |\n"
        "| Lore (arcana) | Int | No | - |\n| Lore (the sea) | Int | No | - |\n"
        "| Open Lock | Dex | Yes | x2 |",
        "Skill,Trained,ACP\nAthletics (Str),,x\nLore (Int),x\nLore (arcana)\n"
        "Lore (the sea)\nOpen Lock,,2\n",
    ],
)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(text):
    assert imported(text).house == imported(SKILLS).house


def test_a_speciality_with_rules_of_its_own_becomes_a_skill_and_keeps_its_ranks():
    table = imported("Skill,Ability\nKnowledge (nature),Wis\nKnowledge (dreams),Int\n")
    listed = table.book.listed
    abilities = [listed[f"knowledge-{key}"].rules.ability for key in ("nature", "dreams", "arcana")]
    assert abilities == ["wis", "int", "int"]
    assert table.ranks({"knowledge-nature": 2}) == {"Knowledge (nature)": 2}
    assert "knowledge-nature" in table.book.classes["bard"].skills


@pytest.mark.parametrize(
    "text",
    [
        "Skill,Ability,Class skill for\nSail,Wis,Rgr Rog\nKnowledge (local),Int,Rogue; Bard\n",
        "Skill,Ability,Ranger,Rogue,Wizard\nSail,Wis,C,x,cc\nKnowledge (local),Int,,C,cc\n",
    ],
)
def test_a_sheet_of_skills_can_say_whose_class_skills_they_are(text):
    classes = imported(text).book.classes
    assert [key for key, each in classes.items() if "sail" in each.skills] == ["ranger", "rogue"]
    wizard = set(classes["wizard"].skills)
    assert "knowledge-arcana" in wizard
    assert not wizard & {"knowledge", "knowledge-local"}


def test_uses():
    table = Table()
    proposal = table.csv(
        "Skill,Skill ability,Ranks,DC,Time,Opposed by,Conditions,Bands,Retry,Page\n"
        'Climb,Scale ice,4,DC 25,1.5 minutes,,"Thaw: −5; Picks +2 [not with Thaw]",'
        '"-5: You fall; it hurts; +10: Fast, too",no,12\n'
        ",Outclimb,,varies,Standard action,Climb; Str,,,,\n"
    )
    ice, race = (table.book.skills["climb"].uses[key] for key in ("scale-ice", "outclimb"))
    assert (ice.min_ranks, ice.dc, ice.seconds, ice.no_retry_by) == (4, 25, 90, 1)
    assert ice.conditions == {
        "thaw": Condition("Thaw", -5),
        "picks": Condition("Picks", 2, ("thaw",)),
    }
    assert ice.bands == (Band(-5, "You fall; it hurts"), Band(10, "Fast, too"))
    assert (race.action, race.opposed_by, race.dc) == ("standard", ("climb", "str"), None)
    assert say(proposal["notes"]).endswith("not used: Page.")


def test_replacing_uses_or_classes_leaves_only_the_sheets():
    table = imported("Skill,Use\nHide,Lurk\n", replacing=True)
    skills = '"Hide (Dex), Knowledge (arcana, the planes), Craft (any), and Swim"'
    table.csv(f"Class,Skill points,Class skills\nSpy,8,{skills}\n", replacing=True)
    assert [use for skill in table.book.skills.values() for use in skill.uses] == ["lurk"]
    assert list(table.book.classes) == ["spy"]
    names = [table.book.find(key).name for key in table.book.classes["spy"].skills]
    assert names == ["Hide", "Knowledge (arcana)", "Knowledge (the planes)", "Craft", "Swim"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Title\n\nSkill,Key\nA,Str\nB,Luck\nC,?!x\n", "Row 5, column “Key”.*Luck.*Row 6"),
        ("Skill,Ability\nA,Str\na,Dex\n", "Row 3, column “Skill”: “a” is already in row 2"),
        ("Skill,Ability\nA,\n", "Row 2, column “Ability”: “A” needs an ability"),
        ("Skill\nA\n", "needs a column headed “Ability”"),
        ("Skill,Ability\n,Str\n", "Row 2, column “Skill”: A name is needed"),
        ("Skill,Ability,ACP\nA,Str,maybe\n", "Row 2, column “ACP”: expected yes or no"),
        ("Skill,Ability,Classes\nA,Str,Rouge\n", "column “Classes”.*Did you mean Rogue"),
        ("Skill,Use\nHid,Lurk\n", "Row 2, column “Skill”.*Did you mean hide"),
        ("Skill,Use,DC\nHide,Lurk,15 + level\n", "column “DC”: There is no number called “level”"),
        ("Skill,Use,DC\nHide,Lurk,15-20\n", "column “DC”: expected a whole number"),
        ("Skill,Use,Time\nHide,Lurk,10\n", "column “Time”: expected a time with its unit"),
        ("Skill,Use,Conditions\nHide,Lurk,Dark\n", "column “Conditions”: expected a name and one"),
        ("Skill,Use,Bands\nHide,Lurk,Seen\n", "column “Bands”: expected a margin"),
        ("Class,Points\nSpy,\n", "“Spy” needs its skill points"),
        ("Class,Points,Skills\nSpy,2,Hide; Spott\n", "column “Skills”.*“Spott”"),
        ("Skill,Ability,Description\nA,Str,up, down\n", "Row 2 has more cells"),
        ('Skill,Ability\nA,Str\n"B,Dex\n', "Row 3 cannot be read"),
        ("Skill,Key,Ability\nA,Str,Str\n", "“Key” and “Ability”"),
        ("Skill,Ability\nCaf\ufffd,Str\n", "CSV UTF-8"),
        ("Climb,Str\nSwim,Str\n", "No row of headings"),
        ("Skill,Ability\n", "no rows"),
        pytest.param("Skill,Ability\n" + "A,Str\n" * 30_000, "limit of 20000", id="huge"),
    ],
)
def test_a_fault_is_named_by_row_and_column(text, message):
    with pytest.raises(Invalid, match=message):
        imported(text)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", KINDS)
def test_importing_an_export_changes_nothing(game, kind):
    table = Table(game)
    proposal = table.csv(table.ask("export-csv", kind=kind))
    assert (proposal["sheet"]["kind"], proposal["notes"], table.house) == (kind, [], "")


def test_exports_carry_one_games_lists_into_another():
    source, table = Table("pf1"), Table("yagura")
    for kind in KINDS:
        table.csv(source.ask("export-csv", kind=kind), replacing=True)
    for kind in ("skills", "uses"):
        ours, theirs = (each.ask("export-csv", kind=kind).splitlines() for each in (table, source))
        assert sorted(ours) == sorted(theirs)


@pytest.mark.parametrize("text", ["=1+1", "+1", "-x", "@SUM(A1)", " =1", "\t1", "'=1", "\uff1d1"])
def test_text_that_looks_like_a_formula_is_guarded_and_read_back(text):
    [[cell, number]] = csv.reader(io.StringIO(write_csv([[text, -5]]).removeprefix("\ufeff")))
    assert (cell[0], unguarded(cell), number) == ("'", text, "-5")
