"""Whether each actor's totals are those of the game system."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from taketen.convert import Id
from taketen.notices import Notice, notice
from taketen.rulebook.loading import load_rulebook
from taketen.self_check.findings import Finding

MOST_ACTORS_NAMED = 20
MOST_SKILLS_NAMED = 6


@dataclass(frozen=True)
class ComparedActor:
    """An actor, known by a number. `differences` has, by skill, the system's total less ours."""

    number: int
    differences: dict[str, int] = field(default_factory=dict)
    unreadable: bool = False


@dataclass(frozen=True)
class TotalsSeen:
    """The actors that have skills, read for the system's own game, if it has one here."""

    game: Id | None
    actors: tuple[ComparedActor, ...] = ()

    def findings(self) -> Iterator[Finding]:
        """Judge the actors, naming only the first few of those that are amiss."""
        if not self.game:
            yield Finding("skip", notice("self-check.totals.no-system"))
            return
        amiss = [found for actor in self.actors if (found := _amiss(self.game, actor))]
        yield from amiss[:MOST_ACTORS_NAMED]
        if unnamed := len(amiss[MOST_ACTORS_NAMED:]):
            yield Finding("fail", notice("self-check.totals.more", count=unnamed))
        compared = [each for actor in self.actors for each in actor.differences.values()]
        if not compared:
            yield Finding("skip", notice("self-check.totals.none"))
            return
        if any(compared):
            yield Finding("warn", notice("self-check.totals.advice"))
        actors = sum(bool(actor.differences) for actor in self.actors)
        counts = {"equal": compared.count(0), "totals": len(compared), "count": actors}
        yield Finding("pass", notice("self-check.totals.equal", **counts))


def _amiss(game: str, actor: ComparedActor) -> Finding | None:
    if actor.unreadable:
        said = notice("self-check.totals.unreadable", number=actor.number)
        return Finding("fail", said, actor.number)
    skills = [_difference(game, skill, by) for skill, by in actor.differences.items() if by]
    if not skills:
        return None
    if unnamed := len(skills[MOST_SKILLS_NAMED:]):
        skills[MOST_SKILLS_NAMED:] = [notice("self-check.totals.more-skills", count=unnamed)]
    said = notice("self-check.totals.differs", number=actor.number, skills=skills)
    return Finding("fail", said, actor.number)


def _difference(game: str, skill: str, by: int) -> Notice:
    """Name only a shipped skill: the name of a speciality or a house skill may be a secret."""
    shipped = load_rulebook(game, "").listed.get(skill)
    name = shipped.name if shipped else notice("self-check.totals.own-skill")
    return notice("self-check.totals.difference", skill=name, by=by)
