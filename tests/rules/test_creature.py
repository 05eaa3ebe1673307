from fractions import Fraction

import pytest

from taketen import Character, InvalidInputError, load_rulebook, say
from taketen.convert import read, to_compact_data
from taketen.rules import creature

BOOK = load_rulebook("srd35")


def somebody(**fields):
    return read({"game": "srd35", "name": "Somebody", "classes": [], **fields}, Character)


def test_what_nobody_entered_is_unknown_and_is_not_stored():
    nobody = somebody()
    assert creature.size_of(BOOK, nobody) is None
    assert creature.land_speed(BOOK, nobody) is None
    assert creature.hit_dice(nobody) is None
    assert creature.challenge_rating(nobody) is None
    assert creature.other_speeds(nobody) == {}
    assert to_compact_data(nobody).keys() == {"format", "game", "name", "classes"}


@pytest.mark.parametrize("game", ["srd35", "pf1", "yagura", "shattered-gods"])
def test_every_shipped_race_has_a_size_and_a_speed(game):
    book = load_rulebook(game)
    unusual = {"dwarf": ("medium", 20), "gnome": ("small", 20), "halfling": ("small", 20)}
    assert len(book.races) == 7
    for race in book.races:
        member = somebody(race=race)
        found = creature.size_of(book, member), creature.land_speed(book, member)
        assert found == unusual.get(race, ("medium", 30))


def test_a_characters_own_values_come_first_even_if_0():
    levels = [{"class": "fighter", "level": 2}]
    own = somebody(race="gnome", classes=levels, size="Large", speed=0, hit_dice=6)
    assert (creature.size_of(BOOK, own), creature.land_speed(BOOK, own)) == ("large", 0)
    assert (creature.hit_dice(own), creature.hit_dice(somebody(classes=levels))) == (6, 2)


def test_a_speed_counts_with_or_without_its_feet():
    mover = somebody(speeds=["climb", "fly"], speed_feet={"swim": 20, "fly": 0})
    assert creature.other_speeds(mover) == {"climb": None, "swim": 20}
    assert [creature.has_speed(mover, mode) for mode in ("swim", "fly", None)] == [1, 0, 0]


@pytest.mark.parametrize(
    ("typed", "stored"),
    [(3, "3"), (0, "0"), (0.5, "1/2"), (0.3375, "1/3"), ("0.33", "1/3"), (0.125, "1/8"),
     (0.1625, "1/6"), (" 1 / 4", "1/4"), ("\u00bd", "1/2"), ("1/10", "1/10"), ("12", "12")],
)  # fmt: skip
def test_a_challenge_rating_is_read_as_typed(typed, stored):
    rated = somebody(cr=typed)
    assert (rated.cr, creature.challenge_rating(rated)) == (stored, Fraction(stored))


@pytest.mark.parametrize("typed", ["1/0", "hard", -1, True, "1e9", 2.5, 0.7, 1001, [], 1e-320])
def test_a_bad_challenge_rating_is_named(typed):
    with pytest.raises(InvalidInputError) as error:
        somebody(cr=typed)
    assert "such as 3 or 1/2" in say(error.value.notice)
