"""A running world, set up and inspected from Python as its GM."""

import json
from contextlib import contextmanager
from copy import deepcopy

from .database import GAMEMASTER, OWNER, PLAYER, TRUSTED
from .server import Server


def user_id(name):
    return name.ljust(16, "0")


def _id(uuid):
    return uuid.rpartition(".")[2]


class World(Server):
    """Starts with the users GM, Alice (a trusted player) and Bob, and one active scene."""

    def __init__(self, module_zip, **options):
        super().__init__(module_zip, **options)
        gm = {"_id": user_id("GM"), "name": "GM", "role": GAMEMASTER}
        self.call(self.hub.database.create, "User", gm, "", gm)
        self.add_user("Alice", TRUSTED)
        self.add_user("Bob")
        self.scene = self.create("Scene", {"name": "Courtyard", "active": True})

    def create(self, kind, data, parent=None):
        """Returns the new document's UUID."""
        return self._write(action="create", type=kind, data=data, parent=parent)

    def update(self, uuid, changes):
        self._write(action="update", uuid=uuid, data=changes)

    def delete(self, uuid):
        self._write(action="delete", uuid=uuid)

    def source(self, uuid):
        return self.call(lambda: deepcopy(self.hub.database.find(uuid)))

    def sources(self, kind):
        return self.call(lambda: deepcopy(self.hub.database.collections[kind]))

    @property
    def messages(self):
        return self.sources("ChatMessage")

    def add_user(self, name, role=PLAYER):
        return self.create("User", {"_id": user_id(name), "name": name, "role": role})

    def add_gm(self, name="Gwen"):
        """A second GM. Of two who are online, Foundry's active one is the first by id."""
        return self.add_user(name, GAMEMASTER)

    def add_actor(self, data, *, owner=None, prepared=None):
        """
        `prepared` is laid over `system` in browsers, as a game system's derived values are.
        A user's first actor becomes their assigned character.
        """
        ownership = {"default": 0, **({user_id(owner): OWNER} if owner else {})}
        extra = {"_id": None, "ownership": ownership, "_prepared": prepared or {}}
        uuid = self.create("Actor", {**data, **extra})
        if owner and not self.source(f"User.{user_id(owner)}")["character"]:
            self.update(f"User.{user_id(owner)}", {"character": _id(uuid)})
        return uuid

    def add_token(self, actor, *, name=None, linked=False, hidden=False):
        """Returns the UUID of the token's actor: for an unlinked token, one of its own."""
        name = name or self.source(actor)["name"]
        data = {"name": name, "actorId": _id(actor), "actorLink": linked, "hidden": hidden}
        token = self.create("Token", data, self.scene)
        return actor if linked else f"{token}.{actor}"

    def add_journal(self, name, html):
        pages = [{"name": name, "text": {"content": html}}]
        data = {"name": name, "pages": pages, "ownership": {"default": 2}}
        return self.create("JournalEntry", data)

    def start_combat(self, *actors, started=True):
        combatants = []
        for uuid in actors:
            parts = uuid.split(".")
            token = {"sceneId": parts[1], "tokenId": parts[3]} if parts[0] == "Scene" else {}
            combatants.append({"actorId": parts[-1], **token})
        return self.create("Combat", {"round": int(started), "combatants": combatants})

    def set_setting(self, key, value):
        """Store a world setting, such as "core.time"."""
        if stored := [each for each in self.sources("Setting") if each["key"] == key]:
            self.update(f"Setting.{stored[0]['_id']}", {"value": json.dumps(value)})
        else:
            self.create("Setting", {"key": key, "value": json.dumps(value)})

    def setting(self, key):
        stored = [each["value"] for each in self.sources("Setting") if each["key"] == key]
        return json.loads(stored[0]) if stored else None

    def refuse_next_write(self, kind):
        self.call(self.hub.refusals.append, kind)

    @contextmanager
    def holding(self):
        """Hold what browsers send, in a list that a test may reorder or repeat, then deliver it."""
        held = []
        self.call(setattr, self.hub, "held", held)
        try:
            yield held
        finally:
            self.call(self._release, held)

    def _release(self, held):
        self.hub.held = None
        for connection, frame in held:
            self.hub.receive(connection, frame)

    def _write(self, **request):
        return self.call(self.hub.write, request, user_id("GM"))
