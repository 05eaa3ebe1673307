"""From pasted text to the creatures in it."""

import re
from string import capwords

from taketen.convert import slug
from taketen.notices import InvalidInputError, Notice, notice
from taketen.rulebook.model import ABILITIES
from taketen.statblocks import fields, skills
from taketen.statblocks.cleaning import plain_lines
from taketen.statblocks.fields import StatBlock
from taketen.statblocks.splitting import CreatureText, split
from taketen.statblocks.tables import UNEVEN, unstacked
from taketen.statblocks.words import SkillNames

MAX_CHARACTERS = 2_000_000
MAX_CREATURES = 2000
MAX_SKILLS = 300  # of one creature
_SENSES = re.compile(r"\b(?:Senses|Init)\b(?:(?!\bAC\b|\bDEFENSE|\bDefense|\bSkills)[\s\S]){0,400}")
# A label, and what should have been read after it.
_EXPECTED = {
    "speeds": re.compile(r"^(?:Speed|Spd)\b:? (?![-(])[^\n]{1,60}", re.MULTILINE),
    "hit_dice": re.compile(r"^Hit Dice\b:? (?!-)[^\n]{1,60}", re.MULTILINE),
    "cr": re.compile(r"^Challenge Rating\b:? (?!-)[^\n]{1,60}", re.MULTILINE),
}
_SEVERAL = re.compile(r"(?: [xX]| ?×) ?([1-9]|1[0-9]|20)$")
_ROWS_READ = ("Skills", "Abilities", "Speed", "Hit Dice", "Base Attack", "Challenge")


def read_blocks(text: str, names: SkillNames) -> list[StatBlock]:
    """Read every creature in the text, or say that there is none."""
    if len(text) > MAX_CHARACTERS:
        raise InvalidInputError("statblock.too-long", limit=MAX_CHARACTERS)
    blocks: list[StatBlock] = []
    for creature in split(unstacked(plain_lines(text)), names):
        block = _read_block(creature, names)
        if block.skills or block.scores or len(creature.seen - {"title", "cr"}) > 1:
            blocks.append(block)
        if len(blocks) > MAX_CREATURES:
            raise InvalidInputError("statblock.too-many", limit=MAX_CREATURES)
    if not blocks:
        raise InvalidInputError("statblock.none")
    return blocks


def _read_block(creature: CreatureText, names: SkillNames) -> StatBlock:
    text = "\n".join(line for line in creature.lines if not line.startswith(UNEVEN))
    name = creature.name.strip(" ,:-*")
    if several := _SEVERAL.search(name):
        name = name[: several.start()]
    block = fields.read_fields(capwords(name) if name.isupper() else name, text)
    block.count = int(several[1]) if several else 1
    block.class_line = creature.class_line
    starts = list(skills.list_starts(text, names))
    if starts:
        listed = skills.read_list(text, starts[0], names)
    else:
        listed = skills.read_loose(text, names, notes=creature.is_notes)
    if len(listed.skills) + len(listed.leftovers) > MAX_SKILLS:
        raise InvalidInputError("statblock.too-many-skills", name=block.name, limit=MAX_SKILLS)
    racial = skills.read_racial(text, names)
    block.skills, block.racial = listed.skills, racial.skills
    block.key_abilities = racial.key_abilities
    if starts and (senses := _SENSES.search(text, 0, starts[0])):
        _add_senses(block, skills.read_senses(senses[0]), names)

    missed = [
        found[0]
        for value, pattern in _EXPECTED.items()
        if getattr(block, value) in (None, {}) and (found := pattern.search(text))
    ]
    for each in (*listed.leftovers, *racial.leftovers, *missed):
        block.unread.append(notice("statblock.unread.text", text=each[:100]))
    for line in creature.lines:
        if line.startswith(UNEVEN) and line[1:].startswith(_ROWS_READ):
            block.unread.append(notice("statblock.unread.row", row=line[1:40].rstrip(":")))
    if len(starts) > 1 or sum(len(run) == len(ABILITIES) for run in fields.score_lists(text)) > 1:
        block.unread.append(Notice("statblock.unread.run-together"))
        block.skills = _first_creatures(block.skills)
    return block


def _first_creatures(printed: list[skills.PrintedSkill]) -> list[skills.PrintedSkill]:
    """Cut lists that have run together where the first skill comes again."""
    seen = set()
    for place, each in enumerate(printed):
        if (each.name, each.speciality) in seen:
            return printed[:place]
        seen.add((each.name, each.speciality))
    return printed


def _add_senses(block: StatBlock, senses: list[skills.PrintedSkill], names: SkillNames) -> None:
    """Take what only the Senses line has. Where the two disagree, the list of skills stands."""
    listed = {names.meant(each.name): each for each in reversed(block.skills)}
    for sense in senses:
        if (twin := listed.get(slug(sense.name))) is None:
            block.skills.append(sense)
        elif twin.total != sense.total:
            values = {"skill": sense.name, "senses": sense.total, "listed": twin.total}
            block.unread.append(Notice("statblock.unread.senses", values))
        elif sense.situations and not twin.situations:
            block.skills[block.skills.index(twin)] = listed[slug(sense.name)] = sense
