"""Observers in a contest: each has its own distance and conditions, against each sneak.

They count between the two totals and in neither, so they can stay secret while a total is shown.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from math import floor, prod

from taketen.convert import Id
from taketen.notices import notice, unknown
from taketen.rulebook.model import Condition, Rulebook, Use
from taketen.rules.character import Character, find_skill
from taketen.rules.choices import ConditionChoice, Method, condition_choices
from taketen.rules.conditions import MAX_COUNT, offer_of, read_tick
from taketen.rules.inputs import find_use
from taketen.rules.odds import percent
from taketen.rules.stacking import Term, stack
from taketen.rules.task import Task

OUT_OF_REACH = 1_000_000  # a total that no check meets
DISTANCE = "feet"  # the id of the condition that a measured distance counts
# Metres go by the games' own rule, by which a square of 5 feet is 1.5 metres.
_FEET_IN = {
    **dict.fromkeys(("", "'", "ft", "foot", "feet"), 1),
    **dict.fromkeys(("yd", "yard", "yards"), 3),
    **dict.fromkeys(("m", "meter", "meters", "metre", "metres"), 10 / 3),
    **dict.fromkeys(("sq", "square", "squares"), 5),
}


@dataclass(frozen=True)
class Gap:
    """A distance on a map, in its own units."""

    length: float
    units: str = ""

    @property
    def feet(self) -> int | None:
        """The distance in whole feet, unless its units are unknown."""
        factor = _FEET_IN.get(self.units.lower().strip(" ."))
        return min(MAX_COUNT, floor(round(abs(self.length) * factor, 3))) if factor else None


@dataclass(frozen=True)
class Post:
    """Where one observer stands, and in what state."""

    conditions: tuple[Id, ...] = ()  # a distance among these replaces the measured ones
    feet: dict[str, int] = field(default_factory=dict)  # measured, to each of the other side


@dataclass(frozen=True)
class Hindrance:
    """What a post does to an observer's total against one sneak."""

    terms: tuple[Term, ...] = ()
    blocked: str = ""  # the condition under which it notices nothing in this way

    @property
    def shift(self) -> int:
        """What is added to the observer's total."""
        return sum(term.counted for term in self.terms)


@dataclass(frozen=True)
class Watch:
    """What a rulebook says of one way to notice somebody."""

    verb: str
    conditions: dict[Id, Condition] = field(default_factory=dict)
    blocked_by: dict[Id, str] = field(default_factory=dict)

    @cached_property
    def use(self) -> Use:
        """Its conditions, as a use has them."""
        return Use(self.verb, conditions=self.conditions)

    def hindrance(
        self, book: Rulebook, post: Post, sneak: str = "", counted: Iterable[str] = ()
    ) -> Hindrance:
        """Work a post out. `counted` are the conditions that are in the observer's total."""
        held = dict(filter(None, (read_tick(self.use, each) for each in post.conditions)))
        if sneak in post.feet and DISTANCE in self.conditions and self.conditions[DISTANCE].per:
            held.setdefault(DISTANCE, post.feet[sneak])
        for key, _ in filter(None, (read_tick(self.use, each) for each in counted)):
            held.pop(key, None)
        offers = [offer_of(key, self.conditions[key], n, opposed=True) for key, n in held.items()]
        blocked = next(
            (name for key, name in self.blocked_by.items() if key in post.conditions), ""
        )
        return Hindrance(stack(book, offers) if offers else (), blocked)


def watch_of(book: Rulebook, task: Task, against: Collection[str]) -> Watch | None:
    """Give how a task notices those who roll these skills, if it is one that does."""
    skill = book.find(task.skill)
    uses = skill.rules.uses if skill else {}
    named = uses.get(task.use or "")
    fitting = (use for use in uses.values() if use.notices and {*use.opposed_by} & {*against})
    use = named if named and named.notices else next(fitting, None)
    if use is None:
        return None
    conditions = {key: each for key, each in use.conditions.items() if each.value or each.dc}
    return Watch(use.notices, conditions, use.blocked_by)


def opposing_skills(book: Rulebook, task: Task) -> tuple[str, ...]:
    """Give what the use is opposed by, or else the skill's first opposed use, or else itself."""
    skill = find_skill(book, Character("none", "", ()), task.skill)
    use = find_use(skill, task.use)
    uses = [use] if use else skill.rules.uses.values()
    return next((each.opposed_by for each in uses if each.opposed_by), (task.skill,))


def watch_against(book: Rulebook, task: Task) -> Watch | None:
    """Give how a task's usual opponents notice it, if that is what they do."""
    return watch_of(book, Task(opposing_skills(book, task)[0]), [task.skill])


def other_sense(book: Rulebook, task: Task) -> Task | None:
    """Give the task that goes with this one, where a game splits being seen from being heard."""
    senses = [
        (key, use.opposed_by[0])
        for key, skill in book.skills.items()
        for use in skill.uses.values()
        if use.notices and use.together and use.opposed_by
    ]
    for pair in zip(*senses, strict=True) if len(senses) == len(("sight", "hearing")) else ():
        others = [book.find(each) for each in pair if each != task.skill]
        if len(others) == 1 and (other := others[0]):
            opposed = (key for key, use in other.rules.uses.items() if use.opposed_by)
            key = next(opposed, None) if task.use else None
            use = other.rules.uses.get(key or "")
            return Task(
                other.id, key, conditions=tuple(x for x in task.conditions if read_tick(use, x))
            )
    return None


def post_choices(watches: Iterable[Watch]) -> tuple[ConditionChoice, ...]:
    """List what can be said of an observer, the distance first."""
    listed: dict[str, ConditionChoice] = {}
    for watch in watches:
        listed = {
            key: ConditionChoice(key, name, 0) for key, name in watch.blocked_by.items()
        } | listed
        for each in condition_choices(watch.use):
            listed[each.id] = ConditionChoice(
                each.id, each.label, int(each.value) - each.dc, per=each.per
            )
    return tuple(sorted(listed.values(), key=lambda each: each.id != DISTANCE))


def require_known(watches: Collection[Watch], conditions: Iterable[str]) -> None:
    """Refuse a condition that none of these ways to notice has."""
    for tick in conditions:
        if not any(read_tick(each.use, tick) or tick in each.blocked_by for each in watches):
            raise unknown("condition", tick, [each.id for each in post_choices(watches)])


def with_ties_won(book: Rulebook) -> Rulebook:
    """Give the rules under which to win is to go unnoticed: a tie that neither wins is one too."""
    if book.rules.opposed_tie != "tie":
        return book
    return replace(book, rules=replace(book.rules, opposed_tie="acting-side-wins"))


def sneaking(
    book: Rulebook, by_sense: Callable[[Rulebook], Sequence[Sequence[Method]]]
) -> list[tuple[Method, ...]]:
    """Give a sneak's methods for each sense, with the chance of beating everybody in all of them.

    `by_sense` lays them out under some rules.
    """
    lenient = with_ties_won(book)
    senses = by_sense(book)
    unnoticed = senses if lenient is book else by_sense(lenient)
    if not all(senses):
        return [() for _ in senses]
    return [
        tuple(
            _in_every_sense(method, [each[at] for each in senses], [each[at] for each in unnoticed])
            for at, method in enumerate(methods)
        )
        for methods in senses
    ]


def _in_every_sense(own: Method, won: list[Method], unnoticed: list[Method]) -> Method:
    if closed := next((each.closed for each in won if each.closed), None):
        return Method(own.take, own.name, closed, own.time, own.seconds)
    if any(each.chance is None for each in won):
        return own
    chance = prod((Fraction(each.chance or 0) for each in won), start=Fraction(1))
    noticed = 1 - prod((Fraction(each.chance or 0) for each in unnoticed), start=Fraction(1))
    return replace(
        own,
        chance=str(chance),
        percent=percent(chance),
        noticed=str(noticed),
        notes=(notice("note.noticed", percent=percent(noticed)), *own.notes),
    )
