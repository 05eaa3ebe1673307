"""The character whose numbers answer a draft's questions, and what a player may do with one."""

from dataclasses import replace

from taketen.notices import RefusedError
from taketen.requests.drafts import Draft
from taketen.requests.people import Cast, Participant, find_participant
from taketen.requests.secrecy import stricter
from taketen.rulebook.model import Rulebook
from taketen.rulebook.numbers import is_of_a_target
from taketen.rules.inputs import family_and_use, takes_target


def target_of(book: Rulebook, draft: Draft, cast: Cast) -> Participant | None:
    """Give a draft's target, if any of its uses has a question for one."""
    uses = (family_and_use(book, task)[1] for task in draft.options)
    wanted = draft.target and any(map(takes_target, uses))
    return find_participant(cast, draft.target) if wanted else None


def asks_an_npc(book: Rulebook, draft: Draft, cast: Cast) -> bool:
    """Whether a draft rests on an NPC's numbers."""
    return bool((target := target_of(book, draft, cast)) and target.npc)


def aimed_by_a_player(book: Rulebook, draft: Draft, cast: Cast) -> Draft:
    """A player may target an NPC in sight, but neither learns nor sets its numbers."""
    if not asks_an_npc(book, draft, cast):
        return draft
    if cast[draft.target].hidden:
        raise RefusedError("requests.refusal.gone")  # as for one that is not there
    options = tuple(
        replace(task, inputs={k: v for k, v in task.inputs.items() if not is_of_a_target(k)})
        for task in draft.options
    )
    return replace(draft, options=options, secrecy=stricter(draft.secrecy, "hidden-dc"))
