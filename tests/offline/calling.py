import json
from pathlib import Path

from taketen.bridge import handle
from taketen.wording import say

TESTS = Path(__file__).parents[1]
YAGURA = {"game": "yagura", "house": ""}


def reply(name, **args):
    return json.loads(handle(json.dumps({"call": name, "args": args})))


def ask(name, **args):
    answer = reply(name, **args)
    assert "ok" in answer, say(*answer.values())
    return answer["ok"]


def complaint(name, **args):
    return say(reply(name, **args)["invalid"])


def kira(**changes):
    return json.loads((TESTS / "cases/characters/kira.json").read_text("utf-8")) | changes
