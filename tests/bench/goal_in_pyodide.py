"""Runs inside Pyodide, after `odds_in_pyodide.py`: the chance of climbing a wall of 12 steps."""

import icepool

from taketen.rulebook.loading import load_rulebook
from taketen.rules.character import Character
from taketen.rules.goal_odds import outlook
from taketen.rules.goals import Goal
from taketen.rules.long_tasks import outlook_of
from taketen.rules.preparing import prepare
from taketen.rules.task import Task

STEPS, FEET, BONUS, DC, FALLEN = 12, 5, 7, 15, -1
PF1, WALL = load_rulebook("pf1"), Goal(STEPS * FEET)
CLIMBER = Character("pf1", "Climber", (), totals={"climb": BONUS}, speed=4 * FEET)
CLIMB = prepare(PF1, CLIMBER, Task("climb", "handholds", DC, goal=WALL))


def our_wall():
    """Gives the expected number of checks as well."""
    outlook.cache_clear()
    return outlook_of(PF1, CLIMB).chance


def their_wall():
    # Sorted into three outcomes first, which is icepool's quickest way.
    moves = (icepool.d20 + BONUS - DC).map(lambda by: 1 if by >= 0 else FALLEN if by <= -5 else 0)

    def climb(height, move):
        if height in {FALLEN, STEPS}:
            return height
        return FALLEN if move == FALLEN else height + move

    return icepool.map(climb, 0, moves, repeat="inf").probability(STEPS)


assert our_wall() == their_wall()
