"""Keeping house rules that were written for another edition of a shipped game.

A layer holds only what the GM changed. If the game has since dropped the thing changed, the GM's
part is kept as an entry of their own, and a note asks them to look at it.
"""

from taketen.convert import read
from taketen.notices import InvalidInputError, Notice, notice
from taketen.rulebook.layer import TomlTable, merged, subtables
from taketen.rulebook.settings import Settings

# The lists inside each kind of entry, and what an entry cannot do without, its name aside.
_LISTS = {
    "": ("skills", "classes", "races", "features"),
    "skills": ("uses",),
    "uses": ("conditions",),
}
_REQUIRED = {"classes": {"points": 0}}


def upgraded(data: TomlTable, shipped: TomlTable, notes: list[Notice]) -> TomlTable:
    """Make a game's data under older house rules readable, adding a note for each repair."""
    notes += [
        notice("rulebook.note.dropped", name=str(skill["name"]))
        for key, skill in subtables(data, "skills").items()
        # The new name is all that a renamed skill needs to load, so its loss would not show.
        if "name" in skill and "ability" not in skill and key in data["renamed"].values()
    ]
    data = merged(data, _stand_ins(data, "", notes))
    if isinstance(rules := data.get("rules"), dict):
        kept = {key: value for key, value in rules.items() if _fits(shipped, key, value, notes)}
        data["rules"] = shipped["rules"] | kept
    return data


def _stand_ins(table: TomlTable, kind: str, notes: list[Notice]) -> TomlTable:
    patch: TomlTable = {}
    for inner in _LISTS.get(kind, ()):
        for key, entry in subtables(table, inner).items():
            needed = {"name": key.replace("-", " ").capitalize(), **_REQUIRED.get(inner, {})}
            lacking = {field: value for field, value in needed.items() if field not in entry}
            if lacking:
                name = str(entry.get("name", needed["name"]))
                notes.append(notice("rulebook.note.dropped", name=name))
            if lacking := lacking | _stand_ins(entry, inner, notes):
                patch.setdefault(inner, {})[key] = lacking
    return patch


def _fits(shipped: TomlTable, setting: str, value: object, notes: list[Notice]) -> bool:
    if shipped["rules"].get(setting) == value:
        return True
    try:
        read({**shipped["rules"], setting: value}, Settings)
    except InvalidInputError as error:
        notes.append(notice("rulebook.note.setting", name=setting, cause=error.notice))
        return False
    return True
