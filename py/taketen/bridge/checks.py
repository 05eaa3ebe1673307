"""Calls for the sheet and for single checks."""

from dataclasses import replace

from taketen.bridge.registry import call
from taketen.convert import Bonus
from taketen.rulebook.model import Rulebook
from taketen.rules.aid import Help
from taketen.rules.character import Character
from taketen.rules.checks import Attempt, Result, resolve
from taketen.rules.choices import Choices, choices
from taketen.rules.odds import Helper, chances
from taketen.rules.opposed import Opponent
from taketen.rules.preparing import prepare
from taketen.rules.sheet import Sheet, build_sheet
from taketen.rules.task import Task


@call("sheet")
def _sheet(book: Rulebook, character: Character) -> Sheet:
    return build_sheet(book, character)


@call("sheet.pages")
def _pages(book: Rulebook, character: Character, editable: bool) -> list[str]:
    """Name the pages that make sense for this character and viewer."""
    if not editable:
        return ["skills"]
    if not character.level:
        return ["skills", "edit"]
    return ["skills", "edit", "level-up", *["retrain"] * book.rules.retraining, "history"]


@call("sheet.switch")
def _switch(book: Rulebook, character: Character, source: str, active: bool) -> Character:
    """Switch a named modifier on or off, for every skill that it touches."""
    modifiers = (
        replace(each, active=active) if each.source == source and not each.system else each
        for each in character.modifiers
    )
    return replace(character, modifiers=tuple(modifiers))


@call("check.choices")
def dialog_choices(
    book: Rulebook,
    character: Character,
    task: Task,
    aid: tuple[Help, ...] = (),
    against: tuple[Opponent, ...] = (),
) -> Choices:
    """Lay out the roll dialog, given the totals typed into it."""
    helpers = tuple(Helper(total=each.total) for each in aid)
    return choices(book, character, task, helpers, against=against)


@call("check.allow")
def _allow(
    book: Rulebook,
    character: Character,
    task: Task,
    aid: tuple[Help, ...] = (),
    against: tuple[Opponent, ...] = (),
) -> None:
    """Refuse now what a roll would be refused for, so that no die is rolled in vain."""
    resolve(book, prepare(book, character, task), Attempt(die=1, aid=aid, against=against))


@call("check.resolve")
def _resolve(book: Rulebook, character: Character, task: Task, attempt: Attempt) -> Result:
    return resolve(book, prepare(book, character, task), attempt)


@call("check.odds")
def _odds(
    book: Rulebook,
    character: Character,
    task: Task,
    helpers: tuple[Helper, ...] = (),
    opponents: tuple[Bonus, ...] = (),
) -> dict[str, str]:
    odds = chances(book, prepare(book, character, task), helpers, opponents)
    return {f"take{take}" if take else "roll": str(chance) for take, chance in odds.items()}
