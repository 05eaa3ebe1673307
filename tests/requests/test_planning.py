"""Before a request is made: shorthand, the catalogue and the party's odds."""

import re
from pathlib import Path

import pytest

from taketen.wording import say
from tests.requests.playing import Table, actor, book, call, order, refusal

BOOK = book("yagura")


def parsed(text):
    draft = call("requests.describe", user={"gm": True}, book=BOOK, text=text)["draft"]
    assert draft.pop("format") == 1
    return draft


@pytest.mark.parametrize(
    "text",
    [
        "open-lock dc=15",
        "Open Lock DC 15",
        " open  lock\u00a0dc = +15 ",
        "OPEN LOCK dc:15",
        "open_lock DC: 15",
        "open lock DC15",
        "open lock 15",
    ],
)
def test_shorthand_is_read_as_people_type_it(text):
    assert parsed(text) == {"options": [{"skill": "open-lock", "dc": 15}]}


@pytest.mark.parametrize(
    ("text", "draft"),
    [
        ("vault:gap secret", {"options": [{"skill": "vault", "use": "gap"}], "secrecy": "secret"}),
        ("vault: Cross a gap", {"options": [{"skill": "vault", "use": "gap"}]}),
        ('vault use="cross a gap"', {"options": [{"skill": "vault", "use": "gap"}]}),
        ("Strength 12", {"options": [{"skill": "str", "dc": 12}]}),
        ("craft DC15", {"options": [{"skill": "craft", "dc": 15}]}),
        ("craft (war kites) open", {"options": [{"skill": "craft-war-kites"}], "secrecy": "open"}),
        ("craft-traps", {"options": [{"skill": "craft-traps"}]}),
        ('str title="Force open"', {"options": [{"skill": "str"}], "title": "Force open"}),
        ("vault: gap", {"options": [{"skill": "vault", "use": "gap"}]}),
        (
            "Knowledge (arcana) Blind",
            {"options": [{"skill": "knowledge-arcana"}], "secrecy": "blind"},
        ),
        (
            "vault use=gap dc=−2 min-ranks=1 no_retry_by=5 seconds=60|open lock open",
            {
                "options": [
                    {"skill": "vault", "use": "gap", "dc": -2, "min_ranks": 1}
                    | {"no_retry_by": 5, "seconds": 60},
                    {"skill": "open-lock"},
                ],
                "secrecy": "open",
            },
        ),
        (
            'creep vs="watch:door, Sense Motive" hide-npcs contest title=“The gate”',
            {
                "options": [{"skill": "creep"}],
                "opposing": [{"skill": "watch", "use": "door"}, {"skill": "sense-motive"}],
                "hide_npcs": True,
                "contest": True,
                "title": "The gate",
            },
        ),
        (
            "str passive threatened no-aid retries group=any circumstance=-2",
            {
                "options": [{"skill": "str"}],
                "passive": True,
                "threatened": True,
                "aid": False,
                "retries": True,
                "group": "any",
                "circumstance": -2,
            },
        ),
    ],
)
def test_shorthand(text, draft):
    assert parsed(text) == draft


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("vault dc=15 secrt", "Did you mean secret"),
        ("vault secrt", "Did you mean secret"),
        ("craft secrt dc=15", "Did you mean secret"),
        ("craft (traps) secrt dc=15", "Did you mean secret"),
        ("craft traps blind", "no choice called “traps”"),
        ("knowledge dragons", "no skill called “knowledge-dragons”"),
        ("str dc=23 title=Force open", "Put the title in quotation marks"),
        ("vault 15 16", "“dc” is given twice"),
        ("vault:gorge blind", "no use called “gorge”"),
        ("vault secret=yes", "no field called “secret”"),
        ("vault blind open", "“secrecy” is given twice"),
        ("vault blind gap", "no choice called “gap”"),
        ("vault:gap use=ledge", "“use” is given twice"),
        ("vault dc=1 dc=2", "“dc” is given twice"),
        ("vault dc=hard", "expected a whole number"),
        ("vault |", "expected a name"),
        ("", "expected a name"),
        ("vault: open", "no use called “open”"),
    ],
)
def test_a_misspelt_word_is_an_error_and_never_a_public_roll(text, cause):
    assert cause in refusal(parsed, text)


def test_the_catalogue_lists_what_can_be_checked():
    cast = {"a": actor("A", ranks={"craft-kites": 1}), "b": actor("B")}
    catalogue = call("requests.catalogue", book=BOOK, cast=cast)
    skills = {skill["id"]: skill for skill in catalogue["skills"]}
    assert list(skills)[-6:] == ["str", "dex", "con", "int", "wis", "cha"]
    assert list(skills)[:-6] == sorted(list(skills)[:-6])
    assert (skills["craft-kites"]["name"], "tongue" in skills) == ("Craft (kites)", False)
    gap = skills["vault"]["uses"][0]
    assert (
        gap.pop("conditions")[0].items() >= {"id": "run-up", "label": "Run-up", "value": 2}.items()
    )
    assert (gap.pop("inputs"), gap.pop("takes_target"), gap.pop("unit")) == ([], False, None)
    assert gap == {"id": "gap", "name": "Cross a gap", "origin": "house", "dc": 15}
    assert (catalogue["circumstances"], catalogue["aid"]) == ([-2, 0, 2], False)


def test_the_partys_odds_agree_with_each_prompt_and_with_a_plain_check():
    table = Table("yagura")
    draft = parsed("cipher dc=5 | vault dc=22 min-ranks=5") | {"who": ["ann", "di"]}
    ann, di = table.ask("requests.forecast", draft=draft)["rows"]
    assert (ann["name"], ann["skill_name"], ann["modifier"], ann["refusal"]) == (
        "Ann",
        "Vault",
        8,
        None,
    )
    chances = [way["chance"] for way in ann["methods"]]
    task, character = {"skill": "vault", "dc": 22}, table.cast["ann"]["character"]
    assert chances == [*call("check.odds", book=BOOK, character=character, task=task).values()]
    assert chances == table.open("vault dc=22 open").ways("chance") == ["7/20", "0", "1", "1"]
    assert ("needs" in say(di["refusal"]), di["methods"]) == (True, [])


def test_a_contest_is_forecast_against_all_opponents():
    draft = call("requests.contest", order=order("creep", dc=9))
    assert (draft["secrecy"], draft["aid"]) == ("hidden-dc", True)
    forecast = Table().ask("requests.forecast", draft=draft | {"against": ["g1", "g2"]})
    assert [row["methods"][1]["chance"] for row in forecast["rows"]] == ["16/25"]
    assert [each["skill_name"] for each in forecast["opposing"]] == ["Watch", "Wade"]
    assert forecast["lacking"] is None
    assert "needs opponents" in say(Table().ask("requests.forecast", draft=draft)["lacking"])


def test_a_characters_own_speciality_keeps_its_name():
    table = Table("yagura")
    table.cast["ann"]["character"]["specialities"] = {"craft-kites": "War Kites"}
    assert table.open("craft (kites)").gm["acting"][0]["skill_name"] == "Craft (War Kites)"
    assert table.open("vault:gap dc=9").players["acting"][0]["use_name"] == "Cross a gap"


def test_the_manuals_shorthand_is_understood():
    page = (Path(__file__).parents[2] / "docs" / "requests.md").read_text("utf-8")
    examples = re.findall(r"^\| `(.+?)` \|", page, re.MULTILINE)
    assert len(examples) >= 6
    for example in examples:
        assert parsed(example.replace("\\|", "|"))["options"]


def test_a_check_becomes_a_contest_with_nothing_lost():
    option = {"skill": "vault", "use": "gap", "min_ranks": 2, "no_retry_by": 3}
    given = {"actor": "ann", "task": option | {"dc": 9, "threatened": True, "circumstance": 2}}
    draft = call("requests.contest", order=given)
    assert draft["options"][0].items() >= (option | {"dc": None}).items()
    assert (draft["contest"], draft["threatened"], draft["circumstance"]) == (True, True, 2)


@pytest.mark.parametrize(
    ("gm", "visibility", "typed", "secrecy"),
    [
        (False, "public", "open", "open"),
        (False, "blind", "", "blind"),
        (False, "gm", "open", "blind"),
        (False, "self", "secret", "secret"),
        (True, "blind", "open", "blind"),
        (True, "self", "", "secret"),
    ],
)
def test_a_command_hides_at_least_what_the_chats_visibility_does(gm, visibility, typed, secrecy):
    args = {"user": {"gm": gm}, "text": f"vault {typed}", "visibility": visibility}
    described = call("requests.describe", book=BOOK, **args)
    assert (described["draft"]["secrecy"], described["unseen"]) == (secrecy, secrecy == "secret")


@pytest.mark.parametrize("preset", ["open", "hidden-dc"])
def test_the_forecast_names_the_skill_that_an_npc_then_rolls(preset):
    table = Table()
    what = f"creep dc=30 | vault dc=5 {preset}"
    [guard] = table.ask("requests.forecast", draft=parsed(what) | {"who": ["g1"]})["rows"]
    table.dice = [9]
    option = table.open(what, "g1").send("roll-rest").row("g1")["effort"]["option"]
    assert guard["skill_name"] == table.gm["acting"][option]["skill_name"]


def test_a_forecast_for_nobody_is_empty():
    assert Table().ask("requests.forecast", draft=parsed("vault"))["rows"] == []
