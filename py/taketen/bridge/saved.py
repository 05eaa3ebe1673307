"""Calls for what a GM keeps: saved requests, and the log of requests in Foundry."""

from typing import Any

from taketen.bridge.registry import call
from taketen.convert import read
from taketen.merging import Side
from taketen.migrations import upgraded
from taketen.notices import InvalidInputError
from taketen.requests import saved
from taketen.requests.archive import KeptRequest, SavedRequest, SavedVersion
from taketen.requests.audience import GM, Audience
from taketen.requests.judging import judge_all
from taketen.requests.state import Request


@call("stored.edit-saved")
def _edit_saved(
    mine: saved.NamedDraft,
    base: saved.NamedDraft | None = None,
    theirs: saved.NamedDraft | None = None,
    taken: tuple[str, ...] = (),
    choices: dict[str, Side] | None = None,
) -> saved.SavedEdit:
    """`base` is what the composer loaded, and `taken` the names of the other saved requests."""
    return saved.edit(mine, base, theirs, set(taken), choices or {})


@call("stored.revise-saved")
def _revise_saved(old: SavedRequest, changed: SavedVersion) -> SavedRequest:
    return saved.revised(old, changed)


@call("stored.reconcile-saved")
def _reconcile_saved(
    here: tuple[SavedRequest, ...], world: tuple[SavedRequest, ...]
) -> saved.Reconciled:
    return saved.reconcile(here, world)


@call("stored.is-finished")
def _is_finished(entry: Any) -> bool:
    """Whether the log may drop a request. What cannot be read may yet be, by a later version."""
    try:
        kept = read(entry, KeptRequest)
        request = read(upgraded("request", kept.record), Request)
    except InvalidInputError:
        return False
    unposted = kept.players and (kept.replaces or not kept.posted)
    return not unposted and Audience(request, GM, judge_all(request)).view().status != "open"
