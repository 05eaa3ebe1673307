"""Foundry's roll formulas, without dice, worked out by simpleeval.

Cost is bounded: a formula is short, has no loops or text, and every number is a float.
"""

import ast
import math
import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from simpleeval import InvalidExpression, SimpleEval

Resolve = Callable[[str], float | None]

MAX_LENGTH = 1000

_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_TOKEN = re.compile(
    r"(?P<reference>@[\w.]+)|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?![\w.]))"
    r"|(?:Math\.)?(?P<word>[A-Za-z]\w*)|(?P<sign>[=!]==?|[<>]=|&&|\|\||\*\*|[-+*/%<>!?:,()])|\S"
)
# Python's `~` binds as tightly as JavaScript's `!`, which `not` does not.
_SPELLING = {"===": "==", "!==": "!=", "&&": "and", "||": "or", "!": "~"}
_CONSTANTS = {"true": "1.0", "false": "0.0"}


def _clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def _lookup(index: float, *values: float) -> float:
    return values[int(index) + 1] if 0 <= index < len(values) - 1 else values[0]


_FUNCTIONS: dict[str, Callable[..., float]] = {
    "floor": lambda x: float(math.floor(x)),
    "ceil": lambda x: float(math.ceil(x)),
    "trunc": lambda x: float(math.trunc(x)),
    "round": lambda x: float(math.floor(x + 0.5)),  # halves go up, as in JavaScript
    "sign": lambda x: float((x > 0) - (x < 0)),
    "abs": math.fabs,
    "sqrt": math.sqrt,
    "pow": math.pow,
    "min": lambda *values: min(values),
    "max": lambda *values: max(values),
    "clamp": _clamp,
    "clamped": _clamp,
    "lookup": _lookup,
    "if_": lambda test, value=1.0: value if test else 0.0,
    "ifelse": lambda test, yes=1.0, no=0.0: yes if test else no,
    "and_": lambda *values: all(values),
    "or_": lambda *values: any(values),
    "not_": operator.not_,
    "xor": lambda *values: sum(map(bool, values)) == 1,
    "eq": operator.eq,
    "ne": operator.ne,
    "lt": operator.lt,
    "lte": operator.le,
    "gt": operator.gt,
    "gte": operator.ge,
}
_OPERATORS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: math.fmod,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
    ast.Invert: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_FAULTS = (InvalidExpression, SyntaxError, ArithmeticError, LookupError, TypeError, ValueError)


def evaluate(formula: str, resolve: Resolve) -> float | None:
    """Give a formula's value, or None if it has dice, bad syntax or an unknown `@` reference."""
    if len(formula) > MAX_LENGTH:
        return None
    try:
        tree, references = _parse(formula)
        names = {name: value for name, path in references if (value := resolve(path)) is not None}
        result = float(SimpleEval(_OPERATORS, _FUNCTIONS, names).eval(formula, tree))
    except (*_FAULTS, RecursionError, MemoryError):  # the last two: nesting too deep to parse
        return None
    return result if math.isfinite(result) else None


@lru_cache(maxsize=1024)
def _parse(formula: str) -> tuple[Any, tuple[tuple[str, str], ...]]:
    references: list[tuple[str, str]] = []
    groups: list[list[str]] = [[]]
    for match in _TOKEN.finditer(_FLAVOUR.sub("", formula).replace("\u2212", "-")):
        token = _python_token(match, references)
        if token == "(":
            groups.append([])
        elif token == ")":
            inner = _join(groups.pop())
            groups[-1].append(f"({inner})")
        else:
            groups[-1].append(token)
    (outermost,) = groups
    return ast.parse(_join(outermost), mode="eval").body, tuple(references)


def _python_token(match: re.Match[str], references: list[tuple[str, str]]) -> str:
    if path := match["reference"]:
        references.append((f"_{len(references)}", path[1:]))
        return references[-1][0]
    if number := match["number"]:
        return repr(float(number))
    if word := match["word"]:
        known = [name for name in (word, f"{word}_") if name in _FUNCTIONS]
        return known[0] if known else _CONSTANTS[word]
    if sign := match["sign"]:
        return _SPELLING.get(sign, sign)
    raise ValueError(match[0])


def _join(tokens: list[str]) -> str:
    """Join the tokens within one pair of brackets, turning `a ? b : c` round, last one first."""
    while "?" in tokens:
        ask = len(tokens) - 1 - tokens[::-1].index("?")
        colon = tokens.index(":", ask)
        breaks = [at for at, token in enumerate(tokens) if token in {"?", ":", ","}]
        start = max((at + 1 for at in breaks if at < ask), default=0)
        end = min((at for at in breaks if at > colon), default=len(tokens))
        test, yes, no = (
            " ".join(part)
            for part in (tokens[start:ask], tokens[ask + 1 : colon], tokens[colon + 1 : end])
        )
        tokens[start:end] = [f"(({yes}) if ({test}) else ({no}))"]
    return " ".join(tokens)
