"""What the GM's mapping view shows: each thing that can be mapped, and what it now gives."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, get_args

from taketen.actors import other_systems
from taketen.actors.counterparts import nearest, skill_in
from taketen.actors.raw_data import RawActor, as_number
from taketen.actors.skills import read_skills
from taketen.actors.stored import PathName, WorldMappings, dump
from taketen.actors.systems import SYSTEMS, FoundryWorld
from taketen.actors.unread import MappingTargets, UnreadList, choices
from taketen.convert import slug
from taketen.rulebook.model import Rulebook

MAX_OFFERED_PATHS = 500
_MAX_DEPTH = 6


@dataclass(frozen=True)
class ActorSample:
    """An actor of the world, sent as for reading."""

    actor: dict[str, Any]
    prepared: dict[str, Any] | None = None


@dataclass(frozen=True)
class PathMapping:
    """A value to be mapped, its path, and what the first sample that has one holds there."""

    name: PathName
    path: str
    value: int | None = None
    actor: str = ""


@dataclass(frozen=True)
class NameMapping:
    """A system's skill or class, and the rulebook's that stands for it."""

    id: str
    name: str
    chosen: str | None
    suggested: str | None


@dataclass(frozen=True)
class MappingForm:
    """The mapping view's content."""

    native: bool
    paths: list[PathMapping]
    offered_paths: list[str]
    skills: list[NameMapping]
    classes: list[NameMapping]
    choices: MappingTargets


def remap(
    world: FoundryWorld,
    paths: dict[PathName, str],
    skills: dict[str, str | None],
    classes: dict[str, str | None],
) -> str:
    """Give the text to store for the world's mappings with some changed. None removes one."""

    def changed(before: dict[str, str], changes: dict[str, str | None]) -> dict[str, str]:
        return {name: chosen for name, chosen in (before | changes).items() if chosen}

    now = world.chosen()
    return dump(
        WorldMappings(
            paths=now.paths | paths,
            skills=changed(now.skills, skills),
            classes=changed(now.classes, classes),
        )
    )


def mapping_form(book: Rulebook, world: FoundryWorld, samples: list[ActorSample]) -> MappingForm:
    """Describe the world's mappings, as they bear on some of its actors."""
    mappings = world.chosen()
    actors = [RawActor(each.actor, each.prepared or {}, UnreadList({})) for each in samples]
    system = SYSTEMS.get(world.system)
    skills = {name: name for name in mappings.skills}
    classes = {name: name for name in mappings.classes}
    for actor in actors:
        names = (item.text("name").rstrip("*") for item in actor.items_of("class"))
        classes |= {slug(name): name for name in names if slug(name)}
    if system:
        for actor in actors or [RawActor({}, {}, UnreadList({}))]:
            skills |= {
                each.id: each.name for each in read_skills(actor, system.skills, "rank").values()
            }
    paths = other_systems.paths_for(world.system, mappings)
    numbers = (path for actor in actors for path in _numbers(actor.get("system"), "system", 0))
    return MappingForm(
        native=system is not None,
        paths=[] if system else [_path_row(name, paths, actors) for name in get_args(PathName)],
        offered_paths=[] if system else sorted(set(islice(numbers, MAX_OFFERED_PATHS))),
        skills=[
            NameMapping(
                name,
                text,
                skill_in(book, mappings.skills.get(name)),
                nearest(book, name),
            )
            for name, text in sorted(skills.items())
            if not skill_in(book, name)
        ],
        classes=[
            NameMapping(
                name, text, mappings.classes.get(name), name if name in book.classes else None
            )
            for name, text in sorted(classes.items())
            if system or name not in book.classes
        ],
        choices=choices(book),
    )


def _path_row(name: PathName, paths: other_systems.Paths, actors: list[RawActor]) -> PathMapping:
    path = paths.get(name, "")
    for actor in actors if path else ():
        for holder in actor.items_of("class") if name == "class-level" else [actor]:
            if (value := other_systems.number_at(holder, path)) is not None:
                return PathMapping(name, path, value, actor.text("name"))
    return PathMapping(name, path)


def _numbers(data: object, path: str, depth: int) -> Iterator[str]:
    if isinstance(data, dict) and depth < _MAX_DEPTH:
        for key, value in data.items():
            yield from _numbers(value, f"{path}.{key}", depth + 1)
    elif not isinstance(data, bool) and as_number(data) is not None:
        yield path
