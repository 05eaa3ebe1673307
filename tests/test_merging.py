"""Two people's changes to plain data both stand, unless they are to one field."""

from copy import deepcopy
from random import Random

import pytest

from taketen.merging import Conflict, merge

CLOAK = {"source": "cloak", "skill": "hide", "value": 2, "active": True}
BOOTS = {"source": "boots", "skill": "jump", "value": 5, "active": True}
ROPE = {"source": "rope", "skill": "climb", "value": 2, "active": True}


@pytest.mark.parametrize(
    ("base", "mine", "theirs", "both"),
    [
        ({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 1, "b": 3}, {"a": 2, "b": 3}),
        ({"a": 1, "b": 1}, {"b": 1}, {"a": 1, "b": None}, {"b": None}),
        ({}, {"t": {"a": 1}}, {"t": {"b": 2}}, {"t": {"a": 1, "b": 2}}),
        (["a", "b"], ["b", "c"], ["a", "b", "d"], ["b", "d", "c"]),
        (["a", "b"], ["b", "a"], ["a", "b", "c"], ["b", "a", "c"]),
        (["a"], ["z", "a"], ["a", "b"], ["z", "a", "b"]),
        ([], [CLOAK, ROPE], [CLOAK], [CLOAK, ROPE]),
        ([CLOAK, BOOTS], [BOOTS], [CLOAK, BOOTS | {"value": 1}], [BOOTS | {"value": 1}]),
        (
            [CLOAK],
            [CLOAK | {"source": "cape"}],
            [CLOAK | {"active": False}],
            [CLOAK | {"source": "cape", "active": False}],
        ),
        (
            [CLOAK, CLOAK | {"skill": "spot"}],
            [CLOAK | {"skill": "spot", "value": 4}],
            [CLOAK, CLOAK | {"skill": "spot", "active": False}],
            [CLOAK | {"skill": "spot", "value": 4, "active": False}],
        ),
    ],
)
def test_changes_to_different_things_both_stand(base, mine, theirs, both):
    merged = merge(base, mine, theirs, {})
    assert (merged.value, merged.conflicts) == (both, ())


def test_one_field_changed_twice_is_a_conflict_until_a_side_is_chosen():
    sides = [{"modifiers": [BOOTS, CLOAK | {"value": value}]} for value in (2, 3, 4)]
    assert merge(*sides, {}).conflicts == (Conflict("modifiers[1].value", 3, 4),)
    for side, value in (("mine", sides[1]), ("theirs", sides[2])):
        merged = merge(*sides, {"modifiers[1].value": side})
        assert (merged.value, merged.conflicts) == (value, ())


def test_a_change_to_a_removed_item_is_not_given_to_its_replacement():
    sides = [CLOAK], [ROPE], [CLOAK | {"active": False}]
    assert merge(*sides, {}).conflicts == (Conflict("[0]", None, sides[2][0]),)
    assert merge(*sides, {"[0]": "theirs"}).value == [*sides[2], ROPE]


@pytest.mark.parametrize("seed", range(200))
def test_any_interleaving_of_changes_to_different_fields_loses_none(seed):
    rng = Random(seed)
    stored = {"scores": {}, "items": [{"source": f"old {n}", "a": 0, "b": 0} for n in range(4)]}
    expected = deepcopy(stored)
    forms = {who: (stored, deepcopy(stored)) for who in "ab"}

    def change(data, who, kind, number, step):
        if kind == "score":
            data["scores"][f"{who}{number}"] = step
        elif kind == "clear":
            data["scores"].pop(f"{who}{number}", None)
        elif kind == "add":
            data["items"].append({"source": f"{who} {step}", "a": -step, "b": -step})
        elif kind == "remove":
            own = [item for item in data["items"] if item["source"].startswith(f"{who} ")]
            data["items"] = [item for item in data["items"] if item not in own[:1]]
        else:
            data["items"][number][who] = step

    steps = [(rng.choice("ab"), rng.random() < 0.3) for _ in range(30)]
    for step, (who, saves) in enumerate([*steps, ("a", True), ("b", True)], 1):
        what = rng.choice(["score", "clear", "add", "remove", "field"]), rng.randrange(4), step
        for data in (forms[who][1], expected):
            change(data, who, *what)
        if saves:
            merged = merge(*forms[who], stored, {})
            assert merged.conflicts == ()
            stored = merged.value
            forms[who] = stored, deepcopy(stored)
    assert stored["scores"] == expected["scores"]
    assert sorted(stored["items"], key=str) == sorted(expected["items"], key=str)
