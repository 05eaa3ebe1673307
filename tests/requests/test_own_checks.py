"""A check that a character makes unasked, and what can be done to any card afterwards."""

import pytest

from taketen.wording import say
from tests.requests.playing import GM, SCREEN, Table, actor, call, player, refusal, words

ANN = player("ann")


def test_an_open_check_needs_no_gm_and_gives_its_result():
    table = Table().check("vault:gap", die=12, conditions=["pole"], circumstance=-2)
    result = table.step["result"]
    assert (result["total"], result["outcome"], result["band"]) == (19, "success", "across")
    assert (table.step["public"], table.players["own"]) == (True, True)
    assert [need["public"] for need in table.needs] == [True]
    assert table.seen()["actions"] == ["again", "reroll", "retry", "bonus", "reset"]
    assert table.players["actions"] == ["dc"]


@pytest.mark.parametrize("visibility", ["public", "gm", "blind", "self"])
@pytest.mark.parametrize(
    ("game", "skill", "fields", "cause"),
    [
        ("shattered-gods", "creep:past", {"take": 20}, "No take 20 in an opposed check"),
        ("shattered-gods", "vault", {"take": 20, "against": [{"total": 9}]}, "in an opposed check"),
        ("srd35", "vault", {"take": 20, "no_retry_by": 5}, "where failure has a cost"),
        ("pf1", "lore", {"dc": 25}, "only try up to DC 10"),
        ("yagura", "vault", {"circumstance": 3}, "is −2, 0 or +2"),
        ("yagura", "vault", {"override": True}, "Only a GM can override"),
        ("yagura", "vault", {"dc_hidden": True}, "Only the GM"),
    ],
)
def test_a_refusal_comes_before_the_die_whoever_may_see_the_check(
    visibility, game, skill, fields, cause
):
    table = Table(game)
    assert cause in refusal(table.check, skill, visibility=visibility, **fields)
    assert table.needs == []


@pytest.mark.parametrize("sender", [ANN, SCREEN, GM])
def test_the_dialog_closes_just_the_takes_that_are_refused(sender):
    [option] = Table().own_prompt("creep:past", sender)["options"]
    assert [bool(method["closed"]) for method in option["methods"]] == [False, False, True]
    assert "opposed" in refusal(Table().check, "creep:past", sender=sender, take=20)
    assert "opposed" in refusal(Table().open("creep:past blind").answer, "ann", take=20)


@pytest.mark.parametrize(
    ("sender", "visibility", "dc_hidden", "hidden"),
    [
        (ANN, "self", False, []),
        (ANN, "blind", False, ["rolls", "declared", "verdicts", "dc"]),
        (GM, "public", True, ["declared", "dc"]),
        (GM, "gm", True, None),
        (GM, "blind", False, None),
    ],
)
def test_the_chats_visibility_decides_what_is_hidden(sender, visibility, dc_hidden, hidden):
    table = Table().check("vault", sender=sender, die=9, visibility=visibility, dc_hidden=dc_hidden)
    assert (table.players and table.players["hidden"]) == hidden
    assert table.step["public"] == (hidden == [])


def test_a_players_real_die_is_not_used_in_a_blind_check():
    table = Table().check("vault", die=2, face=20, visibility="blind")
    assert (table.totals(), table.row()["effort"]["manual"]) == ([10], False)
    assert Table().check("vault", face=20).row()["effort"]["manual"]


def test_nobody_checks_for_anothers_character():
    assert "not yours" in refusal(Table().check, "vault", "bo", ANN)


def test_a_gm_may_override_any_refusal_and_go_again_under_it():
    table = Table("yagura").check("cipher", sender=GM, die=9, override=True, circumstance=3)
    assert len(table.row()["notes"]) == 2
    assert "needs 1 rank" in refusal(table.send, "again", ANN, row="ann", face=3)
    assert table.send("again", row="ann", face=3).totals() == [6]


def test_the_dc_can_be_set_afterwards_and_the_gms_word_stands():
    table = Table().check("vault", die=9)
    assert table.send("dc", ANN, dc=15).outcomes("players") == ["success"]
    assert table.send("dc", dc=18).outcomes("players") == ["failure"]
    assert (table.players["actions"], refusal(table.send, "dc", ANN, dc=5)) == (
        [],
        "Only the GM can do that.",
    )
    assert words(table.send("dc").players["acting"][0]["changes"]) == [
        "DC set to 15 afterwards.",
        "DC changed from 15 to 18.",
        "DC 18 removed.",
    ]
    assert "Only the GM" in refusal(Table().check("vault", die=9).send, "dc", player("bo"), dc=5)


def test_a_forgotten_bonus_stacks_as_it_would_have_and_stays_on_the_card_when_struck():
    table = Table("yagura")
    mods = [{"source": "gloves", "skill": "vault", "value": 2}]
    rope = {"source": "Rope", "skill": "vault", "type": "conditional", "value": 1}
    table.cast["ann"] = actor("Ann", mods=[*mods, rope])
    table.check("vault", die=10, dc=14)
    assert table.send("bonus", ANN, row="ann", value=5, source="Spell").totals() == [14]
    assert table.send(
        "bonus", ANN, row="ann", **{k: rope[k] for k in rope.keys() - {"skill"}}
    ).totals() == [14]
    assert table.send("bonus", ANN, row="ann", value=-2, type="conditional").totals() == [12]
    assert table.send("strike", ANN, row="ann", bonus=0).totals("players") == [11]
    assert words(table.seen()["changes"]) == [
        "Spell +5 added, then struck out.",
        "Rope +1 added afterwards.",
        "-2 added afterwards.",
    ]


def test_on_the_gms_request_a_player_adds_a_bonus_and_only_the_gm_strikes_it():
    table = Table().open("vault dc=20")
    assert "no answer to add" in refusal(table.send, "bonus", ANN, row="ann", value=2)
    table.answer("ann", 10).send("bonus", ANN, row="ann", value=2)
    assert table.outcomes("players") == ["success"]
    assert "Only the GM" in refusal(table.send, "strike", ANN, row="ann", bonus=0)
    assert table.send("strike", row="ann", bonus=0).outcomes() == ["failure"]


def test_going_again_repeats_the_way_and_keeps_every_try():
    table = Table().check("vault:gap", take=10, conditions=["pole"], circumstance=1)
    table.send("again", ANN, row="ann", face=1)
    assert ([each["numbers"]["total"] for each in table.seen()["earlier"]], table.totals()) == (
        [20],
        [20],
    )
    assert (table.seen()["tries"], say(table.players["time"])) == (1, "2 minutes")
    assert "too late" in refusal(table.send, "again", ANN, row="ann", turn=0)


def test_a_fall_stays_on_the_card_and_in_the_spreadsheet_whatever_follows():
    table = Table().check("vault:gap", die=1)
    assert "again" not in table.seen()["actions"]
    assert "bars a retry" in refusal(table.send, "again", ANN, row="ann", face=20)
    table.send("again", row="ann", face=3, override=True).send("dc", dc=5)
    [fall] = table.seen()["earlier"]
    assert (fall["degree"]["band"], fall["degree"]["dc"], table.outcomes()) == (
        "falls",
        15,
        ["success"],
    )
    lines = [(each["Try"], each["DC"], each["Outcome"], each["Notes"]) for each in table.csv()]
    assert lines == [
        ("1", "15", "Failure", "falls No retry. DC changed from 15 to 5."),
        ("2", "5", "Success", "with style DC changed from 15 to 5."),
    ]


def test_a_dc_set_afterwards_judges_the_tries_that_had_none():
    table = Table().check("vault", die=1).send("again", ANN, row="ann", face=20).send("dc", dc=15)
    assert (table.seen()["earlier"][0]["outcome"], table.outcomes()) == ("failure", ["success"])


def test_an_answer_taken_back_stays_on_the_card_but_costs_nothing():
    table = Table().check("vault:gap", die=1).send("clock").send("reset", ANN, row="ann")
    assert (table.players["time"], table.seen()["tries"]) == (None, 0)
    assert [each["taken_back"] for each in table.seen()["earlier"]] == [True]
    assert (table.gm["clock_ahead"], table.clock, table.send("clock").clock) == (True, 1060, 1000)
    assert table.answer("ann", 12).outcomes() == ["success"]
    assert [(each["Try"], each["Status"]) for each in table.csv()] == [
        ("1", "taken back"),
        ("1", ""),
    ]
    blind = Table().check("vault", die=1, visibility="blind")
    assert "Only the GM" in refusal(blind.send, "reset", ANN, row="ann")


def test_going_again_meets_a_threat_that_has_come_since_unless_it_was_waved_off():
    table = Table("pf1").check("vault", take=10)
    table.cast["ann"]["threatened"] = True
    assert "while threatened" in refusal(table.send, "again", ANN, row="ann")
    assert table.check("vault", take=10).send("again", ANN, row="ann").totals() == [18]


def test_an_open_check_takes_in_nobody_whose_part_its_card_would_give_away():
    table = Table().check("vault", die=9)
    assert "Ann's own check" in refusal(table.send, "join", actors=["spy"])
    assert "hidden from the players" in refusal(table.send, "aid", row="ann", helper="spy")
    assert table.send("aid", row="ann", helper="g1", face=9).step["public"]


def test_behind_the_screen_a_player_moves_the_clock_for_their_own_check_alone():
    assert Table().check("vault:gap", die=9).send("clock", SCREEN).clock == 1060
    assert "Only the GM" in refusal(Table().check("vault:gap", die=9).send, "clock", ANN)
    assert "Only the GM" in refusal(
        Table().open("vault:gap").answer("ann", 9).send, "clock", SCREEN
    )


def test_only_a_rows_owner_is_offered_its_actions():
    view = Table().check("vault", die=9).players
    for owned, offered in (("ann", True), ("bo", False)):
        own = call("requests.tailor", view=view, user=player(owned))
        assert (bool(own["actions"]), bool(own["rows"][0]["actions"])) == (offered, offered)


@pytest.mark.parametrize(
    ("game", "ruling", "skill", "fields", "total"),
    [
        ("shattered-gods", {"class_bonus_needs_rank": True}, "vault", {}, 10),
        ("yagura", {"trained_only_ranks": 0}, "cipher", {}, 10),
        ("yagura", {"single_circumstance": False}, "vault", {"circumstance": 3}, 13),
    ],
)
def test_a_changed_ruling_that_decides_a_check_is_named(game, ruling, skill, fields, total):
    table = Table(game, **ruling)
    table.cast["ann"] = actor("Ann")
    table.cast["ann"]["character"]["classes"] = [{"class": "acrobat", "level": 1}]
    result = table.check(skill, die=10, **fields).step["result"]
    assert (result["total"], result["rulings"]) == (total, list(ruling))


def test_a_ruling_is_named_by_its_question_and_not_by_one_answer():
    closed = Table().open("vault").aid_prompt("bo")["methods"][2]["closed"]
    [ruling] = closed["values"]["rulings"]
    assert say({"code": f"ruling.{ruling}"}) == "whether helpers may take 15 or 20"
