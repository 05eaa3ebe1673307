"""Formulas, inputs, targets and amounts, with invented uses of every kind that a GM may have."""

import pytest

from taketen import InvalidInputError, RefusedError, say
from taketen.convert import read
from taketen.rulebook.loading import load_rulebook
from taketen.rules.checks import Attempt, resolve
from taketen.rules.choices import choices
from taketen.rules.inputs import settled
from taketen.rules.odds import chances
from taketen.rules.preparing import prepare
from taketen.rules.task import Task
from tests.rules.making import ASKING, attempt, book, check, hero

BOOK = book("yagura", ASKING)


def result(use, die=10, character=None, **task):
    return attempt(BOOK, character or hero(speed=30), "wits", use=use, die=die, **task)


def aimed(use, target, skill="wits", **task):
    return settled(BOOK, hero(), read({"skill": skill, "use": use, **task}, Task), target)


def words(action, *args, **kwargs):
    with pytest.raises(InvalidInputError) as error:
        action(*args, **kwargs)
    return say(error.value.notice)


@pytest.mark.parametrize(("cr", "dc"), [(3, 19), ("3", 19), ("1/3", 16), (0.5, 16), (0, 16)])
def test_a_formula_gives_the_dc(cr, dc):
    assert result("insight", inputs={"cr": cr}).dc == dc


def test_a_missing_number_is_asked_for_and_never_taken_as_0():
    made = result("insight")
    assert (made.dc, made.outcome, made.amount, made.needs) == (None, None, None, ("cr",))
    assert "needs a number for: cr" in words(
        chances, BOOK, check(BOOK, hero(), "wits", use="insight")
    )
    assert (result("insight", dc=12).dc, result("insight", dc=12).needs) == (12, ())


@pytest.mark.parametrize(
    ("given", "dc"), [({}, 12), ({"friend": "A stranger"}, 20), ({"friend": 17}, 17)]
)
def test_a_choice_is_given_by_name_or_number_and_may_have_a_default(given, dc):
    assert result("hint", inputs=given).dc == dc


@pytest.mark.parametrize(
    ("use", "inputs", "message"),
    [
        ("insight", {"cr": -1}, "cr: the number must be from 0"),
        ("insight", {"cr": "high"}, "cr: expected a number, but found high"),
        ("insight", {"hd": 2}, "There is no number called “hd”"),
        ("hint", {"friend": "foe"}, "There are: close, a-stranger"),
        (None, {"cr": 2}, "There is no number called “cr”"),
    ],
)
def test_a_bad_input_is_named(use, inputs, message):
    assert message in words(aimed, use, None, inputs=inputs)


def test_a_dc_past_the_limit_is_refused():
    assert "a DC of 5016" in words(result, "insight", inputs={"cr": 5000})


def test_five_bands():
    bands = [result("hint", die, dc=10).band for die in (20, 15, 10, 5, 4)]
    assert bands == ["all", "much", "some", "nothing", "wrong"]


def test_a_condition_changes_the_dc_or_the_roll_and_may_count_by_the_step():
    made = result("scale", conditions=["wet", "feet-35", "load-2"])
    assert (made.dc, made.total) == (15 + 5 + 3, 10 - 4)
    assert [say(term.label) for term in made.dc_terms] == ["Wet", "Distance: 35"]
    assert result("scale", inputs={"feet": 35}).dc == 18
    assert result("scale", dc=10, conditions=["wet"]).dc == 15


def test_conditions_on_the_dc_and_the_roll_exclude_each_other_and_the_loser_does_nothing():
    made = result("scale", 20, conditions=["wet", "dash"])
    assert (made.dc, made.total, made.amount, made.seconds) == (20, 20, 7, 60)


def test_against_an_opponent_a_harder_dc_is_a_penalty():
    made = result("scale", conditions=["wet"], against=[5])
    assert (made.total, made.dc, made.dc_terms) == (5, None, ())


def test_haste_is_bought_with_a_penalty_and_the_quickest_counts():
    times = [
        say(result("scale", conditions=ticks).time) for ticks in ([], ["hurry"], ["hurry", "dash"])
    ]
    assert times == ["1 minute", "2 rounds", "standard action"]


@pytest.mark.parametrize(
    ("die", "ticks", "amount", "mishap", "damage"),
    [
        (15, [], 7, False, None),
        (19, ["dash"], 15, False, None),
        (11, [], 0, False, None),
        (10, [], 0, True, 4),
    ],
)
def test_a_result_has_its_progress_and_its_mishap(die, ticks, amount, mishap, damage):
    made = result("scale", die, conditions=ticks, inputs={"height": 45})
    assert (made.amount, made.unit, made.mishap, made.damage) == (amount, "Feet", mishap, damage)


def test_a_speed_or_a_height_is_asked_for_only_when_it_matters():
    assert [result("scale", die, hero()).needs for die in (15, 12, 1)] == [
        ("own-speed",),
        (),
        ("height",),
    ]
    assert result("scale", 15, hero(), inputs={"own-speed": 20}).amount == 5
    assert result("scale", 15, inputs={"own-speed": 20}).amount == 7


def test_a_roll_can_set_somebody_elses_dc():
    made = result("stash", 13)
    assert (made.outcome, made.amount, made.unit) == (None, 13, "DC to find it")


def test_an_ability_with_no_check_needs_its_ranks_and_no_die():
    skilled = hero(ranks={"wits": 3})
    made = result("bind", 1, skilled, threatened=True)
    assert (made.outcome, made.no_check, made.amount, made.seconds) == ("success", True, 13, 60)
    [method] = choices(BOOK, skilled, Task("wits", "bind")).methods
    assert (say(method.name), say(method.worth)) == ("Do it", "Escape DC: 13")
    with pytest.raises(RefusedError):
        result("bind")


def test_a_formula_gives_the_time():
    assert result("study", inputs={"spell-level": 3}).seconds == 10_800


def test_a_target_answers_what_was_not_given():
    ogre = hero(cr="3", hit_dice=5, base_attack=4, scores={"wis": 12}, totals={"vault": 7})
    assert aimed("insight", ogre).inputs == {"cr": 3}
    assert aimed("insight", ogre, inputs={"cr": 9}).inputs == {"cr": 9}
    assert aimed("distract", ogre).inputs == {"vault-bonus": 7, "base-attack": 4, "wis-mod": 1}


def test_what_a_target_lacks_is_left_to_ask_for():
    assert aimed("distract", hero(totals={"wade": 2})).inputs == {}
    with_levels = hero(classes=[{"class": "acrobat", "level": 2}])
    assert aimed("distract", with_levels).inputs == {"vault-bonus": 0, "wis-mod": 0}


@pytest.mark.parametrize(
    ("skill", "kind", "field"),
    [
        ("knowledge-local", "undead", "knowledge-religion"),
        ("knowledge", "Magical beast", "knowledge-arcana"),
        ("knowledge-local", None, "knowledge-local"),
    ],
)
def test_a_targets_type_picks_the_field(skill, kind, field):
    assert aimed("monster", hero(creature_type=kind), skill).skill == field


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (
            'dc = "15 + spel-level"',
            "dc: There is no number called “spel-level”. Did you mean spell-level",
        ),
        ('dc = "10 + total"', "dc: There is no number called “total”"),
        ('dc = "15-20"', "dc: “15-20” is not a number or a formula"),
        ('amount = "total /"', "amount: “total /” is not a number or a formula"),
        ('bonus = "cr"', "bonus: There is no number called “cr”"),
        ('inputs = [{ name = "Total" }]', "“total” is a number that Take Ten works out"),
        ('conditions.x = { name = "X", value = 1, dc = 1 }', "both the roll and the DC"),
    ],
)
def test_a_rulebooks_formulas_are_checked_as_it_loads(lines, message):
    said = words(load_rulebook, "pf1", f'[skills.climb.uses.new]\nname = "New"\n{lines}')
    assert "skills.climb.uses.new" in said
    assert message in said


def test_house_rules_that_set_a_conditions_bonus_replace_its_change_of_dc():
    house = load_rulebook("pf1", "skills.climb.uses.rope.conditions.slippery.value = -10")
    made = attempt(house, hero(), "climb", use="rope", die=12, conditions=["slippery"])
    assert (made.dc, made.total) == (5, 2)


@pytest.mark.parametrize(
    ("dc", "notes"), [(15, ["Taking 20 includes the misses on the way: falls"]), (5, []), (1, [])]
)
def test_a_yagura_take_20_says_what_harm_it_includes(dc, notes):
    made = attempt(BOOK, hero(), "wits", use="scale", take=20, dc=dc)
    assert (made.die, [say(note) for note in made.notes]) == (20, notes)


@pytest.mark.parametrize("game", ["srd35", "pf1"])
@pytest.mark.parametrize("skill", ["climb", "appraise", "sense-motive", "swim"])
def test_a_skills_own_rules_bar_take_20_on_an_improvised_task(game, skill):
    rules = load_rulebook(game)
    with pytest.raises(RefusedError):
        resolve(rules, prepare(rules, hero(), Task(skill, dc=20)), Attempt(take=20))


def test_in_yagura_they_make_it_count_as_1_or_warn_and_they_do_not_bind_a_use():
    assert attempt(BOOK, hero(), "appraise", take=20, dc=20).die == 1
    [note] = attempt(BOOK, hero(), "climb", take=20, dc=20).notes
    assert "a miss can do harm" in say(note)
    assert attempt(BOOK, hero(), "heal", use="first-aid", take=20).die == 20


def test_a_renamed_skill_still_gives_a_targets_bonus():
    renamed = '[renamed]\nspot = "notice"\n[skills.notice]\nname = "Notice"\n'
    use = '[skills.hide.uses.past]\nname = "Past"\ndc = "10 + spot-bonus"\n'
    rules = load_rulebook("yagura", renamed + use)
    task = settled(rules, hero(), Task("hide", "past"), hero(totals={"notice": 6}))
    assert prepare(rules, hero(), task).dc == 16
