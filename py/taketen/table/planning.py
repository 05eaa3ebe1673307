"""Before a request is made: what can be asked for, and how each character would fare."""

from dataclasses import dataclass, replace

from taketen.notices import Notice, Text
from taketen.rulebook.model import ABILITY_CHECKS, ListedSkill, Origin, Rulebook
from taketen.rules.aid import Help
from taketen.rules.character import known_skills
from taketen.rules.choices import ConditionChoice, Method, circumstances
from taketen.rules.opposed import Opponent
from taketen.rules.task import Task
from taketen.table.drafts import Cast, Draft, Offered, Option
from taketen.table.judging import judge_all
from taketen.table.opening import lay_out
from taketen.table.prompts import acting_prompts
from taketen.table.secrecy import Preset
from taketen.table.views import gm_view


@dataclass(frozen=True)
class UseEntry:
    """A use that can be asked for."""

    id: str
    name: str
    origin: Origin
    dc: int | None
    conditions: tuple[ConditionChoice, ...]


@dataclass(frozen=True)
class SkillEntry:
    """A skill or an ability that can be asked for."""

    id: str
    name: Text
    uses: tuple[UseEntry, ...]


@dataclass(frozen=True)
class Catalogue:
    """What a composer offers."""

    skills: tuple[SkillEntry, ...]
    circumstances: tuple[int, ...]
    aid: bool
    starter: str


@dataclass(frozen=True)
class Prospect:
    """How one character would do at their best option."""

    name: str
    skill_name: Text
    modifier: int
    refusal: Notice | None
    methods: tuple[Method, ...]


@dataclass(frozen=True)
class Forecast:
    """A draft's prospects, and what its opponents would roll."""

    rows: tuple[Prospect, ...]
    opposing: tuple[Offered, ...]


def catalogue(book: Rulebook, cast: Cast) -> Catalogue:
    """List the rulebook's skills, these characters' own specialities, and the abilities."""
    skills = dict(book.listed)
    for actor in cast.values():
        skills |= known_skills(book, actor.character)
    checked = sorted((each for each in skills.values() if each.rules.ability), key=lambda s: s.id)
    return Catalogue(
        tuple(map(_entry, [*checked, *ABILITY_CHECKS.values()])),
        circumstances(book),
        book.rules.aid,
        book.starter,
    )


def forecast(book: Rulebook, draft: Draft, cast: Cast) -> Forecast:
    """Give each acting character's chances, exactly as their prompt would show them to a GM."""
    request = lay_out(book, "", draft, cast)
    view = gm_view(request, judge_all(request))
    prospects = []
    for row, asked in acting_prompts(book, view, cast):
        best = asked.options[asked.best]
        prospects.append(
            Prospect(row.name, best.subject.skill_name, best.modifier, best.refusal, best.methods)
        )
    return Forecast(tuple(prospects), request.opposing)


def draft_for(
    actor: str, task: Task, aid: tuple[Help, ...], against: tuple[Opponent, ...], secrecy: Preset
) -> Draft:
    """Describe a single check from the roll dialog as a request, so that it can keep secrets."""
    option = Option(
        skill=task.skill,
        use=task.use,
        min_ranks=task.min_ranks,
        seconds=task.seconds,
        aid=aid,
        dc=task.dc,
        no_retry_by=task.no_retry_by,
        against=against,
    )
    return Draft(
        options=(option,),
        who=(actor,),
        secrecy=secrecy,
        threatened=task.threatened,
        circumstance=task.circumstance,
        aid=not task.aid_forbidden,
    )


def contest_for(actor: str, task: Task) -> Draft:
    """Describe a task from the roll dialog as a contest, with opponents yet to be chosen."""
    single = draft_for(actor, replace(task, dc=None), (), (), "hidden-dc")
    return replace(single, contest=True)


def _entry(skill: ListedSkill) -> SkillEntry:
    uses = (
        UseEntry(
            key,
            use.name,
            use.origin,
            use.dc,
            tuple(ConditionChoice(k, each.name, each.value) for k, each in use.conditions.items()),
        )
        for key, use in skill.rules.uses.items()
    )
    return SkillEntry(skill.id, skill.name, tuple(uses))
