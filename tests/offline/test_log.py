import csv
import io
import json

from hypothesis import given, settings
from hypothesis import strategies as st

from taketen.rulebook.loading import GAMES
from tests.offline.calling import YAGURA, ask, kira

AT = "2027-01-02T20:00:00.000Z"


def card(**contents):
    return ask("log.card", card={"at": AT, "clock": 90_006, **contents})


def check(task, npc=False, **attempt):
    result = ask("check.resolve", book=YAGURA, character=kira(), task=task, attempt=attempt)
    return card(result=result, npc=npc)


def request(dc, bonus, secrecy):
    cast = {
        "a": {"character": kira()},
        "b": {"character": kira(name="Spy", totals={"hide": bonus}), "npc": True},
    }
    common = {"book": YAGURA, "sender": {"gm": True}, "cast": cast}
    draft = {"options": [{"skill": "hide", "dc": dc}], "who": ["a", "b"], "secrecy": secrecy}
    step = ask("table.open", id="r", draft=draft, **common)
    step = ask(
        "table.apply", request=step["request"], event={"id": "e", "kind": "roll-rest"}, **common
    )
    faces = {need["key"]: 10 for need in step["dice"]}
    return card(request=ask("table.dice", request=step["request"], faces=faces)["request"])


def rows(*cards, screen=False):
    text = ask("log.export", texts=list(map(json.dumps, cards)), screen=screen, heading=True)
    return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))


def behind_the_screen(stored):
    shown = ask("log.show", texts=[json.dumps(stored)], screen=True)
    return shown, stored.get("screened_words"), rows(stored, screen=True)


def test_a_check_is_one_row():
    [row] = rows(check({"skill": "hide", "dc": 25}, die=4, manual=True))
    assert row == {
        "When": AT,
        "Game clock": "Day 2, 01:00:06",
        "Character": "Kira",
        "Skill": "Hide",
        "Use": "",
        "Method": "real die",
        "Die": "4",
        "Modifier": "10",
        "Total": "14",
        "DC": "25",
        "Against": "",
        "Outcome": "Failure",
        "Margin": "-11",
        "Time": "no action",
        "Notes": "",
    }


def test_a_request_has_a_row_for_each_character():
    found = [(r["Character"], r["DC"], r["Outcome"]) for r in rows(request(21, 30, "secret"))]
    assert found == [("Kira", "21", "Failure"), ("Spy", "21", "Success")]


@settings(max_examples=15)
@given(st.integers(21, 99), st.integers(30, 80), st.sampled_from(["open", "blind", "secret"]))
def test_behind_the_screen_no_secret_makes_a_difference(dc, bonus, secrecy):
    """Kira's 20 fails and the spy succeeds, whatever the numbers."""
    dc = min(dc, bonus)
    assert behind_the_screen(request(dc, bonus, secrecy)) == behind_the_screen(
        request(21, 30, secrecy)
    )
    for make in (
        lambda number: check({"skill": "hide", "dc": number}, die=10),
        lambda number: check(
            {"skill": "hide", "opposed": True}, die=10, against=[{"total": number}]
        ),
    ):
        assert behind_the_screen(make(dc)) == behind_the_screen(make(21))


def test_the_screen_hides_an_npcs_card_and_a_secret_check_altogether():
    for stored in (check({"skill": "hide"}, npc=True, die=3), request(21, 30, "secret")):
        [shown], words, exported = behind_the_screen(stored)
        assert (shown["result"], shown["view"], words, exported) == (None, None, None, [])


def test_no_shipped_use_shows_its_dc_or_its_odds_through_the_screen():
    for game in GAMES:
        given = {"book": {"game": game}, "character": kira()}
        for skill, line in ask("screened.sheet", **given)["skills"].items():
            for use in line["uses"]:
                task = {"skill": skill, "use": use["id"]}
                choices = ask("screened.check.choices", task=task, **given)
                assert (use["dc"], choices["dc"]) == (None, None)
                assert {method["chance"] for method in choices["methods"]} <= {None}
                assert "DC" not in json.dumps(choices)
