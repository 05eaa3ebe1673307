"""A character's situational bonus: on the sheet, in the composer, and one tap on the card."""

import pytest

from taketen.wording import say
from tests.requests.playing import GM, Table, actor, call, player

KNACK = {"source": "Ropes", "skill": "vault", "value": 2, "type": "luck", "situational": True}


@pytest.fixture
def table():
    table = Table("pf1")
    table.cast["ann"] = actor("Ann", vault=8, mods=[KNACK])
    return table


def tap(table, sender):
    [bonus] = table.row()["addable"]
    return {"sender": sender, "row": "ann"} | {k: bonus[k] for k in ("value", "source", "type")}


def test_the_sheet_and_the_composer_name_it_without_counting_it(table):
    hero = {"book": table.book, "character": table.cast["ann"]["character"]}
    line = call("sheet", **hero)["skills"]["vault"]
    draft = call("requests.describe", book=table.book, user=GM, text="vault dc=20")["draft"]
    [row] = table.ask("requests.forecast", draft=draft | {"who": ["ann"]})["rows"]
    assert (line["total"], row["modifier"]) == (8, 8)
    for listed in (line["situational"], row["situational"]):
        assert [(say(each["label"]), each["value"]) for each in listed] == [("Ropes", 2)]


def test_one_tap_adds_it_once_whoever_taps(table):
    table.open("vault dc=20 open").answer("ann", 10)
    assert (table.outcomes(), len(table.seen()["addable"])) == (["failure"], 1)
    taps = [tap(table, player("ann")), tap(table, GM)]
    for each in taps:
        table.send("bonus", **each)
    assert (table.totals(), table.outcomes(), table.row()["addable"]) == ([20], ["success"], [])
    assert table.send("strike", row="ann", bonus=0).totals() == [18]
    assert table.send("bonus", **tap(table, GM)).totals() == [20]


def test_one_that_was_ticked_is_not_offered_again(table):
    table.open("vault dc=20 open").answer("ann", 10, conditions=["ropes"])
    assert (table.totals(), table.row()["addable"]) == ([20], [])


def test_a_tap_stacks_as_a_tick_would_have(table):
    charm = {"source": "Charm", "skill": "vault", "value": 1, "type": "luck"}
    table.cast["ann"] = actor("Ann", vault=8, mods=[KNACK, charm])
    table.open("vault dc=20 open").answer("ann", 10)
    assert table.send("bonus", **tap(table, GM)).totals() == [20]


def test_players_are_not_shown_an_npcs(table):
    table.cast["ann"]["npc"] = True
    table.open("vault dc=20 open").send("answer", row="ann", face=10)
    assert len(table.row()["addable"]) == 1
    assert "Ropes" not in str(table.players)
