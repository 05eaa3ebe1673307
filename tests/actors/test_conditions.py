import json
from dataclasses import replace

import pytest

from taketen import build_sheet
from taketen.actors import open_all
from tests.standin.samples import d35e_rogue, pf1_rogue


def under(system, conditions):
    flags = dict.fromkeys(conditions, True)
    actor = {"pf1": pf1_rogue, "D35E": d35e_rogue}[system]()
    place = actor["system"] if system == "pf1" else actor["system"].setdefault("attributes", {})
    place["conditions"] = flags
    if system == "D35E":  # It stores each score as it has worked it out.
        lost = 6 if "exhausted" in flags else 2 * ("fatigued" in flags)
        actor["system"]["abilities"] |= {"str": {"total": 10 - lost}, "dex": {"total": 16 - lost}}
    return actor | {"type": "character", "_stats": {"systemId": system}}


def climb(actor, *ticked):
    [opened] = open_all(json.dumps(actor), "pf1")
    return (
        build_sheet(opened.book, replace(opened.character, features=ticked)).skills["climb"].total
    )


@pytest.mark.parametrize("system", ["pf1", "D35E"])
@pytest.mark.parametrize(
    ("theirs", "ours", "penalty"),
    [
        (["fatigued"], [], 1),
        ([], ["fatigued"], 1),
        (["fatigued"], ["fatigued"], 1),
        (["exhausted"], ["exhausted"], 3),
        (["exhausted"], ["fatigued"], 3),
        (["entangled"], ["fatigued"], 1),
    ],
)
def test_a_condition_counts_once_wherever_it_is_set(system, theirs, ours, penalty):
    assert climb(under(system, theirs), *ours) == climb(under(system, [])) - penalty
