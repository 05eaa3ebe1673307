import pytest

from taketen.rules.ranks import audit, budget
from tests.rules.ranks.making import book, person, sums, words


@pytest.mark.parametrize(
    ("game", "earned"), [("yagura", 56), ("srd35", 56), ("shattered-gods", 35), ("pf1", 35)]
)
def test_points_of_a_human_rogue(game, earned):
    assert budget(book(game), person({"rogue": 5}, 14, race="human")).earned == earned


def test_the_sum_is_explained_and_only_the_first_class_is_multiplied():
    points = budget(book(), person({"fighter": 3, "rogue": 1}, 7, race="human", bonus_points=-2))
    low = [("Fighter", 2), ("Intelligence", -2), ("Up to the minimum of 1", 1), ("Human", 1)]
    assert sums(points.lines) == [
        ("First level, Fighter", low, 4, 8),
        ("2 levels of Fighter", low, 2, 4),
        ("1 level of Rogue", [("Rogue", 4), ("Intelligence", -2), ("Human", 1)], 1, 3),
        ("Extra points", [], 1, -2),
    ]
    assert points.earned == 13
    assert points.rulings == ("points_add_int", "minimum_points", "first_level_multiplier")


def test_a_class_without_levels_is_not_the_first():
    assert budget(book(), person({"fighter": 0, "rogue": 2})).earned == 20


@pytest.mark.parametrize(
    ("settings", "intelligence", "dwarf", "human"),
    [
        ({}, 6, 1, 2),
        ({"minimum_points": 0}, 6, 0, 1),
        ({"minimum_points": 0}, 2, 0, 1),
        ({"racial_points_after_minimum": False}, 6, 1, 1),
        ({"racial_points_after_minimum": False}, 4, 1, 1),
        ({"racial_points_after_minimum": False}, 8, 1, 2),
        ({"racial_points_after_minimum": False, "minimum_points": 0}, 2, 0, 0),
        ({"points_add_int": False}, 18, 2, 3),
    ],
)
def test_the_minimum_for_a_level_and_a_level_never_takes_points_away(
    settings, intelligence, dwarf, human
):
    rules = book("shattered-gods", **settings)
    earned = [
        budget(rules, person({"fighter": 3}, intelligence, race=race)).earned
        for race in ("dwarf", "human")
    ]
    assert earned == [3 * dwarf, 3 * human]


@pytest.mark.parametrize(
    ("intelligence", "race", "rulings"),
    [
        (8, "human", ()),
        (6, "dwarf", ("minimum_points",)),
        (6, "human", ("minimum_points", "racial_points_after_minimum")),
    ],
)
def test_the_minimum_is_cited_only_where_it_decided(intelligence, race, rulings):
    character = person({"fighter": 1}, intelligence, race=race)
    assert budget(book("shattered-gods"), character).rulings == rulings


def test_a_class_and_a_race_from_an_actor_bring_their_own_points():
    classes = [{"class": "fey", "name": "Fey", "level": 2, "points": 6, "skills": ["hide"]}]
    character = person(classes=classes, race="dryad", racial_points=1, scores={})
    assert sums(budget(book("pf1"), character).lines) == [
        ("2 levels of Fey", [("Fey", 6), ("Race", 1)], 2, 14)
    ]
    assert audit(book("pf1"), character) == ()


def test_a_mindless_creature_earns_nothing():
    beetle = person({"fighter": 2}, None)
    assert sums(budget(book("pf1"), beetle).lines) == [("Fighter, with no Intelligence", [], 1, 0)]
    assert budget(book("pf1", points_add_int=False), beetle).earned == 4


def test_favoured_class_ranks_count_only_in_pathfinder_and_once_a_level():
    character = person(classes=[{"class": "rogue", "level": 2, "favored_ranks": 3}])
    assert sums(budget(book("pf1"), character).lines)[-1] == ("Favoured class", [], 1, 2)
    assert budget(book("shattered-gods"), character).earned == 8


@pytest.mark.parametrize(("game", "spent"), [("yagura", 7), ("srd35", 9)])
def test_the_price_of_typed_in_ranks(game, spent):
    character = person({"rogue": 1}, ranks={"gone": 1, "hide": 4, "heal": 1, "swim": 1})
    points = budget(book(game), character)
    assert (points.earned, points.spent, points.left) == (16, spent, 16 - spent)


@pytest.mark.parametrize(
    ("settings", "ranks", "spent"),
    [
        # Of 18 points, the fighter level's 2 bought one rank of Hide.
        ({}, {"hide": 5, "spot": 4, "locks": 4, "climb": 4}, 18),
        ({"save_points": True}, {"hide": 5, "spot": 4, "locks": 4, "climb": 4}, 17),
        ({}, {"hide": 4, "swim": 3, "climb": 4}, 18),
        ({}, {"hide": 4, "swim": 2, "climb": 5}, 11),
        ({}, {"hide": 5, "spot": 5, "locks": 5, "climb": 4}, 19),
    ],
)
def test_a_multiclass_character_may_have_paid_the_cross_class_price(settings, ranks, spent):
    character = person({"rogue": 1, "fighter": 1}, ranks=ranks)
    assert budget(book("srd35", **settings), character).spent == spent


FULL = {"hide": 4, "spot": 4, "locks": 4, "climb": 4}
CAPPED = FULL | {"heal": 2, "swim": 2, "craft": 2}


def problems(rules, *arguments, **fields):
    return words(audit(rules, person(*arguments, **fields)))


def test_a_lawful_character_and_a_quick_npc_have_no_problems():
    assert problems(book(), {"rogue": 1}, ranks=FULL, race="dwarf") == []
    assert problems(book(), {"rogue": 1}, totals={"hide": 12, "dex": 2}) == []
    assert problems(book(), totals={"hide": 12}) == []


def test_caps_budget_and_half_ranks_are_audited():
    ranks = {"gone": 0, "hide": 4, "spot": 4, "climb": 5, "heal": 3, "swim": 0.5}
    assert problems(book(), {"rogue": 1}, ranks=ranks, totals={"hide": 1}) == [
        "Climb is over its cap: ranks 5, cap 4.",
        "Heal is over its cap: ranks 3, cap 2.",
        "Swim has half a rank, and this game has only whole ranks.",
        "Too many skill points are spent: 16.5 of 16.",
    ]
    assert problems(book("srd35"), {"rogue": 1}, ranks=FULL | {"hide": 3, "heal": 0.5}) == []


def test_unspent_points_are_a_problem_only_where_they_cannot_be_saved():
    unspent = ["Skill points cannot be saved in this game. Still to spend: 1."]
    assert problems(book(), {"rogue": 1}, ranks=FULL | {"hide": 3}) == unspent
    assert problems(book("pf1"), {"rogue": 1}) == []
    assert problems(book(), {"rogue": 1}, ranks=CAPPED, bonus_points=7) == []
    strict = book(excuse_unspendable_points=False)
    assert problems(strict, {"rogue": 1}, ranks=CAPPED, bonus_points=7) == unspent


def test_a_cap_on_all_skills_together():
    rules = book("shattered-gods", cap_per_skill=False, cap_bonus=1)
    assert problems(rules, {"rogue": 2}, ranks={"hide": 2, "heal": 1}) == []
    assert problems(rules, {"rogue": 2}, ranks={"hide": 2, "heal": 2}) == [
        "All skills together are over the cap: ranks 4, cap 3."
    ]


def test_what_the_rulebook_lacks_is_named():
    targets = ["flying", "hide", "craft", "craft-kites", "all", "dex-skills", "dex", "untrained"]
    modifiers = [{"source": "ring", "skill": target, "value": 1} for target in targets]
    fields = {"ranks": {"flying": 2, "dex": 1}, "totals": {"diving": 3}, "modifiers": modifiers}
    assert problems(book(), {"pirate": 1}, race="ent", **fields) == [
        "The rulebook has no class “pirate”, so its points and class skills are unknown.",
        "The rulebook has no race “ent”, so it gives no points or bonuses.",
        "The rulebook has no skill “flying”. Its ranks (2) are kept until they are moved.",
        "The rulebook has no skill “dex”. Its ranks (1) are kept until they are moved.",
        "The rulebook has no skill “diving”, so its modifier is not used.",
        "“ring” applies to “flying”, which the rulebook lacks.",
    ]
    assert sums(budget(book("pf1"), person({"pirate": 1})).lines) == [
        ("1 level of pirate", [], 1, 0)
    ]


def test_a_cap_problem_names_the_speciality_and_the_rulings():
    fields = {"ranks": {"craft-go": 3}, "specialities": {"craft-go": "Go boards"}}
    problem = audit(book(), person({"rogue": 2}, **fields))[0]
    assert problem.values["skill"] == "Craft (Go boards)"
    assert problem.values["rulings"] == ["cross_class_cap"]


def test_room_for_one_last_rank_means_that_points_can_be_spent():
    unspent = ["Skill points cannot be saved in this game. Still to spend: 1."]
    assert problems(book(), {"rogue": 1}, ranks=CAPPED | {"heal": 1}, bonus_points=6) == unspent
    all_but_one = dict.fromkeys(CAPPED.keys() - {"heal"}, 1)
    rules = book("pf1", save_points=False)
    assert problems(rules, {"rogue": 1}, ranks=all_but_one, bonus_points=3) == unspent


def test_points_that_just_reach_the_minimum_need_no_term():
    [line] = sums(budget(book("pf1"), person({"fighter": 1}, 8)).lines)
    assert line[1] == [("Fighter", 2), ("Intelligence", -1)]


def test_certain_and_possible_cross_class_prices_add_up():
    ranks = {"hide": 5, "spot": 4, "locks": 2, "climb": 4, "heal": 1}
    assert budget(book("srd35"), person({"rogue": 1, "fighter": 1}, ranks=ranks)).spent == 18
