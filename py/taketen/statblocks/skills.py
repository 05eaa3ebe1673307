"""Lists of skills with their totals, and the racial modifiers that follow them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from taketen.rulebook.model import ABILITIES, Ability
from taketen.statblocks.words import LABEL, NOT_A_SKILL, SkillNames

_SIGNED = r"(?:\+ ?|-)[0-9]{1,3}(?![0-9]|d[0-9])"
_BARE = r"(?<=[\s:])[0-9]{1,3}(?![0-9]|d[0-9]|'|\s?(?:ft|feet|ranks?)\b)"
_BRACKET = r"[(\[][^()\[\]]{1,300}[)\]]"
_WORD = r"[^\W\d_](?:[^\W\d_]|[.'/&]|-(?=[^\W\d_])){0,24}"
_ITEM = re.compile(
    rf"(?P<name>{_WORD}(?::?\s{_WORD}){{0,4}})\s?(?P<field>(?![(\[]\s?[+-]){_BRACKET})?"
    rf"\*?\s?[:=]?\s?(?P<total>{_SIGNED}|{_BARE})"
)
_REVERSED = re.compile(
    rf"(?P<total>{_SIGNED}) (?:(?:on|to) )?(?P<name>{_WORD}(?: {_WORD}){{0,2}})"
    rf" ?(?P<field>(?![(\[][+-]){_BRACKET})?(?=[,;.\n]| ?[(\[]|$)"
)
_AFTER = re.compile(rf"(\*{{1,3}})|\s?({_BRACKET})")
_BETWEEN = re.compile(r"(?:[\s,;.]|and ){0,20}")
_PIECE = re.compile(rf"(?:{_BRACKET}|[^,;\n]){{1,200}}")
_SITUATION = re.compile(rf"(?:improves to )?({_SIGNED})\*?\s?(.{{0,300}})")
_NEXT_SITUATION = re.compile(r"(?:[,;] ?(?:and |or )?| and | or )(?=[+-] ?[0-9])")
_SKILLS = re.compile(r"\bskills(?: (?:and|&) feats)?\s?:?\s?", re.IGNORECASE)
_SENSE = re.compile(r"\b(?:Perception|Listen|Spot)\b", re.IGNORECASE)
_WORD_START = re.compile(r"(?<![\w'-])(?=[^\W\d_])|(?<![\w)])(?=[+-][0-9])")
_RACIAL = re.compile(r"\bRacial\sMod(?:ifier)?s?\b:?\s?", re.IGNORECASE)
_NEXT_RACIAL = re.compile(r"[,;] ?(?:and )?(?=[+-] ?[0-9]|uses |modifies )(?![^()]{0,200}\))")
_RACIAL_BONUS = re.compile(rf"({_SIGNED}) (?:racial )?(?:bonus )?(?:(?:on|to) )?(?:all )?")
_RACIAL_NEXT = re.compile(r",? and |, ")
_ABILITY = re.compile(
    rf"\b({'|'.join(ABILITIES)})(?:ength|terity|stitution|elligence|dom|risma)?\b"
)
_MAX_RACIAL_TEXT = 600
_MAX_NAME_WORDS = 3


@dataclass(frozen=True)
class PrintedSkill:
    """A skill's name and number as a block has them."""

    name: str
    speciality: str  # all that is in its bracket: "arcana, planes"
    total: int | None  # None for a racial modifier that holds only in some situation
    situations: tuple[tuple[str, int], ...] = ()  # "in swamps", and the total there
    remarks: tuple[str, ...] = ()  # a footnote's star, or a bracket with no number


@dataclass
class SkillList:
    """What was made of some text that lists skills."""

    skills: list[PrintedSkill] = field(default_factory=list)
    leftovers: list[str] = field(default_factory=list)
    key_abilities: dict[str, Ability] = field(default_factory=dict)  # by the skill's name


def known_item(text: str, place: int, names: SkillNames) -> re.Match[str] | None:
    """Match a known skill with its number, in either order."""
    found = _ITEM.match(text, place) or _REVERSED.match(text, place)
    if not found:
        return None
    shortened = "." in found["name"] and found["total"][0] in "+-"
    return (
        found if names.knows(found["name"]) or (shortened and names.meant(found["name"])) else None
    )


def first_known_item(text: str, names: SkillNames) -> re.Match[str] | None:
    """Find the first known skill with a number."""
    found = (known_item(text, word.start(), names) for word in _WORD_START.finditer(text))
    return next(filter(None, found), None)


def list_starts(text: str, names: SkillNames) -> Iterator[int]:
    """Give where each list begins. In "Skills: An elf has a +2 bonus", none does."""
    for label in _SKILLS.finditer(text):
        item = _ITEM.match(text, label.end())
        if item and not LABEL.match(item["name"]):
            stands_alone = text[item.end() : item.end() + 2].strip(" ")[:1] in ",;(*\n"
            if names.knows(item["name"]) or (stands_alone and label[0][0].isupper()):
                yield label.end()


def read_list(text: str, start: int, names: SkillNames) -> SkillList:
    """Read the list that begins here, up to the next label or the first thing that is no part."""
    found = SkillList()
    label = LABEL.search(text, start)
    text = text[start : label.start() if label else len(text)]
    place, between = 0, ","
    while place < len(text):
        item = _ITEM.match(text, place)
        goes_on = "," in between or not between.strip(" ") or between.strip() == "and"
        if (
            not goes_on
            and not (item and names.meant(item["name"]))
            and not _ahead(text, place, names)
        ):
            if item and item["total"][0] in "+-":
                found.leftovers.append(_flat(item[0]))
            break
        if item:
            place = _take(item, found)
        else:
            piece = _PIECE.match(text, place)
            found.leftovers += [_flat(piece[0])] if piece else []
            place = piece.end() if piece else place + 1
        between = gap[0] if (gap := _BETWEEN.match(text, place)) else ""
        place += len(between)
    return found


def _ahead(text: str, place: int, names: SkillNames) -> bool:
    """Whether the list goes on after one piece that is strange, such as a page number."""
    piece = _PIECE.match(text, place)
    gap = _BETWEEN.match(text, piece.end()) if piece else None
    return bool(gap and known_item(text, gap.end(), names))


def read_loose(text: str, names: SkillNames, *, notes: bool) -> SkillList:
    """Pick the skills out of text that has no list. In notes, any word with a bonus is one."""
    found = SkillList()
    if racial := _RACIAL.search(text):
        text = text[: racial.start()]
    place = 0
    while word := _WORD_START.search(text, place):
        place = word.start() + 1
        item = known_item(text, word.start(), names)
        opens_piece = text[max(0, word.start() - 2) : word.start()].strip(" ")[-1:] in ",;:\n"
        if not item and notes and opens_piece and not NOT_A_SKILL.match(text, word.start()):
            item = _ITEM.match(text, word.start())
            if not item and (piece := _PIECE.match(text, word.start())):
                if any(map(str.isdigit, piece[0])) and names.knows(piece[0].split()[0]):
                    found.leftovers += [] if "ft" in piece[0] else [_flat(piece[0])]
            elif item and item["total"][0] not in "+-" and not names.meant(item["name"]):
                item = None
        if item and (notes or (item.re is _ITEM and item["total"][0] in "+-")):
            place = _take(item, found)
    return found


def read_senses(text: str) -> list[PrintedSkill]:
    """Read the skills of a block's "Senses" line."""
    found = SkillList()
    for word in _SENSE.finditer(text):
        if (item := _ITEM.match(text, word.start())) and item["name"] == word[0]:
            _take(item, found)
    return found.skills


def read_racial(text: str, names: SkillNames) -> SkillList:
    """Read "Racial Modifiers +4 Stealth (+8 in snow), +2 Climb and Swim when unarmoured"."""
    found = SkillList()
    if not (start := _RACIAL.search(text)):
        return found
    text = text[start.end() : start.end() + _MAX_RACIAL_TEXT]
    first, *others = text[: label.start() if (label := LABEL.search(text)) else None].split("\n")
    for line in others:  # as a PDF breaks it
        word = line.partition(" ")[0]
        belongs = names.knows(word.rstrip(",")) or _ABILITY.match(word.lower())
        if not line or (line[0].isupper() and first[-1:].isalpha() and not belongs):
            break
        first += f" {line}"
    if known_item(first, 0, names) and first[0].isalpha():
        return read_list(first, 0, names)
    for piece in filter(None, _NEXT_RACIAL.split(first.strip(" ;."))):
        if not (_take_racial(piece, names, found) or _take_key_ability(piece, names, found)):
            found.leftovers.append(piece)
    return found


def _take(item: re.Match[str], found: SkillList) -> int:
    """Add a skill with the brackets after its number, and give the place where they end."""
    name, speciality = _flat(item["name"]), _flat(item["field"] or "")[1:-1].strip()
    skill, place = PrintedSkill(name, speciality, _number(item["total"])), item.end()
    for _ in range(4):
        if not (after := _AFTER.match(item.string, place)):
            break
        place = after.end()
        skill = _with_bracket(skill, "*" if after[1] else _flat(after[2])[1:-1].strip())
    found.skills.append(skill)
    return place


def _with_bracket(skill: PrintedSkill, bracket: str) -> PrintedSkill:
    for part in _NEXT_SITUATION.split(bracket):
        situation = _SITUATION.fullmatch(part)
        if situation and (when := situation[2].removeprefix(f"{skill.name} ").strip()):
            skill = replace(skill, situations=(*skill.situations, (when, _number(situation[1]))))
        else:
            skill = replace(skill, remarks=(*skill.remarks, part))
    return skill


def _take_racial(piece: str, names: SkillNames, found: SkillList) -> bool:
    if not (bonus := _RACIAL_BONUS.match(piece)):
        return False
    value, rest, skills = _number(bonus[1]), piece[bonus.end() :], []
    while name := _leading_skill(rest, names):
        rest, speciality = rest[len(name) :], ""
        if rest.startswith(" (") and not _SITUATION.match(rest, 2):
            speciality, _, rest = rest[2:].partition(")")
        skills.append(PrintedSkill(name, speciality, value))
        more = _RACIAL_NEXT.match(rest)
        if not (more and _leading_skill(rest[more.end() :], names)):
            break
        rest = rest[more.end() :]
    when, _, bracket = rest.strip().removeprefix("checks").partition("(")
    for skill in skills:
        read = replace(skill, total=None, situations=((when.strip(), value),))
        read = read if when.strip() else skill
        found.skills.append(_with_bracket(read, bracket.rstrip(")")) if bracket else read)
    return bool(skills)


def _take_key_ability(piece: str, names: SkillNames, found: SkillList) -> bool:
    """Read "uses Dex to modify Climb and Swim"."""
    named = _ABILITY.search(piece.lower())
    ability = next((each for each in ABILITIES if named and each == named[1]), None)
    skills = [word for word in piece.replace(",", " ").split() if names.knows(word)]
    if not (ability and skills and piece.lower().startswith(("uses ", "modifies "))):
        return False
    found.key_abilities |= dict.fromkeys(skills, ability)
    return True


def _leading_skill(text: str, names: SkillNames) -> str | None:
    words = text.split(" ", _MAX_NAME_WORDS)[:_MAX_NAME_WORDS]
    starts = (" ".join(words[:count]).rstrip(",") for count in range(1, len(words) + 1))
    return next((name for name in starts if names.knows(name)), None)


def _number(text: str) -> int:
    return int(text.replace(" ", ""))


def _flat(text: str) -> str:
    return " ".join(text.split())
