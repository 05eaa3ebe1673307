"""The language file and the code agree."""

import json
import re

import pytest

from taketen import InvalidInputError, say
from tests.language_keys import ROOT, SOURCES, can_be_built

CODE = "\n".join(path.read_text(encoding="utf-8") for path in SOURCES)
SAYERS = r"(?:\bt\(\s*[\w.]+,|\b(?:[nN]otice|words|RefusedError|InvalidInputError)\(|\bcode:)"


def entries(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict) and set(value) != {"one", "other"}:
            yield from entries(value, f"{prefix}{key}.")
        else:
            yield prefix + key


KEYS = set(entries(json.loads((ROOT / "module/lang/en.json").read_text("utf-8"))["TAKETEN"]))


def test_every_code_has_its_wording():
    used = set(re.findall(SAYERS + r'\s*"([\w.-]+)"', CODE))
    assert len(used) > 100
    assert used - KEYS == set()


def test_every_wording_is_used():
    assert sorted(key for key in KEYS if not can_be_built(key)) == []


@pytest.mark.parametrize(
    "planted",
    [
        "unheard.of",
        "ability.charm",  # begins as a template does, but no such value occurs
        "ability.dex.hide",  # a template matches only its beginning
        "setting.no_such_setting.label",
        "setting.competence_cap.hide",  # real words, which no template puts together
        "hide.dex",
    ],
)
def test_a_planted_key_is_found_unused(planted):
    assert can_be_built("ability.dex")
    assert can_be_built("setting.competence_cap.label")
    assert not can_be_built(planted)


@pytest.mark.parametrize(
    "damaged",
    [
        {"code": "nothing.like-it"},
        {"code": "card"},
        {"code": "card.dc.deeper"},
        {"code": "card.dc"},
        {"code": "card.dc", "values": [1]},
        {"code": "term.capped", "values": {"cap": "three"}},
        {"code": "time.parts", "values": {"parts": [{"code": 5}]}},
        {},
    ],
)
def test_a_damaged_stored_notice_is_named(damaged):
    with pytest.raises(InvalidInputError) as error:
        say(damaged)
    assert "is damaged, or comes from a newer Take Ten" in say(error.value.notice)
