"""From a task and a character to a check that may be made."""

from dataclasses import replace

from taketen.notices import InvalidInputError, Notice, RefusedError, notice, unknown
from taketen.rulebook.model import ListedSkill, Rulebook, Use
from taketen.rules.character import Character, find_skill
from taketen.rules.durations import ROUND_SECONDS
from taketen.rules.creature import has_speed
from taketen.rules.modifiers import Modifiers
from taketen.rules.stacking import Offer, stack
from taketen.rules.taking import minimum_ranks
from taketen.rules.task import Check, Subject, Task

_NO_USE = Use("")
_ROUND_ACTIONS = {"move", "standard", "full-round"}


def find_use(skill: ListedSkill, use: str | None) -> Use | None:
    """Look up a use by id, or say that the skill has no such use."""
    if use is not None and use not in skill.rules.uses:
        raise unknown("use", use, skill.rules.uses)
    return skill.rules.uses[use] if use else None


def prepare(book: Rulebook, character: Character, task: Task) -> Check:
    """Work a task out for a character, or raise `RefusedError` if it cannot be tried at all."""
    check, refusals = work_out(book, character, task)
    if refusals and not task.override:
        raise RefusedError.of(refusals[0])
    return replace(check, waived=refusals) if refusals else check


def work_out(book: Rulebook, character: Character, task: Task) -> tuple[Check, tuple[Notice, ...]]:
    """Give the check as it would be, and every reason why it may not be tried."""
    if task.opposed and task.dc is not None:
        raise InvalidInputError("invalid.dc-and-opponent")
    skill = find_skill(book, character, task.skill)
    named = find_use(skill, task.use)
    if named and task.use_hidden:
        named = replace(named, name="", description="")
    use, rules = named or _NO_USE, skill.rules
    if use.opposed_by and task.dc is None and use.dc is None and not task.dc_hidden:
        task = replace(task, opposed=True)  # even while the opponent's total is unknown
    terms = stack(book, _offers(book, character, task, skill, named))
    least = max(minimum_ranks(book, skill, named), task.min_ranks)
    ranks = ranks_for_gates(character, skill, least)
    asked = max(use.min_ranks, task.min_ranks)
    only_training = rules.trained_only and not use.untrained and (least > asked or not asked)
    dabbles = ranks < least and not (use.min_ranks or task.min_ranks or task.opposed)
    action = use.action or rules.action
    times = (task.seconds, use.seconds, ROUND_SECONDS if use.action in _ROUND_ACTIONS else None)
    seconds = next((time for time in (*times, rules.seconds) if time is not None), None)
    check = Check(
        subject=Subject(
            character.name,
            skill.id,
            skill.name,
            task.use,
            use.name,
            named.origin if named and not task.use_hidden else None,
            "" if skill.is_ability else book.starter,
        ),
        task=task,
        terms=terms,
        ranks=ranks,
        min_ranks=least,
        dc=use.dc if task.dc is None and not (task.dc_hidden or task.opposed) else task.dc,
        dc_limit=rules.untrained_dc if dabbles and not task.override else None,
        no_retry_by=task.no_retry_by or use.no_retry_by,
        failure_costs=use.failure_costs,
        bands=use.bands,
        action=action,
        seconds=ROUND_SECONDS if seconds is None and action in _ROUND_ACTIONS else seconds,
        may_take=not rules.no_taking and (not use.no_taking or has_speed(character, rules.speed)),
        at_home=has_speed(character, rules.speed),
        may_be_aided=rules.aid and use.aid,
        rulings=book.cite("trained_only_ranks") if only_training else (),
    )
    limit = rules.untrained_dc if dabbles else None
    refusals = (
        _why_unchecked(skill),
        _why_unskilled(check, limit),
        why_circumstance(book, task.circumstance),
    )
    return check, tuple(refusal for refusal in refusals if refusal)


def ranks_for_gates(character: Character, skill: ListedSkill, needed: int) -> int:
    """Give whole ranks. A quick NPC with a bare modifier and no ranks has just what is needed."""
    if skill.id in character.totals and skill.id not in character.ranks:
        return needed
    return int(character.ranks.get(skill.id, 0))


def _offers(
    book: Rulebook, character: Character, task: Task, skill: ListedSkill, use: Use | None
) -> list[Offer]:
    modifiers = Modifiers(book, character)
    offers = modifiers.standing(skill)
    if use and use.bonus:
        offers.append(Offer(use.name or Notice("term.use"), "conditional", use.bonus))
    if task.conditions:
        offered = modifiers.situational(skill, use)
        keys = [offer.key for offer in offered]
        for condition in task.conditions:
            if condition not in keys:
                raise unknown("condition", condition, keys)
        offers += [offer for offer in offered if offer.key in task.conditions]
    if task.circumstance:
        label = Notice("term.circumstance")
        offers.append(Offer(label, "circumstance", task.circumstance, from_gm=True))
    return offers


def _why_unchecked(skill: ListedSkill) -> Notice | None:
    return None if skill.rules.ability else notice("refusal.no-check", skill=skill.name)


def _why_unskilled(check: Check, dc_limit: int | None) -> Notice | None:
    if check.ranks >= check.min_ranks:
        return None
    subject = check.subject
    if dc_limit is None:
        return notice(
            "refusal.min-ranks",
            name=subject.character,
            skill=subject.skill_name,
            ranks=check.ranks,
            count=check.min_ranks,
            rulings=check.rulings,
        )
    if check.dc is None or check.task.dc_hidden or check.dc <= dc_limit:
        return None
    return notice(
        "refusal.untrained-dc", name=subject.character, skill=subject.skill_name, dc=dc_limit
    )


def why_circumstance(book: Rulebook, value: int) -> Notice | None:
    """Say why the game has no such circumstance, or give None."""
    step = book.rules.circumstance_step
    if not book.rules.single_circumstance or abs(value) in {0, step}:
        return None
    return notice("refusal.circumstance", step=step, rulings=book.cite("single_circumstance"))
