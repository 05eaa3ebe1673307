"""The shipped uses, put through the engine."""

import pytest

from taketen.convert import read
from taketen.notices import RefusedError
from taketen.rulebook.loading import GAMES, load_rulebook
from taketen.rules.character import Character
from taketen.rules.checks import Attempt, resolve
from taketen.rules.preparing import prepare
from taketen.rules.task import Task


def play(game, task, attempt=None, **traits):
    book = load_rulebook(game)
    data = {"game": game, "name": "Ana", "classes": [{"class": "wizard", "level": 12}], **traits}
    check = prepare(book, read(data, Character), task)
    return resolve(book, check, attempt or Attempt(die=10))


@pytest.mark.parametrize("game", GAMES)
def test_an_expert_can_roll_every_use(game):
    for skill in load_rulebook(game).listed.values():
        for key, use in skill.rules.uses.items():
            result = play(game, Task(skill.id, key), ranks={skill.id: 12})
            assert (result.dc, result.outcome is None) == (use.dc, use.dc is None)
            assert result.total - use.bonus in {22, 25}


def test_a_rank_gated_use_opens_at_its_ranks():
    task = Task("heal", "stitch")
    assert play("yagura", task, ranks={"heal": 8}).subject.origin == "take-ten"
    with pytest.raises(RefusedError):
        play("yagura", task, ranks={"heal": 7})


def test_only_the_parent_lets_the_untrained_command_an_animal():
    task = Task("handle-animal", "handle")
    assert play("srd35", task).outcome == "success"
    with pytest.raises(RefusedError):
        play("yagura", task)


@pytest.mark.parametrize("task", [Task("swim", "stormy"), Task("use-magic-device", "wand")])
def test_shattered_gods_takes_10_where_pathfinder_cannot(task):
    ranks = {task.skill: 1}
    assert play("shattered-gods", task, Attempt(take=10), ranks=ranks).total == 11
    with pytest.raises(RefusedError):
        play("pf1", task, Attempt(take=10), ranks=ranks)


def test_a_swim_speed_takes_10_in_a_storm():
    task = Task("swim", "stormy", threatened=True)
    assert play("pf1", task, Attempt(take=10), speeds=["swim"]).die == 10


def test_a_slippery_climb_ends_in_a_fall():
    result = play("srd35", Task("climb", "handholds", conditions=("slippery", "kit")))
    assert (result.margin, result.band) == (-8, "You fall.")


@pytest.mark.parametrize(("game", "total"), [("srd35", 14), ("yagura", 13)])
def test_a_halflings_size_is_capped_as_competence_in_yagura(game, total):
    assert play(game, Task("hide", "hide"), race="halfling").total == total
