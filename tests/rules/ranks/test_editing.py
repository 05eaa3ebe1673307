from dataclasses import replace

import pytest

from taketen.rules.ranks import CharacterEdit, budget, edited, revision
from taketen.rules.ranks.editing import form
from taketen.rules.ranks.history import history
from taketen.wording import say
from tests.rules.ranks.making import PLAYER, book, complaint, do, person, words

RULES = book("shattered-gods")
TYPED = person({"rogue": 2}, ranks={"hide": 2}, id="k1")
LEVELLED = do(RULES, TYPED, "level")


def edit(character, recount=None, rules=RULES, **fields):
    confirmed = revision(character) if character else ""
    return edited(rules, character, CharacterEdit(fields, confirmed, recount), PLAYER)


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


def test_ranks_and_classes_are_not_saved_over_a_newer_character():
    for fields in ({"ranks": {}}, {"classes": []}):
        assert "has changed" in complaint(
            edited, RULES, LEVELLED, CharacterEdit(fields, revision(TYPED)), PLAYER
        )
    assert edited(RULES, LEVELLED, CharacterEdit({"name": "K"}, revision(TYPED)), PLAYER).level == 3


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
    assert (shown.revision, shown.saved) == (revision(TYPED), TYPED)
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
    assert complaint(edit, None) == "A character needs a name."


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
