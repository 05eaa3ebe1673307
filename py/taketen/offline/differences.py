"""What would change if one character took another's place."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, fields

from taketen.notices import Notice, Text, notice
from taketen.offline.samples import summary
from taketen.rulebook.model import ABILITIES, Modifier, Rulebook
from taketen.rules.character import Character
from taketen.rules.creature import score_of

# These are compared one by one below, or do not count; any other field is compared as a whole.
_ITEMISED = {"id", "game", "format", "name", "scores", "ranks", "totals", "modifiers", "history"}
_NONE = Notice("transfer.none")


@dataclass(frozen=True)
class CharacterDifference:
    """One thing that differs. Without `before` and `after`, it is too involved to spell out."""

    what: Text
    before: Text | None = None
    after: Text | None = None


def differences(book: Rulebook, old: Character, new: Character) -> tuple[CharacterDifference, ...]:
    """List the differences. None means that an import would change nothing."""
    found = [
        CharacterDifference(what, before, after)
        for what, before, after in _pairs(book, old, new)
        if before != after
    ]
    told = {"race", "classes"} if summary(book, old) != summary(book, new) else set()
    told.add("armor_penalty")
    if old.history != new.history and len(old.history) == len(new.history):
        found.append(CharacterDifference(Notice("transfer.field.history")))
    others = [
        each.name.replace("_", " ")
        for each in fields(Character)
        if each.name not in _ITEMISED | told and getattr(old, each.name) != getattr(new, each.name)
    ]
    return (*found, *(CharacterDifference(name.capitalize()) for name in others))


def _pairs(book: Rulebook, old: Character, new: Character) -> Iterator[tuple[Text, Text, Text]]:
    def name(skill: str) -> Text:
        found = book.find(skill, new.specialities.get(skill) or old.specialities.get(skill))
        return found.name if found else skill

    def both(what: Text, before: object, after: object) -> tuple[Text, Text, Text]:
        first, second = (_NONE if each in {None, ""} else str(each) for each in (before, after))
        return what, first, second

    yield both(Notice("transfer.field.name"), old.name, new.name)
    yield both(Notice("transfer.field.classes"), summary(book, old), summary(book, new))
    for score in ABILITIES:
        yield both(Notice(f"ability.{score}"), score_of(old, score), score_of(new, score))
    yield both(Notice("term.armor"), -abs(old.armor_penalty), -abs(new.armor_penalty))
    for key in sorted(old.ranks | new.ranks):
        what = notice("transfer.field.ranks", skill=name(key))
        yield both(what, old.ranks.get(key, 0), new.ranks.get(key, 0))
    for key in sorted(old.totals | new.totals):
        what = notice("transfer.field.total", skill=name(key))
        yield both(what, old.totals.get(key), new.totals.get(key))
    had, has = Counter(old.modifiers), Counter(new.modifiers)
    for each in (had - has).elements():
        yield _modifier_name(each, name(each.skill)), _modifier(each), _NONE
    for each in (has - had).elements():
        yield _modifier_name(each, name(each.skill)), _NONE, _modifier(each)
    yield both(Notice("transfer.field.history"), len(old.history), len(new.history))


def _modifier_name(modifier: Modifier, skill: Text) -> Notice:
    return notice("transfer.field.modifier", source=modifier.source, skill=skill)


def _modifier(modifier: Modifier) -> Notice:
    state = "on" if modifier.active else "off"
    return notice(f"transfer.modifier-{state}", value=modifier.value, type=modifier.type)
