from dataclasses import replace

import pytest

from taketen.rules.history import RetrainingPeriod
from taketen.rules.ranks import allowance, budget, revision
from taketen.rules.ranks.retraining import progress
from taketen.wording import say
from tests.rules.ranks.making import (
    GM,
    after_days,
    at_clock,
    book,
    complaint,
    do,
    look,
    person,
    row,
    words,
)

DAY = 86_400
KIRA = person({"rogue": 5}, ranks={"hide": 8, "climb": 6, "locks": 1, "heal": 2})


@pytest.mark.parametrize(
    ("level", "moved"),
    [
        (2, {0: 0, 5: 0, 6: 5, 11: 5, 12: 10}),
        (3, {1: 1, 5: 5, 6: 6, 7: 7}),
        (5, {5: 5, 6: 8, 8: 10, 13: 17}),
        (9, {1: 2, 5: 10, 6: 12}),
    ],
)
def test_the_allowance_by_days(level, moved):
    character = person({"rogue": level})
    assert {days: allowance(book(), character, days).ranks for days in moved} == moved


@pytest.mark.parametrize(
    ("settings", "days", "ranks", "rulings"),
    [
        ({}, 6, 14, ("retrain_level",)),
        ({"retrain_level": "highest-class"}, 6, 13, ("retrain_level",)),
        ({}, 7, 16, ("retrain_level", "retrain_long_spells")),
        ({"retrain_long_spells": "no-more"}, 13, 14, ("retrain_level", "retrain_long_spells")),
        ({"retrain_long_spells": "no-more"}, 5, 10, ("retrain_level",)),
        ({"retrain_days": 7}, 6, 12, ("retrain_level",)),
    ],
)
def test_rulings_on_the_allowance(settings, days, ranks, rulings):
    allowed = allowance(book(**settings), person({"rogue": 1, "fighter": 10}), days)
    assert (allowed.days, allowed.ranks, allowed.rulings) == (days, ranks, rulings)


@pytest.mark.parametrize(("ending", "state"), [("stop", "stopped"), ("interrupt", "interrupted")])
def test_the_days_spent_count_however_a_spell_ends(ending, state):
    ended = after_days(book(), KIRA, 3, ending)
    assert (ended.ranks, progress(book(), ended, None).state) == (KIRA.ranks, state)
    done = do(book(), ended, "retrain", ranks={"hide": -2, "climb": -1, "spot": 1, "heal": 2})
    assert done.ranks == {"hide": 6, "climb": 5, "locks": 1, "heal": 4, "spot": 1}
    assert (done.retraining, done.history[-1].spell) == (None, RetrainingPeriod(3, None, state, 5))


def test_days_added_by_hand_are_not_counted_again_by_the_clock():
    rules = book()
    period = do(rules, KIRA, "begin", at_clock(0), follow_clock=True)
    period = do(rules, period, "wait", at_clock(DAY), days=3)
    assert [progress(rules, period, day * DAY).so_far.days for day in (1, 4, 5)] == [4, 4, 5]


def test_undoing_two_retrainings_gives_back_both_periods_in_order():
    rules, character = book(), KIRA
    for days in (2, 5):
        character = do(rules, after_days(rules, character, days), "retrain")
    character = do(rules, do(rules, character, "undo"), "undo")
    for days, later in ((2, 1), (5, 0)):
        shown = progress(rules, character, None)
        assert (shown.so_far.days, shown.later) == (days, later)
        character = do(rules, character, "retrain")
    assert character.retraining is None


def test_undoing_a_retraining_while_another_runs_keeps_both():
    rules = book()
    settled = do(rules, after_days(rules, KIRA, 2), "retrain")
    running = do(rules, settled, "begin", at_clock(0), follow_clock=True)
    undone = do(rules, running, "undo")
    assert progress(rules, undone, 4 * DAY).so_far.days == 2
    resumed = progress(rules, do(rules, undone, "retrain"), 4 * DAY)
    assert (resumed.state, resumed.so_far.days) == ("running", 4)


def test_a_spell_follows_the_clock_and_days_can_be_added_by_hand():
    rules = book()
    spell = do(rules, KIRA, "begin", at_clock(1000), follow_clock=True)
    clocks = [0, 1000 + DAY - 1, 1000 + DAY, 1000 + 6 * DAY, 10**15, None]
    assert [progress(rules, spell, now).so_far.days for now in clocks] == [0, 0, 1, 6, 1000, 0]
    assert progress(rules, spell, 0).follows_clock
    ended = do(rules, do(rules, spell, "wait", at_clock(1000 + 2 * DAY)), "stop", at_clock(1000))
    assert progress(rules, ended, 99 * DAY).so_far.days == 3
    by_hand = progress(rules, do(rules, KIRA, "begin", at_clock(0)), 9 * DAY)
    assert (by_hand.state, by_hand.so_far.days, by_hand.follows_clock) == ("running", 0, False)


def test_a_spell_can_be_ended_on_a_day_that_has_passed():
    spell = do(book(), do(book(), KIRA, "begin"), "wait", days=9)
    assert [do(book(), spell, "interrupt", days=n).retraining.days for n in (0, 9)] == [0, 9]
    assert complaint(do, book(), spell, "stop", days=10) == (
        "The period cannot end on day 10: it has only reached day 9."
    )
    assert do(book(), spell, "wait", days=1000).retraining.days == 1000


def test_the_outlook_shows_the_block_that_the_spell_is_in():
    def outlook(character):
        status = progress(book(), character, None)
        return [(each.days, each.ranks) for each in status.outlook], status.rest_of_block

    first = [(1, 1), (2, 2), (3, 3), (4, 4), (5, 5), (6, 8)]
    assert (progress(book(), KIRA, None).state, outlook(KIRA)) == ("none", (first, 6))
    assert outlook(replace(KIRA, retraining=RetrainingPeriod(2))) == (first, 4)
    assert outlook(replace(KIRA, retraining=RetrainingPeriod(6))) == (first, 6)
    assert outlook(replace(KIRA, retraining=RetrainingPeriod(7)))[0][::5] == [(7, 9), (12, 16)]
    assert outlook(replace(KIRA, retraining=RetrainingPeriod(1000)))[0][-1][0] == 1000
    assert len(progress(book(retrain_days=90), KIRA, None).outlook) == 14


def test_each_step_needs_the_one_before():
    running, ended = do(book(), KIRA, "begin"), after_days(book(), KIRA, 1)
    begun = "A period of retraining has already begun."
    none = "No period of retraining is under way."
    not_ended = "Ranks move at the end of a period of retraining."
    assert [complaint(do, book(), each, "begin") for each in (running, ended)] == [begun] * 2
    assert [complaint(do, book(), each, "wait") for each in (KIRA, ended)] == [none] * 2
    assert [complaint(do, book(), each, "retrain") for each in (KIRA, running)] == [not_ended] * 2


def test_a_game_without_retraining_can_only_close_a_spell():
    rules, ended = book("shattered-gods"), after_days(book(), KIRA, 6)
    refusal = "Shattered Gods has no retraining."
    assert complaint(do, rules, KIRA, "begin") == refusal
    assert complaint(do, rules, ended, "retrain", ranks={"hide": -1, "spot": 1}) == refusal
    assert say(progress(rules, KIRA, None).refusal) == refusal
    assert progress(book(), KIRA, None).refusal is None
    assert do(rules, ended, "retrain").retraining is None


@pytest.mark.parametrize(
    ("ranks", "message"),
    [
        (
            {"hide": -4, "spot": 4},
            "That moves too many ranks: 4, where the days spent (3) allow 3.",
        ),
        ({"hide": -3, "heal": 3}, "Heal is over its cap: ranks 5, cap 4."),
        ({"hide": -1, "spot": 2}, "Ranks taken out (1) and ranks put in (2) must be equal."),
        ({"hide": -1}, "Ranks taken out (1) and ranks put in (0) must be equal."),
        ({"locks": -2, "spot": 2}, "Locks does not have that many ranks: it has 1."),
        ({"swim": -1, "spot": 1}, "Swim does not have that many ranks: it has 0."),
        ({"hide": -0.5, "spot": 0.5}, "has half a rank"),
    ],
)
def test_moves_that_are_refused(ranks, message):
    assert message in complaint(do, book(), after_days(book(), KIRA, 3), "retrain", ranks=ranks)


def test_a_skill_already_over_its_cap():
    ended = after_days(book(), person({"rogue": 5}, ranks={"hide": 10, "spot": 1}), 6)
    one, two = {"hide": -1, "heal": 1}, {"hide": -2, "heal": 2}
    assert do(book(), ended, "retrain", ranks=one).ranks["hide"] == 9
    strict = book(retrain_over_cap="must-fall")
    assert do(strict, ended, "retrain", ranks=two).ranks["hide"] == 8
    assert do(strict, ended, "retrain").ranks == ended.ranks
    assert complaint(do, strict, ended, "retrain", ranks=one).startswith("Hide is over its cap")
    for rules in (book(), strict):
        assert words(look(rules, ended, "retrain", ranks={"spot": -1, "hide": 1}).objections) == [
            "Hide is over its cap: ranks 11, cap 8."
        ]


def test_a_level_gained_afterwards_does_not_add_to_the_allowance():
    rules = book(save_points=True)
    raised = do(rules, after_days(rules, KIRA, 6), "level")
    assert progress(rules, raised, None).so_far.ranks == 8


def test_lost_uses_are_previewed():
    ended = after_days(book(), KIRA, 6)
    preview = look(book(), ended, "retrain", ranks={"climb": -2, "locks": -1, "spot": 1})
    assert [(gate.skill, gate.use) for gate in preview.lost] == [
        ("Climb", "Ceiling"),
        ("Locks", None),
    ]
    moves = preview.moves
    assert (moves.allowance.ranks, moves.taken, moves.given, preview.purse) == (8, 3, 1, None)


def test_the_allowance_and_caps_limit_each_step():
    ended = after_days(book(), KIRA, 3)

    def steps(skill, context=GM, **fields):
        found = row(look(book(), ended, "retrain", context, **fields), skill)
        return found.less, found.more, found.most

    assert steps("hide") == (-1, None, None)
    assert steps("spot") == (None, 1, 3)
    assert steps("heal") == (-1, 1, 2)
    assert steps("locks") == (-1, 1, 3)
    full = {"hide": -3, "spot": 3}
    assert steps("hide", ranks=full) == (None, -2, 0)
    assert steps("spot", ranks=full) == (2, None, None)
    assert steps("climb", ranks=full) == (None, None, None)
    assert steps("climb", ranks=full, override="") == (-1, 1, None)


def test_retraining_under_house_rules_with_half_ranks_costs_no_points():
    rules = book("srd35", retraining=True)
    ended = after_days(rules, KIRA, 6)
    heal = row(look(rules, ended, "retrain"), "heal")
    assert (heal.less, heal.more, heal.most, heal.half_price) == (-0.5, 0.5, 2, False)
    done = do(rules, ended, "retrain", ranks={"hide": -1.5, "swim": 1.5})
    assert budget(rules, done).spent == budget(rules, KIRA).spent


def test_a_days_passing_is_not_delivered_twice():
    running = do(book(), KIRA, "begin")
    assert len({revision(each) for each in (KIRA, running, do(book(), running, "wait"))}) == 3
    status = progress(book(), running, None)
    assert (status.revision, status.ended) == (revision(running), False)
    assert progress(book(), do(book(), running, "stop"), None).ended is True


def test_a_refused_allowance_names_its_rulings():
    ranks = {"hide": -8, "climb": -2, "spot": 8, "swim": 2}
    [refusal] = look(book(), after_days(book(), KIRA, 7), "retrain", ranks=ranks).objections
    assert refusal.values["rulings"] == ["retrain_long_spells"]


def test_one_rank_put_in_can_be_taken_out_again():
    ended = after_days(book(), KIRA, 1)
    assert row(look(book(), ended, "retrain", ranks={"hide": -1, "spot": 1}), "spot").less == 0


def test_half_ranks_that_the_game_lacks_are_kept_but_never_made():
    rules = book(cross_class_cap="half-exact")
    ended = after_days(rules, person({"rogue": 6}, ranks={"hide": 3, "spot": 1.5, "heal": 4}), 6)
    assert do(rules, ended, "retrain", ranks={"hide": -1, "spot": 1}).ranks["spot"] == 2.5
    assert complaint(do, rules, ended, "retrain", ranks={"spot": -0.5, "hide": 0.5}).startswith(
        "Hide has half a rank"
    )
    assert row(look(rules, ended, "retrain"), "heal").more is None  # the cap is 4.5
    moves = look(rules, ended, "retrain", ranks={"spot": -0.5, "hide": 0.5}).moves
    assert (moves.taken, moves.given) == (0.5, 0.5)
