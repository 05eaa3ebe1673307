"""Bonus types and half ranks, as people type them."""

import pytest

from taketen.convert import read
from taketen.notices import InvalidInputError
from taketen.rulebook.loading import load_house, load_rulebook
from taketen.rules.character import Character
from taketen.rules.sheet import build_sheet
from taketen.wording import say

RACE = """
[races.imp]
name = "Imp"
modifiers = [{{ source = "Small", skill = "hide", value = 2, type = "{}" }}]
"""


def sheet(*types, house="", **fields):
    modifiers = [
        {"source": f"item {index}", "skill": "hide", "value": 2, "type": kind}
        for index, kind in enumerate(types)
    ]
    data = {"game": "srd35", "name": "Ann", "classes": [{"class": "cleric", "level": 6}]}
    character = read(data | {"modifiers": modifiers} | fields, Character)
    return build_sheet(load_rulebook("srd35", house), character)


def about_types(notices):
    return [say(each) for each in notices if "bonus-type" in each.code]


@pytest.mark.parametrize(
    "typed", ["Competence bonus", "competence-bonus", "COMPETENCE modifier", "competence bonuses"]
)
def test_a_type_is_one_type_however_it_is_spelt(typed):
    worn = sheet("competence", typed)
    born = sheet("competence", house=RACE.format(typed), race="imp")
    assert worn.skills["hide"].total == born.skills["hide"].total == 2
    assert about_types(worn.problems) == []


@pytest.mark.parametrize("typed", ["Circumstance bonus", "Untyped bonus", "none", "bonus"])
def test_types_that_add_still_add(typed):
    assert sheet(typed, typed).skills["hide"].total == 4


def test_the_setting_of_types_that_add_reads_them_alike():
    house = 'rules.adding_types = ["Luck bonus", "Divine bonus"]'
    result = sheet("luck", "luck", "divine", "divine", house=house)
    assert (result.skills["hide"].total, about_types(result.problems)) == (8, [])


def test_an_unknown_type_is_pointed_out():
    [message] = about_types(sheet("Competance bonus", "sacred").problems)
    assert "“item 0” has the bonus type “competance”" in message
    assert message.endswith("Did you mean competence?")
    [message] = about_types(load_house("srd35", RACE.format("raical")).notes)
    assert message.startswith("Imp: “Small” has the bonus type “raical”")


@pytest.mark.parametrize(
    ("typed", "ranks"),
    [("4½", 4.5), ("4 ½", 4.5), ("4 1/2", 4.5), ("4,5", 4.5), ("½", 0.5), ("1/2", 0.5)],
)
def test_half_a_rank(typed, ranks):
    assert sheet(ranks={"hide": typed}).skills["hide"].ranks == ranks


@pytest.mark.parametrize("typed", ["41/2", "4¼", "4.5½", "4,500"])
def test_what_only_looks_like_half_a_rank_is_refused(typed):
    with pytest.raises(InvalidInputError):
        sheet(ranks={"hide": typed})
