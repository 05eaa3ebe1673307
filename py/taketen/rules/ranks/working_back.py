"""Turning a quick NPC into a full character, with ranks worked back from its totals."""

import re
from dataclasses import dataclass, replace

from taketen.convert import slug
from taketen.notices import Notice, RefusedError, Text
from taketen.rulebook.model import ListedSkill, Modifier, Rulebook
from taketen.rules.character import MAX_LEVEL, Character, ClassLevels, known_skills
from taketen.rules.creature import exact_type
from taketen.rules.modifiers import Modifiers
from taketen.rules.ranks.limits import rank_cap
from taketen.rules.stacking import stack
from taketen.wording import say

_LEVELS = re.compile(r"([^\d/,()]{1,80})(?:\([^()]{0,80}\) ?)?([0-9]{1,2})")
_ROUNDS = 4  # ranks give synergies, which change other skills' ranks


@dataclass(frozen=True)
class WorkedSkill:
    """One total, and what it came to."""

    name: Text
    total: int
    ranks: int
    remainder: int  # what neither ranks nor anything known explains


@dataclass(frozen=True)
class WorkedBack:
    """The full character, whose totals are those that it had."""

    character: Character
    skills: tuple[WorkedSkill, ...]


def worked_back(book: Rulebook, character: Character) -> WorkedBack:
    """Give each skill the most ranks that its total and cap allow. The rest is a modifier."""
    known = known_skills(book, character)
    skills = [known[name] for name in character.totals if name in known]
    wanted = {skill.id: _total(book, character, skill) for skill in skills}
    full = _with_levels(book, character)
    full = replace(full, totals={key: n for key, n in full.totals.items() if key not in wanted})
    for _ in range(_ROUNDS):
        before = full.ranks
        for skill in skills:
            full = _fitted(book, full, skill, wanted[skill.id])
        if full.ranks == before:
            break
    rest = {skill.id: wanted[skill.id] - _total(book, full, skill) for skill in skills}
    source = say(Notice("character.work-back.source"))
    left = (
        Modifier(source, name, value, exact_type(book)) for name, value in rest.items() if value
    )
    return WorkedBack(
        replace(full, modifiers=(*full.modifiers, *left)),
        tuple(
            WorkedSkill(each.name, wanted[each.id], int(full.ranks.get(each.id, 0)), rest[each.id])
            for each in skills
        ),
    )


def _total(book: Rulebook, character: Character, skill: ListedSkill) -> int:
    return sum(term.counted for term in stack(book, Modifiers(book, character).standing(skill)))


def _fitted(book: Rulebook, character: Character, skill: ListedSkill, wanted: int) -> Character:
    def having(ranks: int) -> Character:
        held = character.ranks | {skill.id: ranks}
        return replace(character, ranks={name: count for name, count in held.items() if count})

    room = wanted - _total(book, having(0), skill)
    ranks = max(0, min(room, int(rank_cap(book, character, skill).value)))
    while ranks and _total(book, having(ranks), skill) > wanted:
        ranks -= 1
    return having(ranks)


def _with_levels(book: Rulebook, character: Character) -> Character:
    """Take the race and classes from the stat block's own line, unless they have been chosen."""
    line = character.class_line
    words = f"-{slug(line)}-".replace("-half-", "-half")
    named = (key for key in book.races if f"-{key.replace('half-', 'half')}-" in words)
    race = character.race or next(named, None)
    classes = character.classes or _printed_classes(book, line, race)
    if not any(taken.level for taken in classes):
        raise RefusedError("character.work-back.no-class")
    level = sum(taken.level for taken in classes)
    innate = book.races[race].modifiers if race in book.races and race else ()
    given = {(each.skill, each.type) for each in innate if not each.situational}
    return replace(
        character,
        race=race,
        classes=classes,
        hit_dice=None if character.hit_dice == level else character.hit_dice,  # so that it grows
        modifiers=tuple(
            each
            for each in character.modifiers
            if each.type != "racial" or (each.skill, each.type) not in given
        ),
        class_line="",
    )


def _printed_classes(book: Rulebook, line: str, race: str | None) -> tuple[ClassLevels, ...]:
    classes: dict[str, ClassLevels] = {}
    for text, level in _LEVELS.findall(line[:300]):
        words = slug(text).split("-")
        tails = ["-".join(words[start:]) for start in range(len(words))]
        # "human dragon disciple": with no such class, all that follows the race is its name.
        after_race = slug(text).rpartition(f"{race}-")[2]
        key = next((each for each in tails if each in book.classes), after_race)
        if key and 0 < int(level) <= MAX_LEVEL:
            name = "" if key in book.classes else key.replace("-", " ").capitalize()
            classes[key] = ClassLevels(key, int(level), name)
    return tuple(classes.values())
