"""Bonus dice and second d20s: how they stack, and their odds."""

from fractions import Fraction
from itertools import product
from random import Random

import icepool
import pytest

from taketen.convert import read
from taketen.notices import InvalidInputError
from taketen.rulebook.loading import GAMES
from taketen.rules.checks import Attempt, resolve
from taketen.rules.odds import Helper, chances
from taketen.rules.opposed import Opponent
from taketen.rules.rolling import keep_of, sides_of, spread_of, total_ways
from taketen.rules.task import Task
from taketen.wording import say
from tests.rules.making import book, check, hero
from tests.rules.test_odds import FACES, won

TYPES = ["untyped", "competence", "luck", "circumstance", "conditional"]
D20 = {"one": icepool.d20, "best": icepool.d20.highest(2), "worst": icepool.d20.lowest(2)}


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("d6", "+1d6"), (" + 1D6 ", "+1d6"), ("\u22121d4", "-1d4"), ("2d4 + 1", "+2d4+1"), ("+2", 2)],
)
def test_dice_are_read_as_people_type_them(typed, kept):
    assert read({"skill": "vault", "bonus": typed}, Task).bonus == kept


@pytest.mark.parametrize(
    ("typed", "said"),
    [("1d", "such as 1d6"), ("1d6+1d4", "such as 1d6"), ("11d6", "1 to 10"), ("d1", "2 to 100")],
)
def test_other_text_is_refused_by_name(typed, said):
    with pytest.raises(InvalidInputError) as error:
        read({"skill": "vault", "bonus": typed}, Task)
    assert said in say(error.value.notice)


def test_too_many_dice_and_wrong_faces_are_refused():
    with pytest.raises(InvalidInputError, match="many-dice"):
        check(book(), hero(), bonus="3d100")
    for attempt in (Attempt(5), Attempt(5, faces=(7,)), Attempt(5, second=3, faces=(1,))):
        with pytest.raises(InvalidInputError, match="face"):
            resolve(book(), check(book(), hero(), bonus="1d6"), attempt)


def test_in_yagura_a_die_is_dropped_or_capped_face_by_face():
    prepared = check(book(), hero(("competence", 2)), bonus="1d6")
    results = [resolve(book(), prepared, Attempt(10, faces=(face,))) for face in (1, 3, 6)]
    assert [each.total for each in results] == [12, 13, 13]
    reasons = [each.terms[-1].reason and each.terms[-1].reason.code for each in results]
    assert reasons == ["term.smaller-bonus", None, "term.capped"]
    assert spread_of(book(), prepared.terms).modifiers == {2: 2, 3: 4}


def test_a_better_and_a_worse_roll_cancel_out():
    assert keep_of(check(book(), hero(), keep="best", boost={"keep": "worst"}).terms) == "one"


@pytest.mark.parametrize("seed", range(120))
def test_a_die_counts_as_the_number_that_it_shows(seed):
    random, rulebook = Random(seed), book(GAMES[seed % 4])
    kinds = random.sample(TYPES, 2)
    dice = [(random.choice(kinds), random.choice([1, 1, -1]), random.choice("ab")) for _ in "12"]
    flat = [(random.choice(kinds), random.randint(-3, 4), random.choice("abc")) for _ in "12"]
    task = {"circumstance": random.choice([0, 0, 2, -2])}
    rolling = hero(*flat, *((kind, f"{sign}d4", source) for kind, sign, source in dice))
    prepared, expected = check(rulebook, rolling, **task), {}
    for faces in product(range(1, 5), repeat=2):
        shown = [
            (kind, sign * x, source) for (kind, sign, source), x in zip(dice, faces, strict=True)
        ]
        modifier = check(rulebook, hero(*flat, *shown), **task).modifier
        assert resolve(rulebook, prepared, Attempt(1, faces=faces)).modifier == modifier
        expected[modifier] = expected.get(modifier, 0) + 1
    assert spread_of(rulebook, prepared.terms).modifiers == expected


def every_attempt(prepared, take):
    d20s = 0 if take else 1 if keep_of(prepared.terms) == "one" else 2
    bonus = [range(1, sides + 1) for sides in sides_of(prepared.terms)]
    for faces in product(*[FACES] * d20s, *bonus):
        die, second = (*faces[:d20s], None, None)[:2]
        yield {"die": die, "second": second, "take": take, "faces": faces[d20s:]}


@pytest.mark.parametrize("seed", range(24))
def test_odds_agree_with_enumeration(seed):
    random = Random(seed)
    tie = random.choice(["acting-side-fails", "acting-side-wins", "tie", "higher-modifier"])
    rulebook, opposed = book("yagura", opposed_tie=tie), seed % 3 > 0
    task = {"no_retry_by": random.choice([None, 1, 4]), "bonus": random.choice(["1d4", "-1d2"])}
    task |= {"opposed": True} if opposed else {"dc": random.randint(3, 24)}
    twice = random.choice(["best", "worst"])
    keep = "one" if opposed and seed % 2 else twice
    prepared = check(rulebook, hero(("luck", 1), totals={"vault": 3}), keep=keep, **task)
    rival = check(rulebook, hero(totals={"vault": 2}), bonus="1d2")
    rivals, against = (), (Opponent(14, modifier=5),) * opposed
    cases = [against]
    if opposed and seed % 2:
        rivals = (spread_of(rulebook, rival.terms),)
        results = (resolve(rulebook, rival, Attempt(**each)) for each in every_attempt(rival, None))
        cases = [(Opponent(each.total, modifier=each.modifier), *against) for each in results]
    for take, chance in chances(rulebook, prepared, (), rivals, against).items():
        outcomes = [
            won(resolve(rulebook, prepared, Attempt(**each, against=others)))
            for each in every_attempt(prepared, take)
            for others in cases
        ]
        assert chance == Fraction(sum(outcomes), len(outcomes)), take


@pytest.mark.parametrize("keep", D20)
@pytest.mark.parametrize("game", ["yagura", "shattered-gods", "pf1"])
def test_odds_agree_with_icepool(game, keep):
    rulebook = book(game, aid=True)
    sneak = hero(
        ("competence", 2), ("competence", "1d6"), ("conditional", "-3d10"), totals={"vault": 25}
    )
    prepared = check(rulebook, sneak, opposed=True, keep=keep)
    competence = {
        "yagura": icepool.d6.clip(2, 3),
        "shattered-gods": icepool.d6 + 2,
        "pf1": icepool.d6.clip(2, None),
    }
    total = D20[keep] + 25 + competence[game] - 3 @ icepool.d10
    ways = total_ways(spread_of(rulebook, prepared.terms))
    assert icepool.Die(ways).equals(total, simplify=True)

    other = check(rulebook, hero(("conditional", "1d4")), keep="worst").terms
    theirs = D20["worst"] + icepool.d4
    best = icepool.highest(theirs, *(icepool.d20 + each for each in range(7)))
    odds = chances(
        rulebook, prepared, (Helper(terms=other),), (spread_of(rulebook, other), *range(7))
    )
    assert odds[None] == (total + (theirs >= 10) * 2 > best).probability(True)
