import pytest

from taketen.rules.ranks import rank_cap
from tests.rules.ranks.making import book, person

ODA = {"rogue": 1, "fighter": 10}
MIXED = {"rogue": 4, "fighter": 3}


def cap(rules, character, skill):
    found = rank_cap(rules, character, rules.find(skill))
    return found.value, set(found.rulings)


@pytest.mark.parametrize(
    ("game", "level", "own", "other"),
    [
        ("yagura", 5, 8, 4),
        ("yagura", 6, 9, 4),
        ("srd35", 5, 8, 4),
        ("srd35", 6, 9, 4.5),
        ("shattered-gods", 4, 4, 4),
        ("pf1", 4, 4, 4),
    ],
)
def test_each_games_caps(game, level, own, other):
    rogue = person({"rogue": level})
    assert [cap(book(game), rogue, skill)[0] for skill in ("hide", "heal")] == [own, other]


@pytest.mark.parametrize(
    ("settings", "levels", "skill", "value", "rulings"),
    [
        ({}, {"rogue": 5}, "hide", 8, set()),
        ({}, {"rogue": 5}, "heal", 4, set()),
        ({}, {"rogue": 6}, "heal", 4, {"cross_class_cap"}),
        ({"cross_class_cap": "half-up"}, {"rogue": 6}, "heal", 5, {"cross_class_cap"}),
        ({"cross_class_cap": "half-up"}, {"rogue": 5}, "heal", 4, set()),
        ({"cross_class_cap": "half-exact"}, {"rogue": 6}, "heal", 4.5, {"cross_class_cap"}),
        ({"cross_class_cap": "full"}, {"rogue": 5}, "heal", 8, {"cross_class_cap"}),
        ({"cross_class_cap": "full"}, {"rogue": 5}, "hide", 8, set()),
        ({}, MIXED, "climb", 7, {"class_cap_level"}),
        ({"class_cap_level": "classes-together"}, MIXED, "climb", 10, {"class_cap_level"}),
        ({"class_cap_level": "classes-together"}, MIXED, "swim", 6, {"class_cap_level"}),
        ({"class_cap_level": "character"}, MIXED, "swim", 10, {"class_cap_level"}),
        ({}, MIXED, "heal", 3, {"cross_class_cap", "cross_class_cap_level"}),
        ({"cross_class_cap_level": "character"}, MIXED, "heal", 5, {"cross_class_cap_level"}),
        ({}, ODA, "hide", 6, {"class_cap_floor", "cross_class_cap", "cross_class_cap_level"}),
        ({"class_cap_floor": False}, ODA, "hide", 4, {"class_cap_floor", "class_cap_level"}),
        ({}, {"fighter": 2}, "craft-kites", 5, set()),
        ({}, {}, "hide", 1, {"cross_class_cap"}),
    ],
)
def test_yaguras_rulings_decide_a_cap_and_are_named(settings, levels, skill, value, rulings):
    assert cap(book(**settings), person(levels), skill) == (value, rulings)


def test_only_a_ruling_is_cited():
    assert cap(book("srd35"), person(MIXED), "swim") == (10, set())
    assert cap(book("shattered-gods"), person(MIXED), "swim") == (7, {"cap_per_skill"})


def test_a_skill_from_a_feat_counts_as_listed_by_every_class():
    character = person({"rogue": 4, "wizard": 2}, class_skills=["heal", "craft"])
    assert [cap(book(), character, skill)[0] for skill in ("heal", "craft-kites")] == [7, 7]


def test_a_class_listed_twice_is_one_class():
    classes = [{"class": "rogue", "level": 2}, {"class": "rogue", "level": 3}]
    assert cap(book(), person(classes=classes), "hide") == (8, set())
