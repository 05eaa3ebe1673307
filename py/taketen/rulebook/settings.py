"""Every parameter of the engine. Each is explained under `setting` in the language file."""

from dataclasses import dataclass
from typing import Annotated, Literal

from taketen.convert import Between, Count
from taketen.rulebook.bonus_types import BonusType

Positive = Annotated[int, Between(1, 1000)]


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The `[rules]` table of a rulebook. Nothing has a default: each game states its own."""

    # Modifiers
    class_bonus: Count
    class_bonus_needs_rank: bool
    stacking: Literal["groups", "types", "all"]
    adding_types: tuple[BonusType, ...]  # under "types": those that add up
    competence_cap: Count  # under "groups"
    single_circumstance: bool
    circumstance_step: Positive
    armor_is_competence: bool
    armor_counts_once: bool

    # Trying and taking
    trained_only_ranks: Count
    take10_time: Count  # a multiple of the normal time; 0 leaves that take out of the game
    take15_time: Count
    take20_time: Count
    take10_threatened: bool
    threatened_take_ranks: Count  # ranks over the minimum that allow any take; 0 for never
    take20_failure: Literal["counts-as-1", "ignored", "forbids"]
    take_opposed: bool
    take20_opposed: bool

    # Judging
    opposed_tie: Literal["acting-side-fails", "acting-side-wins", "tie", "higher-modifier"]
    greater_margin: Count  # where a use sets no bands; 0 for never

    # Aid
    aid: bool
    aid_dc: Count
    aid_bonus: Count
    aid_stacks: bool
    aid_take10: bool
    aid_take20: bool  # and take 15
    aid_other_skill: bool
    aid_must_qualify: bool

    # Points
    points_add_int: bool
    minimum_points: Count
    first_level_multiplier: Positive
    racial_points_after_minimum: bool
    int_retroactive: bool
    favored_class_ranks: bool
    cross_class_cost: Annotated[int, Between(1, 2)]
    save_points: bool
    excuse_unspendable_points: bool

    # Caps
    cap_bonus: Count
    cap_per_skill: bool
    class_cap_level: Literal["best-class", "classes-together", "character"]
    class_cap_floor: bool  # never below the cross-class cap
    cross_class_cap: Literal["full", "half-down", "half-up", "half-exact"]
    cross_class_cap_level: Literal["highest-class", "character"]

    # Retraining
    retraining: bool
    retrain_days: Positive
    retrain_level: Literal["character", "highest-class"]
    retrain_long_spells: Literal["blocks", "no-more"]
    retrain_over_cap: Literal["may-stay", "must-fall"]
