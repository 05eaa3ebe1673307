"""Judging what the self-check saw, in the cases that no browser test plants."""

import pytest

from taketen import say
from tests.actors.support import ask

SCRIPT = {"path": "a.js", "role": "script", "elsewhere": False, "bytes": 5}
SERVED = SCRIPT | {"status": 200, "type": "text/javascript"}
CARD = dict.fromkeys(("posted", "flags_kept", "changed", "private", "drawn", "deleted"), True)
WINDOW = dict.fromkeys(("opened", "visible", "styled", "closed"), True)
ENGINE = {"total": 18, "milliseconds": 1, "running": "2", "installed": "2"}
USER = {"number": 1, "gm": True, "online": True, "answered": True, "same_version": True}
OURS = {"key": "KeyK", "action": "take-ten.ask", "ours": True, "required": ["Shift"]}
THEIRS = {"key": "KeyK", "action": "other.key", "ours": False}


def files(file):
    return {"files": [file], "packed_bytes": 0}


def totals(*actors):
    return {"game": "pf1", "actors": [{"number": at} | each for at, each in enumerate(actors, 1)]}


@pytest.mark.parametrize(
    ("line", "seen", "standing", "words"),
    [
        ("engine", ENGINE | {"total": 17}, "fail", "17, which is wrong"),
        ("engine", ENGINE | {"running": "1"}, "warn", "runs version 1, but Foundry lists 2"),
        ("files", files(SERVED | {"encoding": "br"}), "pass", "br, same origin, 5 bytes"),
        ("files", files(SERVED | {"status": 403}), "fail", "status 403"),
        ("files", files(SERVED | {"broke": "stalled"}), "fail", "stopped arriving"),
        ("files", files(SERVED | {"broke": "failed"}), "fail", "did not arrive whole"),
        ("files", files(SCRIPT | {"elsewhere": True}), "fail", "Access-Control-Allow-Origin"),
        ("files", files(SERVED | {"role": "packed", "type": "text/html"}), "fail", "a web page"),
        ("card", {"posted": False}, "fail", "cancelled it"),
        ("card", CARD | {"changed": False}, "fail", "could not be changed"),
        ("card", CARD | {"drawn": False}, "fail", "without its content"),
        ("card", CARD | {"deleted": False}, "fail", "could not be deleted"),
        ("window", {"opened": False}, "fail", "did not open"),
        ("window", WINDOW | {"styled": False}, "fail", "styles"),
        ("window", WINDOW | {"closed": False}, "fail", "did not close"),
        ("link", {"drawn": True}, "fail", "a click does nothing"),
        ("commands", {"rivals": [], "listeners": 2}, "pass", "2 other listeners"),
        ("keys", {"bindings": [OURS, THEIRS]}, "pass", "Shift+K is Take Ten's alone"),
        ("keys", {"bindings": [OURS, THEIRS | {"optional": ["SHIFT"]}]}, "fail", "other.key"),
        ("socket", {"users": [USER | {"same_version": False}]}, "warn", "another version"),
        ("socket", {"users": [USER | {"engine_failed": True}]}, "fail", "did not start"),
        ("socket", {"users": [USER | {"online": False, "answered": False}]}, "skip", "left"),
        ("query", {"allowed": False, "users": []}, "fail", "may not query"),
        ("totals", totals({}), "skip", "No actor has totals"),
        ("totals", totals({"unreadable": True}), "fail", "Actor 1 could not be read"),
        ("totals", totals(*[{"differences": {"fly": 1}}] * 23), "fail", "could not be read: 3"),
        ("totals", totals({"differences": {"lore-cult": -2}}), "fail", "this world's own"),
    ],
)
def test_a_line_is_judged(line, seen, standing, words):
    judged = ask("self-check.judge", seen={line: seen})["ok"][line]
    said = " ".join(say(each["notice"]) for each in judged["findings"])
    assert judged["standing"] == standing
    assert words in said
    assert "cult" not in said
