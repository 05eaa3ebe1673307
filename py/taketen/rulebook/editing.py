"""The changes that a GM can make to a rulebook, each checked before it touches a draft."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal, TypeVar

from taketen.convert import Id, read, slug, to_data
from taketen.merging import Merged, Side, merge
from taketen.notices import InvalidInputError, unknown
from taketen.rulebook.draft import RulebookDraft, free_id
from taketen.rulebook.features import Feature
from taketen.rulebook.loading import House, load_rulebook
from taketen.rulebook.model import CharacterClass, Race, Rulebook, Skill, Synergy, Use
from taketen.rulebook.references import in_field, linked, no_such_skill
from taketen.rulebook.renames import exists, follow, is_named, likeness
from taketen.rulebook.settings import Settings
from taketen.rulebook.writing import as_shipped

T = TypeVar("T")
ListName = Literal["skills", "uses", "classes", "races", "features", "synergies"]
SHAPES: dict[ListName, Any] = {
    "skills": Skill,
    "uses": Use,
    "classes": CharacterClass,
    "races": Race,
    "features": Feature,
    "synergies": Synergy,
}
_KINDS = {
    "skills": "skill",
    "uses": "use",
    "classes": "class",
    "races": "race",
    "features": "feature",
}


@dataclass(frozen=True)
class EntryPlace:
    """Where an entry is, or goes if it has no `id` yet. A use also has its `skill`."""

    list: ListName
    id: Id | None = None
    skill: Id | None = None


def entries(book: Rulebook | RulebookDraft, place: EntryPlace) -> Mapping[str, Any]:
    """Give the list that a place is in. A synergy's id is its position."""
    if place.list == "uses":
        return _found(book.skills, place.skill, "skill").uses
    if place.list == "synergies":
        synergies = (book.start if isinstance(book, RulebookDraft) else book).synergies
        return {str(index): each for index, each in enumerate(synergies)}
    table: Mapping[str, Any] = getattr(book, place.list)
    return table


def entry_at(book: Rulebook | RulebookDraft, place: EntryPlace) -> Any:
    """Give the entry at a place, or say that there is none."""
    return _found(entries(book, place), place.id, _KINDS.get(place.list, "synergy"))


def merged_form(
    draft: RulebookDraft, place: EntryPlace, base: object, data: object, choices: Mapping[str, Side]
) -> tuple[EntryPlace, Merged]:
    """Make a form's changes in its entry as it is now, wherever others have moved it since."""
    shape, shipped = SHAPES[place.list], load_rulebook(draft.start.game)

    def present(skill: str | None) -> str | None:
        now = skill and draft.follow(skill)
        was_merged = now in shipped.skills and skill in shipped.skills
        return skill if was_merged else now

    opened = read(base, shape)
    if place.list == "synergies":
        same = (key for key, each in entries(draft, place).items() if each == opened)
        place = replace(place, id=next(same, place.id))
    else:
        key = present(place.id) if place.list == "skills" else place.id
        place = replace(place, id=key, skill=present(place.skill))
    sides = (opened, read(data, shape), entry_at(draft.start, place))
    was, mine, theirs = map(form_data, sides)
    return place, merge(was, mine, theirs, choices)


def form_data(entry: object) -> dict[str, Any]:
    """Give an entry by the names of its form's fields."""
    hidden = {"uses", "origin", "bare_ranks_to", "borrowed"}
    return {key: value for key, value in to_data(entry).items() if key not in hidden}


def save(draft: RulebookDraft, place: EntryPlace, data: object) -> EntryPlace:
    """Add or change an entry from a form's plain data, and say where it is now."""
    entry = read(data, SHAPES[place.list])
    current = entry_at(draft, place) if place.id else None
    if isinstance(entry, Synergy):
        synergies = dict(entries(draft, place))
        synergies[place.id or "new"] = entry
        draft.synergies = tuple(dict.fromkeys(synergies.values()))
        _check_links(draft, synergies=(entry,))
        return replace(place, id=str(draft.synergies.index(entry)))

    entry = replace(entry, name=entry.name.strip())
    others = {key: each.name for key, each in entries(draft, place).items() if key != place.id}
    if isinstance(entry, Skill):
        listed = draft.start.listed.values()
        others |= {each.id: str(each.name) for each in listed if each.family != place.id}
        for name in entry.specialities.values():
            _check_names("specialities", [name], {})
        names = [f"{entry.name} ({name})" for name in entry.specialities.values()]
        _check_names("specialities", names, others)
    _check_names("name", [entry.name], others)

    if isinstance(entry, Skill):
        was = current or Skill("")
        entry = replace(entry, uses=was.uses, bare_ranks_to=was.bare_ranks_to)
        key = draft.put_skill(place.id, entry)
    elif isinstance(entry, Use):
        _check_names("conditions", [each.name for each in entry.conditions.values()], {})
        key = draft.put_use(place.skill or "", place.id, entry)
        _check_links(draft, skills={place.skill: Skill("", uses={key: entry})})
    else:
        if isinstance(entry, Feature):
            entry = replace(entry, borrowed=current.borrowed if current else "")
        table: dict[str, Any] = getattr(draft, place.list)
        key = place.id or free_id(entry.name, lambda name: name not in table)
        table[key] = entry
        _check_links(draft, **{place.list: {key: entry}})
    return replace(place, id=key)


def remove(draft: RulebookDraft, place: EntryPlace) -> None:
    """Take an entry out of its list."""
    entry_at(draft, place)
    _put_list(draft, place, {k: v for k, v in entries(draft, place).items() if k != place.id})


def restore(draft: RulebookDraft, place: EntryPlace) -> None:
    """Put back a shipped entry that was removed. Ranks stored under its id are its own again."""
    key = place.id or ""
    if place.list == "synergies" or key in entries(draft, place):
        return
    draft.recall_references()
    book = draft.book()
    renamed = {
        old: new for old, new in draft.renamed.items() if place.list != "skills" or old != key
    }
    entry = entry_at(as_shipped(replace(book, renamed=renamed), restorable=True), place)
    _check_names("name", [entry.name], {k: v.name for k, v in entries(draft, place).items()})
    _put_list(draft, place, {**entries(draft, place), key: entry})
    draft.renamed = {old: new for old, new in renamed.items() if not is_named(draft.skills, old)}


def set_rules(draft: RulebookDraft, values: Mapping[str, object]) -> None:
    """Change settings."""
    draft.rules = read({**to_data(draft.rules), **values}, Settings)


def move_ranks(draft: RulebookDraft, moves: Mapping[str, str]) -> None:
    """Send the ranks of skills that are gone to listed ones, given by name or by id."""
    book = draft.book()
    ids = {slug(str(each.name)): each.id for each in book.listed.values()}
    checked = {}
    for old, name in moves.items():
        new = ids.get(slug(name), slug(name))
        if (found := book.find(new)) is None or found.is_ability:
            raise unknown("skill", slug(name), ids)
        if book.find(old):
            raise InvalidInputError("invalid.house.in-use", name=old)
        if old in draft.skills:  # it has gained specialities, and holds no ranks itself
            draft.skills[old] = replace(draft.skills[old], bare_ranks_to=new)
        else:
            checked[old] = new
    draft.merge(checked)


def succeed(current: Rulebook, house: House, unplaced: Collection[str] = ()) -> RulebookDraft:
    """Start from other house rules, without stranding ranks stored under the current ids.

    The `unplaced` ids are left as those rules have them.
    """
    draft = RulebookDraft(house)
    if current.game != house.book.game:
        return draft
    # A character saved since a rename holds the new id, so going back is a rename too.
    back: dict[str, list[str]] = {}
    for old, new in current.renamed.items():
        # A skill called Craft item is gone even though an open Craft could take in its id.
        is_there = is_named if is_named(current.skills, new) else exists
        if is_named(draft.skills, old) and not is_there(draft.skills, draft.follow(new)):
            back.setdefault(new, []).append(old)

    for key, skill in current.skills.items():
        # A skill that loses all its specialities again takes back the ranks of its first.
        first = next((f"{key}-{each}" for each in skill.specialities), "")
        own = follow(current.skills, current.renamed, skill.bare_ranks_to or first)
        is_new = own.startswith(f"{key}-") and not exists(draft.skills, draft.follow(own))
        if is_new and key in draft.start.listed:
            back.setdefault(own, []).append(key)

    def closest(new: str, olds: list[str]) -> str:
        skills = [old for old in olds if old in draft.skills and new in current.skills]
        return max(
            skills,
            key=lambda old: likeness(draft.skills[old], current.skills[new]),
            default=olds[0],
        )

    draft.move({new: closest(new, olds) for new, olds in back.items() if new not in unplaced})
    for old, new in current.renamed.items():
        is_former = old not in draft.renamed and not is_named(draft.skills, old)
        now = draft.follow(new)
        if is_former and old not in unplaced and old != now and exists(draft.skills, now):
            draft.renamed[old] = now
    return draft


def _found(table: Mapping[str, T], key: str | None, kind: str) -> T:
    if key is None or key not in table:
        raise unknown(kind, key or "", table)
    return table[key]


def _put_list(draft: RulebookDraft, place: EntryPlace, table: dict[str, Any]) -> None:
    if place.list == "uses":
        skill = place.skill or ""
        draft.skills[skill] = replace(draft.skills[skill], uses=table)
    elif place.list == "synergies":
        draft.synergies = tuple(table.values())
    else:
        setattr(draft, place.list, table)


def _check_names(field: str, names: list[str], others: Mapping[str, str]) -> None:
    taken = set(map(slug, others.values()))
    for name in names:
        if not slug(name):
            raise in_field(field, InvalidInputError("invalid.house.no-name"))
        if slug(name) in taken:
            raise in_field(field, InvalidInputError("invalid.house.name-taken", name=name))
        taken.add(slug(name))


def _check_links(draft: RulebookDraft, **lists: Any) -> None:
    """Refuse new entries that name a missing skill, which writing would drop in silence."""
    book = draft.book()

    def missing(path: tuple[str, ...], name: str) -> None:
        raise no_such_skill(book, path[-1:], name)

    linked(Rulebook(book.game, book.name, book.rules, **lists), book, missing)
