"""The one door from JavaScript: JSON text in, JSON text out, and no state between calls."""

import json
import pkgutil
from dataclasses import dataclass, field
from importlib import import_module
from typing import Any

from taketen.bridge.registry import CALLS, call
from taketen.convert import parse_json, read, to_data
from taketen.notices import InvalidInputError, RefusedError, notice, unknown
from taketen.rulebook.loading import GAMES, load_rulebook

# Each module of this package registers its own calls.
for _module in pkgutil.iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")


@dataclass(frozen=True)
class _Request:
    call: str
    args: Any = field(default_factory=dict)


def handle(text: str) -> str:
    """Answer `{call, args}` with `{ok: value}`, `{refused: notice}` or `{invalid: notice}`."""
    try:
        request = read(parse_json(text), _Request)
        if request.call not in CALLS:
            raise unknown("call", request.call, CALLS)
        return _encode({"ok": CALLS[request.call](request.args)})
    except RefusedError as error:
        return _encode({"refused": to_data(error.notice)})
    except InvalidInputError as error:
        return _encode({"invalid": to_data(error.notice)})
    except RecursionError:
        return _encode({"invalid": to_data(notice("invalid.too-deep"))})


def warm_up() -> None:
    """Do ahead of time the work that first calls would do; a snapshot then keeps it."""
    for game in GAMES:
        _ = load_rulebook(game, "").listed
    for each in CALLS.values():
        each.compile()


@call("ping")
def _ping() -> None:
    """Do nothing, which shows that the engine answers."""


_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
