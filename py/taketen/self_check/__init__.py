"""Judges what the self-check saw in a Foundry world.

The findings make a report that is meant to be shared, so users and actors arrive as numbers.
"""

from dataclasses import dataclass

from taketen.self_check.findings import JudgedLine, judged
from taketen.self_check.hosting import EngineSeen, FilesSeen
from taketen.self_check.interface import CardSeen, LinkSeen, WindowSeen
from taketen.self_check.rivals import CommandsSeen, KeysSeen, LinksSeen
from taketen.self_check.totals import TotalsSeen
from taketen.self_check.users import QuerySeen, SocketSeen


@dataclass(frozen=True)
class Sightings:
    """What was seen for any of the lines."""

    engine: EngineSeen | None = None
    files: FilesSeen | None = None
    card: CardSeen | None = None
    window: WindowSeen | None = None
    link: LinkSeen | None = None
    links: LinksSeen | None = None
    commands: CommandsSeen | None = None
    keys: KeysSeen | None = None
    socket: SocketSeen | None = None
    query: QuerySeen | None = None
    totals: TotalsSeen | None = None


def judge(sightings: Sightings) -> dict[str, JudgedLine]:
    """Judge each line for which something was seen."""
    return {line: judged(seen.findings()) for line, seen in vars(sightings).items() if seen}
