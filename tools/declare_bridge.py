"""Write the TypeScript declarations of the bridge, from the annotations of its calls.

A dataclass `X` is declared as `X` for results, which have every field. If arguments can hold it,
it is also declared as `XInput`, where defaults may be left out and numbers may be typed text.
"""

import json
import sys
from collections.abc import Mapping, Sequence
from dataclasses import MISSING, Field, fields, is_dataclass
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NewType, Union, get_args, get_origin, get_type_hints

from taketen.bridge.registry import CALLS, Call

HEADING = "// Written by tools/declare_bridge.py from the Python annotations. Do not edit.\n"
SCALARS: dict[object, str] = {
    Any: "unknown",
    object: "unknown",
    None: "null",
    NoneType: "null",
    bool: "boolean",
    str: "string",
}


class UndeclarableError(Exception):
    """The annotations cannot be put into TypeScript."""


class Declarations:
    """The named types that have been met so far."""

    def __init__(self) -> None:
        self.bodies: dict[str, str] = {}
        self._owners: dict[str, type] = {}

    def type_of(self, kind: Any, *, sent: bool) -> str:
        """Spell an annotation: as JavaScript may send it, or else as it gets it back."""
        origin, members = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.type_of(members[0], sent=sent)
        if origin is Literal:
            return " | ".join(map(json.dumps, members))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(self.type_of(each, sent=sent) for each in members))
        if origin is not None:
            return self._collection(kind, sent=sent)
        if isinstance(kind, NewType):
            return self.type_of(kind.__supertype__, sent=sent)
        if isinstance(kind, type) and is_dataclass(kind):
            return self._named(kind, sent=sent)
        if kind in (int, float):
            return "number | string" if sent else "number"
        if kind not in SCALARS:
            raise UndeclarableError(f"{kind} has no form in JSON")
        return SCALARS[kind]

    def shape_of(self, kind: type, *, sent: bool) -> str:
        """Spell out the fields of a dataclass."""
        hints = get_type_hints(kind)
        lines = []
        for field in fields(kind):
            hint = hints[field.name]
            mark = "?" if sent and _may_be_left_out(field, hint) else ""
            lines.append(f"  {field.name.rstrip('_')}{mark}: {self.type_of(hint, sent=sent)};\n")
        # TypeScript's `{}` would accept any field.
        return f"{{\n{''.join(lines)}}}" if lines else "{ [key: string]: never }"

    def _collection(self, kind: Any, *, sent: bool) -> str:
        origin, members = get_origin(kind), get_args(kind)
        if origin in (list, Sequence) or (origin is tuple and ... in members):
            item = self.type_of(members[0], sent=sent)
            return f"({item})[]" if "|" in item else f"{item}[]"
        if origin is tuple:
            return f"[{', '.join(self.type_of(each, sent=sent) for each in members)}]"
        if origin not in (dict, Mapping):
            raise UndeclarableError(f"{kind} has no form in JSON")
        key, value = members[0], self.type_of(members[1], sent=sent)
        if get_origin(key) is Literal:
            return f"{{ [key in {self.type_of(key, sent=sent)}]?: {value} }}"
        return f"{{ [key: string]: {value} }}"

    def _named(self, kind: type, *, sent: bool) -> str:
        name = kind.__name__ + "Input" * sent
        if name not in self._owners:
            self._owners[name] = kind  # before its fields, which may lead back to it
            self.bodies[name] = self.shape_of(kind, sent=sent)
            self._named(kind, sent=False)
        elif (other := self._owners[name]) is not kind:
            both = " and ".join(f"{each.__module__}.{each.__name__}" for each in (other, kind))
            raise UndeclarableError(f"{both} would both be declared as {name}; rename one")
        return name


def _may_be_left_out(field: Field[Any], hint: Any) -> bool:
    tells_apart = field.name == "kind" and get_origin(hint) is Literal and len(get_args(hint)) == 1
    return not tells_apart and (field.default, field.default_factory) != (MISSING, MISSING)


def declare(calls: Mapping[str, Call]) -> str:
    """Give the text of the declarations file."""
    known = Declarations()
    entries = []
    for name, call in sorted(calls.items()):
        try:
            args = known.shape_of(call.arguments, sent=True)
            result = known.type_of(call.result, sent=False)
        except UndeclarableError as error:
            raise UndeclarableError(f"Cannot declare the call {name}: {error}.") from None
        entries.append(f"{json.dumps(name)}: {{ args: {args}; result: {result} }};\n")
    types = [*sorted(known.bodies.items()), ("Calls", f"{{\n{''.join(entries)}}}")]
    return "\n".join([HEADING, *(f"export type {name} = {body};\n" for name, body in types)])


if __name__ == "__main__":
    try:
        Path(sys.argv[1]).write_text(declare(CALLS), encoding="utf-8")
    except UndeclarableError as error:
        sys.exit(str(error))
