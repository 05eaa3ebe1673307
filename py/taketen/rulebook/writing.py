"""A rulebook to the smallest house-rules file that gives it."""

from collections.abc import Collection
from dataclasses import fields, is_dataclass, replace
from typing import Any

import tomli_w

from taketen.convert import to_compact_data
from taketen.rulebook.layer import Replaceable, TomlTable
from taketen.rulebook.loading import edition, load_rulebook
from taketen.rulebook.model import Rulebook, Skill
from taketen.rulebook.references import linked
from taketen.rulebook.renames import exists, under_new_ids

_HEADING = "# House rules for Take Ten: only what differs from the shipped game.\n"


def house_text(book: Rulebook, replaced: Collection[Replaceable] = ()) -> str:
    """Give house rules that turn the shipped game into `book`; none if it is that already."""
    renamed = {old: new for old, new in book.renamed.items() if exists(book.skills, new)}
    ranks_only = tuple(sorted(renamed.keys() & book.ranks_only))
    book = replace(book, renamed=renamed, ranks_only=ranks_only)
    restorable = "skills" not in replaced
    shipped = as_shipped(book, restorable=restorable)
    book = linked(book, book, dormant=_gone(shipped, book) if restorable else ())
    skills = {key: _credited(each, shipped.skills.get(key)) for key, each in book.skills.items()}
    base = _emptied(shipped, replaced)

    remove: list[str] = []
    body = _patch(base, replace(book, skills=skills, renamed=base.renamed), "", remove)
    for key in (skills.keys() & base.skills.keys()) - load_rulebook(book.game).skills.keys():
        body.setdefault("skills", {}).setdefault(key, {})  # tells a rename from a merge
    if "skills" in body:
        body["skills"] = dict(sorted(body["skills"].items()))
    head = {
        "replace": sorted(replaced),
        "remove": sorted(remove),
        "renamed": dict(sorted(renamed.items() - base.renamed.items())),
    }
    layer = {key: value for key, value in head.items() if value} | body
    return file_text(book.game, layer) if layer else ""


def file_text(game: str, layer: TomlTable) -> str:
    """Give a layer as a file that says what it is for."""
    head = {"format": 1, "game": game, "based_on": edition(game)}
    return _HEADING + tomli_w.dumps(head | layer)


def as_shipped(book: Rulebook, *, restorable: bool = False) -> Rulebook:
    """Give the shipped game in the terms of `book`, so that their entries can be compared.

    If `restorable`, its lists go on naming the skills that `book` has removed or merged.
    """
    shipped = load_rulebook(book.game)
    shipped = replace(shipped, skills=under_new_ids(shipped.skills, book))
    return linked(shipped, book, dormant=_gone(shipped, book) if restorable else ())


def _gone(shipped: Rulebook, book: Rulebook) -> set[str]:
    return shipped.skills.keys() - book.skills.keys()


def _credited(skill: Skill, shipped: Skill | None) -> Skill:
    """Give a use its shipped origin while, and only while, it is just as shipped."""
    if shipped is None or skill.uses == shipped.uses:
        return skill
    as_it_was = {
        key: was
        for key, use in skill.uses.items()
        if (was := shipped.uses.get(key)) and replace(use, origin=was.origin) == was
    }
    return replace(skill, uses=skill.uses | as_it_was)


def _emptied(book: Rulebook, replaced: Collection[Replaceable]) -> Rulebook:
    if "uses" in replaced:
        book = replace(book, skills={k: replace(v, uses={}) for k, v in book.skills.items()})
    if "skills" in replaced:
        book = replace(book, skills={}, starter="", renamed={})
    if "classes" in replaced:
        book = replace(book, classes={})
    if "races" in replaced:
        book = replace(book, races={})
    return book


def _patch(old: Any, new: Any, path: str, remove: list[str]) -> TomlTable:
    """Give what to lay over `old` to get `new`, and list what must be removed from it first."""
    before, after = _entries(old), _entries(new)
    remove += [path + key for key in before if before[key] is not None and after.get(key) is None]
    patch: TomlTable = {}
    for key, value in after.items():
        if value is None or value == before.get(key):
            continue
        if key not in before or not (is_dataclass(value) or isinstance(value, dict)):
            patch[key] = to_compact_data(value)
        elif inner := _patch(before[key], value, f"{path}{key}.", remove):
            patch[key] = inner
    return patch


def _entries(value: Any) -> TomlTable:
    if isinstance(value, dict):
        return value
    return {each.name: getattr(value, each.name) for each in fields(value)}
