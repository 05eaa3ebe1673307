"""Whatever is sent, the bridge answers, and can put its answer into words."""

import dataclasses
import json
import typing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from taketen.bridge import handle
from taketen.bridge.registry import CALLS
from taketen.rulebook.loading import GAMES
from taketen.wording import say
from tests.cli.running import CASES

KIRA = json.loads((CASES / "characters/kira.json").read_text())
YAGURA = {"game": "yagura"}


def send(call, **args):
    return json.loads(handle(json.dumps({"call": call, "args": args})))


def test_a_check_goes_through_with_every_field_present():
    task = {"skill": "Open Lock", "dc": "20"}
    result = send("check.resolve", book=YAGURA, character=KIRA, task=task, attempt={"die": 12})[
        "ok"
    ]
    assert (result["total"], result["outcome"], result["take"]) == (20, "success", None)


def test_a_refusal_comes_before_the_die_is_rolled():
    arguments = {"book": YAGURA, "character": KIRA, "task": {"skill": "climb"}}
    assert send("check.allow", **arguments) == {"ok": None}
    refused = send("check.allow", **arguments, aid=[{"total": 12}])["refused"]
    assert refused["code"] == "refusal.no-aid-in-game"


def test_a_switch_reaches_every_modifier_of_that_name():
    character = send("sheet.switch", book=YAGURA, character=KIRA, source="rope", active=False)["ok"]
    assert send("sheet", book=YAGURA, character=character)["ok"]["skills"]["climb"]["total"] == 5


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
    assert send("sheet.pages", book={"game": game}, character=character, editable=editable) == {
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


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3)
    ),
    max_leaves=4,
)
NAMES = st.sampled_from(
    [
        *GAMES,
        "hide",
        "craft-kites",
        "knowledge",
        "speak-language",
        "dex",
        "rogue",
        "human",
        "all",
        "x",
    ]
)


def shaped(kind, depth=0):
    """Data that has the annotated shape, so that it gets past reading and into the logic."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if getattr(kind, "__name__", "") == "BookChoice":
        return st.fixed_dictionaries({"game": st.sampled_from(GAMES)})
    if dataclasses.is_dataclass(kind):
        return shaped_fields(kind, depth)
    if origin is typing.Annotated and hasattr(inner[1], "low"):
        low, high = inner[1].low, inner[1].high
        return st.integers(max(low, -3), min(high, 25)) | st.sampled_from([low, high])
    if origin is typing.Annotated:
        return NAMES if inner[0] is str else st.just(1)
    if origin is typing.Literal:
        return st.sampled_from(inner)
    if origin in {tuple, list}:
        return st.lists(shaped(inner[0], depth + 1), max_size=2 if depth < 4 else 0)
    if origin is dict:
        return st.dictionaries(shaped(inner[0]), shaped(inner[1], depth + 1), max_size=2)
    if inner:
        return st.one_of([shaped(each, depth) for each in inner])
    plain = {bool: st.booleans(), int: st.integers(-3, 25), float: st.integers(-3, 9)}
    return {**plain, type(None): st.none(), typing.Any: JUNK, object: JUNK}.get(kind, NAMES)


def shaped_fields(kind, depth):
    required, optional = {}, {}
    for field in dataclasses.fields(kind):
        needed = field.default is field.default_factory is dataclasses.MISSING
        strategy = st.deferred(lambda field=field: shaped(field.type, depth + 1))
        (required if needed else optional)[field.name.rstrip("_")] = strategy
    return st.fixed_dictionaries(required, optional=optional if depth < 6 else {})


@pytest.mark.parametrize("call", sorted(CALLS))
@settings(max_examples=40)
@given(data=st.data())
def test_every_call_answers_any_arguments(call, data):
    arguments = data.draw(shaped(CALLS[call].arguments))
    if arguments and data.draw(st.integers(0, 4)) == 4:
        arguments[data.draw(st.sampled_from(sorted(arguments)))] = data.draw(JUNK)
    [(kind, value)] = send(call, **arguments).items()
    assert kind == "ok" or say(value)
