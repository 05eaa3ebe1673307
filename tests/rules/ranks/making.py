"""Short ways to make the rulebooks, characters and changes that the tests of ranks need."""

import json
from dataclasses import replace

import pytest

from taketen.convert import read
from taketen.notices import TakeTenError
from taketen.rulebook.loading import load_rulebook
from taketen.rules import ranks
from taketen.rules.character import Character
from taketen.rules.ranks import ChangeContext, RankChange
from taketen.wording import say

PLAYER = ChangeContext(by="Player", at="2026-01-02T03:04:05Z")
GM = ChangeContext(by="Gamemaster", gm=True, at="2026-01-02T03:04:05Z")

# Small lists of our own, so that these tests do not depend on a starter list's content.
LISTS = """
replace = ["skills", "classes", "races"]
synergies = []
[skills]
hide = { name = "Hide", ability = "dex" }
spot = { name = "Spot", ability = "wis" }
heal = { name = "Heal", ability = "wis" }
swim = { name = "Swim", ability = "str", speed = "swim" }
craft = { name = "Craft", ability = "int", open_specialities = true }
[skills.climb]
name = "Climb"
ability = "str"
uses.wall = { name = "Wall" }
uses.ceiling = { name = "Ceiling", min_ranks = 6, origin = "take-ten" }
uses.overhang = { name = "Overhang", min_ranks = 4 }
[skills.locks]
name = "Locks"
ability = "dex"
trained_only = true
uses.pick = { name = "Pick" }
[classes]
rogue = { name = "Rogue", points = 4, skills = ["hide", "spot", "locks", "climb"] }
fighter = { name = "Fighter", points = 2, skills = ["climb", "swim", "craft"] }
[races]
human = { name = "Human", points = 1 }
dwarf = { name = "Dwarf" }
"""


def house(**settings):
    lines = [f"{name} = {json.dumps(value)}" for name, value in settings.items()]
    return "\n".join([LISTS, "[rules]", *lines])


def book(game="yagura", **settings):
    return load_rulebook(game, house(**settings))


def person(levels=None, intelligence=10, **fields):
    classes = [{"class": name, "level": level} for name, level in (levels or {}).items()]
    data = {"game": "yagura", "name": "Kira", "classes": classes, "scores": {"int": intelligence}}
    return read(data | fields, Character)


def do(rules, character, kind, context=PLAYER, **fields):
    change = RankChange(kind, ranks.revision(character), **fields)
    return ranks.apply(rules, character, change, context)


def look(rules, character, kind, context=PLAYER, **fields):
    return ranks.preview(rules, character, RankChange(kind, **fields), context)


def row(preview, skill):
    return next(each for each in preview.rows if each.id == skill)


def after_days(rules, character, days, ending="stop"):
    character = do(rules, do(rules, character, "begin"), "wait", days=days)
    return do(rules, character, ending)


def at_clock(seconds):
    return replace(PLAYER, clock=seconds)


def complaint(function, *arguments, **fields):
    """Give the words of the error that a call raises."""
    with pytest.raises(TakeTenError) as raised:
        function(*arguments, **fields)
    return say(raised.value.notice)


def words(notices):
    return [say(notice) for notice in notices]


def sums(lines):
    """Give each line of a budget as a person reads it."""
    return [
        (say(line.label), [(say(t.label), t.value) for t in line.terms], line.times, line.points)
        for line in lines
    ]
