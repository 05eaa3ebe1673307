"""Which of a check's bonuses and penalties count, and why the others do not."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from taketen.convert import slug
from taketen.notices import Notice, Text, notice
from taketen.rulebook.bonus_types import USUAL_TYPES, usual_type
from taketen.rulebook.dice import Addend, Keep, dice_in
from taketen.rulebook.model import Rulebook

# Terms that are no bonus of any type, so no stacking rule touches them.
BASE_GROUPS = frozenset({"ranks", "ability", "class", "flat", "armor", "aid", "dc"})
CIRCUMSTANCE = Notice("term.circumstance")  # the label of the GM's
# The reasons that another bonus can undo.
_OUTWEIGHED = {"term.smaller-bonus", "term.smaller-penalty", "term.capped", "term.one-circumstance"}
_TYPES_OF_GROUPS = ("competence", "conditional")


@dataclass(frozen=True)
class Term:
    """One line of a breakdown. `counted` differs from `value` when capped or dropped."""

    label: Text
    group: str
    value: int
    counted: int
    reason: Notice | None = None
    rulings: tuple[str, ...] = ()
    dice: str = ""  # such as "+1d6". Until they have `faces`, `value` is 0.
    faces: tuple[int, ...] = ()
    keep: Keep = "one"

    @property
    def is_unrolled(self) -> bool:
        """Whether it waits for dice."""
        return bool(self.dice) and not (self.faces or self.reason)


@dataclass(frozen=True)
class Offer:
    """A bonus or penalty before stacking."""

    label: Text
    type: str
    value: Addend
    key: str = ""  # what a condition is known by
    excludes: tuple[str, ...] = ()
    rulings: tuple[str, ...] = ()
    from_gm: bool = False
    withheld: Notice | None = None  # why it does not count, whatever else does
    keep: Keep = "one"  # it gives a second d20, and this one counts
    faces: tuple[int, ...] = ()  # of its dice, once they are rolled


def bonus_types(book: Rulebook) -> tuple[str, ...]:
    """Give the types to choose among for a bonus."""
    if book.rules.stacking == "groups":
        return _TYPES_OF_GROUPS
    return tuple(dict.fromkeys(USUAL_TYPES + book.rules.adding_types))


def stack(book: Rulebook, offers: list[Offer]) -> tuple[Term, ...]:
    """Apply the game's stacking. Terms keep their order, and the sum never depends on it."""
    terms = [_term(book, each) for each in offers]
    _drop_excluded(offers, terms)
    groups: defaultdict[str, list[int]] = defaultdict(list)
    for index, term in enumerate(terms):
        if term.counted and term.group not in BASE_GROUPS:
            groups[term.group].append(index)
    for group, members in groups.items():
        _stack_group(book, group, members, offers, terms)
    return tuple(terms)


def restack(book: Rulebook, terms: tuple[Term, ...], late: list[Offer]) -> tuple[Term, ...]:
    """Add to finished terms, with the sum that there would have been from the start."""
    if not late:
        return terms
    return stack_again(book, terms, {_group(book, each.type) for each in late}, late)


def stack_again(
    book: Rulebook, terms: tuple[Term, ...], groups: Collection[str], late: Iterable[Offer] = ()
) -> tuple[Term, ...]:
    """Stack some groups afresh, with any dice that have been rolled and any further offers."""
    rivals = {
        index: _offer(term)
        for index, term in enumerate(terms)
        if term.group in groups and _competes(term)
    }
    stacked = stack(book, [*rivals.values(), *late])
    again = dict(zip(rivals, stacked, strict=False))
    return (*(again.get(index, term) for index, term in enumerate(terms)), *stacked[len(rivals) :])


def rivalry(book: Rulebook, term: Term) -> str:
    """Name the terms among which at most one bonus and one penalty count; empty if it just adds."""
    rules, group = book.rules, term.group
    if group in BASE_GROUPS or not _competes(term):
        return ""
    if group == "circumstance" and rules.single_circumstance:
        return group
    if rules.stacking == "all":
        return ""
    if group == "conditional":
        return f"{group} {_key(term)}"
    adds = group != "competence" if rules.stacking == "groups" else group in rules.adding_types
    return "" if adds else group


def worth_beside(book: Rulebook, rivals: list[Term], values: Iterable[int]) -> int:
    """Give what the terms of one rivalry add up to, if its dice show these values."""
    die = next(term for term in rivals if term.is_unrolled)
    if die.group not in {"circumstance", "conditional"}:  # as `stack` would, but far sooner
        numbers = [0, *values, *(term.value for term in rivals)]
        capped = book.rules.stacking == "groups"
        return min(max(numbers), book.rules.competence_cap if capped else max(numbers)) + min(
            numbers
        )
    offers = [_offer(term) for term in rivals if term.value]
    offers += [Offer(die.label, die.group, value, _key(die)) for value in values if value]
    return sum(term.counted for term in stack(book, offers))


def _competes(term: Term) -> bool:
    return term.reason is None or term.reason.code in _OUTWEIGHED


def _term(book: Rulebook, offer: Offer) -> Term:
    value, dice = (0, offer.value) if isinstance(offer.value, str) else (offer.value, "")
    if offer.faces:
        value = dice_in(dice).value(sum(offer.faces))
    return Term(
        offer.label,
        _group(book, offer.type),
        value,
        0 if offer.withheld else value,
        offer.withheld,
        offer.rulings,
        dice,
        offer.faces,
        offer.keep,
    )


def _offer(term: Term) -> Offer:
    return Offer(
        term.label,
        f"@{term.group}" if term.group in BASE_GROUPS else term.group,
        term.dice or term.value,
        _key(term),
        rulings=term.rulings,
        from_gm=term.label == CIRCUMSTANCE,
        keep=term.keep,
        faces=term.faces,
    )


def _key(term: Term) -> str:
    return slug(str(term.label))


def _group(book: Rulebook, kind: str) -> str:
    rules = book.rules
    if kind == "@armor" and rules.armor_is_competence:
        return "competence"
    if kind.startswith("@"):  # a base term; no id, and so no user's type, can begin this way
        return kind[1:]
    kind = usual_type(kind)  # a term that an old card kept, or one made by a program
    if rules.stacking == "groups" and kind not in {"conditional", "circumstance"}:
        return "competence"
    return f"{kind}-bonus" if kind in BASE_GROUPS else kind


def _stack_group(
    book: Rulebook, group: str, members: list[int], offers: list[Offer], terms: list[Term]
) -> None:
    rules = book.rules
    if group == "circumstance" and rules.single_circumstance:
        _keep_one_circumstance(book, members, offers, terms)
        return
    one_step = [abs(terms[index].value) for index in members] == [rules.circumstance_step]
    if group == "circumstance" and not one_step:
        _cite(terms, members, book.cite("single_circumstance"))
    if rules.stacking == "all":
        if len(members) > 1 and group != "untyped":
            _cite(terms, members[1:], book.cite("stacking"))
    elif group == "conditional":
        _drop_repeats(members, offers, terms)
    elif rules.stacking == "groups" and group == "competence":
        _keep_extremes(members, terms)
        _cap(members, terms, rules.competence_cap)
    elif rules.stacking == "types" and group not in rules.adding_types:
        _keep_extremes(members, terms)


def _drop(terms: list[Term], index: int, reason: Notice) -> None:
    terms[index] = replace(terms[index], counted=0, reason=reason)


def _cite(terms: list[Term], members: Iterable[int], rulings: tuple[str, ...]) -> None:
    for index in members:
        terms[index] = replace(terms[index], rulings=terms[index].rulings + rulings)


def _drop_excluded(offers: list[Offer], terms: list[Term]) -> None:
    """Of two conditions that rule each other out, the weightier stays."""
    for rival in sorted((each for each in offers if each.excludes), key=_weight, reverse=True):
        if terms[offers.index(rival)].reason:
            continue
        for index, offer in enumerate(offers):
            if offer.key in rival.excludes and offer.key != rival.key:
                _drop(terms, index, notice("term.excluded", by=rival.label))


def _weight(offer: Offer) -> tuple[int, int, str]:
    value = offer.value
    if isinstance(value, str):
        dice = dice_in(value)
        value = dice.value(sum(offer.faces) or dice.count * dice.sides)
    return abs(value), -value, offer.key


def _drop_repeats(members: list[int], offers: list[Offer], terms: list[Term]) -> None:
    seen = set()
    for index in sorted(members, key=lambda index: _weight(offers[index]), reverse=True):
        if offers[index].key in seen and offers[index].key:
            _drop(terms, index, notice("term.repeated"))
        seen.add(offers[index].key)


def _keep_extremes(members: list[int], terms: list[Term]) -> None:
    for sign, code in ((1, "term.smaller-bonus"), (-1, "term.smaller-penalty")):
        side = [index for index in members if terms[index].value * sign > 0]
        kept = max(side, key=lambda index: abs(terms[index].value), default=0)
        for index in side:
            if index != kept:
                _drop(terms, index, notice(code, by=terms[kept].label))


def _cap(members: list[int], terms: list[Term], cap: int) -> None:
    for index in members:
        if terms[index].counted > cap:
            terms[index] = replace(terms[index], counted=cap, reason=notice("term.capped", cap=cap))


def _keep_one_circumstance(
    book: Rulebook, members: list[int], offers: list[Offer], terms: list[Term]
) -> None:
    """Leave one step up, one step down or nothing. The GM's word replaces the character's."""
    step = book.rules.circumstance_step
    reason = notice("term.one-circumstance", step=step)
    eligible = [index for index in members if offers[index].from_gm] or [
        index for index in members if abs(terms[index].value) >= step
    ]
    _keep_extremes(eligible, terms)
    for index in members:
        term = terms[index]
        if index not in eligible:
            _drop(terms, index, reason)
        elif abs(term.counted) > step and not offers[index].from_gm:
            terms[index] = replace(term, counted=step if term.value > 0 else -step, reason=reason)
    _cite(terms, [i for i in members if terms[i].reason], book.cite("single_circumstance"))
