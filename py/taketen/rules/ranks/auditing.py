"""What is wrong with a character that was typed in, imported or overridden. It still rolls."""

from collections.abc import Iterator

from taketen.notices import Notice, Text, notice
from taketen.rulebook.model import GROUP_TARGETS, ListedSkill, Rulebook
from taketen.rules.character import Character, class_rules
from taketen.rules.ranks.caps import plain, rank_cap, shared_cap
from taketen.rules.ranks.limits import can_buy_any, has_half_ranks, latest_class
from taketen.rules.ranks.points import budget, class_name


def audit(book: Rulebook, character: Character) -> tuple[Notice, ...]:
    """Name each way in which a character breaks the rules or does not fit the rulebook."""
    problems = list(_unknown_names(book, character))
    if character.ranks or not character.totals:  # a quick NPC has no points to account for
        problems += _rank_problems(book, character)
        problems += _point_problems(book, character)
    return tuple(problems)


def rankable(book: Rulebook, character: Character, name: str) -> ListedSkill | None:
    """Look up a skill that can hold ranks."""
    skill = book.find(name, character.specialities.get(name))
    return None if skill is None or skill.is_ability else skill


def skill_name(book: Rulebook, character: Character, name: str) -> Text:
    """Give the name to show for a skill, even one that the rulebook lacks."""
    skill = rankable(book, character, name)
    return skill.name if skill else name


def over_cap(book: Rulebook, character: Character, skill: ListedSkill) -> Notice | None:
    """Say that a skill is over its cap, if it is."""
    ranks, cap = character.ranks.get(skill.id, 0), rank_cap(book, character, skill)
    if ranks <= cap.value:
        return None
    return notice(
        "problem.over-cap", skill=skill.name, ranks=ranks, cap=cap.value, rulings=list(cap.rulings)
    )


def over_shared_cap(book: Rulebook, character: Character) -> Notice | None:
    """Say that all skills together hold too many ranks, if they do."""
    ranks, cap = plain(sum(character.ranks.values())), shared_cap(book, character)
    if cap is None or ranks <= cap:
        return None
    return notice("problem.over-shared-cap", ranks=ranks, cap=cap)


def _unknown_names(book: Rulebook, character: Character) -> Iterator[Notice]:
    for taken in character.classes:
        if class_rules(book, taken) is None:
            yield notice("problem.unknown-class", name=class_name(book, taken))
    if character.race and character.race not in book.races and not character.racial_points:
        yield notice("problem.unknown-race", name=character.race)
    for name, ranks in character.ranks.items():
        if ranks and not rankable(book, character, name):
            yield notice("problem.lost-skill", skill=name, ranks=ranks)
    for name in character.totals:
        if not book.find(name):
            yield notice("problem.lost-total", skill=name)
    for modifier in character.modifiers:
        target = modifier.skill
        if not (target in GROUP_TARGETS or target in book.skills or book.find(target)):
            yield notice("problem.lost-modifier", source=modifier.source, skill=target)


def _rank_problems(book: Rulebook, character: Character) -> Iterator[Notice]:
    for name, ranks in character.ranks.items():
        if not (skill := rankable(book, character, name)):
            continue
        if problem := over_cap(book, character, skill):
            yield problem
        if ranks % 1 and not has_half_ranks(book):
            yield notice("problem.half-rank", skill=skill.name)
    if problem := over_shared_cap(book, character):
        yield problem


def _point_problems(book: Rulebook, character: Character) -> Iterator[Notice]:
    if any(class_rules(book, taken) is None for taken in character.classes):
        return  # the budget cannot be known
    rules, points = book.rules, budget(book, character)
    if points.left < 0:
        yield notice("problem.over-budget", spent=points.spent, earned=points.earned)
    elif points.left >= 1 and not rules.save_points:
        spendable = can_buy_any(book, character, latest_class(character))
        if spendable or not rules.excuse_unspendable_points:
            yield notice("problem.unspent", left=points.left)
