"""A sheet reads as its writer meant, or is refused with the cause. Nothing goes in silence."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taketen import load_rulebook, to_data
from taketen.rulebook.model import Band
from taketen.wording import say
from tests.rulebook.editor.table import Invalid, Table, changes
from tests.rules.making import ASKING


def read(text, *, replacing=False, **told):
    table = Table()
    proposal = table.csv(text, told=told, replacing=replacing)
    return table.book, proposal


def use(heading, cell):
    book, _ = read(f'Skill,Use,{heading}\nClimb,Scale ice,"{cell}"\n')
    return book.skills["climb"].uses["scale-ice"]


def notes(proposal):
    return " ".join(map(say, proposal["notes"]))


def meanings(proposal):
    return {each["letter"]: each["meaning"] for each in proposal["sheet"]["columns"]}


@pytest.mark.parametrize("ability", ["Ability", "Skill ability"])
@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Action,Conditions", "move,Wet: -2"),
        ("Ranks", "4"),
        ("DC", "15"),
        ("Retry,Ranks,DC,Bonus", "no,4,15,2"),
    ],
)
def test_a_column_of_abilities_makes_a_list_of_skills(ability, headings, cells):
    text = f"Skill,{ability},{headings}\nClimb,Str,{cells}\nHide,Dex,{cells}\n"
    book, proposal = read(text, replacing=True)
    assert proposal["sheet"]["kind"] == "skills"
    assert book.skills["climb"].uses == Table().book.skills["climb"].uses
    assert headings.split(",")[-1] in notes(proposal)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("Skill,Ability,DC\nClimb,Scale ice,25\n", "uses"),
        ("Skill,Ability,Use,DC\nClimb,Str,Scale ice,25\n", "uses"),
        ("Name,Class skills\nRogue,Hide\n", "classes"),
        ("Name,Classes\nHide,Wizard\n", "skills"),
        ("Skills\nSkill,Ability\nSail,Wis\n", "skills"),
    ],
)
def test_the_kind_of_list_is_told_by_headings_and_cells(text, kind):
    assert read(text)[1]["sheet"]["kind"] == kind


@pytest.mark.parametrize(
    "text",
    [
        "Class,Points,Class skills,,\nSpy,8,Bluff,Hide,Spot\n",
        "Class,Points,Class skills\nSpy,8,Bluff,Hide,Spot\n",
        "Class,Class skills,,,Points\nSpy,Bluff,Hide,Spot,8\n",
        "Class,Points,Skill 1,Skill 2,Skill 3,Skill 4\nSpy,8,Bluff,,Hide,Spot\n",
        "Class,Points,Skills,Skills\nSpy,8,Bluff; Hide,Spot\n",
        "Class,Points,Class skills\nSpy,8,Bluff / Hide and Spot.\n",
        'Class,Points,Class skills\nSpy,8,"Bluff (Cha), Hide¹ (Dex; ACP), and Spot (Wis)."\n',
    ],
)
def test_a_list_may_run_over_several_cells(text):
    book, proposal = read(text)
    assert (book.classes["spy"].skills, proposal["notes"]) == (("bluff", "hide", "spot"), [])


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Skill,Ability,,\nSail,Wis,,new\n", "Row 2, column “D”: “new” is not used."),
        ("Skill,Ability,Page,Page\nSail,Wis,1,2\n", "not used: Page, Page."),
        ("Row,Str\nSkill,Ability\nSail,Wis\n", "Row 1 is not used: “Row, Str”."),
        ("Skill,Ability\nSail¹,Wis\n¹ Only at sea.\n", "Row 3 is not used: “¹ Only at sea.”"),
        ("Skill,Ability,Page\nSail,Wis,1\n,,see over\n", "Row 3 is not used: “see over”"),
        ("Skill,Use,Action,Time\nHide,Lurk,move,standard action\n", "“standard action” is not"),
        ("Skill,Use,Action,Time\nHide,Lurk,1 hour,1 minute\n", "“1 hour” is not used"),
        ("Class,Points\nSpy,8\nTotal,8\n", "Row 3 is not used: “Total, 8”"),
        ("Skill,Use,DC\nHide,Lurk,opposed\n", "no skill is given under “Opposed by”"),
        ("Skill,Use\nKnowledge (arcana),Scry\n", "for all of Knowledge"),
        ("Skill,Ability,\n" + "".join(f"A{n},Int,x\n" for n in range(25)), "And 15 more"),
    ],
)
def test_what_is_not_used_as_written_is_named(text, note):
    assert note in notes(read(text)[1])


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *((f"Wet{rest}", -5) for rest in (": DC +5", ": +5 DC", " (DC +5)", " +5 to the DC")),
        *((f"Wet{rest}", -5) for rest in (": – 5", ": —5", " \u20115", " (− 5)", " - -5", " = -5")),
        *((f"Wet{rest}", -5) for rest in (": 5 penalty", ": -5 penalty", ": harder by 5")),
        *((cell, -5) for cell in ("-5 Wet", "−5 if Wet", "DC +5 Wet", "+5 DC: Wet", "Wet¹: -5²")),
        *((f"Wet{rest}", 5) for rest in (": DC -5", ": 5", " + 5", " - +5", ": +5 bonus")),
    ],
)
def test_a_condition_keeps_its_direction(cell, value):
    [condition] = use("Conditions", cell).conditions.values()
    assert (condition.name, condition.value - condition.dc) == ("Wet", value)
    assert bool(condition.dc) == ("DC" in cell)


@pytest.mark.parametrize(
    ("cell", "facts"),
    [
        ("Far: -1 per 10 feet", {"value": -1, "per": 10}),
        ("Far: DC +2 for each foe", {"dc": 2, "per": 1}),
        ("Far: -5 [action Standard] [scale 2]", {"action": "standard", "scale": 2}),
        ("Far: -5 [time 2 rounds]", {"seconds": 12}),
    ],
)
def test_a_condition_may_count_steps_or_buy_haste(cell, facts):
    [condition] = use("Conditions", cell).conditions.values()
    assert vars(condition).items() >= (facts | {"name": "Far"}).items()


@pytest.mark.parametrize("cell", ["16 + CR", "DC 16 + CR", "cr", "10 + max(HD, Wis mod)"])
def test_a_dc_may_be_a_formula(cell):
    assert use("DC", cell).dc == cell.removeprefix("DC ")


def test_every_kind_of_ability_comes_through_a_sheet_and_through_the_editor():
    source = load_rulebook("yagura", ASKING).skills["wits"]
    by_sheet, by_form = Table("yagura"), Table("yagura")
    for table in (by_sheet, by_form):
        table.edit("skills", None, name="Wits", ability="int")
    for each in source.uses.values():
        by_form.edit("uses", None, "wits", **to_data(each))
    sheet = by_form.ask("export-csv", kind="uses")
    by_sheet.csv(sheet)
    assert by_form.book.skills["wits"].uses == source.uses
    again = by_sheet.ask("export-csv", kind="uses")
    assert sorted(again.splitlines()) == sorted(sheet.splitlines())


def test_words_for_a_direction_may_be_part_of_a_name():
    conditions = use("Conditions", "Armor penalty: 2; Size bonus +4").conditions.values()
    assert [(x.name, x.value) for x in conditions] == [("Armor penalty", -2), ("Size bonus", 4)]


@pytest.mark.parametrize("name", ["Set DC", "No penalty", "At -5 / below", "Rope: 2 and up"])
def test_a_condition_with_an_odd_name_comes_back_from_an_export(name):
    table = Table()
    table.edit("uses", None, "hide", name="Lurk", conditions={"a": {"name": name, "value": 2}})
    assert table.ask("import-csv", text=table.ask("export-csv", kind="uses"))["changes"] == []


def test_a_column_of_dc_modifiers_makes_checks_harder():
    conditions = use("DC modifiers", "Wet +5; Corner -5; Kit: +2 bonus").conditions
    assert [(each.dc, each.value) for each in conditions.values()] == [(5, 0), (-5, 0), (0, 2)]


@pytest.mark.parametrize(
    "cell",
    [
        *(f"Wet/icy -5{joiner}Dry +2" for joiner in (" / ", "/", " | ", " and ", " or ", ". ")),
        "Wet/icy: DC +5 / Dry: DC -2",
        "Wet/icy (-5) & Dry (+2)",
        "-5 Wet/icy / +2 Dry",
    ],
)
def test_conditions_side_by_side_are_two(cell):
    conditions = use("Conditions", cell).conditions.values()
    assert [(x.name, x.value - x.dc) for x in conditions] == [("Wet/icy", -5), ("Dry", 2)]


@pytest.mark.parametrize(
    "cell",
    ["Wet - 5", "Wet: DC 25", "Gale force 9", "Wet -5 Dry +2", "Wet/Dry: -5/+2", "Far -1/10 feet"],
)
def test_a_condition_that_could_mean_two_things_is_refused(cell):
    with pytest.raises(Invalid, match="Row 2, column “Conditions”"):
        use("Conditions", cell)


def test_bands_side_by_side_keep_their_signs():
    bands = use("Bands", "– 5: You slip/fall / +10: Fast").bands
    assert bands == (Band(-5, "You slip/fall"), Band(10, "Fast"))


def test_skills_as_the_srd_heads_them():
    book, _ = read(
        "Skill\nClimb (Str; Armor Check Penalty)\nSwim (Str; Armor Check Penalty)\n"
        "Knowledge (arcana) (Int; Trained Only)\nOpen Lock (Dex)\nCraft (any) (Int)\n"
        "Sail (Wis, trained only, ACP)\nSign (None; Trained Only)\n",
        replacing=True,
    )
    assert {
        each.name: (each.rules.ability, each.rules.trained_only, each.rules.armor)
        for each in book.listed.values()
        if each.family == each.id or each.family == "knowledge"
    } == {
        "Climb": ("str", False, 1),
        "Craft": ("int", False, 0),
        "Knowledge (arcana)": ("int", True, 0),
        "Open Lock": ("dex", False, 0),
        "Sail": ("wis", True, 1),
        "Sign": (None, True, 0),
        "Swim": ("str", False, 2),
    }


@pytest.mark.parametrize("label", ["Climb (Str; Armor Check Penalty)", "Knowledge (arcana) (Int)"])
def test_a_heading_that_says_what_is_so_changes_nothing(label):
    assert read(f"Skill\n{label}\n")[1]["changes"] == []


MARKS = ["¹", "²³", " *", "†", "[1]", "\u200b", "\u00ad", "\u2060", "\ufeff", "\u200e", "\u200d"]


@pytest.mark.parametrize("mark", MARKS)
@pytest.mark.parametrize(
    "text",
    [
        "Skill,Ability,Classes\nClimb#,Str,Rogue#\nKnowledge (arcana)#,Int,Wizard\n",
        "Skill,Use,Opposed by\nHide#,Hide from view#,Spot#\n",
        "Class,Points,Class skills\nRogue#,8,Climb#; Knowledge (arcana)#\n",
    ],
)
def test_a_footnote_or_an_invisible_character_makes_no_second_entry(text, mark):
    tables = Table(), Table()
    for table, ending in zip(tables, ("", mark), strict=True):
        table.csv(text.replace("#", ""))
        table.csv(text.replace("#", ending), replacing=True)
    assert tables[0].house == tables[1].house


def test_marks_on_new_names_headings_and_values_do_not_count():
    marked = 'Sk\u200bill,Ability¹,Trained (Y/N)\nCafe\u0301 lo\u00adre¹,Int²,"Yes²,³"\n'
    clean = "Skill,Ability,Trained\nCaf\u00e9 lore,Int,yes\n"
    assert read(marked)[1]["book"] == read(clean)[1]["book"]


def test_an_entry_with_a_mark_in_its_own_name_is_still_itself():
    table = Table()
    table.edit("skills", None, name="Climb²", ability="dex")
    assert table.ask("import-csv", text=table.ask("export-csv", kind="skills"))["changes"] == []


@pytest.mark.parametrize(
    "cell", ["4 + Int", "4+INT mod.", "4 + Intelligence modifier per level", "4 points", "4,00"]
)
def test_skill_points_as_a_book_gives_them(cell):
    assert read(f'Class,Points\nSpy,"{cell}"\n')[0].classes["spy"].points == 4


@pytest.mark.parametrize(
    ("heading", "cell", "fields"),
    [
        ("Time", "1 standard action", {"action": "standard", "seconds": None}),
        ("Time", "1 full round", {"action": "full-round", "seconds": 6}),
        ("Time", "2 full rounds", {"action": None, "seconds": 12}),
        ("Time", "one minute", {"seconds": 60}),
        ("Time", "1,5 hours", {"seconds": 5400}),
        ("Time", "½ hour", {"seconds": 1800}),
        ("Action", "1 full-round action", {"action": "full-round"}),
        ("Action", "A move action", {"action": "move"}),
        ("Action", "10 minutes", {"action": None, "seconds": 600}),
        ("Ranks", "4 ranks", {"min_ranks": 4}),
        ("Ranks", "4+", {"min_ranks": 4}),
        ("DC", "DC: 15¹", {"dc": 15}),
        ("DC", "\uff11\uff15", {"dc": 15}),
        ("Seconds", "3\u202f600", {"seconds": 3600}),
        ("Bonus", "– 2", {"bonus": -2}),
        ("No retry", "yes", {"no_retry_by": 1}),
        ("No retry", "5", {"no_retry_by": 5}),
        *(("Untrained", tick, {"untrained": True}) for tick in ("✔️", "☑️", "✅", "●", "Yes*")),
        *(("Untrained", cross, {"untrained": False}) for cross in ("❌", "☐", "\u200b")),
    ],
)
def test_values_as_a_book_gives_them(heading, cell, fields):
    assert fields.items() <= vars(use(heading, cell)).items()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Skill,Governs\nSail,Wis\nRow,Str\n", r"^No column was read as “Ability”.*\(Governs\)"),
        ("Skill,Trick,DC\nHide,Lurk,5\n", r"^No column was read as “Use”.*\(Trick\)"),
        ("Class,SP\nSpy,8\nThug,2\n", r"^No column was read as “Points”.*\(SP\)"),
        ("Talent,Key,Trained\nSail,Wis,no\n", r"^No column was read as “Skill”.*\(Talent\)"),
        ("Skill,Ability\nSail (Str),Wis\n", "“Wis” is not what the brackets"),
        ("Class,Points\nSpy,(4 + Int) x 4\n", "expected a whole number"),
        ("Skill,Use,Ranks\nHide,Lurk,varies\n", "expected a whole number"),
        ("Skill,Use,Description\nHide,Lurk,#NAME?\n", "is a spreadsheet’s error"),
        ("Class,Points,Skills\nSpy,2,Climb (trees)\n", "no skill called “climb-trees”"),
    ],
)
def test_a_refusal_names_the_cause(text, message):
    with pytest.raises(Invalid, match=message):
        read(text)


def test_the_gm_can_say_what_each_column_is():
    text = "Skill,Governs,Class Skill?,Corsair\nSail,Wis,yes,x\nHide,Dex,no,\n"
    _, proposal = read(text, columns={"B": "Ability"})
    assert meanings(proposal) == {"A": "Skill", "B": "Ability", "C": "", "D": ""}
    assert notes(proposal) == "These columns are not used: Class Skill?, Corsair."
    book, _ = read(text, columns={"B": "Ability", "C": "class:rogue", "D": "class:"})
    assert {"sail", "hide"} & {*book.classes["rogue"].skills} == {"sail"}
    assert (book.skills["sail"].ability, book.classes["corsair"].skills) == ("wis", ("sail",))


def test_the_gm_can_correct_the_kind_the_headings_and_a_wrong_guess():
    assert changes(read("Skill,Ability\nClimb,Scale ice\n", kind="uses")[1])[0][1] == "uses"
    book, _ = read("Sail,Wis\nRow,Str\n", columns={"A": "Skill", "B": "Ability"})
    assert {"sail", "row"} <= book.skills.keys()
    text = "Talente,Stand\nTalent,Wert\nSail,Wis\n"
    _, proposal = read(text, heading_row=2, columns={"A": "Skill", "B": "Ability"})
    assert changes(proposal) == [("added", "skills", "Sail")]
    book, _ = read("Skill,Key,Ability\nSail,Str,Wis\n", columns={"B": ""})
    assert book.skills["sail"].ability == "wis"


SKILLS = """\
Skill,Ability,Class skill for,Formerly
Sailing,Wis,Corsair; Sea Witch,
Lore (the sea),Int,Sea Witch,
Lore (stars),Int,,
Art (song),Cha,Sea Witch,
Art (knots),Dex,Corsair,
Stealth,Dex,Corsair,Hide
Knowledge (tides),Int,Corsair,
"""
CLASSES = """\
Class,Points,Class skills
Corsair,6,Sailing; Art (knots); Stealth; Knowledge (tides)
Sea Witch,2,Sailing; Lore (the sea); Art (song)
"""


@pytest.mark.parametrize("replacing", [False, True])
def test_sheets_that_name_each_others_new_entries_import_in_either_order(replacing):
    books = []
    for first, second, named in ((SKILLS, CLASSES, "Corsair"), (CLASSES, SKILLS, "Sailing")):
        table = Table()
        assert f"“{named}” is added as a new" in notes(table.csv(first, replacing=replacing))
        assert table.csv(second, replacing=replacing)["notes"] == []
        books.append(table.book)
    one, other = books
    assert one.skills == other.skills
    assert one.skills["stealth"].uses
    for key in ("corsair", "sea-witch"):
        assert {*one.classes[key].skills} == {*other.classes[key].skills}
        assert one.classes[key].points == other.classes[key].points > 0


@pytest.mark.parametrize(
    ("text", "known"),
    [
        ("Skill,Ability,Classes\nSail,Wis,Danger\n", "Ranger"),
        ("Class,Points,Skills\nSpy,2,Rider\n", "Ride"),
        ("Class,Points,Skills\nSpy,2,Knowledge (arcane)\n", r"Knowledge \(arcana\)"),
    ],
)
def test_a_name_one_letter_off_is_new_only_if_the_gm_says_so(text, known):
    with pytest.raises(Invalid, match=f"Did you mean {known}"):
        read(text)
    assert "is added as a new" in notes(read(text, similar_are_new=True)[1])


@settings(max_examples=40)
@given(st.integers(0, 3), st.integers(0, 5), st.sampled_from(["", "Page"]))
def test_a_cell_put_anywhere_is_kept_or_named(row, column, heading):
    grid = [
        ["", "", "", "", "", ""],
        ["Skill", "Ability", "", "Specialities", "", heading],
        ["Sail", "Wis", "", "", "", ""],
        ["", "", "", "", "", ""],
    ]
    grid[row][column] = "Zebra"
    try:
        _, proposal = read("\n".join(map(",".join, grid)))
    except Invalid:
        return
    told = proposal["book"]["house"] + notes(proposal)
    assert "Zebra" in told or (column == 5 and "Page" in told)
