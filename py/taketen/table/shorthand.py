"""A request in a line of text, as journal links and the chat command have it.

open lock:simple dc=22 blind
diplomacy dc=15 | gather information dc=10 group=any
hide vs=spot hide-npcs
"""

import re
from typing import Any

from taketen.convert import read, slug
from taketen.notices import InvalidInputError, unknown
from taketen.table.drafts import Draft
from taketen.table.secrecy import PRESETS

_SWITCHES: dict[str, tuple[str, Any]] = {
    **{preset: ("secrecy", preset) for preset in PRESETS},
    "passive": ("passive", True),
    "contest": ("contest", True),
    "hide-npcs": ("hide_npcs", True),
    "threatened": ("threatened", True),
    "no-aid": ("aid", False),
    "retries": ("retries", True),
}
_OF_AN_OPTION = ("dc", "use", "min-ranks", "no-retry-by", "seconds")
_OF_THE_REQUEST = ("vs", "group", "circumstance", "title")
# A word, or a key with its value, which may be in quotes. `DC 15` needs no equals sign.
_TOKEN = re.compile(
    r"""\||(?P<key>[\w-]{1,20}(?=\s?=)|dc(?=[\s:]))\s?[=:\s]\s?
        (?P<value>["“][^"”]*["”]|[^\s|]+)|[^\s|]+""",
    re.IGNORECASE | re.VERBOSE,
)


def parse(text: str) -> Draft:
    """Read a draft. Any word that is not understood is an error, since it may have meant secret."""
    options: list[dict[str, Any]] = [{}]
    fields: dict[str, Any] = {"options": options}
    for token in _TOKEN.finditer(" ".join(text.split())):
        word, option = token[0], options[-1]
        if word == "|":
            options.append({})
        elif token["key"]:
            _assign(fields, option, slug(token["key"]), token["value"].strip('"“”'))
        elif slug(word) in _SWITCHES and option and not option.get("skill", "").endswith(":"):
            _set(fields, *_SWITCHES[slug(word)])
        elif option.keys() <= {"skill"}:
            option["skill"] = f"{option.get('skill', '')} {word}"
        else:
            raise unknown("choice", word, _SWITCHES)
    for option in options:
        for key, name in _named(option.pop("skill", "")).items():
            _set(option, key, name)
    return read(fields, Draft)


def _named(name: str) -> dict[str, str]:
    skill, colon, use = name.partition(":")
    return {"skill": skill, "use": use} if colon else {"skill": skill}


def _assign(fields: dict[str, Any], option: dict[str, Any], key: str, value: str) -> None:
    if key in _OF_AN_OPTION:
        _set(option, key, value)
    elif key == "vs":
        _set(fields, "opposing", [_named(name) for name in value.split(",")])
    elif key in _OF_THE_REQUEST:
        _set(fields, key, value)
    else:
        raise unknown("field", key, _OF_AN_OPTION + _OF_THE_REQUEST)


def _set(fields: dict[str, Any], key: str, value: object) -> None:
    if key in fields:
        raise InvalidInputError("invalid.twice", name=key)
    fields[key] = value
