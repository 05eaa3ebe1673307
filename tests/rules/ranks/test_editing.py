from dataclasses import replace
from random import Random

import pytest

from taketen.convert import to_data
from taketen.merging import Conflict
from taketen.rules.ranks import CharacterEdit, budget, edited
from taketen.rules.ranks.editing import form
from taketen.rules.ranks.history import history
from taketen.wording import say
from tests.rules.ranks.making import PLAYER, book, complaint, do, person, words

RULES = book("shattered-gods")
TYPED = person({"rogue": 2}, ranks={"hide": 2}, id="k1")
LEVELLED = do(RULES, TYPED, "level")


def edit(character, recount=None, rules=RULES, **fields):
    return edited(rules, character, CharacterEdit(fields, recount=recount), PLAYER)


def typed_over(opened, choices=None, **fields):
    return CharacterEdit(fields, {name: to_data(opened)[name] for name in fields}, choices or {})


def test_a_character_is_made_from_fields_as_typed():
    made = edit(
        None,
        name=" Dorn ",
        scores={"dex": "16"},
        classes=[{"class": "Rogue", "level": "2"}],
        ranks={"Hide": "+9", "spot": 0},
        armor_penalty="−2",
    )
    assert (made.name, made.game, made.level) == ("Dorn", "shattered-gods", 2)
    assert (made.ranks, made.armor_penalty, made.history) == ({"hide": 9}, -2, ())


def test_a_quick_npc_needs_only_a_name_and_modifiers():
    guard = edit(None, name="Guard", totals={"spot": "+4"})
    assert (guard.totals, guard.classes) == ({"spot": 4}, ())


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"name": " "}, "A character needs a name."),
        (
            {"modifiers": [{"source": " ", "skill": "hide", "value": 1}]},
            "Each modifier needs a name",
        ),
        ({"scores": {"dex": "high"}}, "scores.dex"),
    ],
)
def test_what_cannot_be_saved(fields, message):
    assert message in complaint(edit, TYPED, **fields)


def test_an_edit_touches_only_its_fields_and_never_the_record():
    spell = do(book(), LEVELLED, "begin")
    changed = edit(spell, armor_penalty=-1, history=[], retraining=None, id="x", game="pf1")
    assert changed == replace(spell, armor_penalty=-1)


def test_an_edit_begun_before_a_level_leaves_that_level_whole():
    opened = person({"rogue": 2}, 14, ranks={"hide": 2})
    levelled = do(RULES, opened, "level", intelligence=16, ranks={"spot": 1})
    typed = typed_over(opened, scores={"int": 14, "str": "15"}, ranks={"hide": "3"})
    saved = edited(RULES, levelled, typed, PLAYER)
    assert (saved.scores, saved.level) == ({"int": 16, "str": 15}, 3)
    assert saved.ranks == {"hide": 3, "spot": 1}
    assert do(RULES, do(RULES, saved, "undo"), "undo").scores == {"int": 14, "str": 15}


def test_the_later_of_two_edits_to_one_field_must_choose():
    theirs = edit(TYPED, scores={"int": 10, "str": 12})
    scores = {"int": 10, "str": "18"}
    assert form(RULES, theirs, typed_over(TYPED, scores=scores)).conflicts == (
        Conflict("scores.str", 18, 12),
    )
    assert "choose" in complaint(edited, RULES, theirs, typed_over(TYPED, scores=scores), PLAYER)
    for side, score in (("mine", 18), ("theirs", 12)):
        chosen = typed_over(TYPED, {"scores.str": side}, scores=scores)
        assert edited(RULES, theirs, chosen, PLAYER).scores["str"] == score


OWN = {
    "gm": {"scores": ["str", "dex"], "ranks": ["hide", "climb"], "modifier": "value"},
    "player": {"scores": ["wis", "cha"], "ranks": ["spot", "heal"], "modifier": "active"},
}


@pytest.mark.parametrize("seed", range(40))
def test_any_interleaving_of_two_editors_loses_no_change(seed):
    rng = Random(seed)
    buffs = [{"source": f"buff {n}", "skill": "hide", "value": 0} for n in range(3)]
    stored = edit(LEVELLED, modifiers=buffs)
    expected = to_data(stored)
    forms = {who: (stored, to_data(stored)) for who in OWN}
    steps = [(rng.choice(list(OWN)), rng.random() < 0.3) for _ in range(20)]
    for step, (who, saves) in enumerate([*steps, *((who, True) for who in OWN)], 1):
        opened, typed = forms[who]
        kind, place = rng.choice(["scores", "ranks", "modifier", "add"]), rng.randrange(2)
        for data in (typed, expected):
            if kind == "add":
                data["modifiers"].append(data["modifiers"][2] | {"source": f"{who} {step}"})
            elif kind == "modifier":
                data["modifiers"][place][OWN[who][kind]] = step if who == "gm" else step % 2 == 0
            else:
                data[kind][OWN[who][kind][place]] = step
        if saves:
            fields = {name: typed[name] for name in ("scores", "ranks", "modifiers")}
            stored = edited(RULES, stored, typed_over(opened, **fields), PLAYER)
            forms[who] = stored, to_data(stored)
    assert (stored.scores, stored.ranks) == (expected["scores"], expected["ranks"])
    assert sorted(to_data(stored.modifiers), key=str) == sorted(expected["modifiers"], key=str)


def test_typed_ranks_enter_a_history_only_if_there_is_one():
    assert edit(TYPED, ranks={"hide": 1}).history == ()
    entry = edit(LEVELLED, ranks={"hide": 1}).history[-1]
    assert (entry.kind, entry.ranks, entry.by, entry.at) == (
        "adjust",
        {"hide": -1},
        "Player",
        PLAYER.at,
    )


@pytest.mark.parametrize(
    ("character", "recount", "earned"),
    [(TYPED, None, 12), (TYPED, False, 8), (LEVELLED, None, 12), (LEVELLED, True, 18)],
)
def test_a_new_intelligence_is_a_gain_or_a_correction(character, recount, earned):
    assert budget(RULES, edit(character, recount, scores={"int": 14})).earned == earned


def test_a_correction_is_recorded():
    step = history(RULES, edit(LEVELLED, True, scores={"int": 14})).steps[0]
    assert (words(step.notes), step.by) == (
        ["Points counted afresh, for a new Intelligence"],
        "Player",
    )


def test_the_form_asks_about_intelligence_only_when_it_matters():
    def asked(rules, character, score):
        return form(rules, character, CharacterEdit({"scores": {"int": score}})).recount

    assert [asked(RULES, each, 14) for each in (TYPED, LEVELLED)] == [True, False]
    assert [asked(RULES, each, 14) for each in (None, person())] == [None, None]
    assert asked(RULES, TYPED, 11) is None
    assert asked(book("pf1"), TYPED, 14) is None
    assert asked(book(points_add_int=False), TYPED, 14) is None


def test_the_form_offers_the_rulebooks_choices_and_audits_as_you_type():
    fields = {
        "ranks": {"hide": 6, "gone": 1},
        "specialities": {"Craft Go": "Go"},
        "scores": {"dex": 7},
    }
    shown = form(book(), TYPED, CharacterEdit(fields))
    skills = {each.id: (each.name, each.class_skill, each.cap) for each in shown.skills}
    assert list(skills)[:3] == ["climb", "craft", "craft-go"]
    assert (skills["hide"], skills["craft-go"]) == (("Hide", True, 5), ("Craft (Go)", False, 2))
    assert skills["gone"] == ("gone", False, None)
    assert "Hide is over its cap: ranks 6, cap 5." in words(shown.problems)
    assert (shown.saved, shown.edited.scores) == (TYPED, {"dex": 7})
    assert [each.id for each in shown.skills if each.over_cap] == ["hide"]
    assert (shown.budget.spent, shown.abilities["dex"], shown.game_name) == (7, -2, "Yagura")
    assert (shown.races["human"], list(shown.classes)) == ("Human", ["fighter", "rogue"])
    assert (shown.types, shown.families) == (("competence", "conditional"), {"craft": "Craft"})
    targets = {key: say(text) for key, text in shown.targets.items()}
    assert "gone" not in targets
    assert [targets[key] for key in ("hide", "craft", "dex-skills", "dex")] == [
        "Hide",
        "Craft, every kind",
        "Dexterity skills",
        "Dexterity checks",
    ]
    pathfinder = form(book("pf1"), None, CharacterEdit({}))
    assert pathfinder.favored_offered
    assert [pathfinder.types.count(kind) for kind in ("dodge", "luck", "racial")] == [1, 1, 1]


def test_the_form_of_a_levelled_character():
    shown = form(
        replace(RULES, starter="Pathfinder"), LEVELLED, CharacterEdit({"ranks": {"hide": 3}})
    )
    assert (shown.starter, shown.speeds, shown.saved.history) == ("Pathfinder", ("swim",), ())
    assert not any(skill.over_cap for skill in shown.skills)
    assert not any(skill.over_cap for skill in form(RULES, None, CharacterEdit({})).skills)
    assert complaint(edit, None) == "name: A character needs a name."


def test_a_change_of_intelligence_is_dated():
    clever = person({"rogue": 2}, 14)
    [start] = edit(clever, False, scores={"int": 10}).history
    assert (start.at, start.levels[0].intelligence) == (PLAYER.at, 14)
    assert edit(LEVELLED, True, scores={"int": 14}).history[-1].at == PLAYER.at


def test_an_edit_first_records_what_was_changed_elsewhere():
    changed = edit(replace(LEVELLED, ranks={"hide": 1}), rules=book("srd35"), ranks={"hide": 3})
    assert [(entry.by, entry.ranks) for entry in changed.history[-2:]] == [
        ("", {"hide": -1}),
        ("Player", {"hide": 2}),
    ]
