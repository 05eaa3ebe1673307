"""What the GM screen hides of the rulebook. `audience.py` filters the cards."""

import re
from dataclasses import replace

from taketen.rules.choices import Choices, UseChoice
from taketen.rules.sheet import Sheet
from taketen.wording import say

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_NAMES_A_DC = re.compile(r"\bDCs?\b", re.IGNORECASE)


def screen_sheet(sheet: Sheet) -> Sheet:
    """Drop each use's usual DC."""
    skills = {key: replace(line, uses=_uses(line.uses)) for key, line in sheet.skills.items()}
    return replace(sheet, skills=skills)


def screen_choices(choices: Choices) -> Choices:
    """Drop the usual DCs, and what the rulebook's text says of them."""
    return replace(
        choices,
        uses=_uses(choices.uses),
        description=_without_dcs(choices.description),
        special=_without_dcs(choices.special),
        remarks=tuple(each for each in choices.remarks if not _NAMES_A_DC.search(say(each))),
    )


def _uses(uses: tuple[UseChoice, ...]) -> tuple[UseChoice, ...]:
    return tuple(replace(use, dc=None) for use in uses)


def _without_dcs(text: str) -> str:
    return " ".join(part for part in _SENTENCE_END.split(text) if not _NAMES_A_DC.search(part))
