"""A system's skills, classes and bonuses, matched to those of the rulebook in play."""

from dataclasses import replace

from taketen.actors.counterparts import fed_by, nearest, skill_in
from taketen.actors.stored import WorldMappings
from taketen.actors.system_actor import (
    CONDITION,
    SystemActor,
    SystemBonus,
    SystemClass,
    SystemSkill,
)
from taketen.actors.unread import UnreadList, check_count
from taketen.convert import slug
from taketen.notices import notice
from taketen.rulebook.model import Modifier, Rulebook
from taketen.rulebook.renames import holder
from taketen.rules.character import ClassLevels
from taketen.rules.history import MAX_RANKS

MAX_CLASSES = 500


class RulebookMatcher:
    """Matches by name first, then by the actor's own answer, then by the world's mapping."""

    def __init__(self, book: Rulebook, mappings: WorldMappings, unread: UnreadList) -> None:
        self._book = book
        self._mappings = mappings
        self._unread = unread
        self.keys: dict[str, str] = {}  # a system's skill key to the rulebook's id
        self.origins: dict[str, str] = {}  # and to the id by which it got there, maybe a former one
        self.further: dict[str, tuple[str, ...]] = {}  # ids that it feeds, with no writing back

    def match_skills(self, parts: SystemActor) -> None:
        """Fill `keys`, and list each skill that the rulebook lacks and the actor has a use for."""
        aimed_at = {each.target for each in parts.bonuses if each.value and not each.incidental}
        for key, skill in parts.skills.items():
            matters = bool(skill.points) or f"skill.{key}" in aimed_at
            if origin := self._by_name(skill) or self._by_choice(skill, matters=matters):
                self.origins[key], self.keys[key] = origin, holder(self._book, origin)
        taken = set(self.keys.values())
        for key, skill in parts.skills.items():
            fed, found = fed_by(self._book, skill.id), self.keys.get(key)
            elsewhere = found and found not in fed and not self._by_name(skill)
            if fed and not elsewhere and not self._unread.answer(f"skill:{skill.id}").ignore:
                self.further[key] = tuple(each for each in fed if each not in taken)

    def ids(self, key: str) -> tuple[str, ...]:
        """Give all the rulebook's skills that one of the system's feeds."""
        return (*filter(None, [self.keys.get(key)]), *self.further.get(key, ()))

    def unlisted_points(self, parts: SystemActor) -> int:
        """Sum the points in skills with no match, which stay spent until they are set aside."""
        unmatched = (skill for key, skill in parts.skills.items() if key not in self.keys)
        answers = ((skill, self._unread.answer(f"skill:{skill.id}")) for skill in unmatched)
        held = (skill.points for skill, answer in answers if not (answer and answer.ignore))
        return min(int(sum(held)), MAX_RANKS)

    def skill_ids(self, keys: list[str] | tuple[str, ...]) -> tuple[str, ...]:
        """Give the rulebook's ids for a list of class skills. Sub-skills follow their parent."""
        wanted = set(keys)
        ids = (
            found
            for key in self.keys | self.further
            for found in self.ids(key)
            if (parent := key.partition(".")[0]) in wanted
            and (key == parent or not found.startswith(f"{self.keys.get(parent)}-"))
        )
        return tuple(sorted(set(ids)))

    def classes(self, classes: list[SystemClass]) -> tuple[ClassLevels, ...]:
        """Give the classes that have levels. Two items that are one class are joined."""
        check_count(classes, MAX_CLASSES, "classes")
        joined: dict[str, ClassLevels] = {}
        for each in classes:
            if not each.level:
                continue
            taken = self._class(each)
            if before := joined.get(taken.class_):
                favored = before.favored_ranks + taken.favored_ranks
                taken = replace(before, level=before.level + taken.level, favored_ranks=favored)
            joined[taken.class_] = taken
        return tuple(joined.values())

    def modifiers(self, bonuses: list[SystemBonus]) -> list[Modifier]:
        """Give the bonuses as modifiers.

        Where two skills are mapped to one, a source that helps both (as with Hide and Move
        Silently) counts once.
        """
        modifiers = []
        first_target: dict[tuple[str, str, str], str] = {}
        for bonus in sorted(bonuses, key=lambda each: -abs(each.value)):
            kind = self._type(bonus.type)
            for skill in self._targets(bonus) if bonus.value else ():
                first = first_target.setdefault((bonus.source, skill, kind), bonus.target)
                if first == bonus.target:
                    modifier = Modifier(bonus.source, skill, bonus.value, kind)
                    modifiers.append(replace(modifier, situational=bonus.situational, system=True))
        return sorted(modifiers, key=lambda each: (each.source, each.skill))

    def _by_name(self, skill: SystemSkill) -> str | None:
        family = self.keys.get(skill.parent or "")
        within = slug(f"{family} {skill.speciality}") if family else None
        return self._known(skill.id) or self._known(within)

    def _known(self, name: str | None) -> str | None:
        return name if skill_in(self._book, name) else None

    def _by_choice(self, skill: SystemSkill, *, matters: bool) -> str | None:
        book, name = self._book, f"skill:{skill.id}"
        answer = self._unread.answer(name)
        own = skill_in(book, answer.skill)
        mapped = None if answer.ignore else self._known(self._mappings.skills.get(skill.id))
        if (fed := fed_by(book, skill.id)) and not answer.ignore and not own and not mapped:
            if matters:
                names = [book.listed[each].name for each in fed]
                why = notice("actor.unread.feeds", skill=skill.name, skills=names)
                self._unread.choose(name, why, "skill", fed[0], fed[0])
            return None
        if own or (matters and not mapped):
            code = "actor.unread.skill" if skill.points else "actor.unread.skill-bonus"
            why = notice(code, skill=skill.name, points=whole_if_so(skill.points), game=book.name)
            self._unread.choose(name, why, "skill", own, nearest(book, skill.id))
        return answer.skill if own else mapped

    def _class(self, each: SystemClass) -> ClassLevels:
        classes, name = self._book.classes, f"class:{each.id}"
        own = self._unread.answer(name).class_
        own = own if own in classes else None
        mapped = self._mappings.classes.get(each.id)
        chosen = own or (mapped if mapped in classes else None)
        if each.points is None and each.id not in classes and (own or not chosen):
            why = notice("actor.unread.class", name=each.name, game=self._book.name)
            self._unread.choose(name, why, "class", own)
        if chosen or each.points is None:
            label = "" if chosen or each.id in classes else each.name
            return ClassLevels(chosen or each.id, each.level, label, None, None, each.favored_ranks)
        skills = self.skill_ids(each.skills)
        return ClassLevels(each.id, each.level, each.name, each.points, skills, each.favored_ranks)

    def _targets(self, bonus: SystemBonus) -> tuple[str, ...]:
        kind, _, key = bonus.target.partition(".")
        if kind == "skill":
            # Size helps to hide, and not to move silently.
            return self.ids(key)[: 1 if bonus.type == "size" else None]
        if kind != "unknown":
            return (bonus.target,)
        name = f"target:{bonus.source}:{key}"
        found = skill_in(self._book, self._unread.answer(name).skill)
        why = notice("actor.unread.target", source=bonus.source, target=key, value=bonus.value)
        self._unread.choose(name, why, "skill", found)
        return (found,) if found else ()

    def _type(self, kind: str) -> str:
        if self._book.rules.stacking == "groups":
            # There, a circumstance is the GM's to give at the roll, and gear is competence.
            return "competence" if kind == "circumstance" else kind
        return "untyped" if kind == CONDITION else kind


def whole_if_so(number: float) -> float:
    """Give 4 for 4.0, as a character file would have it."""
    return number if number % 1 else int(number)
