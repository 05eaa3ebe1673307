"""A live actor's skill totals beside those that its game system prepared.

Other modules change a total without leaving a trace on any item, so the parts may not add up to
what the system's sheet shows. The difference becomes a modifier, so that it is seen and counted.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from taketen.actors.raw_data import MAX_NUMBER
from taketen.actors.system_actor import SystemActor
from taketen.notices import Text, notice
from taketen.rulebook.loading import load_rulebook
from taketen.rulebook.model import Modifier, Rulebook
from taketen.rules.character import Character, find_skill
from taketen.rules.modifiers import Modifiers
from taketen.wording import say

# Gives the character that a system's parts alone make, and its skills' ids by the system's keys.
Assemble = Callable[[Rulebook, SystemActor], tuple[Character, dict[str, str]]]


@dataclass(frozen=True)
class ComparedTotal:
    """One skill's total, as the system prepared it and as its parts add up here."""

    skill: str
    name: Text
    system: int
    parts: int  # without house rules, and without anything that was entered in this module


def compare_totals(
    book: Rulebook, parts: SystemActor, keys: dict[str, str], assemble: Assemble
) -> tuple[ComparedTotal, ...]:
    """Compare every skill that has a prepared total. `keys` gives their ids in `book`.

    The parts are added up by the game as shipped, or a difference would undo a house rule.
    """
    wanted = {key: total for key in keys if (total := parts.skills[key].total) is not None}
    parts = replace(parts, bonuses=[each for each in parts.bonuses if not each.rolled])
    compared: dict[str, ComparedTotal] = {}
    shipped = load_rulebook(book.game)
    # Only the book in play has the skills that the GM added.
    for rules in (shipped,) if book is shipped else (shipped, book):
        if not wanted:
            break
        character, ids = assemble(rules, parts)
        modifiers = Modifiers(rules, replace(character, features_off=tuple(rules.features)))
        # Of two sub-skills with one name, the one with more ranks counts.
        for key in sorted(ids.keys() & wanted, key=lambda key: (-parts.skills[key].points, key)):
            skill, prepared = find_skill(rules, character, ids[key]), wanted.pop(key)
            if skill.rules.ability:
                total = sum(term.counted for term in modifiers.terms(skill))
                line = ComparedTotal(keys[key], skill.name, prepared, total)
                compared.setdefault(line.skill, line)
    return tuple(compared[skill] for skill in sorted(compared))


def differences(book: Rulebook, totals: tuple[ComparedTotal, ...]) -> list[Modifier]:
    """Give the modifiers that bring each total to the system's."""
    gaps = {each.skill: each.system - each.parts for each in totals}
    source, modifiers = say(notice("term.system")), []
    for name, gap in gaps.items():
        skill = book.find(name)
        # A speciality gets its family's modifiers as well.
        inherited = gaps.get(skill.family, 0) if skill and skill.family != name else 0
        if value := max(-MAX_NUMBER, min(MAX_NUMBER, gap - inherited)):
            modifiers.append(Modifier(source, name, value, system=True))
    return modifiers
