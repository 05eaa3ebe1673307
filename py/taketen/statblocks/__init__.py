"""Stat blocks as people paste them, read without regard to any rulebook.

Every pattern here repeats a bounded number of times, and every loop moves forward through the
text, so the work is linear in the input whatever it holds.
"""

from taketen.statblocks.fields import StatBlock
from taketen.statblocks.reading import read_blocks
from taketen.statblocks.skills import PrintedSkill
from taketen.statblocks.words import SkillNames

__all__ = ["PrintedSkill", "SkillNames", "StatBlock", "read_blocks"]
