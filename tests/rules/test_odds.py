from fractions import Fraction
from itertools import product

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taketen.notices import InvalidInputError, RefusedError
from taketen.rules.aid import Help
from taketen.rules.checks import Attempt, resolve
from taketen.rules.choices import choices
from taketen.rules.odds import Helper, chances, percent
from taketen.rules.opposed import Opponent
from taketen.rules.preparing import prepare
from taketen.rules.task import Task
from taketen.wording import say
from tests.rules.making import book, check, hero

FACES = range(1, 21)
MODIFIER = st.integers(-4, 12) | st.sampled_from([-30, -19, 21, 30])
BOOKS = st.builds(
    book,
    st.just("yagura"),
    aid=st.just(True),
    aid_stacks=st.booleans(),
    opposed_tie=st.sampled_from(
        ["acting-side-fails", "acting-side-wins", "tie", "higher-modifier"]
    ),
)


def won(result):
    """A tie that is rolled again is won half of the time."""
    if any(each.outcome != "success" and not each.needs_reroll for each in result.verdicts):
        return 0
    if result.verdicts:
        return Fraction(1, 2 ** sum(each.needs_reroll for each in result.verdicts))
    return int(result.outcome == "success")


def by_enumeration(rulebook, prepared, take, helpers, opponents, against):
    """Put every face of every die through the real resolver."""
    outcomes = []
    own = [None] if take else FACES
    for die, *faces in product(own, *[FACES] * (len(helpers) + len(opponents))):
        aid = tuple(Help(face + each) for face, each in zip(faces, helpers, strict=False))
        rolled = zip(faces[len(helpers) :], opponents, strict=True)
        others = tuple(Opponent(face + each, modifier=each) for face, each in rolled) + against
        outcomes.append(won(resolve(rulebook, prepared, Attempt(die, take, False, aid, others))))
    return Fraction(sum(outcomes), len(outcomes))


@settings(max_examples=120)
@given(
    BOOKS,
    MODIFIER,
    st.none() | st.integers(1, 6),
    st.sampled_from(["dc", "helper", "opponent", "total", "both"]),
    MODIFIER,
    st.integers(0, 30),
)
def test_odds_agree_with_enumeration(rulebook, modifier, no_retry_by, kind, other, target):
    helpers = (other,) * (kind == "helper")
    opponents = (other,) * (kind in {"opponent", "both"})
    against = (Opponent(target, modifier=other),) * (kind in {"total", "both"})
    aim = {"opposed": True} if opponents or against else {"dc": target}
    prepared = check(rulebook, hero(totals={"vault": modifier}), no_retry_by=no_retry_by, **aim)
    odds = chances(rulebook, prepared, tuple(map(Helper, helpers)), opponents, against)
    assert odds == {
        take: by_enumeration(rulebook, prepared, take, helpers, opponents, against)
        for take in (None, 10, 15, 20)
    }


@settings(max_examples=25)
@given(
    BOOKS, st.integers(1, 4), st.lists(st.integers(-3, 5), min_size=2, max_size=2), st.booleans()
)
def test_a_risky_take_20_against_a_crowd(rulebook, no_retry_by, others, helped):
    helpers, opponents = (tuple(others[:1]), tuple(others[1:])) if helped else ((), tuple(others))
    prepared = check(rulebook, hero(totals={"vault": 5}), no_retry_by=no_retry_by, opposed=True)
    odds = chances(rulebook, prepared, tuple(map(Helper, helpers)), opponents)
    assert odds[20] == by_enumeration(rulebook, prepared, 20, helpers, opponents, ())


@settings(max_examples=30)
@given(MODIFIER, st.lists(MODIFIER, max_size=4), st.lists(MODIFIER, min_size=1, max_size=8))
def test_odds_agree_with_icepool(modifier, helpers, opponents):
    rulebook = book("shattered-gods")
    prepared = check(rulebook, hero(totals={"vault": modifier}), opposed=True)
    odds = chances(rulebook, prepared, tuple(map(Helper, helpers)), tuple(opponents))
    bonus = sum(((icepool.d20 + each >= 10) * 2 for each in helpers), icepool.Die([modifier]))
    best = icepool.highest([icepool.d20 + each for each in opponents])
    assert odds == {
        None: (icepool.d20 + bonus > best).probability(True),
        10: (10 + bonus > best).probability(True),
    }


@pytest.mark.parametrize(
    ("helper", "chance"),
    [
        (Helper(3), "13/25"),
        (Helper(0, take=10), "11/20"),
        (Helper(-1, take=10), "9/20"),
        (Helper(total=10), "11/20"),
        (Helper(total=9), "9/20"),
    ],
)
def test_helpers_who_roll_take_or_are_done(helper, chance):
    rulebook = book("shattered-gods")
    prepared = check(rulebook, hero(totals={"vault": 8}), dc=20)
    assert str(chances(rulebook, prepared, (helper,))[None]) == chance


def test_the_untrained_have_no_chance_above_their_limit():
    rulebook = book("srd35")
    prepared = check(rulebook, hero(), "knowledge-arcana", dc=11, dc_hidden=True)
    assert set(chances(rulebook, prepared).values()) == {0}


@pytest.mark.parametrize(
    ("chance", "shown"),
    [("0", 0), ("1", 100), ("1/1000", 1), ("999/1000", 99), ("21/40", 53), ("131/250", 52)],
)
def test_only_certainty_shows_as_0_or_100(chance, shown):
    assert percent(Fraction(chance)) == shown


def test_odds_that_cannot_be_given():
    gods = book("shattered-gods")
    opposed = check(gods, hero(), opposed=True)
    with pytest.raises(RefusedError):
        chances(book(), check(book(), hero(), dc=5), (Helper(),))
    for arguments, code in [
        ((opposed,), "invalid.no-target"),
        ((check(gods, hero(), dc=5), (), (1,)), "invalid.not-opposed"),
        ((opposed, (), (1,) * 501), "invalid.crowd"),
        ((opposed, (Helper(),) * 101, (1,)), "invalid.crowd"),
    ]:
        with pytest.raises(InvalidInputError) as error:
            chances(gods, *arguments)
        assert error.value.notice.code == code
    assert say(error.value.notice) == "Odds are limited to 100 helpers and 500 opponents."
    assert 0 < chances(gods, opposed, (Helper(),) * 100, (90,) * 500)[None] < 1


def test_the_choices_for_a_trap_show_that_take_20_is_the_worst():
    shown = choices(book(), hero(ranks={"vault": 3}), Task("vault", "gap"))
    assert [
        (say(m.name), m.total, m.chance, m.percent, say(m.time), m.seconds) for m in shown.methods
    ] == [
        ("Roll", None, "9/20", 45, "1 minute", 60),
        ("Take 10", 13, "0", 0, "1 minute", 60),
        ("Take 15", 18, "1", 100, "4 minutes", 240),
        ("Take 20", 4, "0", 0, "20 minutes", 1200),
    ]
    assert "counts as a 1" in say(shown.methods[-1].notes)
    assert [(use.id, use.name, use.min_ranks, use.open, use.dc) for use in shown.uses] == [
        ("gap", "Cross a gap", 0, True, 15),
        ("spire", "Top a spire", 4, False, None),
        ("ledge", "Reach a ledge", 0, True, None),
    ]
    assert (shown.modifier, shown.dc, shown.circumstances) == (3, 15, (-2, 0, 2))
    assert (shown.conditions[1].id, shown.conditions[1].label, shown.conditions[1].value) == (
        "standing",
        "Standing",
        -4,
    )
    assert say(shown.remarks) == (
        "Success: across, Success by 5 or more: with style, "
        "Failure: balks, Miss by 5 or more: falls, A miss by 5 or more bars a retry."
    )
    assert shown.no_aid.code == "refusal.no-aid-in-game"


def test_choices_give_reasons_and_no_odds_without_a_target():
    gods = book("shattered-gods")
    shown = choices(gods, hero(), Task("vault", threatened=True), (Helper(total=12),))
    assert [(m.take, m.total, m.chance, say(m.closed or "")) for m in shown.methods] == [
        (None, None, None, ""),
        (10, 12, None, ""),
        (20, None, None, "No take 20 while threatened or distracted."),
    ]
    assert (shown.circumstances, shown.no_aid) == ((), None)
    locked = choices(gods, hero(), Task("vault", "spire"))
    assert (locked.refusal.code, locked.methods) == ("refusal.min-ranks", ())
    waived = choices(gods, hero(), Task("vault", "spire", dc=20, threatened=True, override=True))
    assert [method.chance for method in waived.methods] == ["1/20", "0", "1"]
    assert not any(method.closed for method in waived.methods)


def test_a_use_that_is_always_opposed_follows_the_opposed_rules_before_any_total_is_known():
    gods = book("shattered-gods", '[skills.vault.uses.race]\nname = "Race"\nopposed_by = ["wade"]')
    shown = choices(gods, hero(), Task("vault", "race"))
    assert say(shown.remarks) == "Opposed by Wade."
    assert say(shown.methods[-1].closed) == "No take 20 in an opposed check."
    assert choices(gods, hero(), Task("vault", "race", dc=10)).methods[-1].closed is None


@pytest.mark.parametrize("theirs", [4, 5, 6])
@pytest.mark.parametrize("no_retry_by", [None, 1, 30])
@pytest.mark.parametrize("has_rolled", [False, True])
def test_ties_broken_by_the_higher_modifier(theirs, no_retry_by, has_rolled):
    rulebook = book(opposed_tie="higher-modifier")
    prepared = check(rulebook, hero(totals={"vault": 5}), opposed=True, no_retry_by=no_retry_by)
    others = ((), (Opponent(15, modifier=theirs),)) if has_rolled else ((theirs,), ())
    odds = chances(rulebook, prepared, (), *others)
    assert odds == {take: by_enumeration(rulebook, prepared, take, (), *others) for take in odds}


def test_choices_count_helpers_and_opponents():
    rulebook, task = book(aid=True), Task("vault", opposed=True, no_retry_by=3)
    others = ((Helper(3),), (-2, 1), (Opponent(2),))
    for given_others in (others, (*others[:2], ()), (others[0], (), others[2])):
        odds = chances(rulebook, prepare(rulebook, hero(), task), *given_others)
        shown = choices(rulebook, hero(), task, *given_others)
        assert {method.take: Fraction(method.chance) for method in shown.methods} == odds
    assert choices(rulebook, hero(), task, against=(Opponent(4),)).methods[-1].total == 1


def test_choices_describe_the_skill_and_the_use():
    more = """
    [skills.lore]
    name = "Lore"
    ability = "int"
    description = "Old tales."
    special = "Bards excel."
    trained_only = true
    untrained_dc = 10
    [skills.lore.uses]
    easy = { name = "Easy", description = "A nursery tale.", dc = 10, origin = "parent" }
    deep = { name = "Deep", min_ranks = 2 }
    duel = { name = "Duel", opposed_by = ["lore"] }
    """
    rulebook = book("srd35", more)
    bare, easy = (choices(rulebook, hero(), Task("lore", use)) for use in (None, "easy"))
    assert (bare.description, bare.special) == ("Old tales.", "Bards excel.")
    assert (easy.description, easy.subject.use_name) == ("A nursery tale.", "Easy")
    assert easy.terms == check(rulebook, hero(), "lore").terms
    assert [(use.open, use.origin, use.opposed_by) for use in bare.uses] == [
        (True, "parent", ()),
        (False, "house", ()),
        (False, "house", ("lore",)),
    ]
    for learned in (hero(ranks={"lore": 2}), hero(totals={"lore": 0})):
        assert all(use.open for use in choices(rulebook, learned, Task("lore")).uses)
