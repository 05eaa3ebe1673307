"""Inputs, targets and amounts in play: what is stored, who sees it, and what is asked for."""

import pytest

from taketen.wording import say
from tests.requests.playing import GM, SCREEN, Table, actor, call, player, refusal, words


def table_with_ogre(game="yagura", **more):
    table = Table(game)
    table.cast["ann"]["character"] |= {"speed": 30, "ranks": {"wits": 3}}
    table.cast["ogre"] = actor("Ogre", npc=True, **more)
    table.cast["ogre"]["character"] |= {"cr": "4", "hit_dice": 5, "creature_type": "undead"}
    return table


def test_a_hidden_dc_hides_its_inputs_and_what_follows_from_the_margin():
    table = table_with_ogre().open("wits:insight", target="ogre").answer("ann", 20)
    [option], row = table.gm["acting"], table.row()
    assert (option["option"]["dc"], option["target"], option["inputs"][0]["value"]) == (
        20,
        "Ogre",
        4,
    )
    assert say(row["worth"]) == "Facts: 1"
    [option], row = table.players["acting"], table.seen()
    assert (option["option"]["inputs"], option["inputs"], option["target"]) == ({}, [], "")
    assert (row["outcome"], row["amount"], row["worth"]) == ("success", None, None)
    assert table.is_found("ogre facts")
    assert not any(table.is_found(word, "screened_words") for word in ("ogre", "facts", "cr"))
    columns = ("Amount", "Unit", "Inputs")
    assert [table.csv()[0][name] for name in columns] == ["1", "Facts", "Target: Ogre; CR: 4"]
    assert [table.csv(SCREEN)[0][name] for name in columns] == ["", "", ""]
    assert table.send("reveal", secret="dc").seen()["amount"] == 1


@pytest.mark.parametrize(
    ("preset", "amount"), [("hidden-dc", 7), ("hidden-verdict", None), ("blind", None)]
)
def test_players_see_an_amount_that_they_could_work_out(preset, amount):
    table = table_with_ogre().open(f"wits:scale {preset}")
    table.dice.append(18)
    assert (table.answer("ann", 18).seen()["amount"], table.row()["amount"]) == (amount, 7)


def test_the_gms_conditions_on_a_hidden_dc_are_secret_and_count_once():
    table = table_with_ogre().open("wits:scale conditions=mud feet=20 load=1")
    assert table.players["acting"][0]["option"]["conditions"] == ["load-1"]
    table.answer("ann", 10, conditions=["mud", "feet-90"])
    assert (table.row()["degree"]["dc"], table.seen()["numbers"]["total"]) == (22, 11)


def test_a_time_that_tells_an_input_is_as_secret():
    table = table_with_ogre().open("wits:study spell-level=2").answer("ann", 10).send("clock")
    assert (say(table.gm["time"]), table.clock) == ("2 hours", 8200)
    assert (table.players["time"], table.players["clocked"]) == (None, 0)
    assert say(table.seen()["time"]) == "normal time"


def test_the_card_asks_for_what_is_missing_and_is_then_judged():
    table = table_with_ogre().check("wits:insight", die=17)
    assert (table.gm["acting"][0]["needs"], table.outcomes()) == (["cr"], [None])
    table.send("dc", player("ann"), inputs={"cr": "1/2"})
    assert (table.gm["acting"][0]["needs"], table.row()["degree"]["dc"]) == ([], 16)
    assert "no number called “hd”" in refusal(table.send, "dc", inputs={"hd": 1})


def test_a_fall_asks_for_its_height_and_an_earlier_try_keeps_its_own():
    table = table_with_ogre().check("wits:scale", die=1)
    assert (table.gm["acting"][0]["needs"], table.row()["degree"]["mishap"]) == (["height"], True)
    table.send("dc", inputs={"height": 30}).send("again", row="ann", face=1)
    row = table.send("dc", inputs={"height": 10}).row()
    assert [words(go["notes"]) for go in (*row["earlier"], row)] == [
        ["Damage: 3d6."],
        ["Damage: 1d6."],
    ]


def test_a_player_who_targets_an_npc_neither_learns_nor_sets_its_numbers():
    table = table_with_ogre()
    [offered] = table.own_prompt("wits:insight", target="ogre")["options"]
    assert (offered["dc"], offered["inputs"], offered["methods"][0]["chance"]) == (None, [], None)
    table.check("wits:insight", target="ogre", inputs={"cr": 0}, die=15)
    assert (table.step["public"], table.row()["degree"]["dc"]) == (False, 20)
    assert (table.seen()["outcome"], table.seen()["degree"]) == ("failure", None)
    assert table.own_prompt("wits:insight", GM, target="ogre")["options"][0]["dc"] == 20
    table.open("wits:insight open", sender=player("ann"), target="ogre")
    assert "dc" in table.players["hidden"]


def test_a_target_that_a_use_has_no_question_for_changes_nothing():
    assert table_with_ogre().check("wits:scale", target="ogre", die=9).step["public"]


def test_a_hidden_npc_is_no_target_for_players_and_keeps_the_dc_hidden():
    table = table_with_ogre(hidden=True)
    said = [refusal(table.check, "wits:insight", target=key) for key in ("ogre", "nobody")]
    assert said[0] == said[1]
    assert table.open("wits:insight open", target="ogre").players["acting"][0]["target"] == ""


def test_the_targets_type_picks_the_field_in_the_forecast():
    table = table_with_ogre("pf1")
    draft = {"options": [{"skill": "knowledge-local", "use": "monster"}], "who": ["ann"]}
    [option] = table.ask("requests.forecast", draft=draft | {"target": "ogre"})["acting"]
    assert (option["option"]["skill"], option["option"]["dc"]) == ("knowledge-religion", 14)


def test_a_use_with_no_check_rolls_no_die():
    table = table_with_ogre().check("wits:bind")
    row = table.seen()
    assert (table.needs, row["numbers"], row["outcome"], row["amount"]) == ([], None, "success", 13)
    assert table.csv()[0]["Method"] == "No check needed"


def test_a_stored_check_is_judged_by_what_it_stored():
    table = table_with_ogre().check("wits:scale", conditions=["wet"], die=20)
    before = table.row()
    table.book = table.book | {"house": table.book["house"].replace("own-speed / 4", "1")}
    table.cast["ann"]["character"]["speed"] = 60
    after = table.send("dc", dc=16).row()
    assert [(row["amount"], row["degree"]["dc"]) for row in (before, after)] == [(7, 20), (7, 21)]


def test_a_lost_request_is_recovered_with_its_players_conditions():
    table = table_with_ogre().open("wits:scale").answer("ann", 20, conditions=["wet"])
    step = table.ask("requests.recover", card=table.players, recalled=[{"dc": 15}])
    assert step["gm"]["rows"][0]["degree"] == table.row()["degree"]


def test_shorthand_takes_a_uses_own_numbers_and_no_others():
    def draft(text):
        return call("requests.describe", book=Table().book, user=GM, text=text)["draft"]

    assert draft("wits:hint friend=close")["options"][0]["inputs"] == {"friend": "close"}
    assert "no field called “cr”" in refusal(draft, "wits:hint cr=2")
    assert "given twice" in refusal(draft, "wits:insight cr=2 cr=3")


def test_a_use_is_named_under_a_hidden_dc_only_if_that_tells_nothing_of_it():
    def named(game, text):
        return Table(game).open(text).players["acting"][0]["use_name"]

    assert named("pf1", "intimidate:demoralize hd=1 wis-mod=0") == "Demoralise a foe"
    assert named("pf1", "diplomacy:hostile cha-mod=0") == ""  # its twins have other DCs
    assert named("yagura", "wits:hint") == ""  # its default is a usual DC
