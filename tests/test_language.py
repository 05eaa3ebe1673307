"""The language file and the code agree."""

import json
import re
from pathlib import Path

import pytest

from taketen import InvalidInputError, say

ROOT = Path(__file__).parents[1]
SOURCES = [*ROOT.glob("py/taketen/**/*.py"), *ROOT.glob("module/**/*.js")]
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
    # A key may be spelt out, or built from a beginning such as `ability.{name}`.
    beginnings = tuple(re.findall(r'[`"](?:TAKETEN\.)?([a-z][\w-]*\.[\w.-]*)\$?\{', CODE))
    # A settings menu names the key above its three strings.
    menus = re.findall(r'words: "([\w.-]+)"', CODE)
    built = {f"{menu}.{part}" for menu in menus for part in ("title", "menu", "hint")}
    quoted = built | set(re.findall(r'"(?:TAKETEN\.)?([\w.-]+)"', CODE))
    assert {key for key in KEYS - quoted if not key.startswith(beginnings)} == set()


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
