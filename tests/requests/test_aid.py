"""Helpers join a request, and their bonus arrives by itself."""

import itertools

import pytest

from taketen.wording import say
from tests.requests.playing import SCREEN, Table, actor, call, player, refusal, words


def test_helpers_in_any_order_and_delivered_twice_all_count_once():
    start = Table().open("vault dc=20 open")
    helpers = [("bo", 7), ("cy", 9), ("di", 6)]
    ends = []
    for order in itertools.permutations([*helpers, ("ann", 8)]):
        table = start.fork()
        for name, face in order * 2:
            how = {"kind": "answer"} if name == "ann" else {"kind": "aid", "helper": name}
            table.send(**how, sender=player(name), row="ann", face=face, id=name)
        ends.append(table.step)
    assert all(end == ends[0] for end in ends)
    assert table.totals() == [20]
    assert [(each["name"], each["total"]) for each in table.seen()["aiders"]] == [
        ("Bo", 10),
        ("Cy", 9),
        ("Di", 10),
    ]


def test_nobody_helps_themself_or_helps_twice():
    table = Table().open("vault dc=20", "ann cy di").aid("bo", "ann", 9)
    assert refusal(table.aid, "ann", "ann", 9) == "Nobody can help themself."
    for row in ("ann", "cy"):
        assert "is helping Ann already" in refusal(table.aid, "bo", row, 9)
    table.send("skip", row="di")
    assert refusal(table.aid, "cy", "di", 9) == "Di can take no more help."


def test_the_gm_adds_late_aid_and_strikes_a_helper_out_without_a_reroll():
    table = Table().open("vault dc=20").answer("ann", 10)
    table.dice = [15]
    table.send("aid", row="ann", helper="bo").send("aid", row="ann", helper="cy", take=10)
    assert (table.totals("players"), table.outcomes("players")) == ([22], ["success"])
    labels = words(term["label"] for term in table.row()["numbers"]["terms"])
    assert labels[1:] == ["Aid from Bo (total 18)", "Aid from Cy (total 10)"]
    assert "aid_take10" in table.row()["degree"]["rulings"]
    table.send("dismiss", row="ann", helper="bo")
    assert ([each["id"] for each in table.row()["aiders"]], table.totals()) == (["cy"], [20])


def test_aid_is_closed_by_the_game_the_use_or_the_gm():
    for table, cause in [
        (Table("yagura").open("vault"), "Yagura has no aid"),
        (Table().open("vault no-aid"), "The GM allows no aid"),
        (Table().open("vault:spire", "di"), "cannot be aided"),
    ]:
        assert "aid" not in table.players["rows"][0]["actions"]
        assert cause in refusal(table.aid, "bo", table.gm["rows"][0]["id"], 9, override=True)
    table = Table().open("vault:spire | watch", "di")
    assert "Top a spire cannot be aided" in refusal(table.aid, "bo", "di", 9)
    assert "cannot be aided" in say(table.aid_prompt("bo", "di")["refusal"])
    assert table.send("aid", row="di", helper="bo", take=20, override=True).row("di")["aiders"]


def test_another_skill_helps_only_where_the_game_allows_it():
    table = Table().open("vault dc=20").aid("bo", "ann", 5, skill="wade")
    assert [(each["skill_name"], each["total"]) for each in table.row()["aiders"]] == [("Wade", 10)]
    assert "needs 1 rank in Cipher" in refusal(table.aid, "cy", "ann", 5, skill="cipher")
    offered = [each["id"] for each in table.aid_prompt("cy")["skills"]]
    assert ("wade" in offered, "tongue" in offered) == (True, False)
    table = Table("pf1").open("vault dc=20")
    assert refusal(table.aid, "bo", "ann", 5, skill="wade") == (
        "In this game a helper must use the same skill."
    )
    assert table.aid_prompt("bo")["skills"] == []
    table.aid("cy", "ann", 5, skill="vault")
    table.send("aid", row="ann", helper="bo", face=5, skill="cipher", override=True)
    assert len(table.row()["aiders"]) == 2


def test_a_helper_must_qualify_only_where_the_game_says_so():
    for game, allowed in [("shattered-gods", True), ("pf1", False)]:
        table = Table(game).open("vault dc=20 min-ranks=5")
        assert (table.aid_prompt("di")["refusal"] is None) == allowed
        if allowed:
            assert table.aid("di", "ann", 6).row()["aiders"][0]["total"] == 10
        else:
            assert "needs 5 ranks in Vault, and Di has 4" in refusal(table.aid, "di", "ann", 6)


def test_a_helper_takes_only_as_the_rules_allow():
    table = Table().open("vault dc=20")
    assert refusal(table.aid, "bo", "ann", take=20) == "A helper may not take 20, but may roll."
    assert [bool(way["closed"]) for way in table.aid_prompt("bo")["methods"]] == [
        False,
        False,
        True,
    ]
    table = Table("pf1", aid_take10=True).open("vault dc=20", "ann bo").send("threaten", row="bo")
    assert "while threatened" in refusal(table.aid, "bo", "ann", take=10)
    assert table.aid_prompt("bo")["methods"][1]["closed"]
    assert not table.aid_prompt("cy")["methods"][1]["closed"]
    table = Table("pf1", aid_take10=True, aid_other_skill=True).open("vault threatened")
    assert "while threatened" in refusal(table.aid, "bo", "ann", take=10, skill="wade")


def test_help_counts_only_for_the_skill_it_was_given_to():
    table = Table().open("vault dc=20 | watch dc=20 open").aid("bo", "ann", 9, option=1)
    assert [each["methods"][1]["total"] for each in table.prompt()["options"]] == [18, 13]
    assert table.fork().answer("ann", 10).totals() == [18]
    assert table.answer("ann", 10, option=1).totals() == [13]


def test_a_helper_sees_the_chance_to_help_and_what_it_is_worth():
    table = Table().open("vault dc=22 open circumstance=2")
    prompt = table.aid_prompt("bo")
    assert (prompt["modifier"], prompt["dc"], prompt["bonus"]) == (3, 10, 2)
    assert [way["percent"] for way in prompt["methods"]] == [70, 100, None]
    lifts = [(say(each["method"]), each["before"], each["after"]) for each in prompt["lifts"]]
    assert lifts == [("Roll", 45, 52), ("Take 10", 45, 55)]
    assert table.aid_prompt("bo", skill="wade")["modifier"] == 5
    assert table.aid("cy", "ann", 20).aid_prompt("bo")["lifts"][1]["after"] == 65
    assert table.answer("ann", 3).aid_prompt("bo")["lifts"] == []
    assert Table().open("vault dc=20").aid_prompt("bo")["lifts"] == []
    assert Table().open("cipher dc=20 open").aid_prompt("bo")["lifts"] == []
    contest = Table().open("creep open", against="g1")
    assert [each["after"] for each in contest.aid_prompt("bo")["lifts"]] == [81, 84]


def test_helpers_are_limited():
    table = Table().open("vault dc=20")
    for number in range(101):
        table.cast[f"h{number}"] = actor("Helper")
    helper = table.aid("h0", "ann", 3).request["rows"][0]["now"]["aiders"]
    helper += [helper[0] | {"id": f"h{number}"} for number in range(1, 99)]
    assert "no more help" in refusal(table.aid("h99", "ann", 3).aid, "h100", "ann", 3)


def test_a_helpers_prompt_names_each_skill_and_each_closed_take():
    prompt = Table().open("vault seconds=60").aid_prompt("bo")
    assert {"id": "wade", "name": "Wade"} in prompt["skills"]
    closed = prompt["methods"][2]
    assert (closed["take"], say(closed["name"]), closed["seconds"]) == (20, "Take 20", 600)
    assert (say(closed["time"]), closed["total"]) == ("10 minutes", None)


def test_typed_aid_is_refused_where_there_is_no_aid():
    table = Table("yagura")
    assert "Yagura has no aid" in refusal(table.check, "vault", aid=[{"total": 12}])
    assert table.needs == []
    assert Table().check("vault", take=10, aid=[{"total": 12}, {"total": 9}]).totals() == [20]


def test_a_helpers_own_check_is_plain():
    table = Table("yagura", aid=True, aid_take20=True).open("vault:gap open")
    assert table.aid_prompt("cy")["methods"][3]["total"] == 20
    table = Table(aid_dc=15).open("lore")
    assert table.aid_prompt("cy")["methods"][0]["percent"] == 30


def test_a_refusal_of_another_skill_names_its_ruling():
    table = Table(aid_other_skill=False)
    table.book["house"] = 'rulings = ["aid_other_skill"]' + table.book["house"]
    refused = table.open("vault").aid_prompt("bo", skill="wade")["refusal"]
    assert refused["values"]["rulings"] == ["aid_other_skill"]


def test_aid_that_the_gm_forced_counts_and_is_noted():
    table = Table().open("vault:spire dc=9", "di").answer("di", 3)
    table.send("aid", row="di", helper="bo", face=9, override=True)
    assert table.totals() == [9]
    assert "GM override: Top a spire cannot be aided" in words(table.row("di")["notes"])[0]


@pytest.mark.parametrize("sender", [player("bo"), SCREEN], ids=["in Foundry", "behind the screen"])
def test_help_with_another_skill_counts_once_the_gm_accepts_it(sender):
    table = Table().open("vault dc=20")
    table.send("aid", sender, helper="bo", row="ann", face=9, skill="wade").answer("ann", 10)
    assert (table.totals(), table.prompt()["helped_by"]) == ([18], [[]])
    assert "if the GM accepts it" in say(table.seen()["aiders"][0]["label"])
    assert "Only the GM" in refusal(table.send, "accept", player("ann"), row="ann", helper="bo")
    assert "accept" in table.row()["actions"]
    assert table.send("accept", row="ann", helper="bo").totals() == [20]


def test_a_prompt_names_helpers_only_for_the_skill_that_they_help_with():
    table = Table().open("vault dc=20 | watch dc=20").aid("bo", "ann", 9, option=1)
    assert table.aid("cy", "ann", 2).prompt()["helped_by"] == [[], ["Bo"]]


def test_aid_is_offered_only_to_those_with_a_character_free_to_give_it():
    def may_aid(*owned):
        view = call("requests.tailor", view=table.players, user=player(*owned))
        return ["aid" in row["actions"] for row in view["rows"]]

    table = Table().open("vault dc=20", "ann bo")
    assert (may_aid("ann"), may_aid("cy"), may_aid()) == ([False, True], [True] * 2, [False] * 2)
    table.aid("cy", "ann", 9)
    assert may_aid("cy") == [False] * 2
