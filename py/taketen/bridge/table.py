"""Calls for roll requests."""

from dataclasses import dataclass, replace
from typing import Any

from taketen.bridge.registry import call
from taketen.convert import Bonus, Count, FileText, Id, parse_json, read, to_compact_data
from taketen.rulebook.model import Rulebook
from taketen.rules.aid import Help
from taketen.rules.character import follow_renames
from taketen.rules.opposed import Opponent
from taketen.rules.task import Face, Task
from taketen.table import dice, planning, prompts, recovery, shorthand
from taketen.table.applying import apply
from taketen.table.archive import Archive
from taketen.table.drafts import Cast, Draft, Offered, Sender
from taketen.table.events import Reply, read_event
from taketen.table.judging import judge_all
from taketen.table.opening import lay_out, open_request
from taketen.table.secrecy import Preset
from taketen.table.shown import View
from taketen.table.state import Request
from taketen.table.views import gm_view, players_view


@dataclass(frozen=True)
class Step:
    """A request and what follows from it. While `dice` is not empty, show nothing: roll them."""

    request: Any  # to store, and to hand back
    dice: tuple[dice.Need, ...]
    gm: View
    players: View | None
    advance: int = 0  # seconds to add to the game clock


@dataclass(frozen=True)
class Described:
    """A draft that makes sense under the rulebook, with the names for its label."""

    draft: Any
    offers: tuple[Offered, ...]
    secret: bool  # players are not to know that it is made


def _step(request: Request, advance: int = 0) -> Step:
    standings = judge_all(request)
    return Step(
        to_compact_data(request),
        dice.needed(request, standings),
        gm_view(request, standings),
        players_view(request, standings),
        advance,
    )


def _current(book: Rulebook, cast: Cast) -> Cast:
    return {
        key: replace(actor, character=follow_renames(book, actor.character))
        for key, actor in cast.items()
    }


@call("table.open")
def _open(
    book: Rulebook,
    id: str,
    draft: Draft,
    sender: Sender,
    cast: Cast,
    saved: bool = False,
    first: Reply | None = None,
) -> Step:
    return _step(
        open_request(book, id, draft, sender, _current(book, cast), saved=saved, first=first)
    )


@call("table.apply")
def _apply(
    book: Rulebook, request: Request, event: dict[str, Any], sender: Sender, cast: Cast
) -> Step:
    after = apply(book, request, read_event(event), sender, _current(book, cast))
    return _step(after, after.clocked - request.clocked)


@call("table.dice")
def _dice(request: Request, faces: dict[str, Face]) -> Step:
    return _step(dice.with_faces(request, faces))


@call("table.show")
def _show(request: Request) -> Step:
    return _step(request)


@call("table.recover")
def _recover(
    book: Rulebook,
    card: View,
    cast: Cast,
    request: Request | None = None,
    dcs: tuple[Bonus | None, ...] = (),
) -> Step:
    known = request or recovery.from_card(book, card, dcs)
    return _step(recovery.catch_up(book, known, card, _current(book, cast)))


@call("table.prompt")
def _prompt(
    book: Rulebook,
    view: View,
    row: str,
    cast: Cast,
    conditions: tuple[tuple[Id, ...], ...] = (),
    override: bool = False,
) -> prompts.Prompt:
    ticked = dict(enumerate(conditions))
    return prompts.prompt(book, view, row, _current(book, cast), ticked, override=override)


@call("table.aid-prompt")
def _aid_prompt(
    book: Rulebook,
    view: View,
    row: str,
    cast: Cast,
    helper: str,
    option: Count = 0,
    skill: Id | None = None,
) -> prompts.AidPrompt:
    cast = _current(book, cast)
    return prompts.aid_prompt(book, view, row, cast, helper=helper, option=option, skill=skill)


@call("table.catalogue")
def _catalogue(book: Rulebook, cast: Cast) -> planning.Catalogue:
    return planning.catalogue(book, _current(book, cast))


@call("table.forecast")
def _forecast(book: Rulebook, draft: Draft, cast: Cast) -> planning.Forecast:
    return planning.forecast(book, draft, _current(book, cast))


@call("table.single")
def _single(
    actor: str,
    task: Task,
    secrecy: Preset,
    aid: tuple[Help, ...] = (),
    against: tuple[Opponent, ...] = (),
) -> Draft:
    return planning.draft_for(actor, task, aid, against, secrecy)


@call("table.contest")
def _contest(actor: str, task: Task) -> Draft:
    return planning.contest_for(actor, task)


@call("table.describe")
def _describe(book: Rulebook, text: str = "", draft: Draft | None = None) -> Described:
    """Check a draft, given whole or in shorthand."""
    draft = draft or shorthand.parse(text)
    request = lay_out(book, "", replace(draft, who=(), against=(), contest=draft.is_contest), {})
    return Described(to_compact_data(draft), request.acting, "check" in request.hidden)


@call("table.archive")
def _archive(text: FileText) -> Any:
    """Check a file of secrets."""
    return to_compact_data(read(parse_json(text), Archive))
