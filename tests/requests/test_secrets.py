"""What players are shown, offered and refused never depends on a secret."""

import json

import pytest

from taketen.wording import say
from tests.requests.playing import GM, SCREEN, Table, call, player, refusal, words


def facts(table):
    row = table.players and table.seen()
    if not row:
        return ""
    shown = {
        "asked": True,
        "total": row["numbers"],
        "verdict": row["outcome"],
        "dc": table.players["acting"][0]["option"]["dc"] and row["degree"],
    }
    return " ".join(name for name, value in shown.items() if value)


def played(preset, dc=20, die=17, more=""):
    table = Table()
    table.dice = [die]
    table.open(f"vault dc={dc} {preset} {more}")
    return table if preset == "secret" else table.answer("ann", die)


@pytest.mark.parametrize(
    ("preset", "shown"),
    [
        ("open", "asked total verdict dc"),
        ("hidden-dc", "asked total verdict"),
        ("", "asked total verdict"),
        ("hidden-verdict", "asked total"),
        ("blind", "asked"),
        ("secret", ""),
    ],
)
def test_each_preset_shows_what_it_says(preset, shown):
    table = played(preset)
    assert (facts(table), table.totals(), table.outcomes()) == (shown, [25], ["success"])


@pytest.mark.parametrize(
    ("secret", "shown", "left"),
    [
        ("check", "asked", ["rolls", "verdicts", "dc"]),
        ("rolls", "asked total", ["verdicts", "dc"]),
        ("declared", "asked total", ["verdicts", "dc"]),
        ("verdicts", "asked verdict", ["rolls", "dc"]),
        ("dc", "asked total verdict dc", []),
        ("npcs", "asked", ["rolls", "verdicts", "dc"]),
    ],
)
def test_a_reveal_shows_just_what_was_chosen(secret, shown, left):
    table = played("secret").send("reveal", secret=secret)
    assert (facts(table), table.gm["reveals"]) == (shown, left)
    assert table.players["reveals"] == []


def test_a_blind_card_is_the_same_whatever_was_rolled():
    win, loss = (
        played("blind", 5, 20, "group=all"),
        played("blind", 30, 1, "group=all no-retry-by=2"),
    )
    assert win.players == loss.players
    assert [need["public"] for need in win.needs] == [False]


def test_a_players_face_is_not_used_in_a_blind_check_but_a_gms_is():
    table = Table().open("vault dc=20 blind", "ann bo")
    table.dice = [2, 3]
    table.aid("cy", "ann", 20).answer("ann", 20, manual=True)
    table.send("answer", row="bo", face=6, manual=True).send("aid", row="bo", helper="di", face=1)
    assert (table.totals(), table.row()["aiders"][0]["total"]) == ([11, 9], 2)
    assert (table.row()["effort"]["manual"], table.seen("bo")["effort"]["die"]) == (False, None)


def test_a_blind_helpers_bonus_shows_nowhere():
    def helped(die):
        table = Table().open("vault dc=20 blind")
        table.dice = [die]
        table.aid("bo", "ann")
        return table.players, table.prompt(), table.aid_prompt("cy")

    assert helped(1) == helped(20)
    assert helped(1)[0]["rows"][0]["aiders"][0]["name"] == "Bo"


def test_a_secret_check_takes_nothing_from_players():
    table = played("secret")
    assert refusal(table.aid, "bo", "ann", 9) == "Only the GM can do that."
    assert "resend" not in table.send("reset", row="ann").row()["actions"]


def test_a_hidden_dc_shapes_neither_the_prompt_nor_a_refusal():
    easy, hard = (Table("pf1").open(f"lore dc={dc}") for dc in (10, 25))
    assert easy.prompt() == hard.prompt()
    assert easy.ways("percent") == [None] * 3
    assert (easy.answer("ann", 20).outcomes(), hard.answer("ann", 20).outcomes()) == (
        ["success"],
        ["failure"],
    )
    assert words(hard.seen()["notes"]) == ["Untrained: cannot succeed above DC 10."]
    assert "only try up to DC 10" in refusal(Table("pf1").open("lore dc=25 open").answer, "ann", 9)


def test_a_uses_usual_dc_is_used_but_not_shown():
    table = Table().open("vault:gap")
    assert (table.prompt()["options"][0]["dc"], table.ways("percent", view="gm")[0]) == (None, 70)
    assert table.fork().send("dc").ways("percent", view="gm")[0] is None
    table.answer("ann", 1)
    assert (table.row()["degree"]["band"], table.seen()["degree"]) == ("falls", None)


@pytest.mark.parametrize("game", ["yagura", "srd35"])
def test_take_20_against_a_hidden_dc_is_only_declared(game):
    trap, lock = (
        Table(game).open(f"vault dc=20 hidden-verdict seconds=6 {more}")
        for more in ("no-retry-by=5", "")
    )
    assert trap.prompt() == lock.prompt()
    assert (lock.ways("total")[1], lock.ways("total")[-1]) == (18, None)
    assert words(lock.ways("notes")[-1]) == ["You only declare this. The GM reveals the total."]
    assert "declared" not in trap.gm["reveals"]
    assert trap.answer("ann", take=20).players == lock.answer("ann", take=20).players
    assert (trap.totals(), lock.totals(), trap.totals("players")) == ([9], [28], [None])
    assert (say(trap.players["time"]), trap.gm["reveals"][0]) == ("2 minutes", "declared")
    trap.send("reveal", secret="declared")
    assert (trap.totals("players"), trap.seen()["notes"]) == ([9], [])


def test_take_20_is_plain_where_no_secret_can_change_it():
    assert Table().open("vault dc=20 no-retry-by=5").answer("ann", take=20).totals("players") == [
        28
    ]
    table = Table("yagura").open("vault dc=20 no-retry-by=5 open")
    assert table.ways("total")[3] == 9
    assert table.answer("ann", take=20).totals("players") == [9]
    assert Table("yagura").open("vault threatened").ways("notes")[3] == []


def test_a_retry_is_offered_alike_and_a_barred_one_fails_in_silence():
    barred, free = (
        Table().open(f"vault dc=20 retries {more}").answer("ann", 2)
        for more in ("no-retry-by=5", "")
    )
    assert barred.players == free.players
    assert barred.seen()["actions"] == ["again", "reroll", "retry", "bonus"]
    for table in (barred, free):
        table.send("retry", player("ann"), row="ann", override=True).answer("ann", 20)
    assert (barred.outcomes(), free.outcomes()) == (["failure"], ["success"])
    degree = barred.row()["degree"]
    assert (degree["greater"], degree["band"], degree["retry_barred"]) == (False, "", True)
    assert words(barred.row()["notes"]) == ["An earlier failure had barred this retry."]
    assert barred.seen()["notes"] == []
    assert "bars a retry" in refusal(barred.send, "retry", row="ann")
    assert "again" in played("hidden-verdict", more="retries").seen()["actions"]


def test_an_absent_players_option_is_not_chosen_by_hidden_dcs():
    def option(dcs, preset=""):
        table = Table().open(f"watch dc={dcs[0]} | vault dc={dcs[1]} {preset}")
        table.dice = [9]
        return table.prompt()["best"], table.send("roll-rest").seen()["effort"]["option"]

    assert option((1, 30)) == option((30, 1)) == (1, 1)
    assert option((1, 30), "open") == (0, 0)


def hidden_contest(against, dice, preset="hidden-verdict"):
    table = Table().open(f"creep hide-npcs {preset}", against=against, contest=True)
    table.dice = list(dice)
    return table.answer("ann", 10)


def test_a_hidden_contest_looks_the_same_won_or_lost_and_against_any_number():
    tables = [
        hidden_contest("g1", [1]),
        hidden_contest("g1 g2 spy", [20] * 3),
        hidden_contest("", []),
    ]
    assert tables[0].players == tables[1].players == tables[2].players
    for table in tables:
        table.dice = [15]
        table.send("aid", row="ann", helper="bo").send("circumstance", value=1)
    assert tables[0].players == tables[1].players
    assert "Guard" not in json.dumps(tables[1].players)
    assert "Watch" not in json.dumps(tables[1].players)


def test_hidden_opponents_hide_their_numbers_even_in_an_open_contest():
    table = hidden_contest("g1", [20], "open")
    assert (table.outcomes("players"), table.seen()["degree"]) == (["failure"], None)
    assert (table.gm["reveals"], table.row("g1")["hidden"]) == (["dc", "npcs"], True)
    assert table.fork().send("reveal", secret="dc").seen()["degree"] is None
    table.send("reveal", secret="npcs")
    assert (table.totals("players"), table.outcomes("players")) == (
        [19, None],
        ["failure", "success"],
    )


def test_a_hidden_token_among_visible_ones_leaves_no_trace():
    def cut(against, dice):
        table = Table()
        table.cast["spy"]["character"]["name"] = "Guard"
        table.dice = dice
        table.open("creep vs=watch", against=against).answer("ann", 10)
        return table.players, table.send("reveal", secret="dc").players

    assert cut("spy g1", [20, 3]) == cut("g1", [3])
    assert Table().open("creep open", against="spy").players["hidden"] == ["declared", "dc"]
    with_spy = Table().open("vault dc=9 seconds=6 open group=all", "spy ann").answer("ann", 9)
    with_spy.send("answer", row="spy", take=20)
    alone = Table().open("vault dc=9 seconds=6 open group=all").answer("ann", 9)
    assert with_spy.players == alone.players
    assert Table().open("vault open", "spy").players is None


def test_a_hidden_row_is_refused_in_the_same_words_as_one_that_is_not_there():
    table = Table().open("vault dc=9", "ann spy")
    assert refusal(table.aid, "bo", "spy", 9, turn=7) == refusal(table.aid, "bo", "g1", 9, turn=7)
    assert refusal(table.prompt, "spy") == refusal(table.prompt, "g1")
    table.send("aid", row="spy", helper="bo", face=3).aid("bo", "ann", 9)
    assert len(table.seen()["aiders"]) == 1


def test_players_can_watch_for_a_hidden_sneak():
    table = Table().open("creep vs=watch", "spy", "ann bo")
    assert table.players["acting"] == []
    table.dice = [8]
    table.answer("ann", 10).answer("bo", 12)
    assert table.outcomes("players") == ["failure", "success"]


def test_an_npcs_numbers_are_as_secret_as_the_dc():
    table = Table().open("vault dc=9 min-ranks=1 circumstance=3", "g1 g2")
    table.cast["g2"]["character"]["totals"] = {}
    table.dice = [9]
    table.send("roll-rest")
    assert (table.totals("players"), table.outcomes("players")) == ([None] * 2, ["success", None])
    assert (table.seen("g1")["circumstance"], table.seen("g2")["notes"]) == (0, [])
    assert (table.row("g1")["circumstance"], len(table.row("g2")["notes"])) == (3, 1)
    assert Table().open("creep", against="g1").ways("percent") == [None] * 3
    assert Table().open("vault blind circumstance=3").seen()["circumstance"] == 3


def test_a_players_character_is_never_hidden():
    table = Table()
    table.cast["ann"]["tokens"] = [{"name": "Ann", "hidden": True}]
    assert table.open("vault hide-npcs").seen()["hidden"] is False


def test_a_blind_check_of_ones_own_keeps_its_secrets():
    task = {"threatened": True, "circumstance": 2, "seconds": 9, "min_ranks": 1, "no_retry_by": 3}
    totals = {"aid": [{"total": 12}], "against": [{"total": 30}], "conditions": ["pole"]}
    table = Table().check("vault:gap", take=10, visibility="blind", **task, **totals)
    assert (table.totals(), table.outcomes()) == ([23], ["failure"])
    assert (table.row()["degree"]["retry_barred"], say(table.gm["time"])) == (True, "9 seconds")
    [option] = table.players["acting"]
    assert (option["against"], option["option"]["no_retry_by"]) == ([], None)
    assert (table.totals("players"), table.step["public"]) == ([None], False)
    assert "either a DC or opponents" in refusal(table.send, "dc", dc=5)


def test_npcs_who_join_later_are_kept_off_the_card_too():
    def names(table):
        return [row["name"] for row in table.players["rows"]]

    table = Table().open("vault hide-npcs").send("join", actors=["g1"])
    assert names(table) == ["Ann"]
    table.send("reveal", secret="npcs").send("join", actors=["g2", "spy"])
    assert names(table) == ["Ann", "Guard", "Guard 2"]


def test_hidden_verdicts_are_hidden_for_each_opponent_too():
    table = Table().open("creep vs=watch hidden-verdict", against="bo")
    table.answer("ann", 9).answer("bo", 9)
    assert [row["verdicts"] for row in table.players["rows"]] == [[], []]


def test_a_barred_retry_reaches_no_degree():
    table = Table().open("vault:gap retries").answer("ann", 1)
    table.send("retry", player("ann"), row="ann").answer("ann", 20)
    assert (table.outcomes("players"), table.row()["degree"]["band"]) == (["failure"], "")


def test_a_uses_usual_dc_refuses_nobody_while_the_real_one_is_hidden():
    table = Table("pf1").open("knowledge arcana: tough dc=5").answer("ann", 9)
    assert (table.outcomes(), len(table.seen()["notes"])) == (["success"], 1)
    table = Table("pf1").open("lore dc=5", "g1").send("answer", row="g1", face=9)
    assert (len(table.row("g1")["notes"]), table.seen("g1")["notes"]) == (1, [])


def test_a_blind_take_20_is_revealed_with_the_rolls():
    table = Table("yagura").open("vault dc=5 blind").answer("ann", take=20)
    assert table.gm["reveals"] == ["rolls", "verdicts", "dc"]


@pytest.mark.parametrize(("helper", "preset"), [("spy", ""), ("g1", "hide-npcs")])
def test_a_hidden_helper_leaves_no_trace_but_in_the_verdict(helper, preset):
    alone = Table().open(f"vault dc=18 {preset}").answer("ann", 10)
    table = Table().open(f"vault dc=20 {preset}")
    table.dice = [20]
    table.send("aid", row="ann", helper=helper).answer("ann", 10)
    assert (table.totals(), table.players) == ([20], alone.players)
    assert (table.screened(), table.csv(SCREEN)) == (alone.screened(), alone.csv(SCREEN))
    assert [need["public"] for need in table.needs] == [False]
    told = table.fork().send("reveal", secret="dc").seen()
    assert (words(term["label"] for term in told["numbers"]["terms"])[1:], told["aiders"]) == (
        ["Aid"],
        [],
    )
    assert len(table.send("reveal", secret="npcs").seen()["aiders"]) == 1


@pytest.mark.parametrize("preset", ["open", "hidden-dc"])
def test_an_npc_helpers_numbers_are_as_secret_as_the_dc(preset):
    def helped(face):
        table = Table().open(f"vault dc=20 {preset}")
        return table.send("aid", row="ann", helper="g1", face=face).answer("ann", 10)

    low, high = helped(9), helped(19)
    assert (low.screened(), low.csv(SCREEN)) == (high.screened(), high.csv(SCREEN))
    assert (low.players == high.players) == (preset != "open")
    [row] = low.screened()["rows"]
    assert words(term["label"] for term in row["numbers"]["terms"])[1:] == ["Aid from Guard"]


@pytest.mark.parametrize(
    ("tokens", "name"),
    [
        ([], "Vampire Lord"),
        ([{"name": "Old Beggar"}], "Old Beggar"),
        ([{"name": "Old Beggar", "on_stage": False}], "Old Beggar"),
        ([{"name": "Bat", "hidden": True}, {"name": "Old Beggar"}], "Old Beggar"),
        ([{"name": "Bat", "hidden": True, "on_stage": False}], None),
        ([{"name": "Bat", "hidden": True}, {"name": "Count", "on_stage": False}], None),
    ],
)
def test_an_npc_goes_by_the_token_that_players_can_see(tokens, name):
    table = Table()
    table.cast["g1"]["character"]["name"], table.cast["g1"]["tokens"] = "Vampire Lord", tokens
    for step in (table.check("vault", "g1", GM, take=10).step, table.open("vault", "g1").step):
        assert (step["players"] and step["players"]["rows"][0]["name"]) == name
        assert ("Vampire" in json.dumps(step)) == (not tokens)


def test_a_use_is_not_named_while_its_usual_dc_is_the_hidden_one():
    def asked(what):
        table = Table("yagura")
        table.cast["ann"]["character"]["totals"]["open-lock"] = 30
        return table.open(f"open lock: {what}")

    good, simple = asked("good"), asked("simple")
    assert (good.prompt(), good.players) == (simple.prompt(), simple.players)
    assert good.answer("ann", 12).players == simple.answer("ann", 12).players
    assert "lock" not in good.prompt()["options"][0]["subject"]["use_name"]
    assert good.send("reveal", secret="dc").players["acting"][0]["use_name"] == "Pick a good lock"
    assert asked("good dc=22").players["acting"][0]["use_name"] == "Pick a good lock"
    link = call("requests.describe", book=good.book, user={}, text="open lock: good")
    assert [(each["use_name"], each["option"]["dc"]) for each in link["options"]] == [("", None)]


def test_a_player_reads_no_error_that_could_quote_the_gms_data():
    table = Table().open("vault dc=20")
    table.request["acting"][0]["task"]["dc"] = "twenty"
    assert "twenty" in refusal(table.send, "skip", row="ann")
    assert refusal(table.answer, "ann", 9).startswith("The GM's browser could not use that")
    args = {"id": "r", "who": ["ann"], "user": player("ann")}
    saved = {"id": "s", "draft": {"options": [{"skill": "trapdoor"}]}, "linked": True}
    assert "trapdoor" not in refusal(table.ask, "requests.follow-link", saved=saved, **args)
    for unlinked in (None, saved | {"linked": False}):
        said = refusal(table.ask, "requests.follow-link", saved=unlinked, **args)
        assert said == "That request no longer exists."
