"""The page's log: its spreadsheet, its search and the GM screen."""

import json

import pytest

from taketen.rulebook.loading import GAMES
from taketen.wording import say
from tests.offline.calling import ask, kira
from tests.requests.playing import GM, SCREEN, Table, player, refusal, words


def behind_the_screen(table, npcs=()):
    [index] = ask("log.index", texts=[table.card()], npcs=npcs)
    return table.screened(npcs), index["screened_words"], table.csv(SCREEN, npcs)


def test_a_check_is_one_row():
    assert Table().check("vault", face=4, dc=25).csv() == [
        {
            "When": "2027-01-02T20:00:00.000Z",
            "Game clock": "Day 2, 01:00:06",
            "Character": "Ann",
            "Skill": "Vault",
            "Use": "",
            "Method": "real die",
            "Die": "4",
            "Modifier": "8",
            "Total": "12",
            "DC": "25",
            "Against": "",
            "Outcome": "Failure",
            "Margin": "-13",
            "Time": "normal time",
            "Notes": "",
            "Try": "1",
            "Helpers": "",
            "Group verdict": "",
            "Status": "",
            "Amount": "",
            "Unit": "",
            "Inputs": "",
            "Progress": "",
            "Goal": "",
            "Task": "",
        }
    ]


def test_the_spreadsheet_has_all_that_a_card_has():
    table = Table().open("vault dc=15 group=any", "ann bo").aid("cy", "ann", 2).aid("di", "ann", 9)
    table.answer("ann", 9).send("skip", row="bo").send("cancel")
    ann, bo = table.csv()
    assert ann["Helpers"] == (
        "Cy tries to help with Vault, but 2 is too low; Di helps with Vault: 13"
    )
    assert ann["Group verdict"] == "Group: one success is enough – Success"
    assert (ann["Status"], bo["Character"], bo["Outcome"]) == ("cancelled", "Bo", "skipped")
    assert Table().open("vault passive").csv()[0]["Status"] == "passive"
    typed = Table().check(
        "vault", take=10, against=[{"total": 9}, {"total": 30}], aid=[{"total": 12}]
    )
    assert (typed.csv()[0]["Against"], typed.csv()[0]["Helpers"]) == ("9, 30", "Aid (total 12)")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        *[(each, True) for each in ("day 2", "DC 20", "dc20", "die 10", "total 18", "18", "01:00")],
        *[(each, True) for each in ("an vau", "Vault, FAILURE", "try 1", "")],
        *[(each, False) for each in ("day 1", "day 20", "dc 2", "dc 18", "take 10", "1", "bo")],
    ],
)
def test_a_number_is_found_whole_and_with_its_word(query, found):
    assert Table().check("vault", die=10, dc=20).is_found(query) == found


def test_a_take_is_found_by_its_name():
    table = Table().check("vault", take=10, dc=20)
    assert (table.is_found("take 10"), table.is_found("take 20")) == (True, False)


@pytest.mark.parametrize(
    ("game", "how", "one", "other"),
    [
        ("yagura", {"take": 20}, {"dc": 9}, {"dc": 28}),
        ("yagura", {"take": 20}, {"dc": 35, "no_retry_by": 5}, {"dc": 35}),
        ("yagura", {"die": 1}, {"dc": 30, "no_retry_by": 5}, {"dc": 10}),
        ("shattered-gods", {"die": 19}, {"dc": 5}, {"dc": 27}),
        ("pf1", {"die": 9}, {"against": [{"total": 20}] * 2}, {"against": [{"total": 40}]}),
    ],
)
def test_the_screen_hides_of_a_check_what_it_hides_of_a_request(game, how, one, other):
    first, second = (Table(game).check("vault", **how, **each) for each in (one, other))
    assert behind_the_screen(first) == behind_the_screen(second)
    assert first.csv() != second.csv()


def test_behind_the_screen_a_take_20_with_nothing_to_beat_shows_its_total():
    assert Table("yagura").check("vault", take=20).screened()["rows"][0]["numbers"]["total"] == 28


def test_behind_the_screen_a_barred_retry_is_not_given_away_by_a_refusal():
    table = Table().check("vault", sender=GM, die=1, dc=30, no_retry_by=5)
    assert "bars a retry" in refusal(table.send, "again", player("ann"), row="ann", face=20)
    table.send("again", SCREEN, row="ann", face=20).send("dc", dc=5)
    assert (table.outcomes(), table.players["hidden"]) == (["failure"], [])
    assert words(table.screened()["rows"][0]["notes"]) == []


def test_the_screen_hides_an_npcs_own_check_and_a_secret_one_altogether():
    for table in (Table().check("vault", "g1", GM, die=3), Table().open("vault dc=9 passive")):
        assert behind_the_screen(table) == (None, "", [])


def test_the_screen_hides_the_earlier_cards_of_one_who_has_become_an_npc():
    own = Table().check("vault", die=3)
    assert behind_the_screen(own, ["ann"]) == (None, "", [])
    low, high = (
        Table().open("vault dc=5 open", "ann bo").aid("ann", "bo", face).answer("ann", face)
        for face in (9, 19)
    )
    assert behind_the_screen(low, ["ann"]) == behind_the_screen(high, ["ann"])
    assert behind_the_screen(low) != behind_the_screen(high)
    assert json.loads(low.card())["index"]["party"] == ["ann", "bo", "ann"]


def test_no_shipped_use_shows_its_dc_or_its_odds_through_the_screen():
    for game in GAMES:
        given = {"book": {"game": game}, "user": SCREEN}
        for skill, line in ask("sheet", character=kira(), **given)["skills"].items():
            for use in line["uses"]:
                order = {"actor": "ann", "task": {"skill": skill, "use": use["id"]}}
                cast = {"ann": {"character": kira()}}
                [choices] = ask("requests.check-prompt", order=order, cast=cast, **given)["options"]
                assert (use["dc"], choices["dc"]) == (None, None)
                assert {method["chance"] for method in choices["methods"]} <= {None}
                assert choices["base_dc"] is None
                for asked in choices["inputs"]:  # it may ask for a DC, but never give one
                    assert not any(map(str.isdigit, say(asked.pop("label")).replace("d20", "")))
                assert "DC" not in json.dumps(choices)


def test_behind_the_screen_there_are_odds_against_a_dc_that_the_player_typed():
    [option] = Table().own_prompt("vault:gap", SCREEN, dc=19)["options"]
    assert option["methods"][0]["percent"] == 50
