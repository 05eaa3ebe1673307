"""Which keys of the language file the source can ask for.

A key is spelt out, or built from a template such as `ability.${name}`. A template must match the
whole key, and each slot must hold a value that occurs: a string literal, the name of a dataclass
field, an id in the shipped data, or what another template builds.
"""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path

from taketen.bridge.registry import CALLS

ROOT = Path(__file__).parents[1]
SOURCES = [*ROOT.glob("py/taketen/**/*.py"), *ROOT.glob("module/**/*.js")]
SLOT = "\0"


def _python_strings(text):
    tree = ast.parse(text)
    pieces = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.JoinedStr):
            pieces.update(node.values)
            yield "".join(
                each.value if isinstance(each, ast.Constant) else SLOT for each in node.values
            )
        elif isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in pieces:
            yield node.value
        elif isinstance(node, ast.ClassDef):
            fields = (each for each in node.body if isinstance(each, ast.AnnAssign))
            yield from (each.target.id.rstrip("_") for each in fields)


def _javascript_strings(text):
    text = re.sub(r"/\*\*.*?\*/|^\s*//[^\n]*", "", text, flags=re.DOTALL | re.MULTILINE)
    yield from re.findall(r'"([\w.-]*)"', text)
    for template in re.findall(r"`((?:[\w.-]|\$\{[^{}`]*\})+)`", text):
        yield re.sub(r"\$\{[^{}]*\}", SLOT, template)


def _ids(table):
    for key, value in table.items():
        if isinstance(value, dict):
            yield key
            yield from _ids(value)


def _form_keys(data):
    """The editor's forms are read off the dataclasses, and name their own keys."""
    if isinstance(data, dict):
        yield from (data[name] for name in ("strings", "code") if isinstance(data.get(name), str))
        data = list(data.values())
    for each in data if isinstance(data, list) else ():
        yield from _form_keys(each)


def _strings(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".toml":
        return set(_ids(tomllib.loads(text)))
    read = _python_strings if path.suffix == ".py" else _javascript_strings
    return {each.removeprefix("TAKETEN.") for each in read(text)}


_BY_FILE = [_strings(path) for path in (*SOURCES, *ROOT.glob("py/taketen/**/*.toml"))]
_STRINGS = set(_form_keys(CALLS["rulebook.forms"]({}))).union(*_BY_FILE)
VALUES = {each for each in _STRINGS if SLOT not in each}
_TEMPLATES = [
    each.split(SLOT)
    for each in _STRINGS - VALUES
    if re.fullmatch(r"[\w.\0-]+", each) and re.search("[a-z]", each)
]
# `${key}.${part}` has no word of its own. It counts only where it is handed to `t`, and its
# ending must be spelt out in the same file.
_WORDLESS = re.compile(r"\bt\(\s*[\w.]+,\s*`\$\{[\w.]+\}\.\$\{[\w.]+\}`")
_ENDINGS = {
    ending
    for path in SOURCES
    if _WORDLESS.search(path.read_text(encoding="utf-8"))
    for ending in _strings(path)
}


@cache
def _occurs(text):
    return text in VALUES or any(_fits(pieces, text) for pieces in _TEMPLATES)


def _fits(pieces, text):
    first, *rest = pieces
    if not rest or not text.startswith(first):
        return text == first
    text = text[len(first) :]
    return any(
        _fits(rest, text[end:]) and _occurs(text[:end])
        for end in range(len(text) + 1)
        if text.startswith(rest[0], end)
    )


def can_be_built(key):
    """Whether the source spells a key out, or has a template that can give it."""
    head, _, last = key.rpartition(".")
    return _occurs(key) or ("." in head and head in VALUES and last in _ENDINGS)
