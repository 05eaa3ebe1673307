"""Contests in which one side tries to notice the other, under the shipped rulebooks."""

from fractions import Fraction
from itertools import product

import icepool
import pytest

from taketen.rulebook.loading import GAMES
from taketen.wording import say
from tests.requests.playing import GM, Table, actor, call, player, refusal, words

SKILLS = {"hide": 8, "move-silently": 5, "spot": 2, "listen": 4, "stealth": 8, "perception": 4}
QUIETLY = {"yagura": "move-silently", "srd35": "move-silently"}


def courtyard(game="yagura", *faces, **feet):
    """Each observer named is so far from Ann."""
    table = Table(game)
    own = {k: v for k, v in SKILLS.items() if (k in {"stealth", "perception"}) != (game in QUIETLY)}
    table.cast = {
        **{key: actor(key.title(), **own) for key in ("ann", "bo")},
        **{key: actor(key.title(), npc=True, **own) for key in ("cook", "dog")},
    }
    for key, length in feet.items():
        table.cast[key]["distances"] = {"ann": {"length": length, "units": "ft"}}
    table.dice += faces
    return table


def said(table, view="gm"):
    return [row["said"] and say(row["said"]) for row in table.step[view]["rows"]]


@pytest.mark.parametrize("game", GAMES)
def test_each_observer_has_its_own_distance_and_conditions(game):
    table, skill = courtyard(game, 18, 18, cook=39, dog=10), QUIETLY.get(game, "stealth")
    table.open(skill, "ann", "cook dog", posts={"cook": ["asleep"]})
    table.answer("ann", 20 - table.cast["ann"]["character"]["totals"][skill])
    assert table.totals() == [20, 22, 22]
    assert [each["margin"] for each in table.row()["verdicts"]] == [11, -1]
    verb = "Heard" if game in QUIETLY else "Spotted"
    assert said(table, "players") == [f"{verb} by Dog", "Notices nobody", "Notices Ann"]
    assert "39 (-3)" in words(table.row("cook")["hindrances"])[0]
    assert (table.seen("cook")["hindrances"], table.seen("cook")["post"]["feet"]) == ([], {})
    table.send("observe", row="dog", conditions=["feet-30"])
    assert said(table)[0] == "Unnoticed"
    assert table.send("reveal", secret="dc").seen("cook")["post"] == table.row("cook")["post"]


def test_each_sneak_has_its_own_distance_and_a_latecomer_is_measured():
    table = courtyard("pf1", 15, cook=10).open("stealth open", "ann", "cook")
    table.cast["bo"]["distances"] = {"cook": {"length": 18, "units": "m"}}
    table.cast["cook"]["distances"]["ann"]["length"] = 500
    table.send("join", actors=["bo"]).answer("ann", 7).answer("bo", 7)
    assert table.row("cook")["post"]["feet"] == {"ann": 10, "bo": 60}
    assert said(table) == ["Spotted by Cook", "Unnoticed", "Notices Ann"]


def test_the_party_can_be_the_observers():
    table = courtyard("srd35", 10, cook=50).open("spot", "ann bo", "cook", posts={"bo": ["asleep"]})
    table.answer("ann", 20).answer("bo", 20)
    assert said(table) == ["Notices nobody", "Notices nobody", "Unnoticed"]


def test_a_condition_counts_once_and_an_unknown_one_is_refused():
    table = courtyard("pf1", 10).open("perception:hidden observers=asleep", "ann", "cook")
    table.answer("ann", 10, conditions=["asleep"])
    assert (table.totals(), table.row()["degree"]["margin"]) == ([4, 18], -14)
    assert "asleep" in refusal(table.send, "observe", row="ann", conditions=["aslep"])
    assert "not an observer" in refusal(table.send, "observe", row="cook")
    assert refusal(table.send, "observe", player("ann"), row="ann")
    assert "no observers" in refusal(table.open, "climb observers=asleep")


def test_a_player_cannot_put_the_guard_to_sleep():
    table = courtyard("pf1", cook=20)
    table.open("stealth observers=asleep", "ann", "cook", player("ann"), posts={"cook": ["door"]})
    assert table.row("cook")["post"] == {"conditions": [], "feet": {"ann": 20}}


@pytest.mark.parametrize("game", QUIETLY)
def test_one_contest_holds_sight_and_hearing(game):
    table = courtyard(game, 10, 20, 1, 1, 20).open("hide both open", "ann", "cook dog")
    table.answer("ann", 10)
    assert (table.totals(), table.row()["also"]["numbers"]["total"]) == ([18, 22, 3], 15)
    assert said(table)[0] == "Spotted by Cook; Heard by Dog"
    table.send("observe", row="cook", conditions=["asleep"])
    assert said(table)[0] == "Heard by Dog"
    table.dice.append(18)
    table.send("reroll", row="ann", second=True).send("bonus", row="ann", value=2, second=True)
    assert (table.totals()[0], said(table)[0], table.outcomes()[0]) == (18, "Unnoticed", "success")
    assert [line["Skill"] for line in table.csv()[:2]] == ["Hide", "Move Silently"]
    step = table.ask("requests.recover", card=table.players)
    assert step["gm"]["rows"] == table.gm["rows"]
    assert call("requests.show", record=table.request)["gm"] == table.gm


def test_a_tie_in_the_second_sense_is_rolled_off():
    table = courtyard("srd35", 1, 9, 3, 17)
    table.cast["cook"]["character"]["totals"]["listen"] = 5
    table.open("hide both", "ann", "cook").answer("ann", 20, faces=[9])
    assert (said(table)[0], table.dice) == ("Heard by Cook", [])


def test_a_game_with_one_skill_for_both_says_so():
    assert "sight and hearing" in refusal(courtyard("pf1").open, "stealth both")


def test_the_chance_that_anybody_notices_agrees_with_icepool():
    table, d20 = courtyard(cook=30), icepool.d20
    draft = {"options": [{"skill": "hide"}], "who": ["ann"], "against": ["cook", "dog"]}
    forecast = table.ask(
        "requests.forecast", draft=draft | {"both": True, "posts": {"dog": ["door"]}}
    )
    seen = (d20 + 2 - 3 >= d20 + 8).probability(True)
    heard = (icepool.highest(d20 + 4 - 3, d20 + 4 - 5) >= d20 + 5).probability(True)
    assert Fraction(forecast["rows"][0]["methods"][0]["noticed"]) == 1 - (1 - seen) * (1 - heard)
    assert [each["feet"] for each in forecast["observers"]] == [[30], []]


@pytest.mark.parametrize("game", ["shattered-gods", "pf1"])
@pytest.mark.parametrize("sneak_acts", [True, False])
def test_that_chance_agrees_with_play(game, sneak_acts):
    sides = ("stealth", "ann", "cook") if sneak_acts else ("perception", "cook", "ann")
    table = courtyard(game, cook=20).open(f"{sides[0]} open", *sides[1:])
    noticed = 0
    for (face,) in product(range(1, 21)):
        played = table.fork().send("answer", row="cook", face=face).answer("ann", take=10)
        noticed += played.row()["outcome"] == "failure"
    assert Fraction(table.ways("noticed")[1]) == Fraction(noticed, 20)
    assert set(table.open(sides[0], *sides[1:], sender=GM).ways("noticed")) == {None}
