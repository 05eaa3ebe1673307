"""The record that lets changes to one game's house rules be taken back, the latest first."""

import json
from binascii import crc32
from collections.abc import Collection
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated

from taketen.convert import FileText, Id, Version, parse_json, read, to_compact_data
from taketen.notices import InvalidInputError, RefusedError
from taketen.rulebook.editing import succeed
from taketen.rulebook.loading import load_house, load_rulebook
from taketen.rulebook.renames import is_named

MAX_STEPS = 50
MAX_KEPT_CHARACTERS = 500_000  # but the latest step is kept, however long it is


@dataclass(frozen=True)
class UndoStep:
    """The earlier text: the start and the end of the later one, with `middle` between them."""

    start: int
    middle: FileText
    end: int
    unplaced: tuple[Id, ...] = ()  # ids that led to no skill then, and must lead to none again
    left: Id | None = None  # the game that was in play, if the change also switched games

    def applied(self, later: str) -> str:
        """Give the earlier text."""
        return later[: self.start] + self.middle + later[len(later) - self.end :]


@dataclass(frozen=True)
class UndoRecord:
    """Steps back, the latest first, from the house rules that have this checksum."""

    checksum: str
    steps: tuple[UndoStep, ...] = ()
    format: Annotated[int, Version(1)] = 1


@dataclass(frozen=True)
class UndoneChange:
    """What to store in order to take back the latest change."""

    house: str
    record: str
    left: str | None


def steps_back(house: str, record: str) -> tuple[UndoStep, ...]:
    """Give a record's steps. One that is damaged, or belongs to other house rules, has none."""
    try:
        found = read(parse_json(record), UndoRecord)
    except InvalidInputError:
        return ()
    return found.steps if found.checksum == _checksum(house) else ()


def recorded(
    game: str, before: str, after: str, record: str, stranded: Collection[str], left: str | None
) -> str:
    """Add a change to a record. `stranded` are the ids held by characters that name no skill."""
    old, new = load_rulebook(game, before), load_rulebook(game, after)
    moved = (key for key in new.renamed if key not in old.renamed and not is_named(old.skills, key))
    step = _step(after, before, tuple(sorted({*stranded, *moved})), left)
    return _text(after, (step, *steps_back(before, record)))


def undone(game: str, house: str, record: str) -> UndoneChange:
    """Go back one step. Ids given out since lead back, as characters may hold ranks in them."""
    if not (steps := steps_back(house, record)):
        raise RefusedError("refusal.nothing-to-undo")
    step, *rest = steps
    earlier = step.applied(house)
    draft = succeed(load_rulebook(game, house), load_house(game, earlier), step.unplaced)
    text = earlier if draft.renamed == draft.start.renamed else draft.text()
    if rest:
        rest[0] = _step(text, rest[0].applied(earlier), rest[0].unplaced, rest[0].left)
    return UndoneChange(text, _text(text, tuple(rest)), step.left)


def _step(later: str, earlier: str, unplaced: tuple[str, ...], left: str | None) -> UndoStep:
    start = _shared_length(later, earlier)
    end = _shared_length(later[start:][::-1], earlier[start:][::-1])
    return UndoStep(start, FileText(earlier[start : len(earlier) - end]), end, unplaced, left)


def _shared_length(one: str, other: str) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def _text(house: str, steps: tuple[UndoStep, ...]) -> str:
    sizes = accumulate(len(step.middle) for step in steps[:MAX_STEPS])
    kept = steps[: max(1, sum(size <= MAX_KEPT_CHARACTERS for size in sizes))]
    record = UndoRecord(_checksum(house), kept)
    return json.dumps(to_compact_data(record), separators=(",", ":")) if kept else ""


def _checksum(house: str) -> str:
    return f"{crc32(ascii(house).encode()):08x}"
