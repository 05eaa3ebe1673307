"""A table for the tests: one request, played through the bridge by a GM and players."""

import itertools
import json
from copy import deepcopy

from taketen.bridge import handle
from taketen.wording import say
from tests.rules.making import SKILLS

GM = {"gm": True}
MORE_SKILLS = """
[skills.creep]
name = "Creep"
ability = "dex"

[skills.creep.uses.plain]
name = "Tiptoe"

[skills.creep.uses.past]
name = "Creep past"
opposed_by = ["watch", "wade"]

[skills.watch]
name = "Watch"
ability = "wis"

[skills.watch.uses.door]
name = "Watch a door"
no_retry_by = 1

[skills.lore]
name = "Lore"
ability = "int"
trained_only = true
untrained_dc = 10

[skills.tongue]
name = "Tongue"
"""


class Refused(Exception):
    def __init__(self, notice):
        self.words = say(notice)
        super().__init__(f"{notice['code']}: {self.words}")
        self.notice = notice


def call(name, **args):
    [(kind, value)] = json.loads(handle(json.dumps({"call": name, "args": args}))).items()
    if kind != "ok":
        raise Refused(value)
    return value


def book(game, **settings):
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    return {"game": game, "house": "\n".join([SKILLS, MORE_SKILLS, "[rules]", *lines])}


def actor(name, *, npc=False, hidden=False, threatened=False, ranks=None, mods=(), **totals):
    character = {"game": "yagura", "name": name, "classes": [], "totals": totals}
    character |= {"ranks": ranks or {}, "modifiers": list(mods)}
    return {"character": character, "npc": npc, "hidden": hidden, "threatened": threatened}


def party():
    return {
        "ann": actor("Ann", vault=8, creep=9, watch=1),
        "bo": actor("Bo", vault=3, creep=2, watch=4, wade=5),
        "cy": actor("Cy", vault=0),
        "di": actor("Di", ranks={"vault": 4}),
        **{key: actor("Guard", npc=True, watch=2, vault=2, creep=5) for key in ("g1", "g2", "g3")},
        "spy": actor("Spy", npc=True, hidden=True, watch=9, creep=7, vault=1),
    }


def player(*owned):
    return {"owns": list(owned)}


class Table:
    """`dice` are the faces that the GM's browser will roll, and `needs` what it was asked for."""

    def __init__(self, game="shattered-gods", **settings):
        self.book, self.cast = book(game, **settings), party()
        self.dice, self.needs, self.step = [], [], None
        self._ids = (f"e{number}" for number in itertools.count())

    def open(self, what, who="ann", against="", sender=GM, first=None, saved=False, **fields):
        draft = call("table.describe", book=self.book, text=what)["draft"]
        draft |= {"who": who.split(), "against": against.split(), **fields}
        more = {"first": first, "saved": saved}
        self.settle(self.ask("table.open", id="r", draft=draft, sender=sender, **more))
        return self

    def ask(self, name, **args):
        return call(name, book=self.book, cast=self.cast, **args)

    def settle(self, step):
        advance = step["advance"]
        while step["dice"]:
            self.needs += step["dice"]
            faces = {need["key"]: self.roll(need) for need in step["dice"]}
            step = call("table.dice", request=step["request"], faces=faces)
        self.step = step | {"advance": advance}

    def roll(self, need):
        return self.dice.pop(0)

    def send(self, kind, sender=GM, **fields):
        event = {"id": next(self._ids), "kind": kind, **fields}
        self.settle(self.ask("table.apply", request=self.request, event=event, sender=sender))
        return self

    def answer(self, row, face=None, **fields):
        return self.send("answer", player(row), row=row, face=face, **fields)

    def aid(self, helper, row, face=None, **fields):
        return self.send("aid", player(helper), helper=helper, row=row, face=face, **fields)

    def fork(self):
        other = Table()
        other.book, other.cast, other.step = self.book, self.cast, deepcopy(self.step)
        other._ids = self._ids
        return other

    @property
    def request(self):
        return self.step["request"]

    @property
    def gm(self):
        return self.step["gm"]

    @property
    def players(self):
        return self.step["players"]

    def row(self, key="ann"):
        return next(row for row in self.gm["rows"] if row["id"] == key)

    def seen(self, key="ann"):
        return next(row for row in self.players["rows"] if row["id"] == key)

    def totals(self, view="gm"):
        return [row["numbers"] and row["numbers"]["total"] for row in self.step[view]["rows"]]

    def outcomes(self, view="gm"):
        return [row["outcome"] for row in self.step[view]["rows"]]

    def prompt(self, row="ann", view="players", **args):
        return self.ask("table.prompt", view=self.step[view], row=row, **args)

    def ways(self, field, row="ann", view="players", **args):
        prompt = self.prompt(row, view, **args)
        return [method[field] for method in prompt["options"][prompt["best"]]["methods"]]

    def aid_prompt(self, helper, row="ann", view="players", **args):
        return self.ask("table.aid-prompt", view=self.step[view], row=row, helper=helper, **args)


def refusal(action, *args, **kwargs):
    """The words in which an action is refused."""
    try:
        action(*args, **kwargs)
    except Refused as error:
        return error.words
    raise AssertionError("it was not refused")


def words(notices):
    return [say(each) for each in notices]
