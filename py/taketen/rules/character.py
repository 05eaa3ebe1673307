"""A character, as its JSON file has it, and what a rulebook makes of its lists."""

from dataclasses import dataclass, field, replace
from functools import partial
from typing import Annotated

from taketen.convert import Between, Bonus, Count, Id, Version
from taketen.notices import InvalidInputError, unknown
from taketen.rulebook.model import (
    ABILITIES,
    Ability,
    CharacterClass,
    ListedSkill,
    Modifier,
    Rulebook,
)
from taketen.rulebook.renames import follow
from taketen.rules.history import HistoryEntry, RetrainingPeriod

MAX_LEVEL = 5000
MAX_CLASSES = 200
MAX_MODIFIERS = 2000
Ranks = Annotated[float, Between(0, 2000)]


@dataclass(frozen=True)
class ClassLevels:
    """Levels in one class: the rulebook's, or one that brings its own points and skills."""

    class_: Id
    level: Count
    name: str = ""
    points: Count | None = None
    skills: tuple[Id, ...] | None = None
    favored_ranks: Count = 0


@dataclass(frozen=True)
class Character:
    """Everything that a check or a rank needs to know about somebody."""

    game: Id
    name: str
    classes: tuple[ClassLevels, ...]  # the first was taken at level 1
    format: Annotated[int, Version(1)] = 1
    id: str = ""  # given by a host, to know the character again after a move between hosts
    race: Id | None = None
    scores: dict[Ability, Count | None] = field(default_factory=dict)  # None: has no such score
    ranks: dict[Id, Ranks] = field(default_factory=dict)
    armor_penalty: Bonus = 0  # a penalty with either sign, since books print both
    modifiers: tuple[Modifier, ...] = ()
    totals: dict[Id, Bonus] = field(default_factory=dict)  # a quick NPC's finished modifiers
    specialities: dict[Id, str] = field(default_factory=dict)  # `craft-kites` to "kites"
    class_skills: tuple[Id, ...] = ()  # from a race or a feat
    key_abilities: dict[Id, Ability] = field(default_factory=dict)  # in place of the skill's own
    speeds: tuple[Id, ...] = ()
    racial_points: Count = 0  # for each level, where `race` names none of the rulebook's
    bonus_points: Bonus = 0
    unlisted_points: Ranks = 0  # spent in a game system's skills that the rulebook lacks
    history: tuple[HistoryEntry, ...] = ()
    retraining: RetrainingPeriod | None = None

    def __post_init__(self) -> None:
        if self.level > MAX_LEVEL:
            raise InvalidInputError("invalid.level", limit=MAX_LEVEL)
        if len(self.classes) > MAX_CLASSES:
            raise InvalidInputError("invalid.classes", limit=MAX_CLASSES)
        if len(self.modifiers) > MAX_MODIFIERS:
            raise InvalidInputError("invalid.modifiers", limit=MAX_MODIFIERS)

    @property
    def level(self) -> int:
        """The character level."""
        return sum(taken.level for taken in self.classes)

    def ability_modifier(self, ability: Ability) -> int:
        """Give an ability's modifier; an absent score is 10, and a creature without one has 0."""
        return modifier_of(self.scores.get(ability))


def modifier_of(score: int | None) -> int:
    """Give the modifier that goes with a score."""
    return 0 if score is None else (score - 10) // 2


def class_rules(book: Rulebook, taken: ClassLevels) -> CharacterClass | None:
    """Give a class's name, points and skills, or None if nothing says what they are."""
    listed = book.classes.get(taken.class_)
    if taken.points is None and taken.skills is None:
        return listed
    listed = listed or CharacterClass(taken.class_, 0)
    return CharacterClass(
        name=taken.name or listed.name,
        points=listed.points if taken.points is None else taken.points,
        skills=listed.skills if taken.skills is None else taken.skills,
    )


def class_lists(book: Rulebook, taken: ClassLevels, skill: ListedSkill) -> bool:
    """Whether a class has the skill on its list."""
    rules = class_rules(book, taken)
    return rules is not None and (skill.id in rules.skills or skill.family in rules.skills)


def is_class_skill(book: Rulebook, character: Character, skill: ListedSkill) -> bool:
    """Whether any of the character's classes, or its own list, has the skill."""
    return (
        skill.id in character.class_skills
        or skill.family in character.class_skills
        or any(class_lists(book, taken, skill) for taken in character.classes)
    )


def key_ability(character: Character, skill: ListedSkill) -> Ability | None:
    """Give the ability that this character uses for a skill."""
    own = character.key_abilities
    return own.get(skill.id) or own.get(skill.family) or skill.rules.ability


def find_skill(book: Rulebook, character: Character, skill: str) -> ListedSkill:
    """Look up what the character is asked to check, or say that there is no such thing."""
    if book.renamed:  # links, macros and saved requests may still have a former id
        skill = follow(book.skills, book.renamed, skill)
    found = book.find(skill, character.specialities.get(skill))
    if found is None:
        raise unknown("skill", skill, [*book.listed, *ABILITIES])
    return found


def known_skills(book: Rulebook, character: Character) -> dict[str, ListedSkill]:
    """Give the rulebook's skills with the character's own specialities."""
    skills = dict(book.listed)
    for name in (*character.ranks, *character.totals, *character.specialities):
        found = None if name in skills else book.find(name, character.specialities.get(name))
        if found and not found.is_ability:
            skills[name] = found
    return skills


def follow_renames(book: Rulebook, character: Character) -> Character:
    """Move all that names a renamed skill to its new id. Ranks that meet are added together."""
    if not book.renamed:
        return character

    new = partial(follow, book.skills, book.renamed)

    def moved(ranks: dict[str, float]) -> dict[str, float]:
        sums: dict[str, float] = {}
        for name, count in ranks.items():
            sums[new(name)] = sums.get(new(name), 0) + count
        return sums

    return replace(
        character,
        classes=tuple(
            replace(taken, skills=tuple(map(new, taken.skills))) if taken.skills else taken
            for taken in character.classes
        ),
        ranks=moved(character.ranks),
        modifiers=tuple(replace(each, skill=new(each.skill)) for each in character.modifiers),
        totals={new(name): total for name, total in character.totals.items()},
        specialities={new(name): text for name, text in character.specialities.items()},
        class_skills=tuple(map(new, character.class_skills)),
        key_abilities={new(name): key for name, key in character.key_abilities.items()},
        history=tuple(replace(entry, ranks=moved(entry.ranks)) for entry in character.history),
    )
