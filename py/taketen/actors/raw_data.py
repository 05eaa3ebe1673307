"""Tolerant access to an actor's data.

Game systems store null or "" for a number and leave defaults out, so those pass in silence.
A value of the wrong kind is listed as unread: one bad field must not stop an actor from rolling.
"""

import math
from collections.abc import Iterator
from typing import Any

from taketen.actors.unread import UnreadList, check_count
from taketen.convert.shapes import MAX_ITEMS
from taketen.notices import notice

MAX_NAME = 100
MAX_NUMBER = 1000


def lookup(data: Any, path: str) -> Any:
    """Follow a dotted path, giving None where it leads nowhere."""
    for key in path.split("."):
        if not isinstance(data, dict):
            return None
        data = data.get(key)
    return data


def as_number(value: object) -> float | None:
    """Give a finite number, also from text such as "+2"; anything else gives None."""
    if not isinstance(value, int | float | str):
        return None
    try:
        number = float(value.replace("\u2212", "-") if isinstance(value, str) else value)
    except (ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


class RawTable:
    """A table within an actor, which knows its own place for the sake of messages."""

    __slots__ = ("data", "place", "unread")

    def __init__(self, data: dict[str, Any], unread: UnreadList, place: str = "") -> None:
        self.data = data
        self.unread = unread
        self.place = place

    def get(self, path: str) -> Any:
        """Give whatever is at a path."""
        return lookup(self.data, path)

    def at(self, path: str) -> "RawTable":
        """Give the table at a path, or an empty one."""
        return RawTable(self._of_kind(path, dict) or {}, self.unread, f"{self.place}{path}.")

    def number(self, path: str, default: float = 0, limit: float = MAX_NUMBER) -> float:
        """Give the number at a path."""
        value = self.get(path)
        if value is None or value == "":
            return default
        number = as_number(value)
        if number is None or abs(number) > limit:
            self.report(path)
            return default
        return number

    def whole(self, path: str, default: int = 0) -> int:
        """Give the number at a path, rounded down."""
        return math.floor(self.number(path, default))

    def count(self, path: str, default: int = 0) -> int:
        """Give a whole number that cannot be negative."""
        if (number := self.whole(path, default)) < 0:
            self.report(path)
        return max(0, number)

    def text(self, path: str, default: str = "") -> str:
        """Give a name or a key, cut to a length that fits on a card."""
        return (self._of_kind(path, str) or "").strip()[:MAX_NAME] or default

    def flag(self, path: str, *, default: bool = False) -> bool:
        """Give a flag, as JavaScript would take it."""
        value = self.get(path)
        return default if value is None else bool(value)

    def values(self, path: str) -> list[Any]:
        """Give the list at a path."""
        values: list[Any] = self._of_kind(path, list) or []
        return values

    def rows(self, path: str) -> Iterator["RawTable"]:
        """Give each table of the list at a path."""
        for index, row in enumerate(self.values(path)):
            if isinstance(row, dict):
                yield RawTable(row, self.unread, f"{self.place}{path}[{index}].")
            elif row is not None:
                self.report(f"{path}[{index}]")

    def tables(self, path: str) -> Iterator[tuple[str, "RawTable"]]:
        """Give each table within the table at a path, with its key. A null is a deleted entry."""
        outer = self.at(path)
        for key, value in outer.data.items():
            if isinstance(value, dict):
                yield key, RawTable(value, self.unread, f"{outer.place}{key[:MAX_NAME]}.")
            elif value is not None:
                outer.report(key[:MAX_NAME])

    def true_keys(self, path: str) -> list[str]:
        """Give the keys that are true in the table at a path."""
        return [key for key, value in self.at(path).data.items() if value is True]

    def report(self, path: str) -> None:
        """List a field as holding something that makes no sense there."""
        field = f"{self.place}{path}"
        self.unread.add(f"field:{field}", notice("actor.unread.field", field=field))

    def _of_kind(self, path: str, kind: Any) -> Any:
        value = self.get(path)
        if not isinstance(value, kind):
            if value:
                self.report(path)
            return None
        if kind is not str:
            check_count(value, MAX_ITEMS, self.place + path)
        return value


class RawActor(RawTable):
    """An actor's source data, and the values that its system prepared if it is live."""

    __slots__ = ("items", "prepared")

    def __init__(self, data: dict[str, Any], prepared: dict[str, Any], unread: UnreadList) -> None:
        super().__init__(data, unread)
        self.prepared = prepared
        self.items = list(self.rows("items"))

    def get(self, path: str) -> Any:
        """Give the prepared value at a path if there is one, and otherwise the stored one."""
        return self.prepared[path] if path in self.prepared else lookup(self.data, path)

    def items_of(self, *types: str) -> list[RawTable]:
        """Give the items of some types, in the actor's order."""
        return [item for item in self.items if item.data.get("type") in types]
