"""docs/characters.md says what the code does."""

import json
import re
from dataclasses import fields
from pathlib import Path

import pytest

from taketen.cli import main
from taketen.convert import read
from taketen.rulebook.loading import load_rulebook
from taketen.rulebook.model import Modifier
from taketen.rules.character import Character, ClassLevels
from taketen.rules.history import HistoryEntry, RetrainingPeriod
from taketen.rules.ranks import audit

ROOT = Path(__file__).parents[3]
PAGE = (ROOT / "docs/characters.md").read_text("utf-8")


def example(language):
    return re.search(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_example_character_is_lawful():
    character = read(json.loads(example("json")), Character)
    assert audit(load_rulebook(character.game), character) == ()


def test_the_example_command(capsys, monkeypatch):
    command, printed = example("console").split("\n", 1)
    monkeypatch.chdir(ROOT)
    assert main(command.split()[2:]) == 0
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize(
    ("heading", "shape"),
    [
        ("Character", Character),
        ("Class", ClassLevels),
        ("Modifier", Modifier),
        ("Entry", HistoryEntry),
        ("Retraining period", RetrainingPeriod),
    ],
)
def test_every_stored_field_is_described(heading, shape):
    section = PAGE.split(f"### {heading}\n")[1].split("### ")[0]
    first_cells = " ".join(re.findall(r"^\|(.*?)\|", section, re.MULTILINE))
    assert set(re.findall(r"`(\w+)`", first_cells)) == {f.name.rstrip("_") for f in fields(shape)}
