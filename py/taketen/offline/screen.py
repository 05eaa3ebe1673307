"""What stays in view while the GM screen is on."""

import re
from dataclasses import replace

from taketen.rules.checks import Result
from taketen.rules.choices import Choices, UseChoice
from taketen.rules.sheet import Sheet
from taketen.table.judging import judge_all
from taketen.table.secrecy import PRESETS, in_order
from taketen.table.shown import View
from taketen.table.state import Request
from taketen.table.views import players_view
from taketen.wording import say

_SENTENCE_END = re.compile(r"(?<=[.!?])\s+")
_NAMES_A_DC = re.compile(r"\bDCs?\b", re.IGNORECASE)


def screen_result(result: Result) -> Result:
    """Keep a player's own numbers and the verdict; drop the DC, the margin and the opponents."""
    notes = tuple(note for note in result.notes if note.values.keys().isdisjoint({"dc", "refusal"}))
    band = _without_dcs(result.band)
    return replace(result, dc=None, margin=None, verdicts=(), notes=notes, band=band)


def screen_request(request: Request) -> View | None:
    """Give the players' cut, with the DC and NPCs' numbers hidden even in an open request."""
    hidden = in_order((*request.hidden, *PRESETS["hidden-dc"]))
    return players_view(replace(request, hidden=hidden), judge_all(request))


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
