"""Carrying on from a card, and stored requests."""

import json
from pathlib import Path

import pytest

from tests.requests.playing import Table, actor, call, player, refusal

SAMPLE = (Path(__file__).parents[1] / "samples" / "secrets-1.json").read_text("utf-8")


def recovered(table, request=None, dcs=(), **more):
    other, recalled = table.fork(), [{"dc": dc, **more} for dc in dcs]
    other.settle(
        other.ask("requests.recover", card=table.players, record=request, recalled=recalled)
    )
    return other


@pytest.mark.parametrize("preset", ["open", "hidden-dc", "hidden-verdict"])
def test_with_the_dcs_a_card_is_enough_to_carry_on(preset):
    what = f"vault:gap dc=17 | watch dc=9 {preset} group=any retries title=Gap circumstance=2"
    table = Table().open(what, "ann bo cy di")
    table.aid("bo", "ann", 9).aid("cy", "ann", take=10).answer("ann", 5, conditions=["pole"])
    table.answer("bo", take=10, option=1).send("skip", row="cy").send("threaten", row="di")
    table.send("resend")
    table.cast["ann"] = actor("Ann", vault=-9)
    other = recovered(table, dcs=[17, 9] * (preset != "open"))
    assert (other.players, other.gm) == (table.players, table.gm)
    assert other.answer("di", 3).players == table.answer("di", 3).players


def test_a_die_that_players_never_saw_is_asked_for_again():
    table = Table("yagura").open("vault dc=15 blind", "ann bo")
    table.dice = [9]
    other = recovered(table.answer("ann").answer("bo", take=15), dcs=[15])
    assert (other.totals(), other.row()["status"], other.row()["turn"]) == (
        [None, 18],
        "waiting",
        1,
    )
    assert (other.gm["circumstances"], other.gm["hidden"]) == ([-2, 0, 2], table.gm["hidden"])
    assert recovered(table, other.request).row()["turn"] == 1


def test_an_old_copy_catches_up_and_keeps_its_secrets():
    table = Table().open("vault dc=15 no-retry-by=9 hidden-verdict retries", "spy ann bo cy")
    table.send("answer", row="spy", face=7).aid("di", "cy", 9).answer("ann", 2).answer("bo", 3)
    old = table.request
    table.send("retry", player("ann"), row="ann").answer("ann", 20)
    table.send("reset", row="bo").send("dismiss", row="cy", helper="di").answer("cy", 4)
    table.send("reveal", secret="verdicts").send("cancel")
    assert recovered(table, old).gm == table.gm
    table.send("reveal", secret="npcs").send("reveal", secret="dc").send("dc", dc=3)
    assert recovered(table, old).players == table.players


def test_a_contest_carries_on_without_its_hidden_side():
    table = Table().open("creep vs=watch", "spy", "ann")
    table.dice = [9]
    other = recovered(table.answer("ann", 12), dcs=[5])
    assert (other.totals(), other.outcomes(), other.gm["contest"]) == ([13], [None], True)
    table = Table().open("creep vs=watch", against="spy")
    other = recovered(table)
    other.dice = [9]
    assert other.send("join", actors=["g1"], side="opposing").answer("ann", 9).totals() == [18, 11]
    assert len(other.players["rows"]) == 1


def test_the_saved_sample_opens():
    archive = call("stored.archive", text="\ufeff" + SAMPLE)
    step = call("requests.show", record=archive["requests"][0]["record"])
    assert [row["numbers"]["total"] for row in step["gm"]["rows"]] == [21, 6, 28]
    assert [row["name"] for row in step["players"]["rows"]] == ["Ann", "Guard"]
    assert archive["saved"][0]["draft"]["options"] == [{"skill": "climb", "dc": 15}]


def damaged(change):
    archive = json.loads(SAMPLE)
    change(archive["requests"][0]["request"])
    return json.dumps(archive)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE[:500], "not valid JSON"),
        ("[]", "expected a table"),
        ('{"format": 3}', "newer Take Ten"),
        (damaged(lambda request: request.update(format=3)), "newer Take Ten"),
        (damaged(lambda request: request.update(rules=[])), "damaged"),
        (damaged(lambda request: request.update(acting=[])), "damaged"),
        (damaged(lambda request: request.update(hidden=["nothing"])), "no choice called"),
        (damaged(lambda request: request["rows"].append(request["rows"][0])), "twice"),
        (
            damaged(lambda r: r.update(rows=[{"id": str(n), "name": ""} for n in range(201)])),
            "limited to 200",
        ),
    ],
    ids=range(9),
)
def test_a_damaged_file_names_its_fault(text, cause):
    assert cause in refusal(call, "stored.archive", text=text)


def test_an_old_copy_keeps_the_dice_and_tries_that_only_it_knows():
    table = Table().open("vault dc=30 blind seconds=60", "ann bo g1", circumstance=2)
    table.dice = [4, 5, 6, 7]
    table.aid("cy", "ann").answer("ann").answer("bo").send("answer", row="g1")
    old = table.request
    assert recovered(table, old).gm == table.gm
    table.send("retry", row="bo").answer("bo", take=10)
    assert recovered(table, old).gm == table.gm
    card = table.fork()
    assert recovered(card, table.send("reset", row="bo").request).gm == table.gm


@pytest.mark.parametrize(
    ("what", "against", "shown"), [("vault", "", 2), ("creep", "g2", 3), ("creep", "bo", 2)]
)
def test_npcs_added_after_a_recovery_are_hidden_if_the_card_showed_none(what, against, shown):
    table = recovered(Table().open(what, against=against)).send("join", actors=["g1"])
    assert len(table.players["rows"]) == shown


def test_a_revealed_passive_check_is_recovered_as_one():
    table = Table().open("vault dc=9 passive").send("reveal", secret="dc")
    assert (recovered(table).gm["passive"], recovered(table).totals()) == (True, [18])


def test_an_old_copy_takes_circumstances_and_helpers_from_the_card_where_it_shows_them():
    table = Table().open("vault dc=9 blind circumstance=1", "ann g1")
    old = table.request
    table.dice = [4]
    table.send("circumstance", value=3).aid("bo", "ann", take=10).aid("cy", "ann")
    other = recovered(table, old)
    assert [row["circumstance"] for row in other.gm["rows"]] == [3, 1]
    assert other.row()["aiders"] == []
    assert [row["npc"] for row in recovered(table).gm["rows"]] == [False, True]
    table = Table().open("vault dc=9 open", "ann g1").aid("bo", "ann", 9).answer("ann", 1)
    old = table.request
    table.send("circumstance", value=3).send("retry", row="ann").aid("bo", "ann", 2)
    assert recovered(table, old).gm == table.gm


def test_an_answer_is_recovered_after_its_actor_is_deleted():
    table = Table().open("vault dc=9 open").answer("ann", 9)
    del table.cast["ann"]
    assert recovered(table).totals() == [17]


def test_what_bars_a_retry_is_recalled_with_the_dc():
    table = Table().open("vault dc=20 no-retry-by=5 retries").answer("ann", 2)
    other = recovered(table, dcs=[20], no_retry_by=5)
    assert other.send("again", player("ann"), row="ann", face=20).outcomes() == ["failure"]


def test_every_try_and_change_is_recovered_from_the_card():
    table = Table().open("vault:gap open retries").answer("ann", 4).send("dc", dc=16)
    table.send("again", player("ann"), row="ann", face=5).send("reset", row="ann").answer("ann", 6)
    table.send("bonus", row="ann", value=2, source="Rope").send("circumstance", value=1)
    assert recovered(table).gm == table.gm


def test_time_that_is_on_the_clock_stays_there_in_another_browser():
    table = Table().open("vault dc=9 seconds=60").answer("ann", 9).send("clock")
    other = recovered(table, dcs=[9])
    assert (other.gm["unclocked"], other.send("clock").clock) == (None, 1060)
