"""The three-way merge of plain data, by which a save changes only what its user changed.

    merged = merge(base, mine, theirs, choices)

`base` is what the form opened with, `mine` what its user made of that, and `theirs` what is stored
now. Give all three in one spelling (read them, then `to_data`), since "2" is not 2. Store
`merged.value` only if `merged.conflicts` is empty; `module/ui/conflicts.js` gathers the `choices`.

Tables merge by key and lists by item. A path is spelt as in errors, `modifiers[2].value`, and
counts a list's items as `base` has them.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

Side = Literal["mine", "theirs"]

_ABSENT: Any = object()
# The first of these that an item has is what people know it by.
_NAMING = ("id", "source", "class", "name", "label")


@dataclass(frozen=True)
class Conflict:
    """A field that two people changed differently. A value is None where it was removed."""

    path: str
    mine: Any
    theirs: Any


@dataclass(frozen=True)
class Merged:
    """Both people's changes, with `mine` standing in each conflict that is still to be settled."""

    value: Any
    conflicts: tuple[Conflict, ...]


def merge(base: Any, mine: Any, theirs: Any, choices: Mapping[str, Side] | None = None) -> Merged:
    """Make in `theirs` the changes that lead from `base` to `mine`."""
    merger = _Merger(choices or {})
    return Merged(merger.value("", base, mine, theirs), tuple(merger.conflicts))


class _Merger:
    def __init__(self, choices: Mapping[str, Side]) -> None:
        self.choices = choices
        self.conflicts: list[Conflict] = []

    def value(self, path: str, base: Any, mine: Any, theirs: Any) -> Any:
        if mine in (base, theirs):
            return theirs
        if theirs == base:
            return mine
        if isinstance(mine, dict) and isinstance(theirs, dict):
            return self._table(path, base if isinstance(base, dict) else {}, mine, theirs)
        if isinstance(mine, list) and isinstance(theirs, list):
            return self._list(path, base if isinstance(base, list) else [], mine, theirs)
        if path not in self.choices:
            shown = (None if each is _ABSENT else each for each in (mine, theirs))
            self.conflicts.append(Conflict(path, *shown))
        return theirs if self.choices.get(path) == "theirs" else mine

    def _table(self, path: str, *tables: dict[str, Any]) -> dict[str, Any]:
        _, mine, theirs = tables
        merged = {
            key: self.value(
                f"{path}.{key}" if path else key, *(each.get(key, _ABSENT) for each in tables)
            )
            for key in theirs | mine
        }
        return {key: value for key, value in merged.items() if value is not _ABSENT}

    def _list(self, path: str, base: list[Any], mine: list[Any], theirs: list[Any]) -> list[Any]:
        my_items, their_items = _identified(base, mine), _identified(base, theirs)
        merged = their_items | my_items
        for place, item in enumerate(base):
            sides = (each.get(place, _ABSENT) for each in (my_items, their_items))
            merged[place] = self.value(f"{path}[{place}]", item, *sides)
        kept = [key for key in my_items if isinstance(key, int)]
        orders = (their_items, my_items) if kept == sorted(kept) else (my_items, their_items)
        return [merged[key] for key in _woven(*orders) if merged[key] is not _ABSENT]


def _identified(base: list[Any], items: list[Any]) -> dict[Hashable, Any]:
    """Key each item by its place in `base`, or if it is new by what it holds."""
    origins: dict[int, int] = {}
    for likeness in (_frozen, _name, _all_but_name):
        _pair(base, items, origins, likeness)
    keyed: dict[Hashable, Any] = {}
    copies: dict[Hashable, int] = defaultdict(int)
    for place, item in enumerate(items):
        if place in origins:
            keyed[origins[place]] = item
        else:
            content = _frozen(item)
            copies[content] += 1
            keyed[content, copies[content]] = item
    return keyed


def _pair(
    base: list[Any], items: list[Any], origins: dict[int, int], likeness: Callable[[Any], Hashable]
) -> None:
    """Add to `origins` the items that are alike in one way, the closest pairs first."""
    taken = set(origins.values())
    groups: dict[Hashable, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for place, item in enumerate(base):
        if place not in taken:
            groups[likeness(item)][0].append(place)
    for place, item in enumerate(items):
        if place not in origins:
            groups[likeness(item)][1].append(place)
    groups.pop(_ABSENT, None)
    for olds, news in groups.values():
        if likeness is _frozen:
            origins.update(zip(news, olds, strict=False))
            continue
        pairs = ((_distance(base[old], items[new]), old, new) for old in olds for new in news)
        for _, old, new in sorted(pairs):
            if old not in taken and new not in origins:
                origins[new] = old
                taken.add(old)


def _frozen(value: Any) -> Hashable:
    if isinstance(value, dict):
        return frozenset((key, _frozen(each)) for key, each in value.items())
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _naming(item: Any) -> str | None:
    return next((key for key in _NAMING if key in item), None) if isinstance(item, dict) else None


def _name(item: Any) -> Hashable:
    """Give what an item is called. Tables with no name are all alike, and other values never."""
    if key := _naming(item):
        return key, _frozen(item[key])
    return None if isinstance(item, dict) else _ABSENT


def _all_but_name(item: Any) -> Hashable:
    key = _naming(item)
    return _ABSENT if key in (None, "id") else _frozen(item | {key: None})


def _distance(one: dict[str, Any], other: dict[str, Any]) -> int:
    return sum(one.get(key) != other.get(key) for key in one | other)


def _woven(leading: Mapping[Hashable, Any], other: Mapping[Hashable, Any]) -> list[Hashable]:
    """Give the keys in the leading order, with each of the other's before the one it preceded."""
    before: dict[Hashable, list[Hashable]] = {}
    waiting: list[Hashable] = []
    for key in other:
        if key in leading:
            before[key], waiting = waiting, []
        else:
            waiting.append(key)
    return [each for key in leading for each in (*before.get(key, ()), key)] + waiting
