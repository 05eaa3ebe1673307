"""One cell's text to a value and back."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, get_args

from taketen.convert import Bonus, read, slug
from taketen.notices import InvalidInputError, unknown
from taketen.rulebook.draft import NEW_ROW
from taketen.rulebook.forms import TIME_UNITS, in_largest_unit
from taketen.rulebook.model import ABILITIES, Action, Band, Condition

_NOTHING = {"", "none", "n-a", "na"}
_YES = {"yes", "y", "true", "x", "1", "\u2713", "\u2714", "\u2611", "\u2705"}
_NO = {"no", "n", "false", "0", "\u2610", "\u2717", "\u2718", *_NOTHING}
_DOUBLE = {"2", "x2", "2x", "×2", "2×", "double", "twice"}
_ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_ABILITIES = {
    name: key for key, long in zip(ABILITIES, _ABILITY_NAMES, strict=True) for name in (key, long)
}
_ACTIONS = {name: name for name in get_args(Action)} | {
    "full": "full-round",
    "immediate": "reaction",
    "no": "none",
    "not-an": "none",
}
_SECONDS = TIME_UNITS | {"week": 7 * TIME_UNITS["day"]}
_UNITS = {
    **{name: name for name in _SECONDS},
    "s": "second",
    "sec": "second",
    "rd": "round",
    "rnd": "round",
    "min": "minute",
    "h": "hour",
    "hr": "hour",
    "d": "day",
    "wk": "week",
}
_SIGNED = r"[+\-\u2212\u2013]?\d+"
_TIME = re.compile(r"(\d{1,10}(?:\.\d{1,2})?)\s*([a-z]+?)s?\.?", re.ASCII)
_CONDITION = re.compile(
    rf"(?P<name>.*?\S)(?:\s*:\s*|\s+)(?:(?P<value>{_SIGNED})|\((?P<bracketed>{_SIGNED})\))"
    r"(?:\s*\[not with (?P<others>.*)\])?",
    re.DOTALL | re.IGNORECASE,
)
_CONDITION_VALUE_FIRST = re.compile(r"(?P<value>[+\-\u2212\u2013]\d+)[\s:]+(?P<name>.+)", re.DOTALL)
_BAND = re.compile(rf"({_SIGNED})\s*:\s*(.*)", re.DOTALL)
_QUOTED = r'\s*"((?:[^"]|"")*)"\s*(?=[;,\n]|$)'
_ITEM = re.compile(_QUOTED + r"|((?:\([^()]*\)|[^;,\n])+)")
_BAND_ITEM = re.compile(_QUOTED + rf"|((?:(?![;,]\s*(?:\"|{_SIGNED}\s*:))[^\n])+)")


def text(cell: str) -> str:
    """Read prose."""
    return read(cell, str)


def flag(cell: str) -> bool:
    """Read yes or no, or a tick. An empty cell is no."""
    if (word := _word(cell)) not in _YES | _NO:
        raise InvalidInputError("invalid.csv.flag", found=cell[:60])
    return word in _YES


def armor(cell: str) -> int:
    """Read how many times the armour penalty applies."""
    return 2 if _word(cell) in _DOUBLE else int(flag(cell))


def is_ability(name: str) -> bool:
    """Whether a word names an ability."""
    return slug(name) in _ABILITIES


def ability(cell: str) -> str | None:
    """Read an ability, short or in full. `none` is a skill that is never checked."""
    word = _word(cell)
    if word not in _ABILITIES and word not in _NOTHING:
        raise InvalidInputError("invalid.csv.ability", found=cell[:60])
    return _ABILITIES.get(word)


def action(cell: str) -> str | None:
    """Read a type of action, with or without the word `action`."""
    word = slug(cell).removesuffix("-action")
    if word and word not in _ACTIONS:
        raise unknown("choice", word, get_args(Action))
    return _ACTIONS.get(word)


def is_action(cell: str) -> bool:
    """Whether a cell names a type of action."""
    return slug(cell).removesuffix("-action") in _ACTIONS


def number(cell: str, kind: Any) -> Any:
    """Read a whole number, or None from an empty cell. `DC 15` is 15."""
    if _word(cell) in {*_NOTHING, "varies", "opposed"}:
        return None
    return read(re.sub(r"(?i)^dc\s*", "", cell), kind)


def seconds(cell: str) -> int | None:
    """Read a time such as `1 minute` or `1.5 hours`."""
    if _word(cell) in _NOTHING or is_action(cell):
        return None
    match = _TIME.fullmatch(" ".join(cell.lower().split()))
    if not match or match[2] not in _UNITS:
        raise InvalidInputError("invalid.csv.time", found=cell[:60])
    return round(Fraction(match[1]) * _SECONDS[_UNITS[match[2]]])


def seconds_cell(time: int | None) -> str:
    """Write a time."""
    if time is None:
        return ""
    count, unit = in_largest_unit(time)
    return f"{count} {unit}{'' if count == 1 else 's'}"


def items(cell: str, pattern: re.Pattern[str] = _ITEM) -> list[str]:
    """Split a list at semicolons, commas and line breaks, but not inside brackets or quotes."""
    found = (
        quoted.replace('""', '"') or bare.strip() for quoted, bare in pattern.findall(text(cell))
    )
    return [] if _word(cell) in _NOTHING else [item for item in found if item]


def items_cell(values: Iterable[str]) -> str:
    """Write a list."""
    return "; ".join(
        '"{}"'.format(value.replace('"', '""'))
        if re.search(r'[;,"\n]|\([^)]*$', value)
        or value != value.strip()
        or _word(value) in _NOTHING
        else value
        for value in values
    )


def conditions(cell: str, current: dict[str, Condition]) -> dict[str, Condition]:
    """Read `Slippery: -5; Dry: +2 [not with Slippery]`. A known condition keeps its id."""
    keys = {slug(each.name): key for key, each in current.items()}
    matches = {}
    for index, item in enumerate(items(cell)):
        match = _CONDITION.fullmatch(item) or _CONDITION_VALUE_FIRST.fullmatch(item)
        if not match or not slug(match["name"]):
            raise InvalidInputError("invalid.csv.condition", found=item[:60])
        key = keys.setdefault(slug(match["name"]), f"{NEW_ROW}{index}")
        if key in matches:
            raise InvalidInputError("invalid.twice", name=match["name"])
        matches[key] = match.groupdict()
    return {
        key: Condition(
            match["name"],
            read(match["value"] or match["bracketed"], Bonus),
            tuple(
                keys.get(other, other)
                for other in map(slug, (match.get("others") or "").split("|"))
                if other
            ),
        )
        for key, match in matches.items()
    }


def conditions_cell(table: dict[str, Condition]) -> str:
    """Write a use's conditions."""

    def item(each: Condition) -> str:
        names = (
            table[key].name.replace("|", " ") if key in table else key for key in each.excludes
        )
        others = " | ".join(names)
        return f"{each.name}: {each.value:+}" + (f" [not with {others}]" if others else "")

    return items_cell(map(item, table.values()))


def bands(cell: str) -> tuple[Band, ...]:
    """Read `-5: You fall; +10: Twice as fast`."""
    found = []
    for item in items(cell, _BAND_ITEM):
        if not (match := _BAND.fullmatch(item)):
            raise InvalidInputError("invalid.csv.band", found=item[:60])
        found.append(read({"margin": match[1], "text": match[2]}, Band))
    return tuple(found)


def bands_cell(values: Iterable[Band]) -> str:
    """Write a use's bands."""
    return items_cell(f"{band.margin:+}: {band.text}" for band in values)


def _word(cell: str) -> str:
    """Give a cell's id. A negative number keeps its sign, and only dashes count as empty."""
    if re.match(r"[-\u2212\u2013]\d", cell):
        return cell
    return slug(cell) or cell.strip("-\u2212\u2013\u2014")
