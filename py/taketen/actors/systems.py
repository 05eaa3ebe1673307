"""The game systems that have a reader, and what a Foundry host needs to know of its world's."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from taketen.actors import d35e, other_systems, pf1
from taketen.actors.raw_data import RawActor
from taketen.actors.skill_rolls import PF1_HOOK, SkillHook
from taketen.actors.skills import SkillTable
from taketen.actors.stored import WorldMappings, load
from taketen.actors.system_actor import SystemActor
from taketen.convert import FileText
from taketen.notices import Notice, notice
from taketen.rulebook.loading import GAMES


@dataclass(frozen=True)
class GameSystem:
    """A game system with a reader."""

    id: str
    game: str
    versions: tuple[int, int]  # the oldest and newest major versions known to be read rightly
    read: Callable[[RawActor], SystemActor]
    skills: SkillTable
    prepared: tuple[str, ...]
    hook: SkillHook | None = None

    def too_old(self, version: str) -> Notice | None:
        """Say what to do about a version that cannot be read."""
        major = _major(version)
        if major is None or major >= self.versions[0]:
            return None
        return notice("actor.old", system=self.id, version=version, oldest=self.versions[0])

    def too_new(self, version: str) -> Notice | None:
        """Warn of a version that is read on trust."""
        if (_major(version) or 0) <= self.versions[1]:
            return None
        return notice("actor.new", system=self.id, version=version, newest=self.versions[1])


SYSTEMS = {
    "pf1": GameSystem("pf1", "pf1", (10, 11), pf1.read, pf1.SKILLS, pf1.PREPARED, PF1_HOOK),
    "D35E": GameSystem("D35E", "srd35", (2, 3), d35e.read, d35e.SKILLS, d35e.PREPARED),
}


@dataclass(frozen=True)
class FoundryWorld:
    """Where an actor lives: a game system, and the GM's mappings as they are stored."""

    system: str
    version: str = ""
    mappings: FileText = field(default=FileText(""))

    def chosen(self) -> WorldMappings:
        """Give the GM's mappings."""
        return load(self.mappings, WorldMappings, "mappings")


@dataclass(frozen=True)
class SystemProfile:
    """How to work with a world's game system."""

    game: str  # the suggested one
    native: bool
    prepared: tuple[str, ...]  # paths to copy from a live actor; `settings.` names the system's own
    notice: Notice | None = None
    hook: SkillHook | None = None
    intercept: bool = False
    cannot_cancel: Notice | None = None


def describe_system(world: FoundryWorld, game: str | None = None) -> SystemProfile:
    """Describe a world's system, given the game in play if one has been chosen."""
    system = SYSTEMS.get(world.system)
    if system is None:
        paths = other_systems.paths_for(world.system, world.chosen())
        return SystemProfile(
            game=GAMES[0],
            native=False,
            prepared=tuple(path for name, path in paths.items() if name != "class-level"),
            notice=None if paths else notice("actor.unmapped", system=world.system),
        )
    differs = game not in {None, system.game}
    two_totals = differs and system.hook is None
    return SystemProfile(
        game=system.game,
        native=True,
        prepared=system.prepared,
        notice=system.too_old(world.version) or system.too_new(world.version),
        hook=system.hook,
        intercept=differs and system.hook is not None,
        cannot_cancel=notice("actor.cannot-cancel", system=system.id) if two_totals else None,
    )


def _major(version: str) -> int | None:
    match = re.match(r"v?([0-9]{1,6})", version)
    return int(match[1]) if match else None
