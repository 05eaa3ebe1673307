"""Input at and past the stated limits, with little memory to spare."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.cli.running import CASES

resource = pytest.importorskip("resource")
MEMORY = 1024**3
KIRA = json.loads((CASES / "characters/kira.json").read_text())


def capped(*arguments):
    def cap():
        if sys.platform == "linux":  # macOS refuses this limit
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))

    return subprocess.run(
        [sys.executable, "-m", "taketen.cli", *map(str, arguments)],
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[1] / "py")},
        preexec_fn=cap,
        capture_output=True,
        text=True,
        check=False,
    )


def test_a_character_at_every_limit_gets_its_sheet(tmp_path):
    modifiers = [{"source": f"m{n}", "skill": "all", "value": n % 7 - 3} for n in range(2000)]
    classes = [{"class": f"c{n}", "level": 25, "points": 2, "skills": ["hide"]} for n in range(200)]
    path = tmp_path / "titan.json"
    path.write_text(json.dumps(KIRA | {"classes": classes, "modifiers": modifiers}))
    run = capped("sheet", path, "--json")
    sheet = json.loads(run.stdout)
    assert (sheet["level"], sheet["skills"]["hide"]["total"]) == (5000, 8 + 3 + 3 - 3)


@pytest.mark.parametrize(
    ("start", "option", "limit"),
    [
        (b"{", [], 32_000_000),
        (b"Guard", [], 2_000_000),
        (b"", [CASES / "characters/kira.json", "--rulebook"], 4_000_000),
    ],
)
def test_a_file_larger_than_memory_is_refused_unread(tmp_path, start, option, limit):
    path = tmp_path / "huge"
    with path.open("wb") as file:
        file.write(start)
        file.truncate(2 * MEMORY)
    run = capped("sheet", *option, path)
    assert run.returncode == 2
    assert f"longer than the limit of {limit} characters" in run.stderr


def test_a_file_of_millions_of_entries_is_refused(tmp_path):
    path = tmp_path / "crowd.json"
    path.write_text(json.dumps(KIRA | {"modifiers": [{}] * 7_000_000}))
    run = capped("sheet", path)
    assert run.returncode == 2
    assert "modifiers: there are more than the limit of 20000 entries" in run.stderr
