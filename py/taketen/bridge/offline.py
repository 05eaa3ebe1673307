"""Calls for the offline page."""

from taketen.bridge.registry import call
from taketen.convert import FileText
from taketen.offline.samples import Game, games, summary
from taketen.offline.vetting import Vetted, vet
from taketen.rulebook.model import Rulebook
from taketen.rules.character import Character


@call("offline.games")
def _games() -> tuple[Game, ...]:
    return games()


@call("offline.vet")
def _vet(records: dict[str, FileText]) -> dict[str, Vetted]:
    return {key: vet(key, text) for key, text in records.items()}


@call("offline.summary")
def _summary(book: Rulebook, character: Character) -> str:
    return summary(book, character)
