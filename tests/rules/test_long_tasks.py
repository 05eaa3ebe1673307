"""The odds of a task of many checks, against enumeration and against icepool."""

from fractions import Fraction
from functools import cache

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taketen import (
    GAMES,
    Attempt,
    Character,
    Goal,
    Help,
    Helper,
    InvalidInputError,
    Task,
    outlook_of,
    prepare,
    read,
    resolve,
    say,
)
from taketen.rules.goal_odds import Stride, outlook
from taketen.rules.long_tasks import mark_of
from taketen.rules.taking import open_methods
from tests.rules.making import ASKING, book

USES = """
[skills.wits.uses.forge]
name = "Forge"
dc = 12
amount = "total * dc / 7"
bands = [{ margin = -5, text = "spoilt", mishap = true }]

[skills.wits.uses.busk]
name = "Busk"
amount = "total / 2"
amount_on_failure = true

[skills.wits.uses.follow]
name = "Follow"
dc = 15
amount = "1 + margin / 5"
failure_costs = true

[skills.wits.uses.leap]
name = "Leap"
dc = 15
amount = "total"
amount_on_failure = true
no_retry_by = 8
"""
BOOKS = {game: book(game, ASKING + USES) for game in GAMES}
SIZES = {"scale": 30, "forge": 90, "busk": 30, "follow": 7, "leap": 50}
CHALLENGES = st.builds(Goal, successes=st.integers(1, 5), failures=st.none() | st.integers(1, 4))


def check_for(game, use, modifier, goal, **task):
    who = Character(game, "Ann", (), totals={"wits": modifier}, speed=20)
    return prepare(BOOKS[game], who, Task("wits", use, goal=goal, **task))


def enumerated(game, check, goal, take, aid=()):
    """Follow every face of every check through the results that a card would show."""

    def marks(helps):
        tries = [Attempt(take=take, aid=helps)] if take else []
        tries = tries or [Attempt(die=face, aid=helps) for face in range(1, 21)]
        return [mark_of(goal, resolve(BOOKS[game], check, each)) for each in tries]

    usual = marks(())

    def following(mark, reached, failures):
        if mark.wrong:
            return reached, None
        return reached + mark.gain, failures + (mark.failed and bool(goal.failures))

    @cache
    def rest(reached, failures):
        if failures is None or failures == (goal.failures or -1) or reached >= goal.size:
            return Fraction(reached >= goal.size and failures is not None), 0, 0
        places = [following(mark, reached, failures) for mark in usual]
        moves = [rest(*place) for place in places if place != (reached, failures)]
        chance, checks, of_done = (Fraction(sum(each[at] for each in moves)) for at in range(3))
        chance /= len(moves)
        tries = len(usual)
        return chance, (checks + tries) / len(moves), (of_done + tries * chance) / len(moves)

    if not any(following(mark, 0, 0) != (0, 0) for mark in usual):
        return None
    first = [rest(*following(mark, 0, 0)) for mark in marks(aid)]
    chance, checks, of_done = (Fraction(sum(each), len(first)) for each in zip(*first, strict=True))
    return chance, checks + 1, of_done / chance + 1 if chance else None


@settings(max_examples=200)
@given(
    game=st.sampled_from(GAMES),
    use=st.sampled_from(sorted(SIZES)),
    modifier=st.integers(-12, 18),
    aided=st.booleans(),
    data=st.data(),
)
def test_odds_and_times_agree_with_enumeration(game, use, modifier, aided, data):
    amounts = st.builds(Goal, amount=st.integers(1, SIZES[use]))
    goal = data.draw(amounts if use == "busk" else amounts | CHALLENGES)
    check = check_for(game, use, modifier, goal)
    aided = aided and BOOKS[game].rules.aid
    for take in open_methods(BOOKS[game], check):
        found = outlook_of(BOOKS[game], check, take, helpers=(Helper(total=12),) * aided)
        if expected := enumerated(game, check, goal, take, (Help(12),) * aided):
            assert (found.chance, found.checks, found.checks_if_done) == expected
        elif not aided:
            assert (found.chance, found.checks, found.checks_if_done) == (0, None, None)


D20 = icepool.d20


@pytest.mark.parametrize(
    ("task", "helpers", "die"),
    [
        ({}, (), D20),
        ({"bonus": "+1d6"}, (), D20 + icepool.d6),
        ({"keep": "best"}, (), D20.highest(2)),
        ({"keep": "worst", "bonus": "-1d4"}, (), D20.lowest(2) - icepool.d4),
        ({}, (Helper(2),), D20 + 2 * (D20 + 2 >= 10)),
    ],
)
def test_crafting_agrees_with_icepool(task, helpers, die):
    def work(made, total):
        if made in {-1, 150}:
            return made
        return -1 if total <= 7 else made if total < 12 else min(150, made + total * 12 // 7)

    goal = Goal(150)
    check = check_for("pf1", "forge", 3, goal, **task)
    expected = icepool.map(work, 0, die + 3, repeat="inf").probability(150)
    assert outlook_of(BOOKS["pf1"], check, helpers=helpers).chance == expected


@pytest.mark.parametrize(("successes", "failures"), [(1, 1), (4, 3), (12, 3), (3, 8)])
def test_a_challenge_agrees_with_icepool(successes, failures):
    goal = Goal(successes=successes, failures=failures)
    found = outlook_of(BOOKS["srd35"], check_for("srd35", "scale", 6, goal))
    wins = (successes + failures - 1) @ (D20 + 6 >= 15)
    assert found.chance == (wins >= successes).probability(True)


@pytest.mark.parametrize(
    ("stride", "to_go", "lives"),
    [
        (Stride(((7, 1), (9, 1)), 0, 18), 1_000_000, 1),
        (Stride(((1, 11),), 0, 9), 5000, 1),
    ],
)
def test_odds_past_the_limit_are_refused(stride, to_go, lives):
    with pytest.raises(InvalidInputError, match=r"goal\.invalid\.too-long"):
        outlook(stride, to_go, lives)


def test_the_longest_challenge_is_within_the_limit():
    assert outlook(Stride(((1, 10),), 0, 10), 100, 100).chance == Fraction(1, 2)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({}, "either an amount"),
        ({"amount": 60, "failures": 3}, "Only successes"),
        ({"amount": 6, "successes": 6}, "either an amount"),
        (0, "amount"),
        ("far", "amount"),
        ({"successes": 101}, "100"),
    ],
)
def test_a_senseless_goal_is_refused_with_its_cause(given, words):
    with pytest.raises(InvalidInputError) as raised:
        read(given, Goal)
    assert words in say(raised.value.notice)
