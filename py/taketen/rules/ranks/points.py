"""Skill points: how many a character has earned, and what its ranks cost."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from taketen.notices import Notice, Text, notice
from taketen.rulebook.model import ListedSkill, Rulebook
from taketen.rules.character import (
    Character,
    ClassLevels,
    class_lists,
    class_rules,
    is_class_skill,
    modifier_of,
    race_rules,
)
from taketen.rules.ranks.ledger import (
    intelligence,
    plain,
    recorded_levels,
    standing,
    unrecorded_ranks,
)


@dataclass(frozen=True)
class Amount:
    """One number of a sum."""

    label: Text
    value: float


@dataclass(frozen=True)
class PointSource:
    """Points from one source: `terms` add up, and count `times` over."""

    label: Text
    points: float
    terms: tuple[Amount, ...] = ()
    times: int = 1
    rulings: tuple[str, ...] = ()


@dataclass(frozen=True)
class PointBudget:
    """A character's skill points. `lines` add up to `earned`, and `left` may be negative."""

    earned: float
    spent: float
    left: float
    lines: tuple[PointSource, ...]
    rulings: tuple[str, ...]


def budget(book: Rulebook, character: Character) -> PointBudget:
    """Give the points earned and spent. Levels with no history count at today's Intelligence."""
    lines = (*_class_earnings(book, character), *_other_earnings(book, character))
    earned = plain(sum(line.points for line in lines))
    cross_class = sum(entry.cross_class for entry in standing(character))
    cross_class += unrecorded_cross_class(book, character, earned)
    spent = _price(book, character, cross_class)
    rulings = tuple(dict.fromkeys(name for line in lines for name in line.rulings))
    return PointBudget(earned, spent, plain(earned - spent), lines, rulings)


def level_earning(
    book: Rulebook,
    character: Character,
    taken: ClassLevels,
    score: int | None,
    *,
    first: bool,
    levels: int = 1,
) -> PointSource:
    """Give the points for levels of one class, taken with one Intelligence score."""
    rules = book.rules
    listed = class_rules(book, taken)
    name = class_name(book, taken)
    if first:
        label = notice("points.first-level", name=name)
    else:
        label = notice("points.levels" if levels > 1 else "points.level", name=name, count=levels)
    if listed is None:
        return PointSource(label, 0)
    if score is None and rules.points_add_int:
        return PointSource(notice("points.mindless", name=name), 0)

    terms, deciding = _level_terms(book, character, Amount(name, listed.points), score)
    if first:
        deciding.append("first_level_multiplier")
    if score != intelligence(character):
        deciding.append("int_retroactive")
    times = rules.first_level_multiplier if first else levels
    points = sum(term.value for term in terms) * times
    return PointSource(label, points, tuple(terms), times, book.cite(*deciding))


def class_name(book: Rulebook, taken: ClassLevels) -> str:
    """Give the name to show for a class, even one that the rulebook lacks."""
    listed = class_rules(book, taken)
    return listed.name if listed else taken.name or taken.class_


def is_cheap(book: Rulebook, character: Character, skill: ListedSkill, class_: str | None) -> bool:
    """Whether a level of this class (of any, given None) buys the skill at the class price."""
    if (
        class_ is None
        or skill.id in character.class_skills
        or skill.family in character.class_skills
    ):
        return is_class_skill(book, character, skill)
    return any(
        class_lists(book, taken, skill) for taken in character.classes if taken.class_ == class_
    )


def unrecorded_cross_class(book: Rulebook, character: Character, earned: float) -> float:
    """Count the typed-in ranks that were paid for at the cross-class price.

    A multiclass character may have paid either price for a skill that only some of its classes
    list. The lower is assumed, unless points cannot be saved and the higher explains them all.
    """
    if book.rules.cross_class_cost == 1:
        return 0
    certain = possible = 0.0
    for name, count in unrecorded_ranks(character).items():
        if not (skill := book.find(name)):
            continue
        if not is_class_skill(book, character, skill):
            certain += count
        elif not all(is_cheap(book, character, skill, each.class_) for each in character.classes):
            possible += count
    recorded = sum(entry.cross_class for entry in standing(character))
    left = earned - _price(book, character, recorded + certain)
    return plain(certain + left if not book.rules.save_points and 0 < left <= possible else certain)


def has_half_ranks(book: Rulebook) -> bool:
    """Whether a point can buy half a rank in this game."""
    return book.rules.cross_class_cost > 1


def ranks_per_point(
    book: Rulebook, character: Character, skill: ListedSkill, class_: str | None
) -> float:
    """Give what one point buys in a skill, at a level of this class."""
    cheap = not has_half_ranks(book) or is_cheap(book, character, skill, class_)
    return 1 if cheap else 1 / book.rules.cross_class_cost


def _price(book: Rulebook, character: Character, cross_class: float) -> float:
    ranks = sum(character.ranks.values())
    surcharge = min(max(cross_class, 0), ranks) * (book.rules.cross_class_cost - 1)
    return plain(ranks + surcharge + character.unlisted_points)


def _level_terms(
    book: Rulebook, character: Character, base: Amount, score: int | None
) -> tuple[list[Amount], list[str]]:
    rules = book.rules
    terms, deciding = [base], []
    if modifier := modifier_of(score):
        deciding.append("points_add_int")
        if rules.points_add_int:
            terms.append(Amount(Notice("ability.int"), modifier))

    race = race_rules(book, character)
    racial = race.points if race else character.racial_points
    racial_terms = [Amount(race.name if race else Notice("points.race"), racial)] if racial else []
    shortfall = rules.minimum_points - sum(term.value for term in terms)
    if shortfall > 0:
        deciding += ["minimum_points", *(["racial_points_after_minimum"] if racial else [])]
    if not rules.racial_points_after_minimum:
        terms, racial_terms, shortfall = terms + racial_terms, [], shortfall - racial
    if shortfall > 0:
        terms.append(Amount(notice("points.minimum", minimum=rules.minimum_points), shortfall))
    return terms + racial_terms, deciding


def _class_earnings(book: Rulebook, character: Character) -> Iterator[PointSource]:
    recorded = {} if book.rules.int_retroactive else recorded_levels(standing(character))
    unused = {name: iter(scores) for name, scores in recorded.items()}
    first = True
    for taken in character.classes:
        past = unused.get(taken.class_, iter(()))
        scores = [next(past, intelligence(character)) for _ in range(taken.level)]
        if scores and first and book.rules.first_level_multiplier > 1:
            yield level_earning(book, character, taken, scores.pop(0), first=True)
        first = first and not taken.level
        for score, run in groupby(scores):
            yield level_earning(book, character, taken, score, first=False, levels=len(list(run)))


def _other_earnings(book: Rulebook, character: Character) -> Iterator[PointSource]:
    favored = sum(min(taken.favored_ranks, taken.level) for taken in character.classes)
    if favored and book.rules.favored_class_ranks:
        yield PointSource(Notice("points.favored"), favored)
    if character.bonus_points:
        yield PointSource(Notice("points.bonus"), character.bonus_points)
    lapsed = sum(entry.lapsed for entry in standing(character))
    if lapsed and not book.rules.save_points:
        rulings = book.cite("excuse_unspendable_points")
        yield PointSource(Notice("points.lapsed"), -lapsed, rulings=rulings)
