"""Formulas without dice, worked out by simpleeval: an actor's, and a rulebook's.

An actor's are Foundry's, with `@` references. A rulebook's have the same signs and functions, and
name their numbers by id: `15 + spell-level`.

Cost is bounded: a formula is short, has no loops or text, and every number is a float.
"""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Annotated, Any, get_args, get_origin

from simpleeval import InvalidExpression, SimpleEval

from taketen.convert.scalars import Between, annotated_reader, read_text, slug
from taketen.notices import InvalidInputError

Resolve = Callable[[str], float | None]
# A rulebook's number: a plain one, or the text of a formula, whose syntax is checked on reading.
# The bounds are those of a plain number.
Formula = Annotated[int | str, Between(-1000, 1000)]

MAX_LENGTH = 1000
MAX_VALUE = 1_000_000_000

_FLAVOUR = re.compile(r"\[[^\[\]]*\]")
_TOKEN = re.compile(
    r"(?P<reference>@[\w.]+)|(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?![\w.]))"
    r"|(?:Math\.)?(?P<word>[A-Za-z]\w*)|(?P<sign>[=!]==?|[<>]=|&&|\|\||\*\*|[-+*/%<>!?:,()])|\S"
)
_NAME = re.compile(r"(?<![\w.])@?[^\W\d]\w*(?:(?:-| +)[^\W\d]\w*)*")
_PLAIN = re.compile(r"\s*[-+]?[0-9]+\s*")
_TYPED_SIGNS = str.maketrans("\u2212\u2013×÷", "--*/")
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


def value_of(formula: Formula, numbers: Mapping[str, float]) -> int:
    """Give a rulebook formula's value, rounded down. `numbers` are by id."""
    return formula if isinstance(formula, int) else math.floor(exact_value_of(formula, numbers))


def exact_value_of(formula: Formula, numbers: Mapping[str, float]) -> float:
    """Give a rulebook formula's value with its fraction, or say that it has none."""
    if isinstance(formula, int):
        return formula
    text, names = _with_references(formula)
    value = evaluate(text, lambda index: numbers.get(names[int(index)]))
    if value is None or abs(value) > MAX_VALUE:
        raise InvalidInputError("invalid.formula.value", formula=formula[:200])
    return round(value, 6)  # or 0.29 * 100 would round down to 28


def names_in(formula: Formula | None) -> tuple[str, ...]:
    """Give the ids of the numbers that a rulebook formula needs, in order."""
    return tuple(dict.fromkeys(_with_references(formula)[1])) if isinstance(formula, str) else ()


def is_formula(kind: Any) -> bool:
    """Whether an annotation is `Formula`, or its like with other bounds."""
    return get_origin(kind) is Annotated and get_args(kind)[0] == int | str


def read_formula(value: object, kind: Any) -> Formula:
    """Read a number or a rulebook formula, refusing bad syntax."""
    if isinstance(value, float) and math.isfinite(value) and value % 1:
        value = f"{value:f}".rstrip("0")
    if not isinstance(value, str):
        return _read_plain(value, kind)
    typed = read_text(value, None).strip().translate(_TYPED_SIGNS)
    if len(typed) > MAX_LENGTH:
        raise InvalidInputError("invalid.too-long", limit=MAX_LENGTH)
    if _PLAIN.fullmatch(typed):
        return _read_plain(typed, kind)
    try:
        tree = _parse(_with_references(typed)[0])[0]
    except (*_FAULTS, RecursionError, MemoryError):
        tree = None
    if tree is None or not _is_arithmetic(tree):
        raise InvalidInputError("invalid.formula.syntax", formula=typed[:200])
    return typed


def _read_plain(value: object, kind: Any) -> int:
    number: int = annotated_reader(kind)(value, None)
    return number


def _is_arithmetic(tree: Any) -> bool:
    """Whether functions are called, and only they: `2(x)` and a bare `floor` parse as well."""
    nodes = list(ast.walk(tree))
    called = [node.func for node in nodes if isinstance(node, ast.Call)]
    named = [node for node in nodes if isinstance(node, ast.Name) and node.id in _FUNCTIONS]
    stray = any(isinstance(node, ast.Tuple | ast.Starred) for node in nodes)
    return set(called) == set(named) and not stray


@lru_cache(maxsize=1024)
def _with_references(formula: str) -> tuple[str, tuple[str, ...]]:
    """Turn each name into a numbered `@` reference. `Spell level` is `spell-level`."""
    names: list[str] = []

    def reference(match: re.Match[str]) -> str:
        name = slug(match[0])
        is_call = formula[match.end() :].lstrip().startswith("(")
        if is_call or name in _CONSTANTS:
            return name
        names.append(name)
        return f"@{len(names) - 1} "

    return _NAME.sub(reference, formula), tuple(names)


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
