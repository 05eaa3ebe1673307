"""From a draft to a request."""

from dataclasses import replace

from taketen.notices import InvalidInputError, RefusedError
from taketen.rulebook.model import Rulebook
from taketen.rules.aid import why_no_aid
from taketen.rules.character import Character, find_skill
from taketen.rules.choices import circumstances
from taketen.rules.preparing import find_use, work_out
from taketen.table.answering import answer, answer_for
from taketen.table.drafts import Cast, Draft, Offered, Option, Sender
from taketen.table.events import Reply
from taketen.table.secrecy import PRESETS, Secret, in_order
from taketen.table.state import Request, Row, Side, Try, absent
from taketen.table.tasks import NOBODY, Setting, find_actor, require_circumstance


def open_request(
    book: Rulebook,
    key: str,
    draft: Draft,
    sender: Sender,
    cast: Cast,
    *,
    saved: bool = False,
    first: Reply | None = None,
) -> Request:
    """Make a request. `saved` says that a GM wrote the draft, whoever has set it off.

    `first` is the first character's answer, for a check that was chosen before it was sent.
    """
    if not draft.who:
        raise RefusedError("table.refusal.nobody")
    if not all(map(sender.may_act_for, draft.who)):
        raise absent()
    request = lay_out(book, key, draft, cast)
    if not (sender.gm or saved):
        request = _within_a_players_rights(request, cast)
    if first:
        request = answer(book, request, request.rows[0], first, sender, cast)
    if "check" in request.hidden:
        return answer_for(book, request, [row for row in request.rows if row.waiting], cast)
    return request


def lay_out(book: Rulebook, key: str, draft: Draft, cast: Cast) -> Request:
    """Give the request that a draft describes, with nothing answered."""
    require_circumstance(book, draft.circumstance)
    rows = [
        seat(cast, actor, "acting", hide_npcs=draft.hide_npcs) for actor in dict.fromkeys(draft.who)
    ]
    rows = [replace(row, now=Try(circumstance=draft.circumstance)) for row in rows]
    rows += [
        seat(cast, actor, "opposing", hide_npcs=draft.hide_npcs)
        for actor in dict.fromkeys(draft.against)
    ]
    if draft.threatened is not None:
        rows = [replace(row, threatened=draft.threatened) for row in rows]
    # The first character lends its own names for specialities.
    first = cast[rows[0].id].character if rows else NOBODY
    contest = draft.is_contest
    acting = [_offer(book, first, option, contest=contest) for option in draft.options]
    offers = tuple(offered for offered, _ in acting)
    opposing = tuple(_offer(book, NOBODY, option, contest=True)[0] for option in draft.opposing)
    return Request(
        id=key,
        title=draft.title,
        acting=offers,
        opposing=opposing or (usual_opposition(book, offers) if contest else ()),
        rows=tuple(rows),
        contest=contest,
        hidden=_secrets(draft, rows),
        hide_npcs=draft.hide_npcs,
        passive=draft.passive,
        aid=draft.aid and not draft.passive and any(may_be_aided for _, may_be_aided in acting),
        retries=draft.retries and not contest,
        group=draft.group,
        circumstances=circumstances(book),
    )


def seat(cast: Cast, key: str, side: Side, *, hide_npcs: bool) -> Row:
    """Give a character's row. A player's character is never hidden, or its owner could tell."""
    actor = find_actor(cast, key)
    hidden = actor.npc and (actor.hidden or hide_npcs)
    return Row(key, actor.character.name, side, actor.npc, hidden, actor.threatened)


def _within_a_players_rights(request: Request, cast: Cast) -> Request:
    """A player may challenge anybody, but decides nothing for them."""
    rivals = [row for row in request.rows if row.side == "opposing"]
    if "check" in request.hidden and not all(row.npc for row in rivals):
        raise RefusedError("table.refusal.gm-only")  # it would roll for another player
    request = request.with_rows(
        *(replace(row, threatened=cast[row.id].threatened) for row in rivals)
    )
    if request.contest and (not rivals or any(row.npc for row in rivals)):
        # What comes of challenging NPCs is the GM's to tell.
        return replace(request, hidden=in_order((*request.hidden, *PRESETS["hidden-verdict"])))
    return request


def _secrets(draft: Draft, rows: list[Row]) -> tuple[Secret, ...]:
    hidden = PRESETS["secret" if draft.passive else draft.secrecy]
    if draft.is_contest and (draft.hide_npcs or any(row.hidden for row in rows)):
        hidden += PRESETS["hidden-dc"]
    return in_order(hidden)


def _offer(
    book: Rulebook, character: Character, option: Option, *, contest: bool
) -> tuple[Offered, bool]:
    """Check an option, name it, fix its DC, and say whether it can be aided."""
    if contest and option.against:
        raise InvalidInputError("invalid.dc-and-opponent")
    task = Setting(contest, dc_hidden=False, threatened=False).task(option)
    check, _ = work_out(book, character, task)
    if not find_skill(book, character, option.skill).rules.ability:
        raise RefusedError("refusal.no-check", skill=check.subject.skill_name)
    work_out(book, NOBODY, task)  # a condition must be one that everybody has
    named = check.subject
    offered = Offered(
        replace(option, dc=check.dc), named.skill_name, named.use_name, named.origin, named.starter
    )
    return offered, not why_no_aid(book, check)


def usual_opposition(book: Rulebook, offers: tuple[Offered, ...]) -> tuple[Offered, ...]:
    """Give what the use is opposed by, or else the skill's first opposed use, or else itself."""
    skills: list[str] = []
    for option in (each.option for each in offers):
        skill = find_skill(book, NOBODY, option.skill)
        use = find_use(skill, option.use)
        uses = [use] if use else skill.rules.uses.values()
        skills += next((each.opposed_by for each in uses if each.opposed_by), (option.skill,))
    return tuple(
        _offer(book, NOBODY, Option(key), contest=True)[0] for key in dict.fromkeys(skills)
    )
