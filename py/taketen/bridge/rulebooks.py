"""Calls for the rulebook editor. A change is only proposed: the host stores it, or does not."""

from dataclasses import dataclass, field, replace
from typing import Any

from taketen.bridge.registry import BookChoice, call
from taketen.convert import FileText, Id
from taketen.merging import Conflict, Side
from taketen.notices import InvalidInputError, Notice
from taketen.rulebook import editing, undoing
from taketen.rulebook.differences import RulebookChange, differences
from taketen.rulebook.draft import NEW_ROW, RulebookDraft
from taketen.rulebook.editing import SHAPES, EntryPlace, ListName
from taketen.rulebook.forms import TIME_UNITS, FormField, form, setting_groups
from taketen.rulebook.layer import MAX_CHARACTERS
from taketen.rulebook.loading import House, house_game, load_house
from taketen.rulebook.model import Rulebook
from taketen.rulebook.overview import OpenedEntry, RulebookOverview, open_entry, overview
from taketen.rulebook.spreadsheet.columns import SheetKind
from taketen.rulebook.spreadsheet.exporting import export_sheet
from taketen.rulebook.spreadsheet.importing import import_sheet
from taketen.rulebook.spreadsheet.layout import SheetCorrections, SheetLayout
from taketen.rulebook.writing import file_text
from taketen.rules.character import Character
from taketen.rules.rulebook_impact import (
    CharacterImpact,
    ComparedCharacter,
    MissingSkill,
    impacts,
    may_change_sheets,
    stranded_ids,
    vacancies,
)


@dataclass(frozen=True)
class EditBasis:
    """What a change starts from, whom it touches, and where ranks left without a skill go."""

    book: BookChoice
    characters: tuple[Character, ...] = ()
    moves: dict[Id, str] = field(default_factory=dict)


@dataclass(frozen=True)
class RulebookProposal:
    """The rulebook after a change, with all that the change does."""

    book: BookChoice
    changes: tuple[RulebookChange, ...]
    compare: bool  # whether sheets may change, which `rulebook.impact` tells
    vacancies: tuple[MissingSkill, ...]  # as they are before `moves`
    skills: tuple[str, ...]  # the names that ranks can be moved to, if there are vacancies
    notes: tuple[Notice, ...] = ()
    place: EntryPlace | None = None  # of the entry that was saved
    sheet: SheetLayout | None = None
    undone: undoing.UndoneChange | None = None
    conflicts: tuple[Conflict, ...] = ()  # if any, nothing is proposed until they are settled


@dataclass(frozen=True)
class EditorForms:
    """What the editor needs to know once."""

    entries: dict[ListName, tuple[FormField, ...]]
    settings: dict[str, tuple[FormField, ...]]
    time_units: dict[str, int]
    new_row: str
    largest_file: int


@call("rulebook.forms")
def _forms() -> EditorForms:
    shapes = {name: form(shape) for name, shape in SHAPES.items()}
    return EditorForms(shapes, setting_groups(), TIME_UNITS, NEW_ROW, MAX_CHARACTERS)


@call("rulebook.overview")
def _overview(basis: EditBasis) -> RulebookOverview:
    return overview(_house(basis.book))


@call("rulebook.stranded")
def _stranded(basis: EditBasis) -> tuple[MissingSkill, ...]:
    book = _house(basis.book).book
    return vacancies(book, book, basis.characters)


@call("rulebook.entry")
def _entry(basis: EditBasis, place: EntryPlace) -> OpenedEntry:
    return open_entry(_house(basis.book), place)


@call("rulebook.save")
def _save(
    basis: EditBasis,
    place: EntryPlace,
    value: dict[str, Any],
    base: dict[str, Any] | None = None,
    choices: dict[str, Side] | None = None,
) -> RulebookProposal:
    """Save a form. Given the `base` that it opened with, only what was changed in it is saved."""
    draft = _draft(basis)
    if base is not None and place.id:
        place, merged = editing.merged_form(draft, place, base, value, choices or {})
        if merged.conflicts:
            return RulebookProposal(
                basis.book, (), compare=False, vacancies=(), skills=(), conflicts=merged.conflicts
            )
        value = merged.value
    place = editing.save(draft, place, value)
    return replace(_proposal(basis, draft), place=place)


@call("rulebook.remove")
def _remove(basis: EditBasis, place: EntryPlace) -> RulebookProposal:
    editing.remove(draft := _draft(basis), place)
    return _proposal(basis, draft)


@call("rulebook.restore")
def _restore(basis: EditBasis, place: EntryPlace) -> RulebookProposal:
    editing.restore(draft := _draft(basis), place)
    return replace(_proposal(basis, draft), place=place)


@call("rulebook.set")
def _set(basis: EditBasis, values: dict[str, Any]) -> RulebookProposal:
    editing.set_rules(draft := _draft(basis), values)
    return _proposal(basis, draft)


@call("rulebook.move")
def _move(basis: EditBasis) -> RulebookProposal:
    return _proposal(basis, _draft(basis))


@call("rulebook.import-csv")
def _import_csv(
    basis: EditBasis, text: FileText, told: SheetCorrections | None = None, replacing: bool = False
) -> RulebookProposal:
    imported = import_sheet(draft := _draft(basis), text, told, replacing=replacing)
    return replace(_proposal(basis, draft), notes=imported.notes, sheet=imported.layout)


@call("rulebook.import-toml")
def _import_toml(basis: EditBasis, text: FileText, game: Id | None = None) -> RulebookProposal:
    """Put other house rules in place of the current ones. A reset comes this way too."""
    house = load_house(game or house_game(text) or basis.book.game, text)
    draft = editing.succeed(_house(basis.book).book, house)
    return replace(_proposal(basis, draft), notes=house.notes)


@call("rulebook.impact")
def _impact(
    book: Rulebook, after: BookChoice, characters: tuple[ComparedCharacter, ...]
) -> tuple[CharacterImpact, ...]:
    """Compare each character's sheet under `book` with its sheet under `after`."""
    return impacts(book, _house(after).book, characters)


@call("rulebook.record")
def _record(basis: EditBasis, house: FileText, record: FileText, left: Id | None = None) -> str:
    """Give the undo record to store beside `house`, which takes the place of the basis's."""
    try:
        stranded = stranded_ids(_house(basis.book).book, basis.characters)
    except InvalidInputError:
        return ""  # there is no going back to rules that cannot be read
    return undoing.recorded(basis.book.game, basis.book.house, house, record, stranded, left)


@call("rulebook.undoable")
def _undoable(basis: EditBasis, record: FileText) -> int:
    return len(undoing.steps_back(basis.book.house, record))


@call("rulebook.undo")
def _undo(basis: EditBasis, record: FileText) -> RulebookProposal:
    undone = undoing.undone(basis.book.game, basis.book.house, record)
    choice = BookChoice(basis.book.game, FileText(undone.house))
    books = _house(basis.book).book, _house(choice).book
    changes, compare = differences(*books), may_change_sheets(*books)
    return RulebookProposal(choice, changes, compare, vacancies=(), skills=(), undone=undone)


@call("rulebook.export-csv")
def _export_csv(basis: EditBasis, kind: SheetKind) -> str:
    return export_sheet(_house(basis.book), kind)


@call("rulebook.export-toml")
def _export_toml(basis: EditBasis) -> str:
    """Give the stored text itself, so that even rules which no longer load can be saved."""
    return basis.book.house or file_text(basis.book.game, {})


@call("rulebook.differences")
def _differences(book: Rulebook, other: BookChoice) -> tuple[RulebookChange, ...]:
    """List what `other` has differently from `book`."""
    return differences(book, _house(other).book)


def _house(choice: BookChoice) -> House:
    return load_house(choice.game, choice.house)


def _draft(basis: EditBasis) -> RulebookDraft:
    house = _house(basis.book)
    return RulebookDraft(house, stranded_ids(house.book, basis.characters))


def _proposal(basis: EditBasis, draft: RulebookDraft) -> RulebookProposal:
    old, unmoved = _house(basis.book).book, draft.book()
    vacant = vacancies(old, unmoved, basis.characters)
    editing.move_ranks(draft, basis.moves)
    choice = BookChoice(unmoved.game, FileText(draft.text()))
    new = _house(choice).book  # what is shown is what will be loaded
    return RulebookProposal(
        book=choice,
        changes=differences(old, new),
        compare=may_change_sheets(old, new),
        vacancies=vacant,
        skills=tuple(str(each.name) for each in new.listed.values()) if vacant else (),
    )
