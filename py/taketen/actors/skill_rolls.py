"""Which of a game system's own skill rolls may become checks, and what their options mean.

A hook must be answered at once, with no time to ask Python, so the policy is handed over as data.
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class RollOption:
    """An option of the system's roll. If its value does not match, the roll is left to the system.

    The pattern reads the same in JavaScript. It is matched against the whole value as text, and its
    first group is what the check is given.
    """

    name: str
    pattern: str
    gives: Literal["visibility", "dc", "bonus", "take"] | None = None


@dataclass(frozen=True)
class SkillHook:
    """A hook that can cancel the system's own skill roll, and where its arguments are."""

    name: str
    actor: int
    options: int
    skill: int
    honours: tuple[RollOption, ...]


_NUMBER = r"\+?(-?[0-9]{1,3})"
_VISIBILITY = "(public|gm|blind|self)(?:roll)?"

PF1_HOOK = SkillHook(
    "pf1PreActorRollSkill",
    actor=0,
    options=1,
    skill=2,
    honours=(
        RollOption("rollMode", _VISIBILITY, "visibility"),
        RollOption("dc", _NUMBER, "dc"),
        RollOption("bonus", _NUMBER, "bonus"),  # not a formula such as 1d6
        RollOption("staticRoll", "(10|20)", "take"),
        RollOption("dice", "1?d20"),
        # A cancelled roll gives its caller nothing. One that wants no card, or no question asked,
        # is a script that reads the result.
        RollOption("chatMessage", "true"),
        RollOption("skipDialog", "false"),
    ),
)
