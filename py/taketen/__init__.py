"""Take Ten: skill checks for d20 games, with every term and ruling explained.

Every value is frozen, and nothing here has a clock or randomness: die faces are inputs.
"""

from taketen.actors import open_all, open_file
from taketen.convert import read, to_data
from taketen.notices import InvalidInputError, Notice, RefusedError, TakeTenError
from taketen.rulebook.loading import GAMES, load_rulebook
from taketen.rules.aid import Help
from taketen.rules.character import Character
from taketen.rules.checks import Attempt, Result, resolve
from taketen.rules.goals import Goal
from taketen.rules.inputs import settled
from taketen.rules.long_tasks import outlook_of
from taketen.rules.odds import Helper, chances
from taketen.rules.opposed import Opponent
from taketen.rules.preparing import prepare
from taketen.rules.sheet import build_sheet
from taketen.rules.task import Task
from taketen.wording import say

__all__ = [
    "GAMES",
    "Attempt",
    "Character",
    "Goal",
    "Help",
    "Helper",
    "InvalidInputError",
    "Notice",
    "Opponent",
    "RefusedError",
    "Result",
    "TakeTenError",
    "Task",
    "build_sheet",
    "chances",
    "load_rulebook",
    "open_all",
    "open_file",
    "outlook_of",
    "prepare",
    "read",
    "resolve",
    "say",
    "settled",
    "to_data",
]
