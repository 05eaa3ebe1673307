"""All that a block says besides its skills: scores, size, speeds, Hit Dice and the like."""

import re
from dataclasses import dataclass, field
from typing import Literal, get_args

from taketen.notices import Notice
from taketen.rulebook.model import ABILITIES, SIZES, Ability, Size
from taketen.rules.character import Maneuverability
from taketen.statblocks.skills import PrintedSkill
from taketen.statblocks.words import CREATURE_TYPE, LABEL, SIZE


def _pattern(text: str) -> re.Pattern[str]:
    """Compile a pattern in which case does not matter and a space may be a line's end."""
    return re.compile(text.replace(" ", r"\s"), re.IGNORECASE)


_NO_SCORE = r"-{1,3}(?![0-9])|n/a|none|\u00d8"
SCORE = _pattern(
    r"\b(str(?:ength)?|dex(?:terity)?|con(?:stitution)?|int(?:elligence)?|wis(?:dom)?|cha(?:risma)?)"
    rf"\b\.? ?[:=]? ?([0-9]{{1,3}}(?![0-9]|d[0-9])|{_NO_SCORE})"
)
# The names in one row of a table, and the numbers in the next.
_SCORE_TABLE = _pattern(
    "str dex con int wis cha" + rf" ([0-9]{{1,3}}|{_NO_SCORE})(?: ?\([+-]?[0-9]{{1,2}}\))?" * 6
)
SIZE_AND_TYPE = _pattern(rf"\b({SIZE})(?:-sized?)? ({CREATURE_TYPE})\b")
_SIZE = _pattern(rf"\b(?:size:? ({SIZE}|[FDTSMLHGC])\b|(?<=[:,;(] )({SIZE})(?=[,;).]|$))")
_TYPE = _pattern(rf"\btype:? ({CREATURE_TYPE})\b")
CHALLENGE = _pattern(
    r"(?:(?-i:CR)|\bcr|\bchallenge rating) ?:? ?(1/(?:10|[2-9])|[0-9]{1,2})(?![0-9/])"
)
HIT_DICE = _pattern(r"\b(?:hit dice|HD) ?:? ?(?=\(?[0-9])|\bhp:? [0-9]{1,4}(?: each)? ?\(")
_COUNTED_DICE = _pattern(r"([0-9]{1,3}) ?HD\b|([0-9]{1,3})(?=[,;.]| [a-z]{2}|$)")
_DICE = _pattern(
    r"(?:[\s+()]|plus){0,6}([0-9]{1,3})(/[0-9])? ?d[0-9]{1,2}(?: ?[+-] ?[0-9]{1,4}(?![0-9]|d))?"
)
BASE_ATTACK = _pattern(r"\b(?:base at(?:k|tack)(?: bonus|/grapple)?|BAB)\.? ?:? ?\+?([0-9]{1,2})\b")
_CMD = _pattern(r"\bCMD ?:? ?(-?[0-9]{1,3})\b")
_MODE = r"walk|land|burrow|climb|fly|swim|sw\.|jet|glide"
SPEED = _pattern(rf"\b(?:speed|spd) ?:? ?(?=(?:(?:{_MODE}) )?[0-9])")
_ONE_SPEED = _pattern(
    rf"(?:({_MODE}) )?([0-9]{{1,4}})(?![0-9]| ?m\b| ?met| ?sq) ?(?:ft\b\.?|feet|')?"
    r"((?: ?\([^()]{1,80}\)|(?: [a-z+][a-z0-9]{0,12}){1,5}(?=,| \()){0,3})(?:, ?| (?=[a-z]))?"
)
_CLASS_LINE = re.compile(
    r"(?:(?:[Ff]e)?[Mm]ale )?[A-Za-z][A-Za-z' -]{1,50}(?:\([a-z ,'-]{1,50}\) ?)?[0-9]{1,2}"
    r"(?:[/ ,]{1,3}[A-Za-z][A-Za-z' -]{1,30}(?:\([a-z ,'-]{1,50}\) ?)?[0-9]{1,2}){0,5}"
)
_PATHFINDER = re.compile(r"\b(?:CM[BD]|XP)\b")
_THIRD_EDITION = re.compile(r"\b(?:Grp|Base Attack/Grapple|Full Attack|Skills and Feats)\b")
_SCORES_APART = 40  # characters; further, and they are not one list

Edition = Literal["pf1", "srd35"]


@dataclass
class StatBlock:
    """One creature as it is printed. None is something that the block does not give."""

    name: str
    count: int = 1  # "Guard ×4"
    edition: Edition | None = None  # where the layout tells
    class_line: str = ""  # "halfling rogue 3"
    scores: dict[Ability, int | None] = field(default_factory=dict)  # None: has no such score
    size: Size | None = None
    creature_type: str | None = None
    speeds: dict[str, int] = field(default_factory=dict)  # in feet; `land` among them
    maneuverability: Maneuverability | None = None
    cr: str | None = None
    hit_dice: int | None = None
    base_attack: int | None = None
    cmd: int | None = None
    skills: list[PrintedSkill] = field(default_factory=list)
    racial: list[PrintedSkill] = field(default_factory=list)  # bonuses, not totals
    key_abilities: dict[str, Ability] = field(default_factory=dict)
    unread: list[Notice] = field(default_factory=list)


def read_fields(name: str, text: str) -> StatBlock:
    """Read one creature's text. Of two values for one thing, the first is taken."""
    block = StatBlock(name, scores=_scores(text), hit_dice=_hit_dice(text))
    if _PATHFINDER.search(text):
        block.edition = "pf1"
    elif _THIRD_EDITION.search(text):
        block.edition = "srd35"
    if found := SIZE_AND_TYPE.search(text) or _SIZE.search(text):
        word = (found[1] or found[2]).lower()
        block.size = next((size for size in SIZES if size.startswith(word)), None)
    if found := SIZE_AND_TYPE.search(text) or _TYPE.search(text):
        block.creature_type = "-".join(found.groups()[-1].lower().split())
    block.cr = found[1] if (found := CHALLENGE.search(text)) else None
    block.base_attack = int(found[1]) if (found := BASE_ATTACK.search(text)) else None
    block.cmd = int(found[1]) if (found := _CMD.search(text)) else None
    _read_speeds(text, block)
    return block


def is_class_line(line: str) -> bool:
    """Whether a line gives a race and class levels: "Male dwarf cleric 2/fighter 3"."""
    return bool(_CLASS_LINE.fullmatch(line)) and not LABEL.search(line)


def score_lists(text: str) -> list[dict[Ability, int | None]]:
    """Give each run of scores. One in a poison's effect, "1d2 Str 2", is a run of its own."""
    runs: list[dict[Ability, int | None]] = []
    end = 0
    for found in SCORE.finditer(text):
        ability = next((each for each in ABILITIES if each == found[1][:3].lower()), None)
        if not runs or found.start() - end > _SCORES_APART or ability in runs[-1]:
            runs.append({})
        if ability:
            runs[-1][ability], end = _score(found[2]), found.end()
    return runs


def _scores(text: str) -> dict[Ability, int | None]:
    if table := _SCORE_TABLE.search(text):
        return dict(zip(ABILITIES, map(_score, table.groups()), strict=True))
    return max(score_lists(text), key=len, default={})


def _score(text: str) -> int | None:
    return int(text) if text.isdecimal() else None


def _hit_dice(text: str) -> int | None:
    for label in HIT_DICE.finditer(text):
        counted = _COUNTED_DICE.match(text, label.end())
        may_be_bare = label[0][-1] != "(" and not _DICE.match(text, label.end())  # "HD 5"
        if counted and (counted[1] or may_be_bare):
            return int(counted[1] or counted[2])
        count, place = 0, label.end()
        while dice := _DICE.match(text, place):
            count, place = count + (1 if dice[2] else int(dice[1])), dice.end()  # "1/2 d8" is 1
        if count:
            return count
    return None


def _read_speeds(text: str, block: StatBlock) -> None:
    """Take the first of each kind, which in most layouts is the speed as equipped."""
    place = label.end() if (label := SPEED.search(text)) else len(text)
    while (found := _ONE_SPEED.match(text, place)) and (found[1] or not block.speeds):
        mode = (found[1] or "land").lower()
        mode = {"walk": "land", "sw.": "swim"}.get(mode, mode)
        block.speeds.setdefault(mode, int(found[2]))
        if mode == "fly" and not block.maneuverability:
            how = found[3].lower()
            kinds = get_args(Maneuverability)
            block.maneuverability = next((each for each in kinds if f"({each[:4]}" in how), None)
        place = found.end()
    if block.speeds:
        block.speeds.setdefault("land", 0)
