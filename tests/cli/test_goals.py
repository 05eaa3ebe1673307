"""`taketen odds` for a task of many checks."""

import json

import pytest

from tests.cli.running import CASES, taketen


def odds(options):
    return taketen("odds", str(CASES / "characters/bram.json"), *options.split())


def test_each_way_has_its_chance_and_its_time():
    roll, take = json.loads(odds("climb:handholds --goal 20 --json").out)["ways"]
    assert (roll["checks_if_done"], roll["seconds_if_done"]) == ("5", "30")
    assert (take["take"], take["chance"], take["seconds"]) == (10, "1", "24")
    assert "22% (14641/65536), about 5 checks · 5 rounds" in odds("climb:handholds --goal 20").out


def test_a_challenge_ends_only_at_its_failures():
    found = json.loads(odds("climb --dc 16 --successes 2 --failures 3 --json").out)
    assert (found["roll"], found["take10"], found["take20"]) == ("11/16", "0", None)


def test_a_person_is_spared_a_fraction_of_many_digits():
    assert max(map(len, odds("craft-armor:high-quality --goal 15000").out.splitlines())) < 100


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("craft-armor:high-quality --goal 999999", "too long for exact odds"),
        ("climb --dc 15 --goal 60", "no amount to add up"),
        ("climb --dc 15 --failures 3", "Only successes"),
        ("stealth --opponent 3 --successes 2", "cannot be combined"),
    ],
)
def test_what_has_no_odds_says_why(options, cause):
    run = odds(options)
    assert run.status
    assert cause in run.err
