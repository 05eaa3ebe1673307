"""The server's side of the socket: document requests, module messages, queries and presence."""

import asyncio
import itertools
import json
from dataclasses import dataclass, field

from .database import Database, RefusedError


@dataclass(eq=False)
class Connection:
    """One browser tab."""

    user_id: str
    received: list
    outbox: asyncio.Queue = field(default_factory=asyncio.Queue)

    def send(self, frame):
        text = json.dumps(frame)
        self.received.append(text)
        self.outbox.put_nowait(text)


class Hub:
    def __init__(self, manifest):
        self.database = Database()
        self.connections = []
        self.refusals = []
        self.held = None
        # Foundry does not say which of a user's tabs gets a query, so tests can try both ways.
        self.query_every_tab = False
        self._channels = {"module.dice-so-nice"}
        if manifest.get("socket"):
            self._channels.add(f"module.{manifest['id']}")
        self._queries = {}
        self._serial = itertools.count()

    def join(self, connection):
        if not self._tabs(connection.user_id):
            self._broadcast({"kind": "presence", "user": connection.user_id, "active": True})
        self.connections.append(connection)

    def leave(self, connection):
        self.connections.remove(connection)
        if self._tabs(connection.user_id):
            return
        self._broadcast({"kind": "presence", "user": connection.user_id, "active": False})
        for query, (_, _, target) in list(self._queries.items()):
            if target == connection.user_id:
                self._answer(connection, {"query": query, "error": "The user has disconnected"})

    def receive(self, connection, frame):
        if self.held is not None:
            self.held.append((connection, frame))
            return
        handlers = {
            "ping": self._ping,
            "world": self._world,
            "write": self._write,
            "emit": self._emit,
            "query": self._query,
            "answer": self._answer,
        }
        try:
            handlers[frame["kind"]](connection, frame)
        except RefusedError as error:
            connection.send({"kind": "reply", "id": frame["id"], "error": str(error)})

    def write(self, request, user_id):
        """Apply one create, update or delete, and tell every browser. Returns the UUID written."""
        user = self.database.find(f"User.{user_id}")
        match request["action"]:
            case "create":
                parent = request.get("parent") or ""
                event = self.database.create(request["type"], request["data"], parent, user)
            case "update":
                event = self.database.update(request["uuid"], request["data"], user)
            case _:
                event = self.database.delete(request["uuid"], user)
        if event is None:
            return None
        options = request.get("options", {})
        self._broadcast({"kind": "document", **event, "options": options, "user": user_id})
        return event["uuid"]

    def _ping(self, connection, frame):
        connection.send({"kind": "reply", "id": frame["id"]})

    def _world(self, connection, frame):
        active = sorted({each.user_id for each in self.connections})
        world = {"documents": self.database.collections, "active": active}
        connection.send({"kind": "reply", "id": frame["id"], "result": world})

    def _write(self, connection, frame):
        if frame["type"] in self.refusals:
            self.refusals.remove(frame["type"])
            raise RefusedError(f"The server could not {frame['action']} the {frame['type']}")
        uuid = self.write(frame, connection.user_id)
        connection.send({"kind": "reply", "id": frame["id"], "result": uuid})

    def _emit(self, connection, frame):
        if frame["channel"] in self._channels:
            self._broadcast({**frame, "sender": connection.user_id}, skip=connection)

    def _query(self, connection, frame):
        tabs = self._tabs(frame["user"])
        if not tabs:
            raise RefusedError(f"User [{frame['user']}] is not active")
        query = next(self._serial)
        self._queries[query] = (connection, frame["id"], frame["user"])
        asked = {"kind": "query", "query": query, "name": frame["name"], "data": frame.get("data")}
        for tab in tabs if self.query_every_tab else tabs[:1]:
            tab.send(asked)

    def _answer(self, _connection, frame):
        if waiting := self._queries.pop(frame["query"], None):
            asker, request_id, _ = waiting
            outcome = {key: frame[key] for key in ("result", "error") if key in frame}
            asker.send({"kind": "reply", "id": request_id, **outcome})

    def _tabs(self, user_id):
        return [each for each in self.connections if each.user_id == user_id]

    def _broadcast(self, frame, skip=None):
        for connection in self.connections:
            if connection is not skip:
                connection.send(frame)
