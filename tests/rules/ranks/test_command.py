"""`taketen retrain`, beyond the shared cases."""

import json
from pathlib import Path

import pytest

from taketen.cli import main
from tests.rules.ranks.making import house

KIRA = {
    "game": "yagura",
    "name": "Kíra",
    "classes": [{"class": "rogue", "level": 5}],
    "ranks": {"hide": 8, "spot": 8, "climb": 6, "locks": 8, "flying": 2},
}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "house.toml").write_text(house())
    (tmp_path / "kira.json").write_text(json.dumps(KIRA))
    return tmp_path / "kira.json"


@pytest.fixture
def retrain(file, capsys):
    def run(*options):
        rulebook = str(file.with_name("house.toml"))
        status = main(["retrain", str(file), "--rulebook", rulebook, *options])
        return status, *capsys.readouterr()

    return run


def test_it_reports_and_leaves_the_file_alone(file, retrain):
    status, out, _ = retrain("--days", "8", "--move", "Climb:Heal:+1")
    assert (status, json.loads(file.read_text())) == (0, KIRA)
    assert out.splitlines()[:5] == [
        "Kíra, 8 days of retraining. Ranks that can move: 10",
        "  Climb: 6 -> 5",
        "  Heal: 0 -> 1",
        "Loses: Ceiling (Climb)",
        "The file is unchanged; --write saves the moves.",
    ]
    assert out.splitlines()[5].startswith("Rulings:")


def test_an_emptied_skill_is_still_listed(retrain):
    _, out, _ = retrain("--days", "6", "--move", "flying:craft-kites:2", "--json")
    ranks = json.loads(out)["ranks"]
    assert [ranks[name] for name in ("flying", "craft-kites", "heal", "hide")] == [0, 2, 0, 8]


def test_write_records_the_moves_and_keeps_a_spell_under_way(file, retrain):
    file.write_text(json.dumps(KIRA | {"retraining": {"days": 2}}))
    assert retrain("--days", "6", "--move", "hide:heal:2", "--write")[0] == 0
    saved = json.loads(file.read_text("utf-8"))
    assert (saved["name"], saved["ranks"]["heal"], saved["retraining"]) == ("Kíra", 2, {"days": 2})
    assert [entry["kind"] for entry in saved["history"]] == ["start", "retrain"]
    assert sorted(path.name for path in file.parent.iterdir()) == ["house.toml", "kira.json"]


def test_a_failed_write_loses_nothing(file, retrain, monkeypatch):
    def refuse(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "replace", refuse)
    status, _, error = retrain("--days", "6", "--move", "hide:heal:2", "--write")
    assert (status, json.loads(file.read_text())) == (2, KIRA)
    assert "No space left" in error
    assert len(list(file.parent.iterdir())) == 2


def test_a_foundry_export_is_never_overwritten(real_actor, tmp_path, capsys):
    export = tmp_path / "dryad.json"
    export.write_bytes(real_actor("d35e-dryad").read_bytes())
    options = ["--game", "yagura", "--days", "6", "--move", "hide:heal:1", "--write"]
    assert main(["retrain", str(export), *options]) == 2
    assert "Foundry export" in capsys.readouterr().err
    assert export.read_bytes() == real_actor("d35e-dryad").read_bytes()


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["--days", "-1"], 2, "days: the number must be from 0 to 1000"),
        (["--days", "6", "--move", "hide:heal"], 2, "FROM:TO:RANKS"),
        (["--days", "6", "--move", "hide:heal:-1"], 2, "move[0].ranks"),
        (["--days", "6", "--move", "hyde:heal:1"], 2, "Did you mean hide?"),
        (["--days", "6", "--move", "hide:flying:1"], 2, "no skill called “flying”"),
        (["--days", "1", "--move", "hide:heal:2"], 1, "too many ranks"),
        (["--days", "6", "--move", "swim:heal:2"], 1, "Swim does not have"),
    ],
)
def test_what_it_will_not_do(file, retrain, options, status, cause):
    found, _, error = retrain(*options, "--write")
    assert (found, json.loads(file.read_text())) == (status, KIRA)
    assert cause in error
