"""A GM's secrets as one file: requests with their hidden parts, and saved requests."""

from dataclasses import dataclass
from typing import Annotated

from taketen.convert import Version
from taketen.table.drafts import Draft
from taketen.table.state import Request


@dataclass(frozen=True)
class Kept:
    """A request. Of two copies, that with the later `term`, then `revision`, is the newer."""

    request: Request
    at: int = 0  # when it was made, in milliseconds
    term: int = 0  # rises when another tab takes the request over
    revision: int = 0


@dataclass(frozen=True)
class Saved:
    """A draft to use again. With no `draft` it has been deleted, which other GMs must hear of."""

    id: str
    name: str = ""
    draft: Draft | None = None
    linked: bool = False  # a player may set it off from a journal link
    revision: int = 0


@dataclass(frozen=True)
class Archive:
    """The file."""

    requests: tuple[Kept, ...]
    saved: tuple[Saved, ...]
    format: Annotated[int, Version(1)] = 1
