"""More dice, and observers, on the command line."""

from fractions import Fraction

import icepool

from tests.cli.running import CASES, taketen

KIRA = str(CASES / "characters/kira.json")


def test_faces_are_given_in_order_and_a_die_obeys_the_cap():
    plain = taketen("check", KIRA, "swim", "--die", "14", "--json").data
    more = ("--bonus", "1d6", "--best-of", "2", "--die", "3", "--die", "14", "--die", "6")
    assert taketen("check", KIRA, "swim", *more, "--json").data["total"] == plain["total"] + 3
    assert "better of 14 and 3" in taketen("check", KIRA, "swim", *more).out
    assert taketen("check", KIRA, "swim", "--die", "3", "--die", "4").status == 2


def test_observers_have_conditions_in_both_senses():
    hide, quiet = (
        icepool.d20 + taketen("check", KIRA, skill, "--take", "10", "--json").data["modifier"]
        for skill in ("hide", "move-silently")
    )
    run = taketen(
        "odds", KIRA, "hide", "--both", "--opponent", "9/8:feet-30", "20/20:asleep", "--json"
    )
    unseen = (hide > icepool.d20 + 6).probability(True)
    unheard = (quiet > icepool.highest(icepool.d20 + 5, icepool.d20 + 10)).probability(True)
    assert Fraction(run.data["noticed"]) == 1 - unseen * unheard
    assert taketen("odds", KIRA, "hide", "--both", "--opponent", "9").status == 2
    assert taketen("odds", KIRA, "climb", "--opponent", "9:asleep").status == 2


def test_a_check_says_who_noticed():
    sneak = ("check", KIRA, "hide", "--die", "1", "--against", "40:asleep")
    assert "Unnoticed" in taketen(*sneak).out
    assert "Spotted by #2" in taketen(*sneak, "--against", "40:feet-20").out
