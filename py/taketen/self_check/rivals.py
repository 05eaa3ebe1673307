"""What else in a world answers to the module's link, command or keys."""

from collections.abc import Iterator
from dataclasses import dataclass

from taketen.notices import notice
from taketen.self_check.findings import Finding


@dataclass(frozen=True)
class LinksSeen:
    """How many other kinds of link there are, and the ids of those that match ours."""

    others: int
    rivals: tuple[str, ...]

    def findings(self) -> Iterator[Finding]:
        """Judge the links."""
        for name in self.rivals:
            rival = name or notice("self-check.links.nameless")
            yield Finding("fail", notice("self-check.links.rival", rival=rival))
        if not self.rivals:
            yield Finding("pass", notice("self-check.links.alone", others=self.others))


@dataclass(frozen=True)
class CommandsSeen:
    """Registered commands that match ours. `listeners` read chat without saying for what."""

    rivals: tuple[str, ...]
    listeners: int

    def findings(self) -> Iterator[Finding]:
        """Judge the commands."""
        for name in self.rivals:
            yield Finding("fail", notice("self-check.commands.rival", rival=name))
        if not self.rivals:
            yield Finding("pass", notice("self-check.commands.alone"))
        if self.listeners > 0:
            yield Finding("skip", notice("self-check.commands.listeners", count=self.listeners))


@dataclass(frozen=True)
class KeyBinding:
    """An action runs when its `required` modifiers are held, with or without `optional` ones."""

    key: str
    action: str
    ours: bool
    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()

    @property
    def keys(self) -> str:
        """What to press."""
        return "+".join((*map(str.title, self.required), self.key.removeprefix("Key")))

    def runs_on(self, pressed: "KeyBinding") -> bool:
        """Whether another binding's keys run this one as well."""
        held, required, optional = (
            set(map(str.casefold, each))
            for each in (pressed.required, self.required, self.optional)
        )
        return self.key == pressed.key and required <= held <= required | optional


@dataclass(frozen=True)
class KeysSeen:
    """The bindings, in this browser, of each key that the module uses."""

    bindings: tuple[KeyBinding, ...]

    def findings(self) -> Iterator[Finding]:
        """Judge each of our bindings."""
        ours = [each for each in self.bindings if each.ours]
        for mine in ours:
            rivals = [
                each.action
                for each in self.bindings
                if each.action != mine.action and each.runs_on(mine)
            ]
            if rivals:
                yield Finding(
                    "fail", notice("self-check.keys.rival", keys=mine.keys, rivals=rivals)
                )
            else:
                yield Finding("pass", notice("self-check.keys.alone", keys=mine.keys))
        if not ours:
            yield Finding("skip", notice("self-check.keys.unbound"))
