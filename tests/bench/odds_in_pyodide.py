"""Runs inside Pyodide: the same exact chance, from the core and from icepool."""

import time

import icepool

from taketen.rulebook.loading import load_rulebook
from taketen.rules.character import Character
from taketen.rules.odds import Helper, chances
from taketen.rules.preparing import prepare
from taketen.rules.task import Task

MODIFIER, HELPERS, OPPONENTS = 9, (1, 3, 6), (-1, 0, 1, 2, 3, 4, 5, 7)
BOOK = load_rulebook("shattered-gods", "[rules]\nopposed_tie = 'acting-side-fails'")
SNEAK = Character("shattered-gods", "Sneak", (), totals={"stealth": MODIFIER})
CHECK = prepare(BOOK, SNEAK, Task("stealth", opposed=True))


def ours():
    """Counts every legal take as well as the roll."""
    return chances(BOOK, CHECK, tuple(map(Helper, HELPERS)), OPPONENTS)[None]


def theirs():
    aid = sum((icepool.d20 + helper >= 10) * 2 for helper in HELPERS)
    best = icepool.highest(*(icepool.d20 + opponent for opponent in OPPONENTS))
    return (icepool.d20 + MODIFIER + aid > best).probability(True)


def with_dice(game):
    """A bonus die and the better of two d20s. Yagura caps that die, so each face is stacked."""
    book, skill = load_rulebook(game), "hide" if game == "yagura" else "stealth"
    sneak = Character(game, "Sneak", (), totals={skill: MODIFIER})
    check = prepare(book, sneak, Task(skill, opposed=True, bonus="+1d6", keep="best"))

    def by_icepool():
        bonus = icepool.d6.clip(None, 3) if game == "yagura" else icepool.d6
        best = icepool.highest(*(icepool.d20 + opponent for opponent in OPPONENTS))
        return (icepool.d20.highest(2) + MODIFIER + bonus > best).probability(True)

    def by_the_core():
        return chances(book, check, (), OPPONENTS)[None]

    assert by_the_core() == by_icepool()
    return by_the_core, by_icepool


WITH_DICE = {game: with_dice(game) for game in ("pf1", "yagura")}


def timed(function, count):
    started = time.perf_counter()
    for _ in range(count):
        function()
    return (time.perf_counter() - started) * 1000 / count


assert ours() == theirs()
