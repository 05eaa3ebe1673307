"""A request in a line of text, as journal links and the chat command have it.

open lock:simple dc=22 blind
diplomacy 15 | gather information 10 group=any
hide vs=spot hide-npcs
hide both observers=asleep,feet-30
climb:handholds goal=60
climb dc=15 bonus=1d6 best-of=2
knowledge-nature:monster cr=3 conditions=rare

Any word that is not understood is an error, since it may have meant secret.
"""

import re
from typing import Any

from taketen.convert import read, slug
from taketen.notices import InvalidInputError, unknown
from taketen.requests.drafts import Draft
from taketen.requests.secrecy import PRESETS
from taketen.requests.tasks import NOBODY
from taketen.rulebook.model import ABILITY_CHECKS, ListedSkill, Rulebook
from taketen.rulebook.renames import follow
from taketen.rules.character import find_skill
from taketen.rules.inputs import input_ids
from taketen.wording import say

_SWITCHES: dict[str, tuple[str, Any]] = {
    **{preset: ("secrecy", preset) for preset in PRESETS},
    "passive": ("passive", True),
    "contest": ("contest", True),
    "both": ("both", True),
    "hide-npcs": ("hide_npcs", True),
    "threatened": ("threatened", True),
    "no-aid": ("aid", False),
    "retries": ("retries", True),
}
_OF_AN_OPTION = ("dc", "use", "min-ranks", "no-retry-by", "seconds", "bonus", "bonus-type")
_KEEPS = {"best-of": "best", "worst-of": "worst"}
_OF_THE_GOAL = {"goal": "amount", "successes": "successes", "failures": "failures"}
_SHARING = {"together": True, "apart": False}
_OF_THE_REQUEST = ("vs", "observers", "group", "circumstance", "title")
# A word, or a key with its value, which may be in quotes. `DC 15` needs no equals sign.
_TOKEN = re.compile(
    r"""\||(?P<key>[\w-]{1,40}(?=\s?=)|dc(?=[\s:\d]))\s?[=:\s]?\s?
        (?P<value>["“][^"”]*["”]|[^\s|]+)|[^\s|(]*\([^()|]*\):?|[^\s|]+""",
    re.IGNORECASE | re.VERBOSE,
)
_NUMBER = re.compile(r"[+\-\u2212]?\d+")
_MAX_NAME_WORDS = 24


def parse(book: Rulebook, text: str) -> Draft:
    """Read a draft."""
    groups: list[list[re.Match[str]]] = [[]]
    for token in _TOKEN.finditer(" ".join(text.split())):
        if token[0] == "|":
            groups.append([])
        else:
            groups[-1].append(token)
    fields: dict[str, Any] = {}
    fields["options"] = [_option(book, tokens, fields) for tokens in groups]
    return read(fields, Draft)


def _option(book: Rulebook, tokens: list[re.Match[str]], fields: dict[str, Any]) -> dict[str, Any]:
    """Read one skill and what follows it. What is meant for the whole request goes in `fields`."""
    leading = next((at for at, token in enumerate(tokens) if token["key"]), len(tokens))
    words = [token[0] for token in tokens[: min(leading, _MAX_NAME_WORDS)]]
    option, count = _leading_name(book, words)
    after_bare_title = False
    for token in tokens[count:]:
        word = token[0]
        if token["key"]:
            _assign(book, fields, option, slug(token["key"]), token["value"].strip('"“”'))
        elif after_bare_title:
            raise InvalidInputError("requests.invalid.title", word=word[:80])
        elif _NUMBER.fullmatch(word):
            _set(option, "dc", word)
        elif slug(word) in _SWITCHES:
            _set(fields, *_SWITCHES[slug(word)])
        elif slug(word) in _SHARING:
            _set(fields.setdefault("goal", {}), "together", _SHARING[slug(word)])
        else:
            raise unknown("choice", word, _SWITCHES | _SHARING)
        after_bare_title = slug(token["key"] or "") == "title" and word[-1] not in '"”'
    if "bonus" in option:
        option.setdefault("bonus-type", "untyped")
    return option


def _leading_name(book: Rulebook, words: list[str]) -> tuple[dict[str, Any], int]:
    """Take as many words as make the name of a skill, or of a skill and its use."""
    colon = next((at for at, word in enumerate(words) if ":" in word), -1)
    for count in range(len(words), max(colon, 0), -1):
        if found := _lookup(book, " ".join(words[:count])):
            return found, count
    # Nothing has that name, so find where it ends, to say so.
    named = colon + 2 if colon >= 0 and words[colon].endswith(":") else max(colon + 1, 1)
    rest = enumerate(words[named:], named)
    end = next((at for at, w in rest if slug(w) in _SWITCHES or _NUMBER.fullmatch(w)), len(words))
    return _named(book, " ".join(words[:end])), end


def _named(book: Rulebook, name: str) -> dict[str, Any]:
    if found := _lookup(book, name):
        return found
    skill, _, use = name.partition(":")
    if listed := _skill(book, skill):
        raise unknown("use", slug(use), listed.rules.uses)
    if not slug(skill):
        return {"skill": skill}  # reading it says what is wrong
    family = find_skill(book, NOBODY, slug(skill)).rules.name
    raise InvalidInputError("requests.invalid.speciality", name=skill[:80], family=family)


def _lookup(book: Rulebook, name: str) -> dict[str, Any] | None:
    name, colon, use = name.partition(":")
    if not (skill := _skill(book, name)):
        return None
    if not colon:
        return {"skill": skill.id}
    key = _use(skill, use)
    return {"skill": skill.id, "use": key} if key else None


def _skill(book: Rulebook, name: str) -> ListedSkill | None:
    key, name = follow(book.skills, book.renamed, slug(name)), name.strip()
    listed = {**book.listed, **ABILITY_CHECKS}
    by_name = (each for each in listed.values() if slug(say(each.name)) == key)
    if found := listed.get(key) or next(by_name, None):
        return found
    # Any words can name a speciality of one's own, so they must be marked as one.
    return book.find(key) if name.endswith(")") or " " not in name else None


def _use(skill: ListedSkill, name: str) -> str | None:
    key, uses = slug(name), skill.rules.uses
    return key if key in uses else next((k for k in uses if slug(uses[k].name) == key), None)


def _assign(
    book: Rulebook, fields: dict[str, Any], option: dict[str, Any], key: str, value: str
) -> None:
    if key == "use" and (skill := _skill(book, option["skill"])):
        _set(option, key, _use(skill, value) or value)
    elif key in _OF_AN_OPTION:
        _set(option, key, value)
    elif key in _KEEPS:
        if value != "2":
            raise InvalidInputError("requests.invalid.best-of")
        _set(option, "keep", _KEEPS[key])
    elif key == "observers":
        _set(fields, key, value.split(","))
    elif key == "vs":
        _set(fields, "opposing", [_named(book, name) for name in value.split(",")])
    elif key in _OF_THE_REQUEST:
        _set(fields, key, value)
    elif key in _OF_THE_GOAL:
        _set(fields.setdefault("goal", {}), _OF_THE_GOAL[key], value)
    elif key == "conditions":
        _set(option, key, value.split(","))
    elif key in (numbers := _numbers(book, option)):
        _set(option.setdefault("inputs", {}), key, value)
    else:
        raise unknown(
            "field",
            key,
            (*_OF_AN_OPTION, *_KEEPS, "conditions", *_OF_THE_REQUEST, *_OF_THE_GOAL, *numbers),
        )


def _numbers(book: Rulebook, option: dict[str, Any]) -> list[str]:
    """Give the numbers that the option's use asks for."""
    skill = _skill(book, option["skill"])
    use = skill.rules.uses.get(option.get("use", "")) if skill else None
    return input_ids(use) if use else []


def _set(fields: dict[str, Any], key: str, value: object) -> None:
    if key in fields:
        raise InvalidInputError("invalid.twice", name=key)
    fields[key] = value
