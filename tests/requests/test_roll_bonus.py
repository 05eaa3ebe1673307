"""A bonus that a link or a macro passes with one check."""

import pytest

from taketen.requests.tasks import helper_check
from taketen.rulebook.loading import GAMES, load_rulebook
from taketen.rules.character import Character
from taketen.rules.preparing import prepare
from taketen.rules.task import Task


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("bonus", [-7, 1, 5])
def test_it_counts_in_full_beside_a_circumstance_and_not_for_a_helper(game, bonus):
    book, anybody = load_rulebook(game), Character(game, "Anybody", ())
    task = Task("climb", circumstance=2, bonus=bonus)
    assert prepare(book, anybody, task).modifier == 2 + bonus
    assert helper_check(book, anybody, task, None).modifier == 2
