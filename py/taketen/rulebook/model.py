"""The shape of a rulebook, as its TOML file has it."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Literal, get_args

from taketen.convert import Between, Bonus, Count, Id, Version
from taketen.notices import Notice, Text
from taketen.rulebook.settings import Positive, Settings

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[Ability, ...] = get_args(Ability)
# What a modifier may name besides a skill, a family or an ability.
GROUP_TARGETS = ("all", "untrained", "ability-checks", *(f"{each}-skills" for each in ABILITIES))
Action = Literal["none", "free", "swift", "reaction", "move", "standard", "full-round", "varies"]
Seconds = Annotated[int, Between(0, 1_000_000_000)]
Size = Literal[
    "fine", "diminutive", "tiny", "small", "medium", "large", "huge", "gargantuan", "colossal",
]  # fmt: skip
SIZES: tuple[Size, ...] = get_args(Size)
Feet = Annotated[int, Between(0, 10_000)]
# Whose content a use is: the parent game's, this project's invention, or the GM's.
Origin = Literal["parent", "take-ten", "house"]


@dataclass(frozen=True)
class Modifier:
    """A named bonus or penalty that a character or a race carries.

    `skill` is a skill's id, a family such as `craft`, `all` skills, `dex-skills` and the like,
    `untrained` skills, an ability's id for its plain checks, or `ability-checks`.
    """

    source: str
    skill: Id
    value: Bonus
    type: Id = "untyped"
    active: bool = True
    situational: bool = False  # offered at the roll, and counted only if ticked there
    excludes: tuple[Id, ...] = ()  # the sources of conditions that it rules out
    system: bool = False  # read from a game system's actor, which owns it


@dataclass(frozen=True)
class Condition:
    """A state of affairs that changes one use's check. A harder DC is written as a penalty."""

    name: str
    value: Bonus
    excludes: tuple[Id, ...] = ()


@dataclass(frozen=True)
class Band:
    """A degree: beating the DC by `margin` or more or, if negative, missing by that or more."""

    margin: Bonus
    text: str


@dataclass(frozen=True)
class Use:
    """One thing that a skill can do; Yagura calls it a skill ability."""

    name: str
    description: str = ""
    origin: Origin = "house"
    min_ranks: Count = 0  # a trained-only skill's own minimum applies as well
    dc: Bonus | None = None  # the usual one, used when none is given
    opposed_by: tuple[Id, ...] = ()
    action: Action | None = None  # the skill's, if absent
    seconds: Seconds | None = None  # the skill's, if absent
    conditions: dict[Id, Condition] = field(default_factory=dict)
    bands: tuple[Band, ...] = ()
    no_retry_by: Positive | None = None  # missing by this much bars a retry; 1 for any miss
    failure_costs: bool = False  # a miss can do harm, though a retry is allowed
    aid: bool = True
    bonus: Bonus = 0  # always counted, as a condition would be
    untrained: bool = False  # open to all, though the skill is trained only
    no_taking: bool = False  # but for a creature with the skill's speed


@dataclass(frozen=True)
class Skill:
    """A skill, or a family of specialities that share its rules and uses."""

    name: str
    ability: Ability | None = None  # with none, ranks are bought but never checked
    trained_only: bool = False
    armor: Annotated[int, Between(0, 2)] = 0  # how many times the armour penalty applies
    description: str = ""
    special: str = ""
    action: Action = "varies"
    seconds: Seconds | None = None  # the time of an improvised task
    specialities: dict[Id, str] = field(default_factory=dict)  # `arcana` gives `knowledge-arcana`
    open_specialities: bool = False  # characters may name their own, as for Craft
    untrained_dc: Bonus | None = None  # trained only, but anyone may try up to this DC
    no_taking: bool = False
    aid: bool = True
    speed: Id | None = None  # a creature with this speed may take 10 even when threatened
    uses: dict[Id, Use] = field(default_factory=dict)
    bare_ranks_to: Id | None = None  # who has the ranks bought before it had specialities


@dataclass(frozen=True)
class CharacterClass:
    """A class. Naming a family among its skills includes every speciality."""

    name: str
    points: Count
    skills: tuple[Id, ...] = ()


@dataclass(frozen=True)
class Race:
    """A race. `points` are extra skill points for each level."""

    name: str
    points: Count = 0
    modifiers: tuple[Modifier, ...] = ()
    size: Size | None = None
    speed: Feet | None = None  # on land


@dataclass(frozen=True)
class Synergy:
    """Ranks in one skill (or any speciality of a family) that help with another."""

    from_: Id
    to: Id
    when: str = ""  # if given, offered at the roll and counted only if ticked
    ranks: Positive = 5
    value: Bonus = 2


@dataclass(frozen=True)
class ListedSkill:
    """Something that can be checked or given ranks: a skill, a speciality or a plain ability."""

    id: str
    name: Text
    family: str  # the key of `rules` in the rulebook; the same as `id` but for a speciality
    rules: Skill

    @property
    def is_ability(self) -> bool:
        """Whether this is a plain ability check."""
        return self.id in ABILITIES


ABILITY_CHECKS: dict[str, ListedSkill] = {
    ability: ListedSkill(ability, Notice(f"ability.{ability}"), ability, Skill(ability, ability))
    for ability in ABILITIES
}


def splits(name: str) -> Iterator[tuple[str, str]]:
    """Give each way to read an id as a family and a speciality, the longest family first."""
    family = name
    while family := family.rpartition("-")[0]:
        yield family, name[len(family) + 1 :]


# Compared by identity, so that what is worked out from a rulebook can be cached beside it.
@dataclass(frozen=True, eq=False)
class Rulebook:
    """A game with any house rules already laid over it."""

    game: Id
    name: str
    rules: Settings
    format: Annotated[int, Version(1)] = 1
    starter: str = ""  # if the lists are borrowed and not the game's own, whose they are
    rulings: tuple[str, ...] = ()  # the settings on which the game's text is silent
    skills: dict[Id, Skill] = field(default_factory=dict)
    classes: dict[Id, CharacterClass] = field(default_factory=dict)
    races: dict[Id, Race] = field(default_factory=dict)
    synergies: tuple[Synergy, ...] = ()
    renamed: dict[Id, Id] = field(default_factory=dict)  # ranks in a former id follow to the new
    ranks_only: tuple[Id, ...] = ()  # those former ids that class lists do not follow

    @cached_property
    def has_former_ids(self) -> bool:
        """Whether a character may store something under an id that leads to another."""
        return bool(self.renamed) or any(skill.bare_ranks_to for skill in self.skills.values())

    @cached_property
    def listed(self) -> dict[str, ListedSkill]:
        """Every skill and named speciality, by id."""
        listed = {}
        for family, skill in self.skills.items():
            if skill.open_specialities or not skill.specialities:
                listed[family] = ListedSkill(family, skill.name, family, skill)
            for key, name in skill.specialities.items():
                listed[f"{family}-{key}"] = self._speciality(family, key, name)
        return listed

    def find(self, skill: str, speciality_name: str | None = None) -> ListedSkill | None:
        """Look up a skill, a speciality (also one of a character's own) or an ability."""
        if found := self.listed.get(skill) or ABILITY_CHECKS.get(skill):
            return found
        for family, key in splits(skill):
            if family in self.skills and self.skills[family].open_specialities:
                return self._speciality(family, key, speciality_name or key.replace("-", " "))
        return None

    def cite(self, *settings: str) -> tuple[str, ...]:
        """Give those of the settings that are rulings here, for a result to name."""
        return tuple(setting for setting in settings if setting in self.rulings)

    def _speciality(self, family: str, key: str, name: str) -> ListedSkill:
        skill = self.skills[family]
        return ListedSkill(f"{family}-{key}", f"{skill.name} ({name})", family, skill)
