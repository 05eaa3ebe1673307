import json
from dataclasses import replace
from pathlib import Path

import pytest

from taketen.convert import read, to_compact_data
from taketen.rules.character import Character, ClassLevels
from taketen.rules.history import HistoryEntry, LevelChange, RetrainingPeriod
from taketen.rules.ranks import RankChange, apply, audit, budget, reconcile, revision
from taketen.rules.ranks.history import history
from taketen.wording import say
from tests.rules.ranks.making import (
    GM,
    PLAYER,
    after_days,
    book,
    complaint,
    do,
    look,
    person,
    words,
)

FULL = {"hide": 4, "spot": 4, "locks": 4, "climb": 4}
ONE_EACH = dict.fromkeys(FULL, 1)
ROGUE = person({"rogue": 1}, ranks=FULL)
STALE = "Kira has changed since this was prepared, or it is already done. Nothing was changed."
NOTHING = "There is nothing that can be undone here."


def through_a_file(character):
    return read(json.loads(json.dumps(to_compact_data(character))), Character)


def told(rules, character):
    return [
        (say(step.title), [(say(each.label), each.value) for each in step.ranks], words(step.notes))
        for step in history(rules, character).steps
    ]


def test_a_change_delivered_twice_applies_once():
    ended = after_days(book(), person({"rogue": 5}, ranks={"hide": 8}), 3)
    change = RankChange("retrain", revision(ended), {"hide": -3, "spot": 3})
    done = through_a_file(apply(book(), ended, change, PLAYER))
    assert done.ranks == {"hide": 5, "spot": 3}
    assert complaint(apply, book(), done, change, PLAYER) == STALE
    assert complaint(apply, book(), do(book(), done, "undo"), change, PLAYER) == STALE


@pytest.mark.parametrize(
    "edit",
    [
        {"ranks": FULL | {"hide": 3}},
        {"classes": (ClassLevels("rogue", 2),)},
        {"scores": {"int": 12}},
        {"race": "human"},
        {"bonus_points": 1},
    ],
)
def test_a_change_does_not_fit_a_character_that_has_changed(edit):
    change = RankChange("level", look(book(), ROGUE, "level").revision, ONE_EACH)
    assert complaint(apply, book(), replace(ROGUE, **edit), change, PLAYER) == STALE


def test_a_change_still_fits_after_edits_that_do_not_bear_on_it():
    change = RankChange("level", revision(ROGUE), ONE_EACH)
    reordered = dict(reversed(FULL.items())) | {"heal": 0}
    other = replace(ROGUE, name="K", armor_penalty=-2, ranks=reordered)
    assert apply(book(), other, change, PLAYER).level == 2


def test_exporting_and_importing_grant_nothing_again():
    raised = do(book(), ROGUE, "level", GM, ranks={"hide": 2}, override="A boon")
    again = through_a_file(reconcile(book(), through_a_file(raised)))
    assert again == raised
    assert (budget(book(), again), revision(again)) == (budget(book(), raised), revision(raised))


def test_only_a_gm_overrides_and_it_is_recorded():
    greedy = {"ranks": ONE_EACH | {"hide": 2}, "override": "A boon"}
    assert complaint(do, book(), ROGUE, "level", **greedy) == "Only a GM can override a refusal."
    raised = do(book(), ROGUE, "level", GM, **greedy)
    step = history(book(), do(book(), raised, "undo")).steps[0]
    assert (step.by, step.at, step.undone) == ("Gamemaster", GM.at, True)
    assert (step.override.reason, words(step.override.refusals)) == (
        "A boon",
        [
            "Hide is over its cap: ranks 6, cap 5.",
            "That costs more skill points than there are: 5 of 4.",
        ],
    )
    assert len(audit(book(), raised)) == 2
    assert do(book(), ROGUE, "level", GM, override="").history[-1].override.reason == ""
    assert do(book(), ROGUE, "level", GM, ranks=ONE_EACH, override="").history[-1].override is None


def test_an_override_cannot_make_a_file_that_would_not_open():
    assert do(book(), ROGUE, "spend", GM, ranks={"hide": 1996}, override="").ranks["hide"] == 2000
    message = complaint(do, book(), ROGUE, "spend", GM, ranks={"hide": 1997}, override="")
    assert "ranks.hide" in message
    assert "0 to 2000" in message


def test_undo_walks_back_to_the_start_and_keeps_the_record():
    second = do(book(), ROGUE, "level", class_="fighter", ranks={"swim": 2})
    ended = after_days(book(), second, 6, "interrupt")
    moved = do(book(), ended, "retrain", ranks={"swim": -2, "heal": 2})
    assert [step.undoable for step in history(book(), moved).steps] == [True, False, False]

    back = do(book(), moved, "undo")
    assert (back.ranks, back.retraining) == (second.ranks, ended.retraining)
    back = do(book(), back, "undo")
    assert (back.ranks, back.classes) == (FULL, ROGUE.classes)
    assert complaint(do, book(), back, "undo") == NOTHING
    assert complaint(do, book(), person(), "undo") == NOTHING
    assert told(book(), do(book(), back, "level", ranks=ONE_EACH))[0][0] == "Level 2: Rogue"
    assert told(book(), back)[:2] == [
        ("Retrained for 6 days, then interrupted", [("Swim", -2), ("Heal", 2)], []),
        ("Level 2: Fighter", [("Swim", 2)], []),
    ]
    assert told(book(), back)[2][::2] == ("Before this history", ["Rogue levels +1"])


def test_undo_leaves_a_new_spell_alone():
    moved = do(book(), after_days(book(), ROGUE, 6), "retrain", ranks={"hide": -1, "heal": 1})
    running = do(book(), moved, "begin")
    settled_again = do(book(), do(book(), running, "undo"), "retrain")
    assert settled_again.retraining == running.retraining


@pytest.mark.parametrize(
    "levels", [(LevelChange("rogue", 2),), (LevelChange("monk"), LevelChange("monk", -1))]
)
def test_undo_refuses_a_level_that_no_level_up_wrote(levels):
    character = person({"rogue": sum(each.count for each in levels)})
    character = replace(character, history=(HistoryEntry("level", levels=levels),))
    assert complaint(do, book(), character, "undo") == NOTHING


def test_a_step_tells_what_else_it_did():
    rules = book("pf1", save_points=False, cap_per_skill=False)
    raised = do(rules, person(), "level", favored=True, intelligence=12, ranks={"hide": 1})
    assert told(rules, raised) == [
        ("Level 1: Rogue", [("Hide", 1)], ["Intelligence +2", "Favoured class", "5 points lapsed"])
    ]


def test_a_typed_in_character_needs_no_history():
    assert reconcile(book(), ROGUE) is ROGUE
    assert history(book(), ROGUE).steps == ()


def test_changes_in_another_sheet_enter_the_history():
    rules = book("shattered-gods")
    known = do(rules, person({"rogue": 1}), "spend", ranks={"hide": 1, "spot": 1})
    assert reconcile(rules, known) is known
    classes = (ClassLevels("rogue", 2), ClassLevels("fighter", 1))
    raised = replace(known, classes=classes, scores={"int": 14}, ranks={"hide": 3})
    raised = reconcile(rules, raised, by="Player", at="now")
    assert told(rules, raised)[0] == (
        "Edited",
        [("Spot", -1), ("Hide", 2)],
        ["Rogue levels +1", "Fighter levels +1"],
    )
    assert (raised.history[-1].by, raised.history[-1].at) == ("Player", "now")
    assert budget(rules, replace(raised, scores={"int": 18})).earned == 4 + 6 + 4
    assert reconcile(rules, raised) is raised
    assert complaint(do, rules, raised, "undo") == NOTHING

    lowered = reconcile(rules, replace(raised, classes=known.classes))
    assert told(rules, lowered)[0][2] == ["Rogue levels -1", "Fighter levels -1"]
    assert budget(rules, lowered).earned == 4


def test_ranks_edited_elsewhere_can_be_undone():
    edited = replace(do(book(), ROGUE, "level", ranks=ONE_EACH), ranks={"hide": 1})
    assert history(book(), edited).steps[0].undoable
    assert do(book(), edited, "undo").ranks == dict.fromkeys(FULL, 5)


def test_ranks_in_a_skill_that_the_rulebook_lost_can_be_moved_or_refunded():
    character = person({"rogue": 1}, ranks={"hide": 4, "flying": 3, "gone": 0})
    shown = history(book(), character)
    assert (shown.lost, shown.skills["spot"]) == ({"flying": 3}, "Spot")
    assert (shown.revision, shown.budget.spent) == (revision(character), 7)
    moved = do(book(), character, "move", from_="flying", to="spot")
    assert moved.ranks == {"hide": 4, "spot": 3}
    assert told(book(), moved)[0][:2] == ("Moved from a lost skill", [("flying", -3), ("Spot", 3)])
    assert (history(book(), moved).lost, history(book(), moved).skills) == ({}, {})
    assert do(book(), character, "move", from_="flying").ranks == {"hide": 4}
    assert "over its cap" in complaint(do, book(), character, "move", from_="flying", to="hide")
    assert "flying" in complaint(do, book(), character, "move", from_="flying", to="flying")
    for name in ("hide", "gone"):
        assert complaint(do, book(), character, "move", from_=name, to="spot") == (
            f"“{name}” is not a skill that the rulebook has lost, or it has no ranks."
        )


def test_the_saved_sample_of_format_1_opens():
    text = (Path(__file__).parents[2] / "samples/character-history-1.json").read_text("utf-8")
    character = read(json.loads(text), Character)
    assert reconcile(book(), character) is character
    assert {entry.kind for entry in character.history} == {"start", "level", "retrain", "adjust"}
    assert to_compact_data(character) == json.loads(text)
    assert character.retraining.since == 86_400


def test_the_start_is_dated_and_is_never_undone():
    character = person(ranks={"hide": 1}, bonus_points=2)
    back = do(book("pf1"), do(book("pf1"), character, "level"), "undo")
    assert (back.history[0].at, back.history[0].by) == (PLAYER.at, "")
    assert complaint(do, book("pf1"), back, "undo") == NOTHING


def test_a_step_lists_losses_then_gains_by_name():
    entry = HistoryEntry(
        "retrain", {"swim": 1, "spot": -1, "hide": 2, "climb": -2}, spell=RetrainingPeriod(6)
    )
    character = replace(person(), history=(entry,))
    assert told(book(), character)[-1][:2] == (
        "Retrained for 6 days",
        [("Climb", -2), ("Spot", -1), ("Hide", 2), ("Swim", 1)],
    )


def test_an_entry_of_no_levels_forgets_none():
    rules = book("shattered-gods")
    raised = do(rules, ROGUE, "level")
    noted = replace(
        raised, history=(*raised.history, HistoryEntry("adjust", {}, (LevelChange("rogue", 0),)))
    )
    assert reconcile(rules, noted) is noted
