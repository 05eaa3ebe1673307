"""Everything that a character brings to a check."""

from collections import defaultdict
from dataclasses import replace

from taketen.convert import slug
from taketen.notices import Notice, notice
from taketen.rulebook.model import ListedSkill, Modifier, Rulebook, Synergy
from taketen.rules.character import Character, is_class_skill, key_ability
from taketen.rules.creature import score_unknown
from taketen.rules.stacking import Offer

_RANKS, _CLASS, _FLAT, _ARMOR = (Notice(f"term.{x}") for x in ("ranks", "class", "flat", "armor"))


class Modifiers:
    """A character's bonuses, indexed once so that a sheet of many skills stays quick."""

    def __init__(self, book: Rulebook, character: Character) -> None:
        self._book = book
        self._character = character
        self._own = _by_target(character.modifiers)
        race = book.races.get(character.race or "")
        self._racial = _by_target(race.modifiers if race else ())
        self._synergies: defaultdict[str, list[Synergy]] = defaultdict(list)
        for synergy in book.synergies:
            if self._best_ranks(synergy.from_) >= synergy.ranks:
                self._synergies[synergy.to].append(synergy)

    def standing(self, skill: ListedSkill) -> list[Offer]:
        """Give what counts on every check of the skill."""
        if skill.id in self._character.totals:
            base = [Offer(_FLAT, "@flat", self._character.totals[skill.id])]
        else:
            base = self._base(skill)
        offers = [*base, *self._bonuses(skill, situational=False)]
        return offers if skill.id in self._character.totals else offers + self._armor(skill)

    def situational(self, skill: ListedSkill) -> list[Offer]:
        """Give what counts only when ticked; each is asked for by its `key`."""
        return self._bonuses(skill, situational=True)

    def _base(self, skill: ListedSkill) -> list[Offer]:
        book, character, rules = self._book, self._character, self._book.rules
        ranks = int(character.ranks.get(skill.id, 0))
        offers = [] if skill.is_ability else [Offer(_RANKS, "@ranks", ranks)]
        if ability := key_ability(character, skill):
            label = Notice(f"ability.{ability}")
            unknown = Notice("term.no-score") if score_unknown(character, ability) else None
            value = character.ability_modifier(ability)
            offers.append(Offer(label, "@ability", value, withheld=unknown))
        if rules.class_bonus and not skill.is_ability and is_class_skill(book, character, skill):
            rulings = () if ranks else book.cite("class_bonus_needs_rank")
            bonus = Offer(_CLASS, "@class", rules.class_bonus, rulings=rulings)
            if ranks or not rules.class_bonus_needs_rank:
                offers.append(bonus)
            elif rulings:
                offers.append(replace(bonus, withheld=Notice("term.needs-rank")))
        return offers

    def _armor(self, skill: ListedSkill) -> list[Offer]:
        book, times = self._book, skill.rules.armor
        if not times or not self._character.armor_penalty:
            return []
        rulings = book.cite("armor_is_competence")
        if times > 1:
            rulings += book.cite("armor_counts_once")
        value = -abs(self._character.armor_penalty) * (1 if book.rules.armor_counts_once else times)
        return [Offer(_ARMOR, "@armor", value, rulings=rulings)]

    def _bonuses(self, skill: ListedSkill, *, situational: bool) -> list[Offer]:
        targets = self._targets(skill)
        # A quick NPC's finished modifier already holds what race and synergies always give.
        innate = situational or skill.id not in self._character.totals
        offers = [
            Offer(each.source, each.type, each.value, slug(each.source), each.excludes)
            for index in ((self._racial, self._own) if innate else (self._own,))
            for target in targets
            for each in index.get(target, ())
            if each.situational == situational
        ]
        return offers + [
            self._synergy_offer(synergy)
            for target in (targets if innate else ())
            for synergy in self._synergies.get(target, ())
            if bool(synergy.when) == situational
        ]

    def _targets(self, skill: ListedSkill) -> list[str]:
        if skill.is_ability:
            return [skill.id, "ability-checks"]
        targets = [skill.id, f"{key_ability(self._character, skill)}-skills", "all"]
        if skill.family != skill.id:
            targets.insert(1, skill.family)
        if self._character.ranks.get(skill.id, 0) < 1 and skill.id not in self._character.totals:
            targets.append("untrained")
        return targets

    def _best_ranks(self, name: str) -> float:
        ranks, family = self._character.ranks, self._book.skills.get(name)
        if not (family and (family.specialities or family.open_specialities)):
            return ranks.get(name, 0)
        held = ((self._book.find(skill), count) for skill, count in ranks.items())
        return max((count for skill, count in held if skill and skill.family == name), default=0)

    def _synergy_offer(self, synergy: Synergy) -> Offer:
        source = self._book.find(synergy.from_) or self._book.skills.get(synergy.from_)
        name = source.name if source else synergy.from_
        offer = Offer(notice("term.synergy", skill=name), "synergy", synergy.value)
        if not synergy.when:
            return offer
        label = notice("term.synergy-when", skill=name, when=synergy.when)
        return replace(offer, label=label, key=f"synergy-{synergy.from_}")


def _by_target(modifiers: tuple[Modifier, ...]) -> dict[str, list[Modifier]]:
    index: defaultdict[str, list[Modifier]] = defaultdict(list)
    for modifier in modifiers:
        if modifier.active:
            index[modifier.skill].append(modifier)
    return index
