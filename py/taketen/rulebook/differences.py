"""What sets one rulebook apart from another, in words that a GM can read."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Literal

from taketen.notices import Notice, Text, notice
from taketen.rulebook.editing import SHAPES, ListName
from taketen.rulebook.features import ClassGrant, Effect
from taketen.rulebook.forms import FormField, form, in_largest_unit
from taketen.rulebook.model import (
    ABILITIES,
    Band,
    Condition,
    LoreField,
    Modifier,
    Question,
    QuestionChoice,
    Rulebook,
    Synergy,
)
from taketen.rulebook.references import RESERVED_IDS, Path, relinked
from taketen.rulebook.renames import follow, under_new_ids
from taketen.rulebook.settings import Settings


@dataclass(frozen=True)
class FieldChange:
    """A value that differs. For a list, `before` has what left it and `after` what joined it."""

    label: Notice
    before: tuple[Text, ...]
    after: tuple[Text, ...]
    is_list: bool = False


@dataclass(frozen=True)
class RulebookChange:
    """An entry that was added, changed or removed. An added one lists what it sets."""

    kind: Literal["added", "changed", "removed"]
    list: ListName | Literal["game", "rules"]
    name: Text
    fields: tuple[FieldChange, ...] = ()


def differences(old: Rulebook, new: Rulebook) -> tuple[RulebookChange, ...]:
    """List the changes that turn `old` into `new`; none if they play alike."""
    if old is new:
        return ()
    return tuple(_Comparison(old, new).changes())


def skill_name(book: Rulebook, skill: str) -> Text:
    """Name a skill, a family, or a group of checks that a modifier can aim at."""
    if skill in book.skills:
        return book.skills[skill].name
    if found := book.find(skill):
        return found.name
    if skill.removesuffix("-skills") in ABILITIES:
        return notice("rulebook.target.ability-skills", ability=notice(f"ability.{skill[:3]}"))
    return notice(f"rulebook.target.{skill}") if skill in RESERVED_IDS else skill


def synergy_name(book: Rulebook, synergy: Synergy) -> Notice:
    """Say in a line what a synergy does."""
    return notice(
        "rulebook.value.synergy-when" if synergy.when else "rulebook.value.synergy",
        source=skill_name(book, synergy.from_),
        target=skill_name(book, synergy.to),
        ranks=synergy.ranks,
        bonus=synergy.value,
        when=synergy.when,
    )


def time_text(seconds: int | str) -> Notice:
    """Say how long something takes."""
    if isinstance(seconds, str):
        return notice("time.seconds", count=seconds)
    count, unit = in_largest_unit(seconds)
    return notice(f"time.{unit}s", count=count)


_form = cache(form)


class _Comparison:
    def __init__(self, old: Rulebook, new: Rulebook) -> None:
        self.new = new
        # In the new ids, a rename is one change, and not one for each class that lists the skill.
        self.old = relinked(old, self._present)

    def _present(self, path: Path, name: str) -> str:
        stays = path[0] == "classes" and name in self.new.ranks_only
        return name if stays else follow(self.new.skills, self.new.renamed, name)

    def changes(self) -> Iterator[RulebookChange]:
        old, new = self.old, self.new
        if about := tuple(
            FieldChange(notice(f"rulebook.about.{key}"), _words(was), _words(now))
            for key, was, now in [
                ("name", old.name, new.name),
                ("starter", old.starter, new.starter),
            ]
            if was != now
        ):
            yield RulebookChange("changed", "game", new.name, about)
        if settings := self._fields(Settings, old.rules, new.rules):
            yield RulebookChange("changed", "rules", new.name, settings)

        skills = under_new_ids(old.skills, new)
        yield from self._list("skills", skills, new.skills)
        for key, skill in new.skills.items():
            uses = skills[key].uses if key in skills else {}
            for change in self._list("uses", uses, skill.uses):
                name = notice("rulebook.value.use", skill=skill.name, use=change.name)
                yield replace(change, name=name)
        yield from self._list("classes", old.classes, new.classes)
        yield from self._list("races", old.races, new.races)
        yield from self._list("features", old.features, new.features)
        before, after = set(old.synergies), set(new.synergies)
        for each in (each for each in new.synergies if each not in before):
            yield RulebookChange("added", "synergies", synergy_name(new, each))
        for each in (each for each in old.synergies if each not in after):
            yield RulebookChange(
                "removed", "synergies", synergy_name(self._naming(each.from_, each.to), each)
            )

    def _list(
        self, name: ListName, old: Mapping[str, Any], new: Mapping[str, Any]
    ) -> Iterator[RulebookChange]:
        for key, entry in new.items():
            if key not in old:
                yield RulebookChange(
                    "added", name, entry.name, self._fields(SHAPES[name], None, entry)
                )
            elif entry != old[key] and (fields := self._fields(SHAPES[name], old[key], entry)):
                yield RulebookChange("changed", name, entry.name, fields)
        for key, entry in old.items():
            if key not in new:
                yield RulebookChange("removed", name, entry.name)

    def _fields(self, shape: Any, old: Any, new: Any) -> tuple[FieldChange, ...]:
        changes = []
        for field in _form(shape):
            now = getattr(new, field.name)
            was = field.default if old is None else getattr(old, field.name)
            if was == now or (old is None and field.name == "name"):
                continue
            label = notice(f"{field.strings}.label")
            if isinstance(now, tuple | dict):
                before, after = self._items(field, was), self._items(field, now)
                left = tuple(text for key, text in before.items() if key not in after)
                joined = tuple(text for key, text in after.items() if key not in before)
                if left or joined:
                    changes.append(FieldChange(label, left, joined, is_list=old is not None))
            else:
                shown = () if old is None else _shown(field, was)
                changes.append(FieldChange(label, shown, _shown(field, now)))
        return tuple(changes)

    def _items(self, field: FormField, values: Any) -> dict[Any, Text]:
        items = values.values() if isinstance(values, dict) else values
        if field.kind in {"skills", "targets"}:
            return {each: skill_name(self._naming(each), each) for each in items}
        return {each: self._item(each, values) for each in items}

    def _item(self, item: Any, siblings: Any) -> Text:
        if isinstance(item, Condition):
            names = [siblings[x].name if x in siblings else x for x in item.excludes]
            code = "rulebook.value.condition-not-with" if names else "rulebook.value.condition"
            name = notice("rulebook.value.on-dc", name=item.name) if item.dc else item.name
            text = notice(code, name=name, bonus=item.dc or item.value, others=names)
            return self._with_rest(text, item, "name", "value", "dc", "excludes")
        if isinstance(item, Band):
            text = notice("rulebook.value.band", by=item.margin, text=item.text)
            return self._with_rest(text, item, "margin", "text")
        if isinstance(item, Question | QuestionChoice):
            return self._with_rest(item.name, item, "name")
        if isinstance(item, LoreField):
            return self._with_rest(item.speciality, item, "speciality")
        if isinstance(item, Effect):
            skills = [skill_name(self._naming(each), each) for each in item.skills]
            chosen = notice("rulebook.value.chosen-skill")
            return self._with_rest(
                notice("rulebook.value.on", skills=skills or chosen), item, "skills"
            )
        if isinstance(item, ClassGrant):
            listed = self.new.classes.get(item.class_)
            return f"{listed.name if listed else item.class_} {item.level}"
        if isinstance(item, Modifier):
            return notice(
                "rulebook.value.situational" if item.situational else "rulebook.value.modifier",
                source=item.source,
                bonus=item.value,
                type=item.type,
                skill=skill_name(self._naming(item.skill), item.skill),
            )
        return str(item)

    def _with_rest(self, text: Text, row: Any, *said: str) -> Text:
        """Add to a row's text whatever else it sets."""
        rest = [
            notice("rulebook.value.set", label=each.label, after=each.after)
            for each in self._fields(type(row), None, row)
            if each.label.code.split(".")[-2] not in said
        ]
        return notice("rulebook.value.with", text=text, rest=rest) if rest else text

    def _naming(self, *skills: str) -> Rulebook:
        """Give the rulebook that has names for these skills."""
        known = all(each in self.new.skills or self.new.find(each) for each in skills)
        return self.new if known else self.old


def _words(text: str) -> tuple[Text, ...]:
    return (text or notice("rulebook.value.nothing"),)


def _shown(field: FormField, value: Any) -> tuple[Text, ...]:
    if value is None:
        return _words("")
    if field.kind == "flag":
        return (notice("rulebook.value.yes" if value else "rulebook.value.no"),)
    if field.kind == "duration":
        return (time_text(value),)
    labels = {choice.value: choice.label for choice in field.choices}
    return (labels[value],) if labels else _words(str(value))
