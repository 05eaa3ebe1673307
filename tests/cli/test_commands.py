import io
import json
from contextlib import redirect_stdout

import pytest

from taketen.cli import main
from tests.cli.running import CASES, taketen

KIRA = CASES / "characters/kira.json"
DORN = CASES / "characters/dorn.json"


@pytest.fixture
def saved(tmp_path):
    def save(content, name="hero.json"):
        path = tmp_path / name
        if isinstance(content, dict):
            content = json.dumps(json.loads(KIRA.read_text()) | content)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


def test_a_check_prints_every_term_and_names_the_starter_list():
    out = taketen("check", KIRA, "Hide", "--dc", "20", "--die", "12").out
    assert "    +3  spell (+5: competence is capped at +3)\n" in out
    assert "    +0  cloak (+2: does not stack with spell)\n" in out
    assert "=   22  Success (DC 20, margin +2)\n" in out
    assert "Starter list" in out


def test_a_die_is_rolled_when_none_is_given():
    faces = {taketen("check", KIRA, "dex", "--json").data["die"] for _ in range(40)}
    assert len(faces) > 5
    assert faces <= set(range(1, 21))


def test_several_opponents_each_get_a_verdict():
    out = taketen("check", DORN, "stealth", "--take", 10, "--against", 12, "--against", 19).out
    assert "Against 12: Success\nAgainst 19: Tie\n" in out


def test_the_game_can_be_changed():
    assert taketen("sheet", KIRA, "--game", "SRD35", "--json").data["skills"]["hide"]["total"] == 11


def test_house_rules_apply_with_or_without_naming_their_game(saved):
    for head in ("", 'game = "yagura"\n'):
        house = saved(f"{head}[rules]\ncompetence_cap = 5\n", "house.toml")
        run = taketen("check", KIRA, "hide", "--die", 1, "--rulebook", house, "--json")
        assert run.data["total"] == 13


def test_a_file_as_a_person_types_it_reads_like_a_clean_one(saved):
    typed = """\ufeff{"Game": "Yagura", "Name": "Kira", "Race": "Human", "Scores": {"DEX": "16"},\r
      "Classes": [{"Class": "Rogue", "Level": 5.0}], "Ranks": {"Open Lock": "+5"},\r
      "Modifiers": [{"source": "x", "skill": "OPEN_LOCK", "value": "−2", "active": "Yes"}]}"""
    run = taketen("check", saved(typed), "Open Lock", "--die", 10, "--circumstance", "−2", "--json")
    assert run.data["total"] == 14


def test_a_broken_character_still_rolls_and_is_warned_of(saved):
    run = taketen("check", saved({"ranks": {"hide": 20, "hyde": 1}}), "hide", "--die", 1, "--json")
    assert (run.status, run.data["total"]) == (0, 23)
    assert "hyde" in run.err
    assert "Hide" in run.err


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ('{"game": "yagura", "name"', "not valid JSON"),
        ("[" * 200_000, "nested too deeply"),
        (b"\xff\xfe{\x00", "not UTF-8"),
        ({"format": 2, "new": 1}, "format 2 by a newer Take Ten"),
        ({"format": "n/a"}, "format: expected a whole number"),
        ({"game": "yagure"}, "Did you mean yagura?"),
        ({"rnaks": {}}, "no field called “rnaks”. Did you mean ranks"),
        (
            {"ranks": {"hide": "many"}},
            'ranks.hide: expected a whole or half number, but found "many"',
        ),
        ({"ranks": {"hide": True}}, "ranks.hide: expected a whole or half number"),
        ({"ranks": {"hide": 1.25}}, "ranks.hide: expected a whole or half number"),
        ({"ranks": {"hide": 1e300}}, "ranks.hide: the number must be from 0 to 2000"),
        ({"ranks": {"hide": 1, "Hide": 2}}, "“hide” is given twice"),
        ({"ranks": []}, "ranks: expected a table of fields, but found a list"),
        ({"scores": {"luck": 3}}, "scores.luck"),
        ({"classes": "rogue"}, "classes: expected a list"),
        ({"classes": [{"class": "rogue"}]}, "classes[0].level: this is required"),
        ({"classes": [{"class": "rogue", "level": 999}] * 6}, "level is above the limit of 5000"),
        ({"name": "x" * 10_001}, "name: the text is longer than the limit"),
        ({"speeds": ["fly"] * 20_001}, "speeds: there are more than the limit of 20000"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_unreadable_input_names_the_file_the_field_and_the_cause(saved, content, cause):
    run = taketen("sheet", saved(content))
    assert (run.status, run.out) == (2, "")
    assert "hero.json: " in run.err
    assert cause in run.err


def test_the_right_file_is_blamed(saved):
    house = saved("[rules]\ncompetence_cap = 'high'\n", "house.toml")
    assert "house.toml: rules.competence_cap" in taketen("sheet", KIRA, "--rulebook", house).err
    missing = taketen("sheet", "nobody.json", "--json")
    assert (missing.status, missing.data["message"]) == (
        2,
        "nobody.json: No such file or directory",
    )


def test_odds_need_something_to_beat():
    run = taketen("odds", KIRA, "hide")
    assert (run.status, run.err.splitlines()[-1]) == (2, "taketen: Odds need a DC or an opponent.")


def test_the_sheet_can_list_uses_with_their_locks():
    out = taketen("sheet", KIRA, "--uses").out
    assert "26 of 88 skill points spent" in out
    assert "(needs 4 ranks) (by Take Ten)" in out


def test_a_console_that_lacks_a_letter_still_gets_the_answer(saved):
    console = io.TextIOWrapper(io.BytesIO(), encoding="ascii", write_through=True)
    with redirect_stdout(console):
        assert main(["check", str(saved({"name": "Zoë"})), "hide", "--die", "1"]) == 0
    assert console.buffer.getvalue().startswith(b"Zo\\xeb: Hide")
