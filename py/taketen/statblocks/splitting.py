"""Where one creature ends and the next begins, and what each is called.

A creature begins at a title ("Ogre CR 3"), at a line of notes ("Thug: Stealth +2"), or where
something that a block has only once comes again.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from taketen.statblocks import fields, skills
from taketen.statblocks.words import LABEL, NOT_A_SKILL, SkillNames

_MAX_NAME = 80
_MAX_NAME_WORDS = 10
_MOST_SCORES = 3
_MOST_WORDS_BEFORE_SIZE = 4  # "Usually NG or NE"
_TITLE = re.compile(r"([^;:]{2,80}?)[ ,:;(\[-]{0,3}CR ?:? ?(?:[0-9]|-)")
_AFTER_TITLE = re.compile(r"[0-9/]{0,4}[)\]]?(?:$|[ ,;:/(.-]{1,3}(?:XP|MR|[0-9,]{2,9} XP|[A-Z]))")
_INITIATIVE = re.compile(r"Init(?:iative)?:? ?[+-][0-9]", re.IGNORECASE)
_SEX = re.compile(r"[,:] (?:fe)?male ", re.IGNORECASE)
# What a creature would be without its spells or rage repeats half of the block.
_ASIDE = re.compile(r"\bBase\sStatistics\b")
_AFTER_ASIDE = re.compile(r"\b(?:STATISTICS\b|(?<!Base\s)Statistics(?=\n|\sStr\b))|\n\n")
_MAX_ASIDE = 1500
_FIELD = re.compile(r" (?:AC|hp|HP|Init|Speed|Spd|Str|Dex|HD):? [+-]?[0-9]")
_COUNT = re.compile(r"\(x?([1-9]|1[0-9]|20)\)")  # "Guards (4)"
_NAME_END = re.compile(r"[:;(]| - ")


@dataclass
class CreatureText:
    """The lines of one creature."""

    name: str = ""
    class_line: str = ""
    lines: list[str] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)  # what a block has only once

    @property
    def is_notes(self) -> bool:
        """Whether it is somebody's notes rather than a block in a publisher's layout."""
        formal = self.seen - {"title", "loose"}
        return "notes" in formal or (len(formal) <= 1 and "initiative" not in formal)


def split(lines: list[str], names: SkillNames) -> Iterator[CreatureText]:
    """Give each creature, leaving out text that is about none."""
    current = CreatureText()
    plain: list[str] = []  # the lines since the last that told anything
    for line in _without_asides(lines):
        marks, name, rest = _marks(line, names, current, after_gap=plain[-1:] == [""])
        if not marks:
            plain.append(line)
            continue
        named = name or _name_among(plain)
        if name or (marks - {"loose", "cr"}) & current.seen or _comes_anew(marks, plain, current):
            at = len(plain) if name or not named else len(plain) - plain[::-1].index(named) - 1
            current.lines += plain[:at]
            if current.seen - {"title"}:
                yield current
            current, plain = CreatureText(), plain[at:]
        if not current.seen:
            current.name, _, current.class_line = _SEX.sub("\n", named).partition("\n")
        if current.seen <= {"title", "cr"}:
            others = (each for each in reversed(plain[-3:]) if each != current.name)
            current.class_line = next(filter(fields.is_class_line, others), current.class_line)
        current.lines += [*(plain if current.seen else ()), rest]
        current.seen |= marks
        plain = []
    if current.seen - {"title"}:
        current.lines += plain
        yield current


def _without_asides(lines: list[str]) -> list[str]:
    text, kept, place = "\n".join(lines), [], 0
    while aside := _ASIDE.search(text, place):
        end = _AFTER_ASIDE.search(text, aside.end(), aside.end() + _MAX_ASIDE)
        kept.append(text[place : aside.start()])
        line_end = text.find("\n", aside.end(), aside.end() + _MAX_ASIDE)
        place = end.start() if end else max(line_end, aside.end())
    return "".join((*kept, text[place:])).split("\n")


def _marks(
    line: str, names: SkillNames, current: CreatureText, *, after_gap: bool
) -> tuple[set[str], str, str]:
    """Give what a line tells, the name that it begins with, and the line without that name."""
    marks = set(_once_only(line, names))
    if line.startswith("CR") and fields.CHALLENGE.match(line):
        return marks | {"cr"}, "", line
    title = _TITLE.match(line)
    if title and _is_name(title[1]) and _AFTER_TITLE.match(line, title.end()):
        loose = not marks and skills.first_known_item(line, names)
        return marks | {"notes" if loose else "title"}, title[1], line[title.end(1) :]
    in_block = bool(current.seen) and not current.is_notes and not after_gap
    end = _NAME_END.search(line, 0, _MAX_NAME)
    if LABEL.match(line) or (in_block and not (end and end[0] == ":")):
        return marks, "", line
    item = skills.first_known_item(line, names)
    if not item and not (end and marks):
        return marks, "", line
    cut = min(end.start() if end else len(line), item.start() if item else len(line))
    first_field = _FIELD.search(line, 0, cut) or (
        marks and fields.SIZE_AND_TYPE.search(line, 0, cut)
    )
    cut = first_field.start() or cut if first_field else cut
    name = line[:cut].strip(" ,-")
    if several := _COUNT.match(line, cut):
        name, cut = f"{name} ×{several[1]}", several.end()
    introduces = bool(item) or (end is not None and end[0] == ":")
    if _is_name(name) and introduces and (not in_block or name[0].isupper()):
        return marks | {"notes"}, name, line[cut:]
    return marks | ({"loose"} if item and not in_block and not marks else set()), "", line


def _once_only(line: str, names: SkillNames) -> Iterator[str]:
    kind = fields.SIZE_AND_TYPE.search(line, 0, _MAX_NAME)
    if kind and line[kind.end() : kind.end() + 2] in {"", " (", "; "}:
        before = line[: kind.start()].split()
        if len(before) <= _MOST_WORDS_BEFORE_SIZE and (not before or before[0][0].isupper()):
            yield "type"
    if _INITIATIVE.match(line):
        yield "initiative"
    if fields.HIT_DICE.match(line):
        yield "hit-dice"
    if line[:1].isupper() and fields.SPEED.match(line):
        yield "speed"
    if fields.BASE_ATTACK.match(line):
        yield "base-attack"
    if any("str" in run and len(run) >= _MOST_SCORES for run in fields.score_lists(line)):
        yield "scores"
    if next(skills.list_starts(line, names), None):
        yield "skills"


def _comes_anew(marks: set[str], plain: list[str], current: CreatureText) -> bool:
    """Whether a name on a line of its own begins a creature, though nothing has come twice yet."""
    if not current.seen or not _name_among(plain[-3:]):
        return False
    if "loose" in marks or "notes" in current.seen:
        return "title" not in current.seen or len(current.seen) > 1
    return bool(marks & {"cr", "type"}) and bool(current.seen & {"skills", "loose"})


def _name_among(lines: list[str]) -> str:
    """Give the last line that could be a name, looking past one with class levels."""
    near = [line for line in lines[-6:] if _is_name(line)]
    if len(near) > 1 and fields.is_class_line(near[-1]) and lines[-2:] == near[-2:]:
        return near[-2]
    return near[-1] if near else ""


def _is_name(text: str) -> bool:
    words = text.split()
    return (
        0 < len(words) <= _MAX_NAME_WORDS
        and len(text) <= _MAX_NAME
        and text[0].isalnum()
        and any(map(str.isalpha, text))
        and not text.endswith((".", ","))
        and not ("+" in text or ";" in text)
        and not NOT_A_SKILL.fullmatch(text.rstrip(":"))
        and not fields.SCORE.match(text)
        and not ((label := LABEL.match(text)) and not text[label.end() :].strip().istitle())
        and not (label and text[label.end() :].startswith(":"))
    )
