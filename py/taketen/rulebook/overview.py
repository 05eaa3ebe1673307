"""A rulebook as the editor lists it: each entry with how it stands to the shipped game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from taketen.convert import to_data
from taketen.notices import Notice, Text, notice
from taketen.rulebook.differences import skill_name, synergy_name, time_text
from taketen.rulebook.editing import EntryPlace, ListName, entries, entry_at, form_data
from taketen.rulebook.features import Feature
from taketen.rulebook.forms import FormChoice, SettingValue
from taketen.rulebook.loading import House, load_rulebook
from taketen.rulebook.model import ABILITIES, CharacterClass, Race, Rulebook, Skill, Synergy, Use
from taketen.rulebook.references import RESERVED_IDS
from taketen.rulebook.writing import as_shipped


@dataclass(frozen=True)
class OverviewRow:
    """One line of a list. A removed row can be restored."""

    id: str
    name: Text
    status: Literal["shipped", "changed", "added", "removed"]
    facts: tuple[Text, ...] = ()


@dataclass(frozen=True)
class OverviewSetting:
    """A setting's value, beside the shipped one."""

    value: SettingValue
    shipped: SettingValue
    ruling: bool


@dataclass(frozen=True)
class RulebookOverview:
    """All that the editor shows until an entry is opened."""

    name: str
    starter: str
    notes: tuple[Notice, ...]
    lists: dict[ListName, tuple[OverviewRow, ...]]
    settings: dict[str, OverviewSetting]
    skills: tuple[FormChoice, ...]  # whatever a field can name: skills, families and specialities
    targets: tuple[FormChoice, ...]  # what else a modifier can aim at


@dataclass(frozen=True)
class OpenedEntry:
    """An entry as its form takes it."""

    value: dict[str, Any]  # by the names of the form's fields
    shipped: dict[str, Any] | None  # None if it is the GM's own, or is as shipped
    uses: tuple[OverviewRow, ...]


def overview(house: House) -> RulebookOverview:
    """List a rulebook."""
    book, shipped = house.book, as_shipped(house.book)
    names: tuple[ListName, ...] = ("skills", "classes", "races", "features", "synergies")
    defaults = to_data(load_rulebook(book.game).rules)
    ids = [
        each
        for key, skill in book.skills.items()
        for each in (key, *(f"{key}-{speciality}" for speciality in skill.specialities))
    ]
    groups = [*sorted(RESERVED_IDS.difference(ABILITIES)), *ABILITIES]
    return RulebookOverview(
        name=book.name,
        starter=book.starter,
        notes=house.notes,
        lists={name: _rows(house, shipped, EntryPlace(name)) for name in names},
        settings={
            key: OverviewSetting(value, defaults[key], key in book.rulings)
            for key, value in to_data(book.rules).items()
        },
        skills=tuple(FormChoice(each, skill_name(book, each)) for each in ids),
        targets=tuple(FormChoice(each, skill_name(book, each)) for each in groups),
    )


def open_entry(house: House, place: EntryPlace) -> OpenedEntry:
    """Give an entry for editing."""
    shipped = as_shipped(house.book)
    value = form_data(entry_at(house.book, place))
    original = _shipped_entries(shipped, place).get(place.id or "")
    was = None if original is None or place.list == "synergies" else form_data(original)
    uses = (
        _rows(house, shipped, EntryPlace("uses", skill=place.id)) if place.list == "skills" else ()
    )
    return OpenedEntry(value, None if was == value else was, uses)


def _shipped_entries(shipped: Rulebook, place: EntryPlace) -> Mapping[str, Any]:
    own_skill = place.list == "uses" and place.skill not in shipped.skills
    return {} if own_skill else entries(shipped, place)


def _rows(house: House, shipped: Rulebook, place: EntryPlace) -> tuple[OverviewRow, ...]:
    book, before = house.book, _shipped_entries(shipped, place)
    current = entries(book, place)
    rows = []
    for key, entry in current.items():
        if isinstance(entry, Synergy):
            own = entry not in shipped.synergies
            rows.append(OverviewRow(key, synergy_name(book, entry), "added" if own else "shipped"))
        elif key in before:
            same = entry == before[key]
            rows.append(
                OverviewRow(key, entry.name, "shipped" if same else "changed", _facts(entry))
            )
        else:
            rows.append(OverviewRow(key, entry.name, "added", _facts(entry)))
    replaced = place.list in house.replace or (place.list == "uses" and "skills" in house.replace)
    if place.list != "synergies" and not replaced:
        rows += [
            OverviewRow(key, was.name, "removed")
            for key, was in before.items()
            if key not in current
        ]
    if place.list == "features":
        rows.sort(key=lambda row: str(row.name).casefold())
    return tuple(rows)


def _facts(entry: Skill | Use | CharacterClass | Race | Feature) -> tuple[Text, ...]:
    facts: list[Any]
    if isinstance(entry, Skill):
        facts = [
            entry.ability and notice(f"ability-short.{entry.ability}"),
            entry.trained_only and notice("rulebook.fact.trained"),
            entry.armor and notice("rulebook.fact.armor"),
        ]
    elif isinstance(entry, Use):
        facts = [
            entry.dc is not None and notice("rulebook.fact.dc", dc=entry.dc),
            entry.min_ranks and notice("sheet.needs", count=entry.min_ranks),
            entry.seconds and time_text(entry.seconds),
            notice(f"origin.{entry.origin}.label"),
        ]
    elif isinstance(entry, Feature):
        facts = [
            notice(f"rulebook.feature.kind.choice.{entry.kind}"),
            entry.automatic and notice("rulebook.fact.automatic"),
            entry.borrowed and notice("rulebook.fact.borrowed", source=entry.borrowed),
        ]
    else:
        facts = [entry.points and notice("rulebook.fact.points", count=entry.points)]
    return tuple(filter(None, facts))
