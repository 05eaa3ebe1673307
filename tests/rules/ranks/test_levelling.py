from dataclasses import replace

import pytest

from taketen.rulebook.model import Skill
from taketen.rules.character import ClassLevels
from taketen.rules.ranks import audit, budget, revision
from taketen.rules.ranks.previewing import RankRequirement
from tests.rules.ranks.making import GM, book, complaint, do, look, person, row, sums, words

FULL = {"hide": 4, "spot": 4, "locks": 4, "climb": 4}
ONE_EACH = dict.fromkeys(FULL, 1)
ROGUE = person({"rogue": 1}, ranks=FULL)


def steps(preview, skill):
    found = row(preview, skill)
    return found.less, found.more, found.most


def test_a_first_level_is_multiplied_and_starts_the_history():
    nobody = person()
    assert sums(look(book(), nobody, "level").purse.lines) == [
        ("First level, Rogue", [("Rogue", 4)], 4, 16)
    ]
    first = do(book(), nobody, "level", class_="rogue", ranks=FULL)
    assert (first.classes, first.ranks) == (ROGUE.classes, FULL)
    assert [(entry.kind, entry.by, entry.at[:4]) for entry in first.history] == [
        ("level", "Player", "2026")
    ]


def test_only_the_cross_class_cap_is_halved():
    others = {"hide": 8, "spot": 8, "locks": 8, "climb": 4}
    character = person({"rogue": 5}, ranks=others)
    bought = do(book(), character, "spend", ranks={"heal": 4})
    assert (bought.ranks["heal"], budget(book(), bought).left) == (4, 0)
    richer = replace(character, bonus_points=1)
    assert complaint(do, book(), richer, "spend", ranks={"heal": 5}) == (
        "Heal is over its cap: ranks 5, cap 4."
    )


def test_the_budget_is_shown_as_its_sum():
    character = person({"rogue": 3}, 12, race="human", ranks={"hide": 3})
    preview = look(book("shattered-gods"), character, "level", ranks={"hide": 1, "heal": 4})
    assert sums(preview.purse.lines) == [
        ("1 level of Rogue", [("Rogue", 4), ("Intelligence", 1), ("Human", 1)], 1, 6),
        ("Left from earlier levels", [], 1, 15),
    ]
    assert (preview.purse.available, preview.purse.spent, preview.purse.left) == (21, 5, 16)
    assert (preview.level, preview.class_, preview.intelligence) == (4, "rogue", 12)
    assert (preview.objections, preview.moves, preview.favored_offered) == ((), None, False)
    assert sums(look(book("shattered-gods"), character, "spend").purse.lines) == [
        ("3 levels of Rogue", [("Rogue", 4), ("Intelligence", 1), ("Human", 1)], 3, 18),
        ("Already spent", [], 1, -3),
    ]


def test_yagura_refuses_to_finish_while_points_can_be_spent():
    assert complaint(do, book(), ROGUE, "level", ranks={"hide": 1, "spot": 1, "climb": 1}) == (
        "Skill points cannot be saved in this game. Still to spend: 1."
    )
    assert do(book(), ROGUE, "level", ranks=ONE_EACH).level == 2


def test_saved_points_are_spent_later():
    rules = book("shattered-gods")
    character = do(rules, person({"rogue": 1}), "level")
    assert complaint(do, rules, character, "spend") == "Choose at least one rank to buy."
    character = do(rules, character, "spend", ranks={"hide": 2, "heal": 0})
    assert (character.ranks, budget(rules, character).left) == ({"hide": 2}, 6)


def test_points_that_fit_nowhere_lapse():
    everything = FULL | {"heal": 2, "swim": 2, "craft": 2}
    genius = person({"rogue": 1}, 16)
    assert look(book(), genius, "spend", ranks=everything).purse.lapsing == 6
    spent = do(book(), genius, "spend", ranks=everything)
    points = budget(book(), spent)
    assert (points.earned, points.left) == (22, 0)
    assert sums(points.lines)[-1] == ("Lapsed, with every skill at its cap", [], 1, -6)
    assert "excuse_unspendable_points" in points.rulings
    assert look(book(), spent, "level").purse.available == 7
    assert budget(book(save_points=True), spent).left == 6
    assert budget(book(), do(book(), person({"rogue": 1}, 16, ranks=everything), "spend")).left == 0
    strict = book(excuse_unspendable_points=False)
    assert complaint(do, strict, genius, "spend", ranks=everything).endswith("Still to spend: 6.")


@pytest.mark.parametrize(
    ("ranks", "message"),
    [
        (ONE_EACH | {"heal": 1}, "That costs more skill points than there are: 5 of 4."),
        ({"hide": 2, "heal": 2}, "Hide is over its cap: ranks 6, cap 5."),
        ({"hide": -1}, "Points only buy ranks, so Hide cannot go down here."),
        ({"heal": 1.5}, "Heal takes whole points only."),
        ({"hyde": 1}, "hide"),
        ({"dex": 1}, "dex"),
    ],
)
def test_a_level_up_keeps_caps_and_budget(ranks, message):
    assert message in complaint(do, book(), ROGUE, "level", ranks=ranks)


def test_what_was_already_wrong_does_not_block_a_level():
    character = person({"rogue": 1}, ranks=FULL | {"hide": 9, "gone": 1})
    preview = look(book(), character, "level")
    assert sums(preview.purse.lines)[-1] == ("Overspent earlier", [], 1, -6)
    assert steps(preview, "spot") == (None, None, None)
    assert do(book(), character, "level").ranks == character.ranks
    assert complaint(do, book(), character, "level", ranks={"spot": 1}).endswith("1 of 0.")


def test_caps_and_points_limit_each_step():
    preview = look(book(), ROGUE, "level", ranks={"hide": 1})
    assert steps(preview, "hide") == (0, None, None)
    assert steps(preview, "heal") == (None, 1, 2)
    preview = look(book(), ROGUE, "level", ranks={"hide": 1, "spot": 1, "heal": 1})
    assert steps(preview, "heal") == (0, 2, 2)
    assert steps(preview, "swim") == (None, 1, 1)
    assert steps(look(book(), ROGUE, "level", ranks=ONE_EACH), "heal") == (None, None, None)
    assert steps(look(book(), ROGUE, "level", GM, ranks=ONE_EACH, override=""), "hide") == (
        0,
        2,
        None,
    )


def test_rows_are_in_order_and_describe_the_skill_after_the_level():
    preview = look(book(), ROGUE, "level", class_="fighter", ranks={"swim": 1})
    names = [each.name for each in preview.rows]
    assert names == ["Climb", "Craft", "Heal", "Hide", "Locks", "Spot", "Swim"]
    assert [each.class_skill for each in preview.rows].count(False) == 1
    swim = row(preview, "swim")
    assert (swim.ranks, swim.change, swim.cap, swim.half_price) == (1, 1, 4, False)
    assert preview.classes == {"rogue": "Rogue", "fighter": "Fighter"}


def test_a_shared_cap_limits_all_skills_together():
    rules = book("shattered-gods", cap_per_skill=False)
    character = person({"rogue": 2}, ranks={"hide": 1})
    assert steps(look(rules, character, "level"), "heal") == (None, 1, 2)
    assert complaint(do, rules, character, "level", ranks={"heal": 2, "spot": 1}) == (
        "All skills together are over the cap: ranks 4, cap 3."
    )
    assert do(rules, person({"rogue": 1}, ranks={"hide": 1, "heal": 2}), "level").level == 2
    strict = book("shattered-gods", cap_per_skill=False, save_points=False)
    assert do(strict, character, "level", ranks={"heal": 2}).history[-1].lapsed == 9


def test_in_35_the_class_of_the_level_sets_the_price():
    rules = book("srd35")
    preview = look(rules, ROGUE, "level", class_="fighter")
    assert [row(preview, skill).half_price for skill in ("hide", "swim")] == [True, False]
    assert (steps(preview, "hide"), steps(preview, "swim")) == ((None, 0.5, 1), (None, 1, 2))
    assert row(preview, "hide").cap == 5
    second = do(rules, ROGUE, "level", class_="fighter", ranks={"hide": 0.5, "swim": 1})
    assert (second.ranks["hide"], budget(rules, second).spent) == (4.5, 18)
    assert look(rules, ROGUE, "level", class_="fighter", ranks={"hide": 1}).purse.spent == 2
    assert audit(rules, second) == ()

    preview = look(rules, second, "level", class_="rogue", ranks={"hide": 0.5})
    assert words(preview.objections)[0] == "Hide takes whole points only."
    assert row(preview, "hide").less == 0
    assert steps(look(rules, second, "level", class_="rogue"), "hide") == (None, 1, 1)
    assert look(rules, second, "level").class_ == "fighter"
    assert row(look(rules, replace(second, bonus_points=1), "spend"), "hide").half_price


def test_in_35_ranks_keep_their_price_when_they_become_class_skills():
    rules = book("srd35")
    first = person({"rogue": 1}, ranks={"hide": 4, "spot": 4, "locks": 4, "swim": 2})
    second = do(rules, first, "level", class_="fighter", ranks={"swim": 2})
    assert (budget(rules, second).spent, budget(rules, second).left) == (18, 0)
    assert budget(book("srd35", save_points=True), second).spent == 18


def test_a_skill_from_a_feat_is_cheap_at_any_level():
    character = replace(ROGUE, class_skills=("hide", "craft"))
    preview = look(book("srd35"), character, "level", ranks={"craft-kites": 1})
    assert not row(preview, "craft-kites").half_price
    assert not row(look(book("srd35"), character, "level", class_="fighter"), "hide").half_price


@pytest.mark.parametrize(("game", "earned"), [("shattered-gods", 17), ("pf1", 20)])
def test_a_gain_in_intelligence_counts_backwards_only_in_pathfinder(game, earned):
    rules, character = book(game), person({"rogue": 3}, 11)
    raised = do(rules, character, "level", intelligence=12)
    assert (raised.scores["int"], budget(rules, raised).earned) == (12, earned)
    assert ("int_retroactive" in budget(rules, raised).rulings) == (game != "pf1")
    assert do(rules, raised, "undo").scores == character.scores


def test_a_level_does_not_give_a_mindless_creature_a_mind():
    assert do(book(), person({"fighter": 1}, None), "level", intelligence=12).scores["int"] is None


def test_the_favoured_class_gives_a_rank():
    character = person({"rogue": 1}, ranks=ONE_EACH)
    preview = look(book("pf1"), character, "level", favored=True)
    assert preview.favored_offered
    assert sums(preview.purse.lines)[1:] == [("Favoured class", [], 1, 1)]
    raised = do(book("pf1"), character, "level", favored=True, ranks=ONE_EACH | {"heal": 1})
    assert raised.classes == (ClassLevels("rogue", 2, favored_ranks=1),)
    assert do(book("pf1"), raised, "undo").classes == character.classes
    assert (
        do(book("shattered-gods"), character, "level", favored=True).classes[0].favored_ranks == 0
    )


def test_the_class_of_a_level():
    rules = book("pf1")
    assert look(rules, person({"rogue": 1, "fighter": 1, "pirate": 1}), "level").class_ == "fighter"
    assert "fighter" in complaint(do, rules, ROGUE, "level", class_="figter")
    fey = person(classes=[{"class": "fey", "name": "Fey", "level": 1, "points": 6}])
    assert list(look(rules, fey, "level").classes.values()) == ["Fey", "Rogue", "Fighter"]
    assert complaint(do, replace(rules, classes={}), person(), "level") == (
        "The rulebook has no classes to take a level in."
    )


def test_the_uses_that_open_are_previewed():
    character = person({"rogue": 4}, ranks={"climb": 3})
    preview = look(book("pf1"), character, "level", ranks={"climb": 1, "locks": 1})
    overhang = RankRequirement("Climb", "Overhang", 4, "house")
    assert (preview.opened, preview.lost) == (
        (overhang, RankRequirement("Locks", None, 1, None)),
        (),
    )
    assert row(preview, "climb").next is None
    higher = look(book("pf1"), person({"rogue": 5}, ranks={"climb": 4}), "level")
    assert row(higher, "climb").next == RankRequirement("Climb", "Ceiling", 6, "take-ten")
    assert row(preview, "locks").next is None
    assert row(look(book("pf1"), character, "level"), "climb").next == overhang
    assert look(book("pf1"), person({"rogue": 4}, ranks=FULL), "level", ranks=ONE_EACH).opened == ()


def test_a_new_speciality_is_named_as_it_is_bought():
    named = {"craft-go-boards": "Go boards"}
    preview = look(book("pf1"), person({"rogue": 1}), "level", specialities=named)
    assert preview.rows[2].name == "Craft (Go boards)"
    assert preview.families == {"craft": "Craft"}
    raised = do(book("pf1"), person(), "level", specialities=named, ranks={"craft-go-boards": 1})
    assert raised.specialities == named


def test_a_row_shows_the_total_that_the_ranks_would_give():
    rules = book()
    rules = replace(rules, skills=rules.skills | {"languages": Skill("Languages")})
    character = replace(ROGUE, scores={"dex": 16})
    preview = look(rules, character, "level", ranks={"hide": 1})
    assert [row(preview, skill).total for skill in ("hide", "heal", "languages")] == [8, 0, None]
    assert (preview.revision, preview.starter) == (revision(character), "")
    assert look(replace(rules, starter="3.5 SRD"), character, "level").starter == "3.5 SRD"


@pytest.mark.parametrize(("times", "label"), [(1, "1 level of Rogue"), (2, "First level, Rogue")])
def test_a_first_level_stands_apart_only_if_it_is_multiplied(times, label):
    rules = book(first_level_multiplier=times)
    expected = [(label, [("Rogue", 4)], times, 4 * times)]
    assert sums(look(rules, person(), "level").purse.lines) == expected
    assert sums(budget(rules, person({"rogue": 1})).lines) == expected


def test_a_single_point_left_over_is_carried():
    lines = look(book(), replace(ROGUE, bonus_points=1), "level").purse.lines
    assert sums(lines)[-1] == ("Left from earlier levels", [], 1, 1)


def test_points_about_to_lapse_are_still_part_of_the_sum():
    everything = FULL | {"heal": 2, "swim": 2, "craft": 2}
    purse = look(book(), person({"rogue": 1}, 16), "spend", ranks=everything).purse
    assert (purse.available, purse.left, len(purse.lines)) == (28, 6, 1)


def test_in_35_points_spent_later_pay_the_latest_levels_price():
    rules = book("srd35", save_points=True)
    saved = do(rules, ROGUE, "level", class_="fighter")
    assert budget(rules, do(rules, saved, "spend", ranks={"hide": 1})).left == 0
    assert complaint(do, rules, saved, "spend", ranks={"hide": 1, "spot": 1}).endswith("4 of 2.")
    typed = replace(saved, history=())
    assert do(rules, typed, "spend", ranks={"hide": 1, "spot": 1}).ranks["spot"] == 5


def test_in_35_room_for_half_a_rank_counts_only_at_the_cross_class_price():
    rules = book("srd35")
    ranks = dict.fromkeys(("spot", "locks", "climb", "swim", "craft"), 5)
    character = person({"rogue": 1}, ranks=ranks | {"hide": 4.5, "heal": 2.5}, bonus_points=99)
    assert "Still to spend" in complaint(do, rules, character, "level", class_="fighter")
    raised = do(rules, character, "level", GM, class_="fighter", override="")
    assert "Still to spend" in words(audit(rules, raised))[0]

    ranks |= {"swim": 2.5, "craft": 2.5}
    character = replace(character, ranks=character.ranks | ranks)
    assert row(look(rules, character, "level"), "hide").more is None
    assert do(rules, character, "level").history[-1].lapsed > 0


def test_a_level_goes_to_the_higher_of_a_class_listed_twice():
    character = person(classes=[{"class": "rogue", "level": level} for level in (1, 2, 1)])
    assert [taken.level for taken in do(book("pf1"), character, "level").classes] == [1, 3, 1]


def test_a_level_leaves_absent_scores_absent():
    raised = do(book("pf1"), replace(ROGUE, scores={}), "level")
    assert (raised.scores, raised.history[-1].levels[0].intelligence) == ({}, 10)
    assert do(book("pf1"), ROGUE, "level", intelligence=0).scores == {"int": 0}
