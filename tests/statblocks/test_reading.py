"""What is taken from a block, however it arrives. All creatures here are invented."""

import itertools
import textwrap

import pytest

from taketen import InvalidInputError, say
from taketen.actors import UnreadAnswer, open_all
from tests.statblocks.pasting import BRUTE, LAYOUTS, characters, offers, one, totals, unread

TABLE = """Mire Hound
\tMire Hound\tMire Hound, Elder
\tSmall Magical Beast\tLarge Magical Beast (Cold)
Hit Dice:\t½ d10 (2 hp)\t1d8+1 plus 6d10+18 (50 hp)
Speed:\t20 ft. in barding (4 squares); base speed 30 ft.\tFly 60 ft. (good) (12 squares)
Base Attack/Grapple:\t+1/\u20132\t+6/+14
Abilities:\tStr 8, Dex 15, Con 10, Int 2, Wis 12, Cha 6\tStr —, Dex 13, Con 16, Int 4, Wis 12, Cha 8
Skills:\tHide +6, Listen +3\t(same as mire hound)
Challenge Rating:\t¼\t5
Skills: Mire hounds have a +4 racial bonus on Hide checks."""
PF1 = [BRUTE, *(each["text"] for each in LAYOUTS if each["game"] == "pf1")]


def test_a_whole_block():
    opened = one(BRUTE)
    brute = opened.character
    assert (brute.name, brute.cr, brute.size) == ("Marsh Brute", "3", "large")
    assert (brute.creature_type, brute.hit_dice, brute.base_attack) == ("humanoid", 5, 3)
    assert (brute.cmd, brute.speed, brute.speed_feet) == (18, 30, {"swim": 20})
    assert list(brute.scores.values()) == [20, 8, 16, 6, 12, 7]
    assert brute.totals == {"perception": 6, "stealth": -2, "swim": 13}
    assert offers(brute) == {("stealth", "in swamps"): 8}
    assert (totals(opened)["climb"], totals(opened)["bluff"], unread(opened)) == (5, -2, [])


@pytest.mark.parametrize(
    "mangled",
    [
        BRUTE.replace("\n", "\r\n"),
        BRUTE.replace("\n", "\n\n"),
        BRUTE.replace("\n", " "),
        BRUTE.replace("\n", "<br>").replace("Skills", "<b>Skills</b>").replace("\u2013", "&ndash;"),
        BRUTE.replace(" ", "\u00a0").replace("Stealth", "Ste\u00adalth"),
        BRUTE.replace("Perception", "Per-\nception").replace("Modifiers", "Modi\ufb01ers"),
        BRUTE.replace("Marsh Brute CR 3", "MARSH BRUTE\nCR 3"),
        BRUTE.replace("Brute CR", "BruteCR"),
        BRUTE.replace("CR 3", "CR\n3"),
        BRUTE.replace("Brute CR 3", "Brute\tCR 3\nSource A Book of Bogs pg. 12"),
        BRUTE.replace("Swim +13", "Swim +13\u00b9"),
        "Home > Monsters\nIt smells of peat.\n\n" + BRUTE + "ECOLOGY\nOrganization gang (CR 6)",
        BRUTE.replace(
            "STATISTICS",
            "TACTICS\nBase Statistics When calm, its statistics are\nhp 27 (5d8+5);\n"
            "Str 16, Dex 8, Con 12;\nSkills Swim +11.\nSTATISTICS",
        ),
        *(
            "\n".join(textwrap.fill(line, width) for line in BRUTE.splitlines())
            for width in range(28, 70, 3)
        ),
    ],
)
def test_a_block_as_it_arrives_is_the_same_as_a_clean_one(mangled):
    assert characters(mangled) == characters(BRUTE)


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n---\n"])
def test_any_two_layouts_in_a_row(between):
    texts = [BRUTE.strip(), TABLE, *(each["text"] for each in LAYOUTS)]
    for first, second in itertools.product(texts, repeat=2):
        assert characters(first + between + second) == characters(first) + characters(second)


@pytest.mark.parametrize(
    "table",
    [TABLE, "\n".join(f"| {line.replace(chr(9), ' | ')} |" for line in TABLE.split("\n")[1:-1])],
)
def test_creatures_side_by_side(table):
    young, old = characters(table, "srd35")
    assert (young.name, old.name) == ("Mire Hound", "Mire Hound, Elder")
    assert (young.size, young.hit_dice, young.speed, young.cr) == ("small", 1, 20, "1/4")
    assert (old.hit_dice, old.speed, old.speed_feet) == (7, 0, {"fly": 60})
    assert (old.maneuverability, old.creature_type) == ("good", "magical-beast")
    assert young.totals == old.totals == {"hide": 6, "listen": 3}


def test_a_table_that_has_lost_its_tabs_is_not_read_in_silence():
    opened = one(TABLE.replace("(same as mire hound)", "Hide +1").replace("\t", " "), "srd35")
    assert opened.character.totals["hide"] == 6
    assert any("more than one list" in each for each in unread(opened))


@pytest.mark.parametrize(
    "notes",
    [
        "Guard: Perception +4, Sense Motive -1\nThief: Stealth +8",
        "Guard perception+4 sense motive-1\nThief stealth+8",
        "- Guard - AC 15, hp 9, Percep. +4, S. Motive \u22121\n- Thief (CR 1): init +3, stealth 8",
        "Guard: +4 Perception, -1 Sense Motive\nThief: +8 Stealth",
        "Guard\nPerception +4\nSense Motive -1\n\nThief\nStealth: +8",
        "Guard (4): Perception +4, Sense Motive -1\nThief Speed 30 ft., Stealth +8",
        "Guard x4\nSkills Perception +4, Sense Motive -1\nThief\nSkills Stealth +8",
    ],
)
def test_notes(notes):
    assert {each.name: each.totals for each in characters(notes)} == {
        "Guard": {"perception": 4, "sense-motive": -1},
        "Thief": {"stealth": 8},
    }


def test_racial_modifiers_are_in_the_totals_and_add_only_to_what_is_not_printed():
    opened = one(
        "Cat CR 1\nStr 4, Dex 14, Con 10, Int 2, Wis 12, Cha 6\nSkills Stealth +10;"
        " Racial Modifiers +4 Stealth (+8 in grass), +4 Acrobatics and Climb,"
        " +2 Survival when tracking, uses Dex to modify Climb"
    )
    found = totals(opened)
    assert [found[each] for each in ("stealth", "acrobatics", "climb", "survival")] == [10, 6, 6, 1]
    assert offers(opened.character) == {
        ("stealth", "in grass"): 4,
        ("survival", "when tracking"): 2,
    }


def test_one_bracket_can_hold_two_situations_and_one_situation_commas():
    scout = one("Scout: Stealth +5 (+9 in fog, -1 at noon), Survival +2 (+4 in mud, snow, or sand)")
    assert offers(scout.character) == {
        ("stealth", "in fog"): 4,
        ("stealth", "at noon"): -6,
        ("survival", "in mud, snow, or sand"): 2,
    }


@pytest.mark.parametrize("dash", ["—", "\u2013", "-", "--", "&mdash;"])
def test_a_dash_is_no_score_and_not_0(dash):
    opened = one(BRUTE.replace("Str 20", f"Str {dash}"))
    assert (opened.character.scores["str"], totals(opened)["climb"]) == (None, 0)


def test_specialities():
    sage = one(
        "Sage\nSkills Craft (armor, bows and arrows) +3, Knowledge (arcane, the planes) +9,"
        " Knowledge (architecture and engineering) +4, Knowledge: local +2, UMD +1"
    )
    assert sage.character.totals == {
        "craft-armor": 3,
        "craft-bows-and-arrows": 3,
        "knowledge-arcana": 9,
        "knowledge-planes": 9,
        "knowledge-engineering": 4,
        "knowledge-local": 2,
        "use-magic-device": 1,
    }


def test_what_has_no_place_is_listed_and_can_be_mapped_or_set_aside():
    text = BRUTE.replace("Swim +13", "Knowledge (any one) +7, Psicraft +5, Swim +13, Ride lots")
    opened = one(text)
    assert unread(opened) == [
        "Marsh Brute: “Ride lots” was not understood.",
        "Marsh Brute: Knowledge (any one) +7 leaves the choice to you.",
        f"{opened.book.name} has no skill “Psicraft”.",
    ]
    given = [
        UnreadAnswer(ignore=True),
        UnreadAnswer("knowledge-nature"),
        UnreadAnswer("spellcraft"),
    ]
    answered = one(text, answers={e.id: a for e, a in zip(opened.unread, given, strict=True)})
    added = answered.character.totals.items() - opened.character.totals.items()
    assert (dict(added), unread(answered)) == ({"knowledge-nature": 7, "spellcraft": 5}, [])


def test_one_skill_feeds_several_of_the_other_list():
    text = "Spy: Acrobatics +6 (+2 when jumping), Disable Device +5, Perception +7, Stealth +3"
    assert one(text, "srd35").character.totals == {
        "balance": 6,
        "tumble": 6,
        "jump": 2,
        "disable-device": 5,
        "open-lock": 5,
        "listen": 7,
        "spot": 7,
        "search": 7,
        "hide": 3,
        "move-silently": 3,
    }
    assert "open-lock" not in one("Spy: Disable Device +5, Hide +1", "srd35").character.totals


def test_of_several_that_meet_in_one_the_best_counts_and_the_rest_are_offered():
    spy = one("Spy: Diplomacy +1, Gather Information +5, Hide +2, Move Silently +6").character
    assert spy.totals == {"diplomacy": 1, "stealth": 6}
    assert offers(spy) == {("stealth", "Hide"): -4, ("diplomacy", "Gather Information"): 4}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dear diary, it rained.", "No character was found"),
        ("x" * 2_000_001, "limit of 2000000 characters"),
        ("Rat: Swim +1\n" * 2001, "limit of 2000 creatures"),
        ("Rat: " + "Swim +1, " * 301, "limit of 300 skills"),
        ("Hit Dice:" + "\t1d8" * 13, "limit of 12 creatures side by side"),
    ],
    ids=range(5),
)
def test_what_cannot_be_read_says_why(text, cause):
    with pytest.raises(InvalidInputError) as error:
        open_all(text)
    assert cause in say(error.value.notice)
