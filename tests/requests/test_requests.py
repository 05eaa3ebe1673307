"""A request's life: asking, answering, and what the GM can do meanwhile."""

import pytest

from taketen.wording import say
from tests.requests.playing import GM, Table, actor, book, call, player, refusal, words

NOT_YOURS = "That character is not yours to act for here."

ONE_D20 = {"keep": "one", "second": None, "former": [], "sides": [], "faces": []}


def test_one_card_gathers_the_answers():
    table = Table().open("vault dc=15 open title=Gap", "ann bo ann")
    assert (table.players["status"], table.players["title"]) == ("open", "Gap")
    table.answer("ann", 7, manual=True)
    assert table.players["status"] == "open"
    table.answer("bo", 20, take=10, manual=True)
    assert (table.totals("players"), table.players["status"]) == ([15, 13], "done")
    assert table.outcomes("players") == ["success", "failure"]
    assert [row["effort"] for row in table.players["rows"]] == [
        {"option": 0, "take": None, "die": 7, "manual": True, **ONE_D20},
        {"option": 0, "take": 10, "die": None, "manual": False, **ONE_D20},
    ]
    assert table.needs == []


def test_a_whole_row_of_an_open_request():
    table = Table("yagura").open("vault:gap open threatened circumstance=2").answer("ann", 11)
    row = table.seen()
    terms = row["numbers"].pop("terms")
    assert [(say(term["label"]), term["counted"]) for term in terms] == [
        ("Modifier", 8),
        ("Circumstance", 2),
    ]
    assert say(row.pop("time")) == "1 minute"
    assert row == {
        "id": "ann",
        "name": "Ann",
        "side": "acting",
        "status": "answered",
        "npc": False,
        "hidden": False,
        "turn": 0,
        "calls": 0,
        "threatened": True,
        "tries": 0,
        "also": None,
        "said": None,
        "post": {"conditions": [], "feet": {}},
        "hindrances": [],
        "addable": [],
        "earlier": [],
        "bonuses": [],
        "changes": [],
        "taken_back": False,
        "conditions": [],
        "no_check": False,
        "amount": None,
        "unit": "",
        "worth": None,
        "reached": None,
        "progress": None,
        "ways": [],
        "actions": ["reroll", "bonus"],
        "boost": {"bonus": 0, "type": "untyped", "keep": "one"},
        "aiders": [],
        "public_die": True,
        "circumstance": 2,
        "verdicts": [],
        "notes": [],
        "effort": {"option": 0, "take": None, "die": 11, "manual": False, **ONE_D20},
        "numbers": {"die": 11, "modifier": 10, "total": 21},
        "outcome": "success",
        "degree": {
            "margin": 6,
            "greater": False,
            "band": "with style",
            "retry_barred": False,
            "rulings": [],
            "dc": 15,
            "dc_terms": [],
            "mishap": False,
        },
    }


def test_each_skill_of_a_choice_has_its_own_dc():
    table = Table().open("vault dc=20 | watch dc=10 open", "ann bo")
    table.answer("ann", 10).answer("bo", 10, option=1)
    assert (table.totals(), table.outcomes()) == ([18, 14], ["failure", "success"])
    table.send("dc", option=1, dc=15)
    assert [each["option"]["dc"] for each in table.gm["acting"]] == [20, 15]
    assert refusal(table.send, "dc", option=2) == "The request has no such option."


def test_tokens_of_one_actor_are_separate_rows():
    table = Table().open("vault dc=10 open", "g1 g2 g3 ann")
    table.dice = [4, 11, 19]
    table.send("roll-rest", npcs=True)
    assert table.totals() == [6, 13, 21, None]
    assert [row["name"] for row in table.gm["rows"]] == ["Guard", "Guard 2", "Guard 3", "Ann"]
    assert [need["public"] for need in table.needs] == [True] * 3
    table.dice = [5]
    assert table.send("roll-rest").totals() == [6, 13, 21, 13]


def test_an_empty_selection_asks_nobody():
    assert "Nobody was chosen" in refusal(Table().open, "vault", "")


@pytest.mark.parametrize(
    ("what", "fields", "cause"),
    [
        ("vault", {"who": "nobody"}, "no longer exists"),
        ("vault", {"against": "ann"}, "cannot be in one request twice"),
        ("tongue", {}, "Tongue is never checked"),
        ("vault circumstance=3", {}, "A circumstance is −2, 0 or +2"),
        ("vault dc=5", {"against": "bo"}, "either a DC or opponents"),
        ("vault", {"options": []}, "from 1 to 12 skills"),
        ("vault", {"options": [{"skill": "vault"}] * 13}, "from 1 to 12 skills"),
        ("vault", {"opposing": [{"skill": "vault"}] * 13}, "from 1 to 12 skills"),
        ("vault", {"who": "ann " * 201}, "limited to 200 characters"),
        ("vault", {"options": [{"skill": "vault", "conditions": ["fog"]}]}, "no condition"),
        ("vault", {"options": [{"skill": "vault", "override": True}]}, "“override” cannot be set"),
    ],
)
def test_a_request_that_makes_no_sense_is_refused(what, fields, cause):
    assert cause in refusal(Table("yagura").open, what, **fields)


def test_the_first_answer_stands_and_a_repeat_changes_nothing():
    table = Table().open("vault dc=15").answer("ann", 3, id="mine")
    before = table.step
    assert table.answer("ann", 3, id="mine").step == before
    assert refusal(table.answer, "ann", 20) == (
        "Ann has answered or been skipped already, and that stands."
    )
    assert "Ann has answered" in refusal(table.send, "skip", row="ann")


def test_an_answer_taken_back_does_not_return_when_delivered_again():
    table = Table().open("vault dc=15").answer("ann", 3, id="mine", turn=0)
    table.send("reset", row="ann").answer("ann", 3, id="mine", turn=0)
    assert table.row()["status"] == "waiting"
    assert "too late: Ann's" in refusal(table.answer, "ann", 4, turn=0)
    assert table.answer("ann", 5, turn=1).totals() == [13]
    assert table.send("reset", row="ann").row()["turn"] == 2


def test_a_player_acts_only_for_their_own():
    table = Table().open("vault dc=15", "ann bo")
    for kind in ("answer", "skip", "retry"):
        assert refusal(table.send, kind, player("bo"), row="ann") == NOT_YOURS
    assert refusal(table.send, "aid", player("ann"), row="ann", helper="cy") == NOT_YOURS
    assert refusal(table.answer, "cy", 5) == NOT_YOURS
    assert refusal(Table().open, "vault", "ann bo", sender=player("ann")) == NOT_YOURS


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        *[(kind, {}) for kind in ("roll-rest", "resend", "threaten", "circumstance", "dc")],
        *[(kind, {}) for kind in ("clock", "cancel")],
        ("reset", {"row": "ann"}),
        ("dismiss", {"row": "ann", "helper": "ann"}),
        ("join", {"actors": ["ann"]}),
        ("reveal", {"secret": "dc"}),
    ],
)
def test_the_gms_events_are_not_a_players(kind, fields):
    table = Table().open("vault dc=15")
    assert refusal(table.send, kind, player("ann"), **fields) == "Only the GM can do that."


def test_only_a_gm_can_override_and_the_card_says_so():
    table = Table().open("vault:spire dc=15", "di")
    table.cast["di"] = actor("Di", ranks={"vault": 3})
    assert "needs 4 ranks" in refusal(table.answer, "di", 9, override=True)
    assert "needs 4 ranks" in refusal(table.send, "answer", row="di")
    assert table.prompt("di", override=True)["options"][0]["refusal"]
    assert table.prompt("di", "gm")["options"][0]["refusal"]
    assert not table.prompt("di", "gm", override=True)["options"][0]["refusal"]
    table.send("answer", row="di", face=9, override=True)
    assert words(table.seen("di")["notes"])[0].startswith("GM override: This needs 4 ranks")


def test_rolling_for_the_rest_picks_the_best_option_and_skips_the_unable():
    table = Table().open(
        "cipher dc=5 | vault dc=20 min-ranks=5 | watch dc=9 min-ranks=1 open", "ann di"
    )
    table.dice = [10]
    table.send("roll-rest")
    assert table.row()["effort"]["option"] == 2
    assert table.row("di")["status"] == "skipped"
    assert words(table.seen("di")["notes"]) == ["This needs 1 rank in Cipher, and Di has 0."]
    assert table.send("reset", row="di").row("di")["notes"] == []
    assert table.row("di")["status"] == "waiting"


def test_skip_resend_and_cancel():
    table = Table().open("vault dc=15", "ann bo cy g1").answer("ann", 9)
    table.send("skip", player("bo"), row="bo").send("resend").send("resend", row="cy")
    assert [row["calls"] for row in table.players["rows"]] == [0, 0, 2, 1]
    always = ["circumstance", "threaten"]
    assert [row["actions"][-2:] for row in table.gm["rows"]] == [always] * 4
    assert [row["actions"][:-2] for row in table.gm["rows"]] == [
        ["aid", "reroll", "bonus", "reset"],
        ["reset"],
        ["answer", "aid", "skip", "resend"],
        ["answer", "aid", "skip"],
    ]
    assert [row["actions"] for row in table.players["rows"][:3]] == [
        ["reroll", "bonus"],
        [],
        ["answer", "aid", "skip"],
    ]
    assert "Bo has answered or been skipped" in refusal(table.answer, "bo", 9)
    table.send("cancel")
    assert (table.players["status"], table.seen("cy")["actions"]) == ("cancelled", [])
    assert refusal(table.answer, "cy", 9) == "The GM has cancelled this request."
    assert table.send("reveal", secret="dc").seen()["degree"]["margin"] == 2


def test_who_is_threatened_can_change_but_an_answer_given_stays():
    table = Table("yagura")
    table.cast["bo"]["threatened"] = True
    assert [row["threatened"] for row in table.open("vault", "ann bo").gm["rows"]] == [False, True]
    assert not table.open("vault", "bo", threatened=False).row("bo")["threatened"]
    table.open("vault dc=15", "ann bo cy di").answer("ann", take=10).send("threaten")
    assert "take 10 needs 4 ranks" in refusal(table.answer, "cy", take=10)
    table.send("threaten", row="cy", on=False).answer("cy", take=10).answer("di", take=10)
    assert (table.totals(), table.row()["notes"]) == ([18, None, 10, 14], [])


def test_a_circumstance_counts_once_and_needs_no_reroll():
    table = Table().open("vault dc=15 circumstance=2", "bo cy").answer("bo", 10)
    assert table.ways("total", "cy") == [None, 12, 22]
    table.send("circumstance", value=5).send("circumstance", row="cy", value=-1).answer("cy", 10)
    assert table.totals() == [18, 9]
    assert [term["counted"] for term in table.row("bo")["numbers"]["terms"]] == [3, 5]
    assert table.send("circumstance").totals() == [13, 10]


def test_the_gms_circumstance_stacks_as_it_would_have_from_the_start():
    mods = [
        {"source": "tools", "skill": "vault", "type": "circumstance", "value": 2},
        {"source": "gear", "skill": "vault", "type": "competence", "value": 5},
        {"source": "mud", "skill": "vault", "type": "circumstance", "value": -2},
    ]
    table = Table("yagura")
    table.cast["ann"] = actor("Ann", mods=mods)
    table.open("vault dc=15").answer("ann", 10)
    assert table.totals() == [13]
    assert table.send("circumstance", value=-2).totals() == [11]
    terms = table.row()["numbers"]["terms"][-4:]
    assert [(term["value"], term["counted"]) for term in terms] == [
        (2, 0),
        (5, 3),
        (-2, 0),
        (-2, -2),
    ]
    assert words(term["label"] for term in terms) == ["tools", "gear", "mud", "Circumstance"]
    assert "is −2, 0 or +2" in refusal(table.send, "circumstance", value=1)
    assert table.gm["circumstances"] == [-2, 0, 2]


def test_a_condition_that_was_ruled_out_stays_out_under_a_circumstance():
    shared = {"skill": "vault", "type": "circumstance"}
    mods = [
        {"source": "dry", "value": 3, "excludes": ["wet"], **shared},
        {"source": "wet", "value": -1, **shared},
    ]
    table = Table()
    table.cast["ann"] = actor("Ann", mods=mods)
    assert table.open("vault").answer("ann", 10).send("circumstance", value=1).totals() == [14]


def test_the_gms_conditions_and_the_players_both_count_once():
    options = [{"skill": "vault", "use": "gap", "conditions": ["pole"]}]
    table = Table("yagura").open("vault", options=options)
    offered = table.prompt()["options"][0]["conditions"]
    assert [each["id"] for each in offered] == ["run-up", "standing", "wind"]
    assert table.ways("total", conditions=[["run-up"]])[1] == 21
    assert table.answer("ann", 10, conditions=["run-up", "pole"]).totals() == [21]


def test_a_past_result_outlives_changes_to_the_actor_and_the_rulebook():
    table = Table().open("vault dc=12", "ann bo").answer("ann", 10)
    before = table.row()
    table.cast["ann"], table.book = actor("Ann", vault=-5), book("shattered-gods", greater_margin=0)
    table.answer("bo", 20)
    assert (table.row(), before["degree"]["greater"]) == (before, True)
    assert table.row("bo")["degree"]["greater"]
    del table.cast["ann"]
    table.book = {"game": "shattered-gods"}
    assert table.send("dc", dc=19).outcomes() == ["failure", "success"]


def test_a_request_is_answered_under_the_game_and_rules_that_it_was_made_under():
    table = Table()
    table.cast["ann"] = actor("Ann", ranks={"vault": 1})
    table.cast["ann"]["character"]["classes"] = [{"class": "acrobat", "level": 1}]
    table.open("vault dc=12")
    assert table.players["rules"] == {"game": "shattered-gods", "settings": {}, "rulings": None}
    table.book = book("shattered-gods", class_bonus=0, take15_time=4)
    assert table.ways("take") == [None, 10, 20]
    assert table.fork().answer("ann", 10).totals() == [14]
    table.book = book("yagura")
    assert "for yagura, not shattered-gods" in refusal(table.send, "roll-rest")


def test_characters_can_be_added():
    table = Table().open("vault dc=15").send("join", actors=["bo", "ann", "bo"])
    assert [(row["id"], row["status"]) for row in table.gm["rows"]] == [
        ("ann", "waiting"),
        ("bo", "waiting"),
    ]
    assert "Nobody was chosen" in refusal(table.send, "join", actors=["ann"])
    assert "not opposed" in refusal(table.send, "join", actors=["cy"], side="opposing")


@pytest.mark.parametrize(
    ("rule", "faces", "outcome"),
    [
        ("all", (2, 7, 10), "success"),
        ("all", (20, 20, 9), "failure"),
        ("any", (1, 1, 10), "success"),
        ("any", (1, 6, 9), "failure"),
        ("half", (2, 7, 1), "success"),
        ("half", (2, 1, 1), "failure"),
        ("half", (2, 1, None), "success"),
        ("average", (17, 1, 1), "success"),
        ("average", (16, 1, 1), "failure"),
        ("all", (None, None, None), None),
        ("none", (20, 20, 20), None),
    ],
)
def test_a_group_verdict_comes_when_all_are_in(rule, faces, outcome):
    table = Table().open(f"vault dc=10 group={rule}", "ann bo cy")
    for row, face in zip(("ann", "bo", "cy"), faces, strict=True):
        assert table.players["group_outcome"] is None
        table.answer(row, face) if face else table.send("skip", row=row)
    assert (table.players["group"], table.players["group_outcome"]) == (rule, outcome)


def test_a_passive_check_is_silent_takes_no_time_and_ignores_threat():
    table = Table("yagura").open("vault:gap passive threatened open", "ann bo")
    assert (table.totals(), table.outcomes()) == ([18, 13], ["success", "failure"])
    assert (table.players, table.gm["time"], table.row()["notes"]) == (None, None, [])
    assert (table.gm["passive"], say(table.row()["time"])) == (True, "no action")
    assert table.send("join", actors=["cy"]).totals() == [18, 13, 10]
    assert not Table().open("vault passive").gm["aid"]
    assert Table("pf1").open("use magic device passive", "ann").row()["status"] == "skipped"


def test_the_clock_advances_once_by_the_slowest_characters_time():
    table = Table("yagura").open("vault dc=30 seconds=60", "ann bo").answer("bo", 5)
    table.answer("ann", take=15)
    assert [say(table.players["time"]), say(table.gm["unclocked"])] == ["4 minutes"] * 2
    assert table.players["unclocked"] is None
    assert table.send("clock", id="tick").send("clock", id="tick").send("clock").clock == 1240
    assert table.gm["unclocked"] is None
    table.send("retry", row="ann").answer("ann", 3)
    assert (say(table.gm["unclocked"]), table.send("clock").clock) == ("1 minute", 1300)
    assert (table.send("reset", row="ann").clock, table.gm["unclocked"]) == (1240, None)


def test_the_clock_moves_once_wherever_a_gm_is_cut_off():
    table = Table().open("vault dc=9 seconds=60").answer("ann", 9)
    rival = table.fork()
    assert table.store("clock").step["clock"] == rival.store("clock").step["clock"] == 1060
    before_moving, after_moving = table.fork(), table.fork()
    after_moving.clock = 1060
    assert say(before_moving.gm["unclocked"]) == "1 minute"
    for each in (before_moving, after_moving):
        assert (each.send("clock").clock, each.gm["unclocked"]) == (1060, None)


def test_a_failure_that_bars_a_retry_is_remembered():
    table = Table().open("vault:gap open retries circumstance=1").answer("ann", 2)
    table.send("retry", player("ann"), row="ann").answer("ann", 1, turn=1)
    assert (table.seen()["tries"], table.seen()["degree"]["retry_barred"]) == (1, True)
    assert (table.seen()["actions"], table.totals()) == (["reroll", "bonus"], [10])
    for sender, override in [(player("ann"), True), (GM, False)]:
        said = refusal(table.send, "retry", sender, row="ann", override=override)
        assert said == "Ann's failure bars a retry."
    table.send("retry", row="ann", override=True).answer("ann", 20, turn=2)
    assert (table.outcomes(), say(table.gm["time"])) == (["success"], "3 minutes")


def test_a_player_retries_only_a_failure_and_only_if_the_gm_allows_it():
    def retry(table):
        return refusal(table.send, "retry", player("ann"), row="ann")

    no = "Ann cannot try this again now."
    assert retry(Table().open("vault dc=15").answer("ann", 2)) == no
    assert retry(Table().open("vault dc=15 retries").answer("ann", 20)) == no
    assert refusal(Table().open("vault dc=15").send, "retry", row="ann") == no
    assert "retry" in Table().open("vault dc=15").answer("ann", 2).row()["actions"]
    contest = Table().open("creep retries", against="bo").answer("ann", 1).answer("bo", 20)
    assert (refusal(contest.send, "retry", row="ann"), contest.gm["retries"]) == (no, False)
    assert "retry" not in contest.row()["actions"]


def test_tries_and_events_have_limits():
    table = Table().open("vault dc=99").answer("ann", 1)
    row = table.request["rows"][0]
    row["earlier"] = [row["now"]] * 99
    table.send("retry", row="ann").answer("ann", 1)
    assert "limit of 100 " in refusal(table.send, "retry", row="ann")
    table.request["seen"] = [str(number) for number in range(9999)]
    assert "limit of 10000 " in refusal(table.send("resend").send, "resend")
    assert "limit of 64 " in refusal(table.send, "resend", id="x" * 65)
    assert "no choice called “dance”" in refusal(table.send, "dance")


def test_one_who_is_unable_does_not_stop_the_rest_from_rolling():
    table = Table().open("vault min-ranks=5", "di ann")
    table.dice = [9]
    assert table.send("roll-rest").totals() == [None, 17]


def test_a_passive_check_works_for_a_skill_that_must_be_rolled():
    table = Table("pf1")
    table.cast["ann"] = actor("Ann", **{"use-magic-device": 5})
    assert (table.open("use magic device passive").totals(), table.row()["notes"]) == ([15], [])


def test_a_new_dc_and_an_answer_may_come_in_either_order():
    early = Table().open("vault dc=5 open").send("dc", dc=9, id="a").answer("ann", 3, id="b")
    late = Table().open("vault dc=5 open").answer("ann", 3, id="b").send("dc", dc=9, id="a")
    assert early.request == late.request


def test_an_event_needs_a_kind_and_a_short_id():
    table = Table().open("vault").send("resend", id="x" * 64)
    args = {"record": table.request, "event": {"id": "e"}, "user": GM, "now": 0}
    assert "no choice called “”" in refusal(table.ask, "requests.apply", **args)


def test_a_prompt_opens_on_the_best_chance_of_a_roll():
    assert Table().open("vault dc=22 | watch dc=13 open").prompt()["best"] == 1
    assert Table().open("vault | watch dc=13 open").prompt()["best"] == 1


def test_a_request_may_be_as_large_as_its_limits():
    table = Table()
    table.cast = {f"n{number}": actor("N") for number in range(201)}
    keys, options = list(table.cast), [{"skill": "vault"}] * 12
    table.open("vault", " ".join(keys[:199]), keys[199], options=options, opposing=options)
    assert len(table.gm["rows"]) == 200
    draft = {"options": options, "who": keys[:199], "against": keys[199:]}
    assert "limited to 200" in refusal(
        call, "requests.describe", user=GM, book=table.book, draft=draft
    )


def test_a_single_second_can_be_clocked():
    assert say(Table().open("vault seconds=1").answer("ann", 3).gm["unclocked"]) == "1 second"


def test_an_average_of_exactly_the_dc_is_no_margin_to_spare():
    table = Table().open("vault dc=10 group=average", "ann bo").answer("ann", 2).answer("bo", 6)
    assert table.gm["group_outcome"] == "failure"
