"""Bonus dice, second d20s and rerolls in play."""

import pytest

from tests.requests.playing import GM, Table, call, player, refusal, words

ANN = player("ann")
INSPIRED = {"source": "Inspired", "skill": "vault", "value": "1d6"}


def rolling(*faces, game="shattered-gods"):
    table = Table(game)
    table.dice += faces
    return table


def sides(table):
    return [(need["sides"], need["public"]) for need in table.needs]


def test_the_host_rolls_every_die_and_again_repeats_the_boost():
    table = rolling(4, 15, 3, 9, 2, 6).check("vault", boost={"bonus": "d6", "keep": "best"})
    assert (table.totals(), table.step["result"]["dropped"]) == ([15 + 8 + 3], 4)
    assert table.send("again", ANN, row="ann").totals() == [9 + 8 + 6]
    assert sides(table) == [(20, True), (20, True), (6, True)] * 2


def test_real_dice_are_typed_in_order_and_the_rest_rolled():
    table = rolling(2).check("vault", face=12, faces=[5], keep="worst", bonus="-1d4")
    assert (table.totals(), sides(table)) == ([5 + 8 - 2], [(4, True)])
    assert "d4 cannot show 5" in refusal(table.check, "vault", face=12, faces=[5], bonus="1d4")
    assert "do not match" in refusal(table.check, "vault", face=12, faces=[5])


def test_a_prompt_counts_the_gms_dice_and_the_players():
    table = rolling(3, 4).open("vault dc=20 open bonus=1d6 best-of=2", "cy")
    assert table.ways("total", "cy") == [None] * 3
    assert table.ways("chance", "cy", boosts=[{"bonus": "+1d4"}])[1] == "1/24"
    assert table.answer("cy", take=10, boost={"bonus": "1d4"}).totals() == [17]
    assert "Only 2" in refusal(table.open, "vault best-of=3")


def test_a_forgotten_die_obeys_yaguras_cap_and_can_be_struck():
    table = rolling(10, 6, game="yagura").check("vault")
    table.send("bonus", ANN, row="ann", value="1d6", source="Luck")
    assert (table.totals(), words(table.row()["changes"])) == (
        [21],
        ["Luck +1d6 added afterwards."],
    )
    assert table.send("strike", ANN, row="ann", bonus=0).totals() == [18]


def test_a_reroll_keeps_the_first_die_and_the_bonus_die():
    table = rolling(2, 5, 11, 7).check("vault:gap", bonus="1d6").send("reroll", ANN, row="ann")
    assert (table.totals(), table.seen()["effort"]["former"]) == ([24], [2])
    assert table.send("reroll", ANN, row="ann", keep="best").totals() == [24]
    assert refusal(table.send, "reroll", ANN, row="ann", turn=0)
    assert "no die" in refusal(table.check("vault", take=10).send, "reroll", row="ann")


def test_every_die_of_a_blind_check_is_secret():
    table = rolling(3, 17, 5, 4).open("vault dc=15 blind best-of=2")
    table.answer("ann", 20, faces=[20, 6], boost={"bonus": "1d6"})
    table.send("bonus", ANN, row="ann", value="1d4")
    assert table.totals() == [17 + 8 + 5 + 4]
    assert not any(public for _, public in sides(table))
    seen = table.seen()
    assert (seen["effort"]["second"], seen["effort"]["faces"], seen["bonuses"][0]["faces"]) == (
        None,
        [],
        [],
    )
    assert refusal(table.send, "reroll", ANN, row="ann")
    step = table.ask("requests.recover", card=table.players, record=table.request)
    assert (step["dice"], step["gm"]["rows"][0]["numbers"]["total"]) == ([], 34)


def test_a_helper_and_an_npc_roll_their_own_dice():
    table = rolling(4, 10, 6)
    for key in ("cy", "g1"):
        table.cast[key]["character"]["modifiers"] = [INSPIRED]
    table.open("vault dc=15", "ann g1")
    assert table.aid_prompt("cy")["methods"][0]["chance"] == "29/40"
    table.aid("cy", "ann", 6).answer("ann", 1).send("roll-rest")
    assert (table.totals(), sides(table)) == ([11, 18], [(6, True), (20, False), (6, False)])


@pytest.mark.parametrize("take", [None, 10])
def test_a_card_alone_gives_back_its_dice(take):
    table = rolling(5, 3, 2).open("vault dc=15 open worst-of=2")
    table.answer("ann", 9, take=take, boost={"bonus": "1d6"}).send(
        "bonus", GM, row="ann", value="d4"
    )
    step = table.ask("requests.recover", card=table.players)
    assert (step["dice"], step["gm"]["rows"][0]["numbers"]) == ([], table.row()["numbers"])
    assert call("requests.show", record=table.request)["gm"] == table.gm
