import json
from pathlib import Path

from taketen import build_sheet, say
from taketen.actors import open_all
from tests.conftest import REAL_ACTORS

HERE = Path(__file__).parent
PUBLISHED = REAL_ACTORS.parent / "statblocks/published.jsonl"
BRUTE = (HERE.parent / "cases/characters/brute.txt").read_text("utf-8")


def entries(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


LAYOUTS = entries(HERE / "layouts.jsonl")


def one(text, game="pf1", **options):
    [opened] = open_all(text, game, **options)
    return opened


def characters(text, game="pf1"):
    return [each.character for each in open_all(text, game)]


def totals(opened):
    sheet = build_sheet(opened.book, opened.character)
    return {name: line.total for name, line in sheet.skills.items()}


def offers(character):
    return {(m.skill, m.source): m.value for m in character.modifiers if m.situational}


def unread(opened):
    return [say(each.notice) for each in opened.unread if not each.answer]
