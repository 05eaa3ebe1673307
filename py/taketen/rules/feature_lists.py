"""Features as a sheet lists them, and as an editor offers them."""

from dataclasses import dataclass, replace

from taketen.notices import Text, notice, unknown
from taketen.rulebook.features import FeatureKind, split_choice
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character, known_skills
from taketen.rules.features import HeldFeature, given_features, held_features, skill_choices


@dataclass(frozen=True)
class FeatureLine:
    """A feature that a character has, or a condition that it could have."""

    id: str
    name: Text
    description: str
    borrowed: str  # from which game, if it is not this one's own
    on: bool = True


@dataclass(frozen=True)
class FeatureOption:
    """A feature that can be chosen."""

    name: str
    kind: FeatureKind
    description: str
    borrowed: str
    skills: dict[str, Text]  # it must be taken for one of these, if there are any
    counted: bool


def feature_lines(book: Rulebook, character: Character) -> tuple[FeatureLine, ...]:
    """List what a character has, but for the rules that hold for everybody."""
    held = held_features(book, character)
    return tuple(_line(each) for each in held if each.chosen or not each.rules.is_everybodys)


def given_lines(book: Rulebook, character: Character) -> tuple[FeatureLine, ...]:
    """List what comes with its classes and race, with any that it has been said to lack."""
    return tuple(
        replace(_line(each), on=each.id not in character.features_off)
        for each in given_features(book, character)
        if not each.rules.is_everybodys or each.id in character.features_off
    )


def condition_lines(book: Rulebook, character: Character) -> tuple[FeatureLine, ...]:
    """List the conditions that one tick can give."""
    chosen = {split_choice(each)[0] for each in character.features}
    lines = (
        FeatureLine(key, each.name, each.description, each.borrowed, key in chosen)
        for key, each in book.features.items()
        if each.kind == "condition" and not each.automatic and (key in chosen or not each.choices)
    )
    return tuple(sorted(lines, key=lambda each: str(each.name).casefold()))


def with_feature(book: Rulebook, character: Character, feature: str, *, on: bool) -> Character:
    """Give or take away a feature, whatever it was taken for."""
    others = tuple(each for each in character.features if split_choice(each)[0] != feature)
    if not on:
        return replace(character, features=others)
    if feature not in book.features:
        raise unknown("feature", feature, book.features)
    has_it = others != character.features
    return character if has_it else replace(character, features=(*others, feature))


def feature_options(book: Rulebook, character: Character) -> dict[str, FeatureOption]:
    """Give what can be chosen, by id, in the order of their names."""
    known = sorted(known_skills(book, character).values(), key=lambda s: str(s.name).casefold())
    return {
        key: FeatureOption(
            each.name,
            each.kind,
            each.description,
            each.borrowed,
            {x.id: x.name for x in skill_choices(book, each, known)} if each.choices else {},
            each.is_counted,
        )
        for key, each in sorted(book.features.items(), key=lambda item: item[1].name.casefold())
        if not each.is_everybodys
    }


def _line(held: HeldFeature) -> FeatureLine:
    rules = held.rules
    choice = held.skill.name if held.skill else held.count if held.count > 1 else None
    name = notice("feature.with-choice", name=rules.name, choice=choice) if choice else rules.name
    return FeatureLine(held.id, name, rules.description, rules.borrowed)
