"""The words that stat blocks are made of, and how they are shortened and misspelt."""

import re
from collections.abc import Iterable
from difflib import get_close_matches

from taketen.convert import slug
from taketen.rulebook.model import SIZES

SIZE = "|".join(SIZES)
CREATURE_TYPE = (
    "aberration|animal|beast|construct|deathless|dragon|elemental|fey|giant|humanoid"
    "|magical beast|monstrous humanoid|ooze|outsider|plant|shapechanger|undead|vermin"
)
# What begins a part of a block. In running text these words have no capital.
_LABELS = (
    "Abilities|AC|Advancement|Alignment|Armor Class|Attacks?|Aura|BAB|Base At(?:k|tack)"
    "|Challenge Rating|CM[BD]|Combat Gear|CR|Defen[cs]e|Defensive Abilities|Description|Ecology"
    "|Environment|Equipment|Feats|Flaws|Fort|Full Attack|Gear|Grapple|Grp|HD|Hit Dice|hp|HP"
    "|Immune|Init(?:iative)?|Languages?|Level Adjustment|Melee|Offen[cs]e|Organi[sz]ation"
    "|Other Gear|Possessions|Racial Mod(?:ifier)?s?|Ranged|Ref|Resist|Saves|Senses|Size"
    "|Skill Tricks|Skills|Source|Space|Special (?:Abilities|Attacks|Qualities)|Speed|Spd"
    "|Spell-Like Abilities|Spellbook|Spells|SQ|Statistics|Tactics|Traits|Treasure|Weaknesses|XP"
)
LABEL = re.compile(rf"\b(?<!Speak )(?:{_LABELS}|{_LABELS.upper()})\b")
# Numbers that a line of notes may hold beside its skills.
NOT_A_SKILL = re.compile(
    rf"(?:{_LABELS}|will|reflex|fortitude|str|dex|con|int|wis|cha|atk|dmg|damage)\b", re.IGNORECASE
)
_NEAR_ENOUGH = 0.82  # "arcane" is near "arcana"; "Psicraft" is not near "Craft"


class SkillNames:
    """The ids of the skills that a block may be expected to print."""

    def __init__(self, skills: Iterable[str], families: Iterable[str] = ()) -> None:
        self._families = frozenset(families)
        self._ids = sorted({*skills, *self._families})
        self._known = frozenset(self._ids)
        self._meant: dict[str, str | None] = {}

    def knows(self, name: str) -> bool:
        """Whether a name is a skill's, spelt out, with or without a speciality."""
        key = slug(name)
        return key in self._known or key.partition("-")[0] in self._families

    def meant(self, name: str) -> str | None:
        """Give the one id that a name spells, shortens ("S. Motive", "UMD") or nearly spells."""
        key = slug(name)
        if key not in self._meant:
            self._meant[key] = key if key in self._known else self._guess(key)
        return self._meant[key]

    def _guess(self, key: str) -> str | None:
        fits = [each for each in self._ids if _shortens(key.split("-"), each.split("-"))]
        # "Per." is not Perform, which is printed with a speciality.
        fits = [each for each in fits if each not in self._families] or fits
        fits = fits or get_close_matches(key, self._ids, 2, _NEAR_ENOUGH)
        return fits[0] if len(fits) == 1 else None


def _shortens(short: list[str], full: list[str]) -> bool:
    if len("".join(short)) < len("UMD"):
        return False
    initials = "".join(word[:1] for word in full)
    return short == [initials] or (
        len(short) == len(full) and all(map(str.startswith, full, short))
    )
