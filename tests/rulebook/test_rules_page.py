"""The language file and docs/rules.md explain every setting, as the games have it."""

import json
import re
from dataclasses import asdict
from pathlib import Path
from typing import Literal, get_args, get_origin, get_type_hints

from taketen.rulebook.loading import GAMES, load_rulebook
from taketen.rulebook.settings import Settings

ROOT = Path(__file__).parents[2]
PAGE = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
WORDS = json.loads((ROOT / "module/lang/en.json").read_bytes())["TAKETEN"]["setting"]


def cell(book, setting):
    value = asdict(book.rules)[setting]
    text = (", ".join(value) or "none") if isinstance(value, tuple) else str(value).lower()
    return f"**{text}**" if setting in book.rulings else text


def test_every_setting_and_choice_has_words():
    kinds = get_type_hints(Settings)
    assert WORDS.keys() == kinds.keys()
    for name, kind in kinds.items():
        assert WORDS[name]["label"]
        assert WORDS[name]["hint"].endswith(".")
        choices = get_args(kind) if get_origin(kind) is Literal else ()
        assert tuple(WORDS[name].get("choice", ())) == choices


def test_the_table_of_settings_equals_the_shipped_games():
    section = PAGE.partition("\n## Settings\n")[2].partition("\n## ")[0]
    rows = re.findall(r"^\| `(\w+)` \| (.*?) \| (.*) \|$", section, re.MULTILINE)
    assert {name: values.split(" | ") for name, _, values in rows} == {
        name: [cell(load_rulebook(game), name) for game in GAMES]
        for name in get_type_hints(Settings)
    }
    assert [name for name, meaning, _ in rows if WORDS[name]["hint"] not in meaning] == []


def test_the_example_changes_two_rulings():
    [house] = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)
    rules = load_rulebook("yagura", house).rules
    assert (rules.aid, rules.opposed_tie) == (True, "tie")
