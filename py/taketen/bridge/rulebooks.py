"""Calls for the rulebook editor. A change is only proposed: the host stores it, or does not."""

from dataclasses import dataclass, field, replace
from typing import Any

from taketen.bridge.registry import BookChoice, call
from taketen.convert import FileText, Id
from taketen.notices import Notice
from taketen.rulebook import editing
from taketen.rulebook.differences import Change, differences
from taketen.rulebook.draft import NEW_ROW, Draft
from taketen.rulebook.editing import SHAPES, ListName, Place
from taketen.rulebook.forms import TIME_UNITS, Field, form, setting_groups
from taketen.rulebook.layer import MAX_CHARACTERS
from taketen.rulebook.loading import House, house_game, load_house
from taketen.rulebook.model import Rulebook
from taketen.rulebook.overview import Entry, Overview, open_entry, overview
from taketen.rulebook.spreadsheet.columns import SheetKind
from taketen.rulebook.spreadsheet.exporting import export_sheet
from taketen.rulebook.spreadsheet.importing import import_sheet
from taketen.rulebook.writing import file_text
from taketen.rules.affected import Effect, Vacancy, effects, vacancies
from taketen.rules.character import Character


@dataclass(frozen=True)
class Basis:
    """What a change starts from, whom it touches, and where ranks left without a skill go."""

    book: BookChoice
    characters: tuple[Character, ...] = ()
    moves: dict[Id, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Proposal:
    """The rulebook after a change, with all that the change does."""

    book: BookChoice
    changes: tuple[Change, ...]
    effects: tuple[Effect, ...]
    vacancies: tuple[Vacancy, ...]  # as they are before `moves`
    skills: tuple[str, ...]  # the names that ranks can be moved to, if there are vacancies
    notes: tuple[Notice, ...] = ()
    place: Place | None = None  # of the entry that was saved
    sheet: SheetKind | None = None


@dataclass(frozen=True)
class Forms:
    """What the editor needs to know once."""

    entries: dict[ListName, tuple[Field, ...]]
    settings: dict[str, tuple[Field, ...]]
    time_units: dict[str, int]
    new_row: str
    largest_file: int


@call("rulebook.forms")
def _forms() -> Forms:
    shapes = {name: form(shape) for name, shape in SHAPES.items()}
    return Forms(shapes, setting_groups(), TIME_UNITS, NEW_ROW, MAX_CHARACTERS)


@call("rulebook.overview")
def _overview(basis: Basis) -> Overview:
    return overview(_house(basis.book))


@call("rulebook.stranded")
def _stranded(basis: Basis) -> tuple[Vacancy, ...]:
    book = _house(basis.book).book
    return vacancies(book, book, basis.characters)


@call("rulebook.entry")
def _entry(basis: Basis, place: Place) -> Entry:
    return open_entry(_house(basis.book), place)


@call("rulebook.save")
def _save(basis: Basis, place: Place, value: Any) -> Proposal:
    draft = _draft(basis)
    place = editing.save(draft, place, value)
    return replace(_proposal(basis, draft), place=place)


@call("rulebook.remove")
def _remove(basis: Basis, place: Place) -> Proposal:
    editing.remove(draft := _draft(basis), place)
    return _proposal(basis, draft)


@call("rulebook.restore")
def _restore(basis: Basis, place: Place) -> Proposal:
    editing.restore(draft := _draft(basis), place)
    return replace(_proposal(basis, draft), place=place)


@call("rulebook.set")
def _set(basis: Basis, values: dict[str, Any]) -> Proposal:
    editing.set_rules(draft := _draft(basis), values)
    return _proposal(basis, draft)


@call("rulebook.move")
def _move(basis: Basis) -> Proposal:
    return _proposal(basis, _draft(basis))


@call("rulebook.import-csv")
def _import_csv(
    basis: Basis, text: FileText, kind: SheetKind | None = None, replacing: bool = False
) -> Proposal:
    imported = import_sheet(draft := _draft(basis), text, kind, replacing=replacing)
    return replace(_proposal(basis, draft), notes=imported.notes, sheet=imported.kind)


@call("rulebook.import-toml")
def _import_toml(basis: Basis, text: FileText, game: Id | None = None) -> Proposal:
    """Put other house rules in place of the current ones. Undo and reset come this way too."""
    house = load_house(game or house_game(text) or basis.book.game, text)
    draft = editing.succeed(_house(basis.book).book, house)
    return replace(_proposal(basis, draft), notes=house.notes)


@call("rulebook.export-csv")
def _export_csv(basis: Basis, kind: SheetKind) -> str:
    return export_sheet(_house(basis.book), kind)


@call("rulebook.export-toml")
def _export_toml(basis: Basis) -> str:
    """Give the stored text itself, so that even rules which no longer load can be saved."""
    return basis.book.house or file_text(basis.book.game, {})


@call("rulebook.differences")
def _differences(book: Rulebook, other: BookChoice) -> tuple[Change, ...]:
    """List what `other` has differently from `book`."""
    return differences(book, _house(other).book)


def _house(choice: BookChoice) -> House:
    return load_house(choice.game, choice.house)


def _draft(basis: Basis) -> Draft:
    return Draft(_house(basis.book))


def _proposal(basis: Basis, draft: Draft) -> Proposal:
    old, unmoved = _house(basis.book).book, draft.book()
    vacant = vacancies(old, unmoved, basis.characters)
    editing.move_ranks(draft, basis.moves)
    choice = BookChoice(unmoved.game, FileText(draft.text()))
    new = _house(choice).book  # what is shown is what will be loaded
    return Proposal(
        book=choice,
        changes=differences(old, new),
        effects=effects(old, new, basis.characters),
        vacancies=vacant,
        skills=tuple(str(each.name) for each in new.listed.values()) if vacant else (),
    )
