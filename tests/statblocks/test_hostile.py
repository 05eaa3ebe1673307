"""Any text gives characters or a clear error, for work that is linear in its length."""

import importlib
import pkgutil
import random
import re
import sys
from contextlib import suppress

import pytest

from taketen import Character, InvalidInputError, build_sheet, say, statblocks
from taketen.actors import open_all
from taketen.convert import read, to_compact_data
from tests.statblocks.pasting import BRUTE, LAYOUTS
from tests.statblocks.test_reading import TABLE

TEXTS = [BRUTE, TABLE, *(each["text"] for each in LAYOUTS)]
PIECES = [
    *re.findall(r"\w+|\W", "".join(TEXTS)),
    *("999", "9" * 30, "1/0", "\0", "\u0130", "\u017f", "\u0663", "\u0301", "\U0001f409", "<b>"),
    *("&#0;", "&#xD800;", "(any ten)", "(all)", "\n", "\t", "|", "Base Statistics", "x" * 200),
]
HOSTILE = [
    *("(", "[", "[a](", "<a", "&a", "*", " ", "\n", "\t", "a", "a ", "a-\n", "1", "+1 ", "1d8+"),
    *(
        "Skills ",
        "Skills a +1 ",
        "Skills Swim +1 (",
        "Swim +1 (+2 a, ",
        "Swim ",
        "Swim\n",
        "Str 1 ",
    ),
    *(
        "A CR 1\n",
        "Racial Modifiers +1 ",
        "Base Statistics ",
        "Senses Spot +1 ",
        "hp 1 (",
        "HD 1d8+",
    ),
    *("Speed 1, fly ", "Hit Dice:\t1\t2\n", "Hit Dice:\t1\t2\na\tb\n", "a\u0301", "name\n", "+ "),
    "Skills Swim +1\nSkills Hide +2\n",
    BRUTE,
    TABLE,
]


def mutated(rng):
    pieces = re.findall(r"\w+|\W", "\n".join(rng.sample(TEXTS, rng.randint(1, 2))))
    for _ in range(rng.choice([1, 3, 10, 60])):
        at = rng.randrange(len(pieces) + 1)
        pieces[at : at + rng.choice([0, 1, 1, 5])] = rng.choices(PIECES, k=rng.choice([0, 1, 3]))
    return "".join(pieces)


def read_or_refused(text, game):
    try:
        found = open_all(text, game)
    except InvalidInputError as error:
        return error.notice.code
    for opened in found:
        assert read(to_compact_data(opened.character), Character) == opened.character
        assert all(say(each.notice).encode() for each in opened.unread)
        sheet = build_sheet(opened.book, opened.character)
        assert {name: sheet.skills[name].total for name in opened.character.totals} == (
            opened.character.totals
        )
    return None


@pytest.mark.parametrize("game", ["pf1", "yagura"])
def test_mangled_blocks_give_characters_whose_totals_stand(game):
    rng = random.Random(game)
    for _ in range(200):
        text = mutated(rng)
        assert read_or_refused(text, game) in {None, "statblock.none"}, text


def steps(text):
    count = 0

    def tally(*_):
        nonlocal count
        count += 1

    sys.setprofile(tally)
    try:
        with suppress(InvalidInputError):
            open_all(text, "pf1")
    finally:
        sys.setprofile(None)
    return count


@pytest.mark.parametrize("piece", HOSTILE, ids=lambda piece: ascii(piece[:20]))
def test_eight_times_the_text_takes_about_eight_times_the_calls(piece):
    text = piece * max(2, 500 // len(piece))
    steps(BRUTE)  # so that the rulebook is loaded
    assert steps(f"Rat\nSkills Swim +1, {text * 8}") < 10 * steps(f"Rat\nSkills Swim +1, {text}")
    assert steps(f"Rat {text * 8}") < 10 * steps(f"Rat {text}")


def test_no_pattern_repeats_without_a_bound():
    """A call to a pattern counts as one above, so each must look only a bounded way ahead."""
    patterns = []
    for module in pkgutil.iter_modules(statblocks.__path__, "taketen.statblocks."):
        for value in vars(importlib.import_module(module.name)).values():
            values = value.values() if isinstance(value, dict) else [value]
            patterns += [each for each in values if isinstance(each, re.Pattern)]
    assert len(patterns) > 40
    unbounded = re.compile(r"[*+]|\{\d+,\}")
    literals = re.compile(r"\\.|\[(?:\\.|[^\]\\])+\]")
    assert [each for each in patterns if unbounded.search(literals.sub("", each.pattern))] == []
