"""`--rulebook FILE.csv`."""

import json

import pytest

from tests.cli.running import CASES, taketen

KIRA = CASES / "characters/kira.json"


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_a_sheet_is_added_and_its_author_told_how_it_was_read(saved):
    sheet = saved("Mine.CSV", "Name;Key;Page;\nSailing;Dex;12;new\n")
    run = taketen("sheet", KIRA, "--rulebook", sheet, "--json")
    assert run.data["skills"].keys() > {"sailing", "hide"}
    assert "read as a list of skills: “Name” as Skill, “Key” as Ability." in run.err
    assert "not used: Page." in run.err
    assert "Row 2, column “D”: “new” is not used." in run.err


def test_sheets_go_over_house_rules_in_order(saved):
    files = [
        saved("classes.csv", "Class,Points,Class skills\nCorsair,6,Sailing\n"),
        saved("skills.tsv", "Skill\tAbility\tClasses\nSailing\tWis\tCorsair\n"),
        saved("uses.csv", "Skill,Use,DC,Conditions\nSailing,Tack,10,Gale: DC +5\n"),
        saved("house.toml", 'game = "srd35"\n[classes.corsair]\nname = "Corsair"\npoints = 1'),
    ]
    ann = {"game": "srd35", "name": "Ann", "classes": [{"class": "corsair", "level": 1}]}
    options = [saved("ann.json", json.dumps(ann)), "--json"]
    options += [word for path in files for word in ("--rulebook", path)]
    assert taketen("sheet", *options).data["points"]["earned"] == 24
    run = taketen("check", *options, "sailing:tack", "--condition", "gale", "--die", 14)
    assert run.data["margin"] == -1


def test_a_fault_exits_2_with_the_file_the_row_and_the_reading(saved):
    run = taketen("sheet", KIRA, "--rulebook", saved("a.csv", "Skill,Key\nA,Luck\n"), "--json")
    assert run.status == 2
    assert "a.csv: Nothing was imported: Row 2, column “Key”" in run.data["message"]
    assert "read as a list of skills" in run.err


def test_two_files_of_house_rules_are_refused(saved):
    run = taketen("sheet", KIRA, "--rulebook", saved("a.toml", ""), "--rulebook", saved("b", ""))
    assert (run.status, "Only one file of house rules" in run.err) == (2, True)
