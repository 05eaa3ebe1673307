"""A GM's table as a host keeps it, changed only through the bridge."""

import json

from taketen.bridge import handle
from taketen.rulebook.loading import load_rulebook
from taketen.rulebook.renames import follow
from taketen.rules.character import Character, follow_renames
from taketen.wording import say


class Invalid(Exception):
    """The bridge could not use the input. The message is the one that a user would read."""


def ask(call, **args):
    reply = json.loads(handle(json.dumps({"call": call, "args": args})))
    if "invalid" in reply:
        raise Invalid(say(reply["invalid"]))
    return reply["ok"]


def character(name="Kira", **fields):
    return {"game": "srd35", "name": name, "classes": [{"class": "rogue", "level": 5}], **fields}


class Table:
    def __init__(self, game="srd35", house="", characters=()):
        self.choice = {"game": game, "house": house}
        self.characters = list(characters)

    @property
    def house(self):
        return self.choice["house"]

    @property
    def book(self):
        return load_rulebook(**self.choice)

    def ask(self, call, moves=None, **args):
        basis = {"book": self.choice, "characters": self.characters, "moves": moves or {}}
        return ask(f"rulebook.{call}", basis=basis, **args)

    def apply(self, call, **args):
        proposal = self.ask(call, **args)
        self.choice = proposal["book"]
        return proposal

    def edit(self, in_list, key, of=None, /, **fields):
        place = {"list": in_list, "id": key, "skill": of}
        value = self.ask("entry", place=place)["value"] if key else {}
        return self.apply("save", place=place, value=value | fields)

    def remove(self, in_list, key, of=None, moves=None):
        return self.apply("remove", place={"list": in_list, "id": key, "skill": of}, moves=moves)

    def csv(self, text, **args):
        return self.apply("import-csv", text=text, **args)

    def follow(self, skill):
        return follow(self.book.skills, self.book.renamed, skill)

    def ranks(self, stored):
        """Give the ranks that a sheet shows, by name, for ranks as a character stores them."""
        moved = follow_renames(self.book, Character("srd35", "", (), ranks=stored)).ranks
        return {found.name: count for key, count in moved.items() if (found := self.book.find(key))}


def changes(proposal):
    return [(each["kind"], each["list"], say(each["name"])) for each in proposal["changes"]]
