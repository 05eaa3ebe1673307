"""One cell's text to a value and back."""

import re
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any, get_args

from taketen.convert import Formula, names_in, read, slug
from taketen.notices import InvalidInputError, unknown
from taketen.rulebook.forms import TIME_UNITS, in_largest_unit
from taketen.rulebook.model import ABILITIES, Action, Seconds
from taketen.rulebook.spreadsheet.marks import unmarked

SIGN = r"[+\-\u2010-\u2015\u2212]"
_DASHES = "-\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_NOTHING = {"", "none", "n-a", "na"}
_YES = {"yes", "y", "true", "x", "1", *"\u2713\u2714\u2611\u2705\u221a\u2022\u25cf\u25a0"}
_NO = {"no", "n", "false", "0", *"\u2610\u2717\u2718\u274c\u274e\u25cb\u25a1", *_NOTHING}
_CLASS_TICKS = {"c": True, "cs": True, "class": True, "cc": False, "cross-class": False}
_DOUBLE = re.compile(r"(?:yes-)?(?:[x×]-?2|2-?[x×]?|doubled?|twice)")
_ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_ABILITIES = {
    name: key for key, long in zip(ABILITIES, _ABILITY_NAMES, strict=True) for name in (key, long)
}
_ACTIONS = {name: name for name in get_args(Action)} | {
    "full": "full-round",
    "fullround": "full-round",
    "variable": "varies",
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
_SIGNED = rf"(?:{SIGN} ?)?\d+"
_TIME = re.compile(
    r"(?:(?P<one>an?|one) |(?P<count>[0-9]{1,10}(?:[.,][0-9]{1,2})?)? ?(?P<half>½)? ?)"
    r"(?:full )?(?P<unit>[a-z]+?)s?\.?"
)
# What people write round a number, in the columns that allow it.
AROUND_DC = re.compile(r"^dc:?|dc$|^(?:varies|variable|opposed)$")
AROUND_RANKS = re.compile(r"^ranks?|\+? ?(?:ranks?)?(?: or more)?$")
AROUND_POINTS = re.compile(
    r"(?:(?:skill )?(?:points?|ranks?|pts))? ?"
    r"(?:(?:\+|plus) ?int(?:elligence)?\.?(?: (?:mod\.?|modifier|bonus))?)? ?"
    r"(?:(?:/|per |a )(?:level|lvl))?$"
)
# A name alone, or something with a sign of arithmetic in it.
_FORMULA = re.compile(rf"^[A-Za-z-]+$|[+*/×?]|\w\(| {SIGN} ")
_BAND = re.compile(rf"({_SIGNED})\s*:\s*(.*)", re.DOTALL)
_NEXT_BAND = re.compile(rf"[;,]\s{{0,9}}\"|[;,/|]\s{{0,9}}{_SIGNED}\s{{0,9}}:")
_QUOTED = r'\s{0,9}"((?:[^"]|"")*)"\s*(?=[;,\n]|$)'
_ITEM = re.compile(_QUOTED + r"|((?:\([^()]*\)|[^;,\n])+)")
_BAND_ITEM = re.compile(_QUOTED + rf"|(?![/|])((?:(?!{_NEXT_BAND.pattern})[^\n])+)")


def text(cell: str) -> str:
    """Read prose."""
    return read(cell, str)


def flag(cell: str) -> bool:
    """Read yes or no, or a tick. An empty cell is no."""
    if (word := _word(cell)) not in _YES | _NO:
        raise InvalidInputError("invalid.csv.flag", found=cell[:60])
    return word in _YES


def is_class_tick(cell: str) -> bool:
    """Whether `class_tick` can read a cell."""
    return _word(cell) in {*_YES, *_NO, *_CLASS_TICKS}


def class_tick(cell: str) -> bool:
    """Read yes or no, or `C` for a class skill and `cc` for a cross-class one."""
    word = _word(cell)
    return _CLASS_TICKS[word] if word in _CLASS_TICKS else flag(cell)


def is_nothing(cell: str) -> bool:
    """Whether a cell is empty, or says that it is."""
    return _word(cell) in _NOTHING


def is_all(name: str) -> bool:
    """Whether an item of a list stands for every skill, or every class."""
    return _word(name) in {"all", "any", "all-skills", "all-classes"}


def armor(cell: str) -> int:
    """Read how many times the armour penalty applies."""
    return 2 if _DOUBLE.fullmatch(_word(cell)) else int(flag(cell))


def is_ability(name: str) -> bool:
    """Whether a word names an ability."""
    return _ability_word(name) in _ABILITIES


def mentions_ability(cell: str) -> bool:
    """Whether a cell names abilities and nothing else, as `Str` and `Str or Dex` do."""
    return all(map(is_ability, re.split(r"[/,;]| or ", cell[:60])))


def ability(cell: str) -> str | None:
    """Read an ability, short or in full. `none` is a skill that is never checked."""
    if not is_ability(cell) and not is_nothing(cell):
        raise InvalidInputError("invalid.csv.ability", found=cell[:60])
    return _ABILITIES.get(_ability_word(cell))


def action(cell: str) -> str | None:
    """Read a type of action, such as `move` or `1 standard action`. A time is no action."""
    word = _action_word(cell)
    if word not in _ACTIONS and not is_nothing(cell) and not is_time(cell):
        raise unknown("choice", word, get_args(Action))
    return _ACTIONS.get(word)


def is_action(cell: str) -> bool:
    """Whether a cell names a type of action."""
    return _action_word(cell) in _ACTIONS


def number(cell: str, kind: Any, around: re.Pattern[str] | None = None) -> Any:
    """Read a whole number, or None from an empty cell."""
    if is_nothing(cell):
        return None
    typed = " ".join(unmarked(text(cell)).lower().split())
    if around and not (typed := around.sub("", typed).strip()) and around is AROUND_DC:
        return None
    typed = re.sub(r",0{1,2}$|(?<=\d) (?=\d{3}\b)", "", typed)  # `4,00` and `3 600`
    return read(typed if re.fullmatch(rf"{_SIGNED}(?:\.\d+)?", typed) else cell, kind)


def is_time(cell: str) -> bool:
    """Whether a cell gives a length of time."""
    return _length_of_time(cell) is not None


def seconds(cell: str) -> Any:
    """Read a time such as `1 minute` or `1.5 hours`. An action that is no round has none."""
    if (time := _length_of_time(cell)) is not None:
        return read(time, Seconds)
    if not is_nothing(cell) and not is_action(cell):
        raise InvalidInputError("invalid.csv.time", found=cell[:60])
    return None


def seconds_cell(time: int | str | None) -> str:
    """Write a time, or the formula for its seconds."""
    if not isinstance(time, int):
        return time or ""
    count, unit = in_largest_unit(time)
    return f"{count} {unit}{'' if count == 1 else 's'}"


def items(cell: str, pattern: re.Pattern[str] = _ITEM) -> list[str]:
    """Split a list at semicolons, commas and line breaks, but not inside brackets or quotes."""
    return [item for item, _ in quotable_items(cell, pattern)]


def quotable_items(cell: str, pattern: re.Pattern[str] = _ITEM) -> list[tuple[str, bool]]:
    """Give a list's items, each with whether it was in quotation marks."""
    found = (
        (inside.replace('""', '"') or bare.strip(), bool(inside))
        for inside, bare in pattern.findall(text(cell))
    )
    return [] if is_nothing(cell) else [each for each in found if each[0]]


def quoted(item: str) -> str:
    """Write an item so that nothing in it is taken for a separator."""
    return '"{}"'.format(item.replace('"', '""'))


def items_cell(values: Iterable[str]) -> str:
    """Write a list."""
    return "; ".join(
        quoted(value)
        if re.search(r'[;,"\n]|\([^()]*$', value)
        or value.count("(") > value.count(")")
        or value != value.strip()
        or is_nothing(value)
        else value
        for value in values
    )


def bands(cell: str) -> list[tuple[str, str]]:
    """Split `-5: You fall; +10: Twice as fast` into margins and results."""
    found = []
    for item in items(cell, _BAND_ITEM):
        if not (match := _BAND.fullmatch(item)):
            raise InvalidInputError("invalid.csv.band", found=item[:60])
        found.append((match[1], match[2]))
    return found


def or_formula(read_plain: Callable[[str], Any], kind: Any = Formula) -> Callable[[str], Any]:
    """Let a column hold a formula, such as `15 + CR`, where it would hold a number."""

    def read_cell(cell: str) -> Any:
        try:
            return read_plain(cell)
        except InvalidInputError as error:
            typed = re.sub(r"(?i)^dc\b:?", "", unmarked(text(cell))).strip()
            if not _FORMULA.search(typed) or not names_in(typed):
                raise error from None
            return read(typed, kind)

    return read_cell


def _length_of_time(cell: str) -> int | None:
    match = _TIME.fullmatch(" ".join(unmarked(cell).lower().split()))
    if not match or match["unit"] not in _UNITS or not any(match.group("one", "count", "half")):
        return None
    count = Fraction((match["count"] or "0").replace(",", ".")) + bool(match["one"])
    return round((count + Fraction(bool(match["half"]), 2)) * _SECONDS[_UNITS[match["unit"]]])


def _ability_word(cell: str) -> str:
    return re.sub(r"-(?:mod|modifier|based)$", "", _word(cell))


def _action_word(cell: str) -> str:
    return re.sub(r"^(?:1|an?|one)-|-action$", "", _word(cell))


def _word(cell: str) -> str:
    """Give a cell's id. A negative number keeps its sign, and only dashes count as empty."""
    cell = unmarked(cell)
    if re.match(rf"[{_DASHES}] ?\d", cell):
        return cell
    return slug(cell) or cell.strip(_DASHES)
