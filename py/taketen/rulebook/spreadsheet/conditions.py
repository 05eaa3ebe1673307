"""A use's conditions, to and from one cell."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from taketen.convert import Bonus, read, slug
from taketen.notices import InvalidInputError
from taketen.rulebook.draft import NEW_ROW
from taketen.rulebook.model import Condition
from taketen.rulebook.spreadsheet import cells
from taketen.rulebook.spreadsheet.marks import plain_name, unmarked
from taketen.rulebook.spreadsheet.tags import tagged, untagged

# Every repeat is bounded, so that a search takes time in step with the cell's length.
_GAP = r"\s{0,3}"
_SIGN = cells.SIGN
_WORD = r"(?<![a-z])(?:dc|difficulty|penalty|bonus|harder|easier)(?![a-z])"
_AMOUNT = (
    rf"(?:(?P<before>{_WORD})(?: modifier| by| of)?:?{_GAP})?"
    rf"(?P<sign>{_SIGN})?(?P<gap>{_GAP})(?P<digits>\d{{1,9}})(?!\d)"
    rf"(?:{_GAP}(?:(?:to|on) (?:the )?)?(?P<after>{_WORD}|check\b|roll\b))?"
)
_AMOUNT_LAST = re.compile(rf"(?P<open>\()?{_AMOUNT}(?(open)\))\.?$", re.IGNORECASE)
_AMOUNT_FIRST = re.compile(rf"{_AMOUNT}[\s:]+(?:(?:if|when|while|for)\s+)?", re.IGNORECASE)
_AS_EXPORTED = re.compile(r"(.*\S): (DC )?([+-]\d{1,9})", re.DOTALL)
_NOT_WITH = re.compile(r"\[not with ", re.IGNORECASE)
_PER = re.compile(
    r"(?<=\d)(?: (?:to (?:the )?)?dc)?(?P<per> (?:per|for each) (?P<step>\d{1,4})?[a-z ]{0,20})$",
    re.IGNORECASE,
)
_JOINER = rf"{_GAP}(?:[/|&]|\band\b|\bor\b|\.\s){_GAP}"
_AFTER_AMOUNT = re.compile(
    rf"(?:{_SIGN}|:){_GAP}\d{{1,9}}(?: (?:to )?(?:the )?{_WORD})?\)?"
    rf"(?: \[not with [^\]]{{0,200}}\])?(?P<joiner>{_JOINER})",
    re.IGNORECASE,
)
_BEFORE_AMOUNT = re.compile(
    rf"(?P<joiner>{_JOINER})(?=(?:dc{_GAP})?{_SIGN}{_GAP}\d)", re.IGNORECASE
)
# Left in a name, this shows that the item says more than was understood.
_STRAY_AMOUNT = re.compile(
    rf"(?<!\w){_SIGN} ?\d|:{_GAP}(?:{_SIGN}|\d|dc\b)|\bdc\W{{0,3}}$", re.IGNORECASE
)


@dataclass(frozen=True)
class TypedCondition:
    """A condition as a cell has it. `value` is added to the DC if `on_dc`, or else to the check."""

    name: str
    value: int
    on_dc: bool
    not_with: tuple[str, ...]
    rest: dict[str, Any] = field(default_factory=dict)  # other fields of a `Condition`


def read_conditions(cell: str, *, on_dc: bool = False) -> list[TypedCondition]:
    """Read `Slippery: DC +5; Dry: +2 [not with Slippery]`. `on_dc` is what a bare number means."""
    return [
        _condition(part, on_dc=on_dc, quoted=quoted)
        for item, quoted in cells.quotable_items(cell)
        for part in ([item] if quoted else _parts(item))
    ]


def as_conditions(
    typed: Iterable[TypedCondition], current: dict[str, Condition]
) -> dict[str, Condition]:
    """Give a use's table of conditions. One that it has already keeps its id."""
    keys = {slug(each.name): key for key, each in current.items()}
    table: dict[str, tuple[str, TypedCondition]] = {}
    for index, each in enumerate(typed):
        name = plain_name(each.name, keys)
        key = keys.setdefault(slug(name), f"{NEW_ROW}{index}")
        if key in table:
            raise InvalidInputError("invalid.twice", name=name)
        table[key] = name, each
    return {
        key: replace(
            read(
                {"name": name, "dc" if each.on_dc else "value": each.value, **each.rest}, Condition
            ),
            excludes=tuple(keys.get(other, other) for other in each.not_with),
        )
        for key, (name, each) in table.items()
    }


def conditions_cell(table: dict[str, Condition]) -> str:
    """Write a use's conditions."""

    def item(each: Condition) -> str:
        names = (
            table[key].name.replace("|", " ") if key in table else key for key in each.excludes
        )
        others = " | ".join(names)
        change = f"DC {each.dc:+}" if each.dc else f"{each.value:+}"
        text = tagged(
            f"{each.name}: {change}" + (f" [not with {others}]" if others else ""),
            per=each.per,
            action=each.action,
            time=cells.seconds_cell(each.seconds),
            scale=each.scale,
        )
        written = cells.items_cell([text])
        return written if _reads_as(written, each) else cells.quoted(text)

    return "; ".join(map(item, table.values()))


def _reads_as(item: str, condition: Condition) -> bool:
    try:
        found = [(each.name, each.value, each.on_dc) for each in read_conditions(item)]
    except InvalidInputError:
        return False
    return found == [(condition.name, condition.dc or condition.value, bool(condition.dc))]


def _parts(item: str) -> Iterator[str]:
    """Split `Wet -5 / Dry +2`, but not `Wet/icy -5`."""
    leads = _AMOUNT_FIRST.match(item)
    start = 0
    for match in (_BEFORE_AMOUNT if leads and leads["sign"] else _AFTER_AMOUNT).finditer(item):
        yield item[start : match.start("joiner")]
        start = match.end()
    if item[start:]:
        yield item[start:]


def _condition(item: str, *, on_dc: bool, quoted: bool) -> TypedCondition:
    text, rest = _with_rest(item)
    others = ""
    if text.endswith("]") and (found := _NOT_WITH.search(text)):
        text, others = text[: found.start()].rstrip(), text[found.end() : -1]
    if not quoted and (steps := _PER.search(text)):  # `-1 per 10 feet`
        text, rest["per"] = text[: steps.start("per")], steps["step"] or 1
    not_with = tuple(filter(None, map(slug, others.split("|"))))
    if quoted and (exact := _AS_EXPORTED.fullmatch(text)) and slug(exact[1]):
        return TypedCondition(
            exact[1], read(exact[3], Bonus), on_dc or bool(exact[2]), not_with, rest
        )
    name, amount = _name_and_amount(text if quoted else unmarked(text))
    if not amount or not slug(name) or (not quoted and _STRAY_AMOUNT.search(name)):
        raise InvalidInputError("invalid.csv.condition", found=item[:60])

    words = {(amount[side] or "").lower() for side in ("before", "after")}
    value = read(f"{amount['sign'] or ''}{amount['digits']}", Bonus)
    if words & {"dc", "difficulty"}:
        if not amount["sign"]:  # a DC of its own, or a change to the use's?
            raise InvalidInputError("invalid.csv.condition-sign", found=item[:60])
        on_dc = True
    elif words & {"penalty", "harder", "easier"}:
        if amount["sign"] == "+" and "penalty" in words:
            raise InvalidInputError("invalid.csv.condition-sign", found=item[:60])
        on_dc, value = False, abs(value) if "easier" in words else -abs(value)
    elif words & {"bonus", "check", "roll"}:
        on_dc = False
    return TypedCondition(name, value, on_dc, not_with, rest)


def _with_rest(item: str) -> tuple[str, dict[str, Any]]:
    text, tags = untagged(item, {"per", "action", "time", "scale"})
    rest: dict[str, Any] = dict(tags)
    if "action" in tags:
        rest["action"] = cells.action(tags["action"])
    if "time" in tags:
        rest["seconds"] = cells.seconds(rest.pop("time"))
    return text, rest


def _name_and_amount(text: str) -> tuple[str, re.Match[str] | None]:
    if amount := _AMOUNT_LAST.search(text):
        name = text[: amount.start()].rstrip()
        set_off = bool(amount["open"] or amount["before"]) or name.endswith((":", "="))
        if amount["sign"] and amount["gap"] and not set_off and amount["sign"] != "+":
            # In `Wet - 5`, the dash may be a minus or only a dash.
            raise InvalidInputError("invalid.csv.condition-sign", found=text[:60])
        if (amount["before"] or "").lower() in {"penalty", "bonus"} and not (
            amount["open"] or name.endswith((":", "="))
        ):
            return text[: amount.end("before")], amount  # `Armor penalty: -2` keeps its name
        if amount["sign"] or amount["after"] or set_off:
            return re.sub(rf"(?:[:=]|\s{_SIGN})$", "", name).rstrip(), amount
    if (amount := _AMOUNT_FIRST.match(text)) and amount["sign"]:
        return text[amount.end() :], amount
    return "", None
