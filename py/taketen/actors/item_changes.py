"""Items' changes, which `pf1` and `D35E` store differently and mean alike."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

from taketen.actors.raw_data import MAX_NAME, MAX_NUMBER, RawActor, RawTable, as_number
from taketen.actors.system_actor import CONDITION, SystemBonus, SystemSkill
from taketen.actors.unread import check_count
from taketen.convert import slug
from taketen.convert.formula import evaluate
from taketen.convert.shapes import MAX_ITEMS
from taketen.notices import notice
from taketen.rulebook.bonus_types import usual_type
from taketen.rulebook.model import ABILITIES

SIZES = ("fine", "dim", "tiny", "sm", "med", "lg", "huge", "grg", "col")
MAX_FORMULA_TEXT = 100_000  # in one actor; formulas past it are listed as unread

_GROUPS = {
    "skills": "all",
    "unskills": "untrained",
    "allChecks": "ability-checks",
    **{f"{ability}Skills": f"{ability}-skills" for ability in ABILITIES},
    **{f"{ability}Checks": ability for ability in ABILITIES},
}
_TYPES = {
    "untypedPerm": "untyped",
    "penalty": "untyped",
    "enh": "enhancement",
    "resist": "resistance",
}
_NOTE = re.compile(r"\s*(?:([+-]?)\[\[(.+?)\]\]|([+\u2212-][0-9]+)\b)\s*(.*)", re.DOTALL)
_NOTE_TYPE = re.compile(
    r"(?:racial|competence|circumstance|insight|luck|morale|enhancement|sacred|profane|size|trait)\b"
)
_MARKUP = re.compile(r"<[^<>]*>|\[\[|\]\]")


@dataclass(frozen=True)
class ItemChange:
    """One line of an item's changes, or one that the system adds by itself."""

    source: str
    formula: str
    target: str
    type: str = "untyped"
    item: RawTable | None = None
    sets: bool = False  # replaces the value, where the rest add to it
    priority: float = 0
    situational: bool = False


class ItemFormulas:
    """Works out changes, and lists those that it cannot so that a user may enter them."""

    def __init__(self, actor: RawActor, resolve: Callable[[str, RawTable | None], object]) -> None:
        self._unread = actor.unread
        self._resolve = resolve
        self._allowance = MAX_FORMULA_TEXT

    def value(self, change: ItemChange, target_name: str = "") -> float | None:
        """Give a change's value, or the one entered for it."""
        value = as_number(change.formula or 0)
        if value is None and len(change.formula) <= self._allowance:
            self._allowance -= len(change.formula)
            value = evaluate(
                change.formula, lambda path: as_number(self._resolve(path, change.item))
            )
        if value is None or abs(value) > MAX_NUMBER:
            return self._ask(change, "actor.unread.formula", target_name)
        return value

    def _ask(self, change: ItemChange, code: str, target_name: str) -> int | None:
        """List a change as unread, and give the value entered for it."""
        formula = change.formula[:MAX_NAME]
        why = notice(
            code, source=change.source, formula=formula, target=target_name or change.target
        )
        name = f"value:{change.source}:{change.target}:{formula}"
        return self._unread.add(name, why, "value").value

    def total(self, base: float, changes: Iterable[ItemChange], adding: Collection[str]) -> float:
        """Apply changes to a number by the system's own stacking, highest priority first."""
        best: dict[tuple[str, bool], float] = {}
        for change in sorted(changes, key=lambda each: (-each.priority, each.sets)):
            value = self.value(change)
            if value is None:
                continue
            if change.sets:
                base, best = value, {}
            elif change.type in adding:
                base += value
            else:
                kind = (change.type, value < 0)
                best[kind] = max(best.get(kind, 0), value, key=abs)
        return base + sum(best.values())

    def bonuses(
        self, changes: Iterable[ItemChange], skills: dict[str, SystemSkill]
    ) -> Iterator[SystemBonus]:
        """Give a bonus for each change, all of which are taken to be aimed at checks."""
        for change in changes:
            key = change.target.removeprefix("skill.").replace(".subSkills.", ".")
            known = change.target.startswith("skill.") and key in skills
            name = skills[key].name if known else ""
            if change.sets:
                value: float | None = self._ask(change, "actor.unread.sets", name)
            else:
                value = self.value(change, name)
            if not value or not math.floor(value):
                continue
            yield SystemBonus(
                source=change.source,
                target=f"skill.{key}" if known else _GROUPS.get(change.target, f"unknown.{key}"),
                value=math.floor(value),
                type=_TYPES.get(change.type) or usual_type(slug(change.type)),
                situational=change.situational,
            )


def gather(
    items: Iterable[RawTable], read: Callable[[RawTable], Iterable[ItemChange]]
) -> list[ItemChange]:
    """Give the changes of some items, refusing an absurd number of them."""
    changes: list[ItemChange] = []
    for item in items:
        changes += read(item)
        check_count(changes, MAX_ITEMS, "items.changes")
    return changes


def formula_text(value: object) -> str:
    """Give a formula as text; a plain one may be stored as a number."""
    return "" if value is None else str(value).strip()


def aims_at_checks(target: str) -> bool:
    """Whether a target is a skill, a group of skills or an ability check."""
    return target in _GROUPS or target.startswith("skill.")


def note_change(item: RawTable, text: object, target: str) -> Iterator[ItemChange]:
    """Turn a note such as "+[[4]] in forests" into a bonus that is offered at the roll."""
    match = _NOTE.match(text[:1000]) if isinstance(text, str) and aims_at_checks(target) else None
    if match:
        sign, formula, number, rest = match.groups()
        when = " ".join(_MARKUP.sub("", rest).split())[:MAX_NAME]
        kind = _NOTE_TYPE.match(when.lower())
        yield ItemChange(
            source=f"{item.text('name', '?')}: {when}".removesuffix(": "),
            formula=number or (f"-({formula})" if sign == "-" else formula),
            target=target,
            type=kind[0] if kind else "untyped",
            item=item,
            situational=True,
        )


def check_penalty(source: str, points: int) -> list[SystemBonus]:
    """Give a condition's penalty on every skill and ability check."""
    targets = ("all", "ability-checks") if points else ()
    return [SystemBonus(source, target, -abs(points), CONDITION) for target in targets]


def speed_bonuses(speeds: Collection[str]) -> list[SystemBonus]:
    """Give the +8 that comes with a climb or swim speed."""
    return [
        SystemBonus(f"{mode.capitalize()} speed", f"skill.{key}", 8, "racial")
        for mode, key in (("climb", "clm"), ("swim", "swm"))
        if mode in speeds
    ]


def steps_below_medium(actor: RawActor, *paths: str) -> int:
    """Give 1 for Small and -1 for Large, from the first path that holds a size."""
    for path in paths:
        size = actor.get(path)
        if size in SIZES:
            return SIZES.index("med") - SIZES.index(size)
        if type(size) is int and size in range(len(SIZES)):
            return SIZES.index("med") - size
    if actor.get(paths[-1]):
        actor.report(paths[-1])
    return 0
