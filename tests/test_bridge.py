"""Each call does its job from a valid state, and answers anything else in words."""

import json
from random import Random

import pytest

from taketen.bridge import handle
from taketen.bridge.registry import CALLS
from taketen.wording import say
from tests.actors.support import ask
from tests.bridge.junk import junk, mutate, shaped
from tests.bridge.playing import Host
from tests.bridge.properties import PROPERTIES
from tests.cli.running import CASES

KIRA = json.loads((CASES / "characters/kira.json").read_text())
YAGURA = {"game": "yagura"}
# These have their properties in tests/requests/test_properties.py.
REQUEST_CALLS = ("check.", "requests.", "log.", "stored.")
SEEDS = range(4)  # one for each game
MUTATIONS = 4  # of each call, for each seed


def test_values_are_read_as_typed_and_come_back_with_every_field_present():
    edit = {"fields": {"name": "Oda", "ranks": {"Open Lock": "2"}}}
    made = ask("character.edit", book=YAGURA, edit=edit)["ok"]
    assert (made["ranks"], made["retraining"], made["history"]) == ({"open-lock": 2}, None, [])


def test_a_switch_reaches_every_modifier_of_that_name():
    character = ask("sheet.switch", book=YAGURA, character=KIRA, source="rope", active=False)["ok"]
    assert ask("sheet", book=YAGURA, character=character)["ok"]["skills"]["climb"]["total"] == 5


@pytest.mark.parametrize(
    ("game", "classes", "editable", "pages"),
    [
        ("yagura", KIRA["classes"], True, ["skills", "edit", "level-up", "retrain", "history"]),
        ("shattered-gods", KIRA["classes"], True, ["skills", "edit", "level-up", "history"]),
        ("yagura", [], True, ["skills", "edit"]),
        ("yagura", KIRA["classes"], False, ["skills"]),
    ],
)
def test_a_sheet_offers_only_the_pages_that_make_sense(game, classes, editable, pages):
    character = KIRA | {"classes": classes}
    assert ask("sheet.pages", book={"game": game}, character=character, editable=editable) == {
        "ok": pages
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not valid JSON"),
        ("[]", "expected a table of fields"),
        ('{"call": "shet"}', "no call called “shet”. Did you mean sheet"),
        ('{"call": "sheet"}', "book: this is required"),
        ('{"call": "ping", "args": ' + "[" * 100_000, "nested too deeply"),
        ('{"call": "ping", "args": ' + "9" * 100_000 + "}", "not valid JSON"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_request_names_its_cause(text, cause):
    assert cause in say(json.loads(handle(text))["invalid"])


def answer(call, args):
    """Give an `ok` answer. Any other must be one that can be put into words."""
    try:
        [(kind, value)] = json.loads(handle(json.dumps({"call": call, "args": args}))).items()
        assert kind == "ok" or say(value)
    except Exception as error:
        error.add_note(f"{call} was sent {json.dumps(args)}")
        raise
    return value if kind == "ok" else None


def test_every_call_has_a_property():
    covered = {call for calls in PROPERTIES.values() for call in calls}
    assert covered == {call for call in CALLS if not call.startswith(REQUEST_CALLS)}


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("holds", PROPERTIES, ids=lambda function: function.__name__)
def test_from_a_valid_state_and_one_step_away(holds, seed):
    host = Host(seed)
    holds(host)
    for call in PROPERTIES[holds]:
        sent = [args for name, args in host.answered if name == call]
        assert sent, f"{call} was never reached"
        for _ in range(MUTATIONS):
            if args := json.loads(host.choice(sent)):
                mutate(host, args)
                assert_opens_again(args, answer(call, args))


def assert_opens_again(args, result):
    """Whatever is accepted, a character or a rulebook that a host would store must be usable."""
    if not isinstance(result, dict):
        return
    if "book" in result:
        assert answer("rulebook.overview", {"basis": {"book": result["book"]}}), args
    character = result.get("character", result)
    if {"game", "name", "classes", "ranks"} <= character.keys():
        book = args.get("book") or {"game": result["game"]}
        assert answer("sheet", {"book": book, "character": character}), args


@pytest.mark.parametrize("call", sorted(CALLS))
def test_every_call_answers_any_arguments(call):
    rng = Random(call)
    for _ in range(40):
        args = shaped(rng, CALLS[call].arguments)
        if args and rng.random() < 0.2:
            args[rng.choice(sorted(args))] = junk(rng)
        answer(call, args)
