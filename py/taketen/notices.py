"""What the core says: codes with values. The wording lives in the language file."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Any, Self


@dataclass(frozen=True)
class Notice:
    """A key of the language file, and the values for its slots.

    A value is a number, a user's text, another notice, or a list of these.
    """

    code: str
    values: dict[str, Any] = field(default_factory=dict)


# A plain string is always somebody's own words, and is never looked up.
Text = str | Notice


def notice(code: str, /, **values: Any) -> Notice:
    """Build a notice."""
    return Notice(code, values)


class TakeTenError(Exception):
    """The base of every error that the core raises on purpose."""

    def __init__(self, code: str, /, **values: Any) -> None:
        super().__init__(code, values)
        self.notice = Notice(code, values)

    @classmethod
    def of(cls, reason: Notice) -> Self:
        """Make the error that carries a notice."""
        return cls(reason.code, **reason.values)


class RefusedError(TakeTenError):
    """The request was understood, and the rules forbid it."""


class InvalidInputError(TakeTenError):
    """The input cannot be understood."""


def unknown(kind: str, name: str, known: Iterable[str]) -> InvalidInputError:
    """Report a name that is not among the known ones, with the nearest that are."""
    known = list(known)
    what, name = notice(f"kind.{kind}"), name[:80]
    if near := get_close_matches(name, known):
        return InvalidInputError("invalid.unknown-near", kind=what, name=name, near=near)
    if 0 < len(known) <= 15:
        return InvalidInputError("invalid.unknown-among", kind=what, name=name, known=known)
    return InvalidInputError("invalid.unknown", kind=what, name=name)
