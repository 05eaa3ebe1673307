"""Seeded bad input: of any shape, of the annotated shape, or one step away from valid."""

import dataclasses
import typing

from taketen.rulebook.loading import GAMES

NAMES = [
    *GAMES,
    *("hide", "craft-kites", "knowledge", "speak-language", "dex", "rogue", "human", "all", "x"),
]
SCALARS = [
    *(
        None,
        True,
        False,
        0,
        1,
        -1,
        7,
        0.5,
        1.25,
        2**53,
        -(10**30),
        1e300,
        float("nan"),
        float("inf"),
    ),
    *("", " ", "0", "-", "a.b", "\0", "é漢", "=1+1", "{name}", "[", "x" * 200),
]


def junk(rng, depth=0):
    size = range(rng.randrange(3))
    match rng.randrange(6) if depth < 2 else None:
        case 0:
            return [junk(rng, depth + 1) for _ in size]
        case 1:
            return {str(rng.choice(SCALARS)): junk(rng, depth + 1) for _ in size}
    return rng.choice(SCALARS)


def shaped(rng, kind, depth=0):
    """Data that has the annotated shape, so that it gets past reading and into the logic."""
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    size = range(rng.randrange(3) if depth < 4 else 0)
    if getattr(kind, "__name__", "") == "BookChoice":
        return {"game": rng.choice(GAMES)}
    if dataclasses.is_dataclass(kind):
        return {
            field.name.rstrip("_"): shaped(rng, field.type, depth + 1)
            for field in dataclasses.fields(kind)
            if field.default is field.default_factory is dataclasses.MISSING
            or (depth < 6 and rng.random() < 0.3)
        }
    if origin in {tuple, list}:
        return [shaped(rng, inner[0], depth + 1) for _ in size]
    if origin is dict:
        return {shaped(rng, inner[0]): shaped(rng, inner[1], depth + 1) for _ in size}
    if inner and origin not in {typing.Annotated, typing.Literal}:
        return shaped(rng, rng.choice(inner), depth)
    return junk(rng) if kind in {typing.Any, object} else rng.choice(_values(kind))


def _values(kind):
    origin, inner = typing.get_origin(kind), typing.get_args(kind)
    if origin is typing.Literal:
        return inner
    if origin is typing.Annotated and hasattr(inner[1], "low"):
        low, high = inner[1].low, inner[1].high
        return [low, high, *range(max(low, -3), min(high, 25), 3)]
    if origin is typing.Annotated:
        return NAMES if inner[0] is str else [1]
    plain = {bool: [True, False], int: range(-3, 26), float: range(-3, 10), type(None): [None]}
    return plain.get(kind, NAMES)


def mutate(rng, data):
    """Change one thing somewhere within a table or a list, in place."""
    key = rng.choice(list(data) if isinstance(data, dict) else range(len(data)))
    value, roll = data[key], rng.random()
    if value and isinstance(value, dict | list) and roll < 0.9:
        mutate(rng, value)
    elif roll < 0.15:
        del data[key]
    elif roll < 0.75 and isinstance(value, bool):
        data[key] = not value
    elif roll < 0.75 and isinstance(value, int | float):
        data[key] = rng.choice([0, -value, value - 1, value + 1, value + 0.5, 1000])
    elif roll < 0.75 and isinstance(value, str):
        at = rng.randint(0, len(value))
        slip = value[:at] + rng.choice(["", "9", ",", '"', "\n"]) + value[at + 1 :]
        data[key] = rng.choice([slip, slip, value[:at], rng.choice(NAMES)])
    else:
        data[key] = junk(rng)
