"""A changed character as an update to its actor: the system's rank fields, and the flag."""

from dataclasses import dataclass, replace
from typing import Any

from taketen.actors.reading import (
    SYSTEM_FIELDS,
    ReadingSource,
    present_toggle,
    rank_cost,
    ranks_in,
    read_source,
    toggle_key,
)
from taketen.actors.stored import FLAG_PATH, ActorFlag, UnreadAnswers, dump
from taketen.actors.sub_skills import new_sub_skills
from taketen.actors.systems import FoundryWorld
from taketen.notices import Notice, RefusedError, notice
from taketen.rulebook.model import Rulebook
from taketen.rulebook.renames import holder
from taketen.rules.character import Character, follow_renames
from taketen.rules.former_ids import as_stored
from taketen.rules.ranks.ledger import added


@dataclass(frozen=True)
class ActorUpdate:
    """An argument for Foundry's `actor.update`, and the edits that it leaves out."""

    update: dict[str, int | str | bool]  # by path: a skill's points, a new sub-skill, or the flag
    kept: tuple[Notice, ...] = ()


def write_actor(
    book: Rulebook,
    world: FoundryWorld,
    data: object,
    prepared: dict[str, Any] | None = None,
    character: Character | None = None,
    answers: UnreadAnswers | None = None,
) -> ActorUpdate:
    """Give the update that saves a character, new answers or both. No change gives no update."""
    source = read_source(book, world, data, prepared or {})
    flag = source.flag.answered(answers)
    update: dict[str, int | str | bool] = {}
    kept: tuple[Notice, ...] = ()
    now = source.reading.character
    given, character = character, character and follow_renames(book, character)
    if given and character and (character != now or source.reading.blank):
        native = source.native
        if (native or "level" in source.reading.owned) and character.level != now.level:
            raise RefusedError("actor.refusal.level", name=now.name, level=now.level)
        kept = _edits_to_owned(source, character)
        # One that brings former ids of its own, as an import may, keeps them where it can.
        character = (
            given
            if given != character and not native
            else as_stored(book, source.stored, character)
        )
        if character.id == source.actor_id:
            # Left out, so that a copy of the actor is a character of its own.
            character = replace(character, id="")
        if native:
            character = _in_fields(book, source, character)
            if not source.reading.locked:
                made, update = new_sub_skills(book, data, source.fields, character)
                fields = source.fields | {name: [skill] for name, skill in made.items()}
                source = replace(source, fields=fields)
            update |= _rank_update(book, source, character)
            flag = _own_part(book, flag, source, character)
        else:
            flag = replace(flag, character=character)
    if flag != source.flag:
        update[FLAG_PATH] = dump(flag)
    return ActorUpdate(update, kept)


def standalone_flags(character: Character) -> dict[str, dict[str, str]]:
    """Give the flags for a new actor that is wholly this character, in any game system."""
    _, scope, key = FLAG_PATH.split(".")
    return {scope: {key: dump(ActorFlag(character=character, standalone=True))}}


def _edits_to_owned(source: ReadingSource, character: Character) -> tuple[Notice, ...]:
    now, owned = source.reading.character, source.reading.owned
    changed = [
        name
        for name in SYSTEM_FIELDS
        if name in owned and getattr(character, name) != getattr(now, name)
    ]
    if any(
        f"scores.{ability}" in owned and character.scores.get(ability) != score
        for ability, score in now.scores.items()
    ):
        changed.append("scores")
    what = [notice(f"actor.owned.{name}") for name in dict.fromkeys(changed)]
    return (notice("actor.kept", what=what),) if what else ()


def _in_fields(book: Rulebook, source: ReadingSource, character: Character) -> Character:
    """Put ranks gained under a present id in the system's skill that leads to it."""
    homes = {holder(book, name): name for name in source.fields}

    def placed(ranks: dict[str, float]) -> dict[str, float]:
        return added(*({k if k in source.fields else homes.get(k, k): v} for k, v in ranks.items()))

    if homes.keys() <= source.fields.keys():
        return character
    history = tuple(replace(entry, ranks=placed(entry.ranks)) for entry in character.history)
    return replace(character, ranks=placed(character.ranks), history=history)


def _rank_update(
    book: Rulebook, source: ReadingSource, character: Character
) -> dict[str, int | str]:
    now = source.reading.character
    update: dict[str, int | str] = {}
    for name, skills in source.fields.items():
        wanted, cost = character.ranks.get(name, 0), rank_cost(book, now, name)
        best = max(skills, key=lambda skill: skill.points)
        if wanted == ranks_in(book, best, cost):
            continue
        if locked := source.reading.locked:
            if wanted == source.stored.ranks.get(name):
                continue  # bought before the skill was mapped, and still in the flag
            raise RefusedError.of(locked)
        if (points := wanted * cost) % 1:
            raise RefusedError("actor.refusal.half-point", skill=best.name)
        # Of several skills mapped to one, the highest counts, so none may stay above it.
        update |= {
            each.field: int(points) for each in skills if each is best or each.points > points
        }
    return update


def _own_part(
    book: Rulebook, flag: ActorFlag, source: ReadingSource, character: Character
) -> ActorFlag:
    """Keep of a character only what the system has no place for."""
    now, empty = source.stored, Character(character.game, "", ())
    granted = set(now.class_skills) - set(source.kept.class_skills)
    own = replace(
        character,
        **{name: getattr(empty, name) for name in ("name", *SYSTEM_FIELDS)},
        ranks={
            name: held
            for name, held in (dict.fromkeys(source.fed, 0) | character.ranks).items()
            if name not in source.fields or (source.reading.locked and name in source.kept.ranks)
            if held != source.fed.get(name)
        },
        specialities={
            name: text for name, text in character.specialities.items() if name not in source.fields
        },
        from_system=False,
        class_skills=tuple(name for name in character.class_skills if name not in granted),
        bonus_points=source.kept.bonus_points + character.bonus_points - now.bonus_points,
        modifiers=tuple(each for each in character.modifiers if not each.system),
    )
    theirs = [each for each in character.modifiers if each.system]
    # A switch outlasts its bonus being away for a while, as when a buff ends and is cast again.
    on = {toggle_key(each) for each in theirs if each.active}
    off = {key for key in flag.off if present_toggle(book, key) not in on}
    off |= {toggle_key(each) for each in theirs if not each.active} - {
        present_toggle(book, key) for key in off
    }
    return replace(flag, character=None if own == empty else own, off=tuple(sorted(off)))
