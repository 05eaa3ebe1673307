import pytest
from hypothesis import given
from hypothesis import strategies as st

from taketen.notices import InvalidInputError, RefusedError
from taketen.rulebook.loading import GAMES
from taketen.wording import say
from tests.rules.making import book, check, hero

ACROBAT = [{"class": "acrobat", "level": 3}]


def lines(prepared):
    return [
        (say(term.label), term.group, term.value, term.counted, say(term.reason or ""))
        for term in prepared.terms
    ]


def cited(prepared):
    return {ruling for term in prepared.terms for ruling in term.rulings}


def test_yagura_lists_capped_and_dropped_terms_with_reasons():
    character = hero(
        ("gear", 2, "cloak"),
        ("spell", 5, "charm"),
        ("untyped", -4, "curse"),
        ("racial", -1, "tired"),
        ranks={"vault": 3},
        scores={"dex": 15},
    )
    assert lines(check(book(), character)) == [
        ("Ranks", "ranks", 3, 3, ""),
        ("Dexterity", "ability", 2, 2, ""),
        ("cloak", "competence", 2, 0, "does not stack with charm"),
        ("charm", "competence", 5, 3, "competence is capped at +3"),
        ("curse", "competence", -4, -4, ""),
        ("tired", "competence", -1, 0, "only the worst penalty counts, which is curse"),
    ]


@pytest.mark.parametrize(
    ("game", "modifiers", "total"),
    [
        ("yagura", [("competence", 3)], 3),
        ("yagura", [("competence", 2), ("competence", 2)], 2),
        ("yagura", [("competence", -9)], -9),
        ("yagura", [("ranks", 2), ("aid", 2), ("armor", 2)], 2),
        ("yagura", [("conditional", 2), ("conditional", 2), ("feat", 9)], 7),
        ("yagura", [("conditional", 2, "Rope"), ("conditional", 4, "rope")], 4),
        ("yagura", [("conditional", 2, "rope"), ("conditional", -2, "rope")], -2),
        ("yagura", [("circumstance", 2), ("circumstance", 2)], 2),
        ("yagura", [("circumstance", 5)], 2),
        ("yagura", [("circumstance", -5)], -2),
        ("yagura", [("circumstance", 1)], 0),
        ("yagura", [("circumstance", 4), ("circumstance", -2)], 0),
        ("shattered-gods", [("competence", 5), ("competence", 2), ("luck", -1), ("luck", -1)], 5),
        ("shattered-gods", [("conditional", 2, "rope"), ("conditional", 2, "rope")], 4),
        ("srd35", [("competence", 5), ("competence", 2), ("luck", 1)], 6),
        ("srd35", [("morale", 2), ("morale", -1), ("morale", -3)], -1),
        ("srd35", [("racial", 2), ("racial", 1)], 2),
        ("srd35", [("aid", 2), ("aid", 1)], 2),
        ("srd35", [(kind, 1) for kind in ("untyped", "dodge", "circumstance", "synergy") * 2], 8),
        ("pf1", [("racial", 2), ("racial", 1), ("synergy", 1), ("synergy", 1)], 4),
    ],
)
def test_stacking(game, modifiers, total):
    assert check(book(game), hero(*modifiers)).modifier == total


KINDS = st.sampled_from(["competence", "conditional", "circumstance", "untyped", "racial"])
MODIFIERS = st.lists(st.tuples(KINDS, st.integers(-6, 6), st.sampled_from("abc")), max_size=8)


@given(st.sampled_from(GAMES), MODIFIERS, st.randoms())
def test_order_never_matters_and_every_loss_is_explained(game, modifiers, random):
    first = check(book(game), hero(*modifiers))
    random.shuffle(modifiers)
    assert check(book(game), hero(*modifiers)).modifier == first.modifier
    assert len(first.terms) == 2 + len(modifiers)
    assert all((term.counted != term.value) == bool(term.reason) for term in first.terms)


@pytest.mark.parametrize(
    ("game", "ranks", "total", "rulings"),
    [
        ("yagura", 1, 1, set()),
        ("shattered-gods", 0, 3, {"class_bonus_needs_rank"}),
        ("shattered-gods", 1, 4, set()),
        ("srd35", 1.5, 1, set()),
        ("pf1", 0, 0, set()),
        ("pf1", 1, 4, set()),
    ],
)
def test_class_bonus_and_whole_ranks(game, ranks, total, rulings):
    prepared = check(book(game), hero(classes=ACROBAT * 2, ranks={"vault": ranks}))
    assert (prepared.modifier, cited(prepared)) == (total, rulings)


@pytest.mark.parametrize(
    ("game", "skill", "total", "rulings"),
    [
        ("yagura", "vault", -3, {"armor_is_competence"}),
        ("yagura", "wade", -3, {"armor_is_competence", "armor_counts_once"}),
        ("shattered-gods", "vault", -5, set()),
        ("shattered-gods", "int", 0, set()),
        ("srd35", "wade", -6, set()),
        ("srd35", "vault", -5, set()),
    ],
)
@pytest.mark.parametrize("penalty", [-3, 3])
def test_armour(game, skill, total, rulings, penalty):
    prepared = check(book(game), hero(("competence", -2), armor_penalty=penalty), skill)
    assert (prepared.modifier, cited(prepared)) == (total, rulings)


def test_armour_adds_once_the_ruling_is_changed():
    character = hero(("competence", -2), armor_penalty=-3)
    assert check(book(armor_is_competence=False), character).modifier == -5


def test_shattered_gods_cites_its_stacking_only_where_it_decided():
    rulebook = book("shattered-gods")
    assert cited(check(rulebook, hero(("luck", 1), ("luck", 1)))) == {"stacking"}
    assert not cited(check(rulebook, hero(("luck", 1), ("untyped", 1), ("untyped", 1))))


@pytest.mark.parametrize(
    ("conditions", "total"),
    [
        (["run-up", "pole"], 3),
        (["run-up", "run-up"], 2),
        (["run-up", "standing"], -4),
        (["wind", "pole"], 1),
    ],
)
@pytest.mark.parametrize("game", GAMES)
def test_conditions_add_unless_one_rules_another_out(game, conditions, total):
    assert check(book(game), hero(), use="gap", conditions=conditions).modifier == total


def test_an_excluded_condition_says_what_ruled_it_out():
    prepared = check(book(), hero(), use="gap", conditions=["wind", "pole"])
    assert ("Wind", "conditional", -3, 0, "ruled out by Pole") in lines(prepared)


def test_a_condition_that_the_character_carries_is_not_counted_again():
    character = hero(("conditional", 2, "Run up"))
    assert check(book(), character, use="gap", conditions=["run-up"]).modifier == 2


def test_an_unknown_condition_is_named():
    with pytest.raises(InvalidInputError) as error:
        check(book(), hero(), use="gap", conditions=["poll"])
    assert say(error.value.notice) == "There is no condition called “poll”. Did you mean pole?"


def test_the_gms_circumstance_replaces_the_characters_own_in_yagura():
    prepared = check(book(), hero(("circumstance", -2)), circumstance=2)
    assert (prepared.modifier, cited(prepared)) == (2, {"single_circumstance"})
    assert not cited(check(book(), hero(), circumstance=-2))
    assert check(book("pf1"), hero(("circumstance", -2)), circumstance=5).modifier == 3


@pytest.mark.parametrize("value", [1, -1, 4, -3])
def test_yagura_refuses_any_other_circumstance(value):
    with pytest.raises(RefusedError) as error:
        check(book(), hero(), circumstance=value)
    assert say(error.value.notice) == "A circumstance is −2, 0 or +2 in this game."
    assert error.value.notice.values["rulings"] == ("single_circumstance",)
    assert check(book(), hero(), circumstance=value, override=True).modifier == value


@pytest.mark.parametrize(
    ("target", "reaches"),
    [
        ("all", {"vault", "wade", "craft-kites"}),
        ("dex-skills", {"vault"}),
        ("untrained", {"wade", "craft-kites"}),
        ("craft", {"craft-kites"}),
        ("Craft (kites)", {"craft-kites"}),
        ("dex", {"dex"}),
        ("ability-checks", {"dex", "str"}),
    ],
)
def test_what_a_modifier_reaches(target, reaches):
    character = hero(modifiers=[{"source": "x", "skill": target, "value": 2}], ranks={"vault": 1})
    skills = ("vault", "wade", "craft-kites", "dex", "str")
    assert {s for s in skills if check(book(), character, s).modifier >= 2} == reaches


def test_switched_off_and_situational_modifiers_wait_to_be_asked_for():
    base = {"skill": "vault", "value": 2}
    modifiers = [
        base | {"source": "off", "active": False},
        base | {"source": "On stone", "situational": True},
    ]
    character = hero(modifiers=modifiers)
    assert check(book("pf1"), character).modifier == 0
    assert check(book("pf1"), character, conditions=["on-stone"]).modifier == 2


def test_a_characters_own_key_ability_is_used_for_every_purpose():
    character = hero(
        scores={"str": 6, "dex": 18},
        key_abilities={"wade": "dex"},
        modifiers=[{"source": "x", "skill": "dex-skills", "value": 1}],
    )
    assert check(book(), character, "wade").modifier == 5


@pytest.mark.parametrize(("score", "modifier"), [(1, -5), (9, -1), (11, 0), (12, 1), (None, 0)])
def test_a_plain_ability_check(score, modifier):
    character = hero(scores={"dex": score}, armor_penalty=-4, classes=ACROBAT)
    assert lines(check(book("shattered-gods"), character, "dex")) == [
        ("Dexterity", "ability", modifier, modifier, "")
    ]


EXTRAS = """
synergies = [
  { from = "wade", to = "vault" },
  { from = "craft", to = "vault", when = "with a pole" },
]
[races.hopper]
name = "Hopper"
modifiers = [{ source = "Legs", skill = "vault", type = "racial", value = 4 }]
"""


def test_synergies_need_five_ranks_and_some_need_a_tick():
    rulebook = book("srd35", EXTRAS)
    assert check(rulebook, hero(ranks={"wade": 4.5})).modifier == 0
    skilled = hero(ranks={"wade": 5, "craft-poles": 5})
    assert check(rulebook, skilled).modifier == 2
    assert lines(check(rulebook, skilled, conditions=["synergy-craft"]))[2:] == [
        ("Synergy with Wade", "synergy", 2, 2, ""),
        ("Synergy with Craft (with a pole)", "synergy", 2, 2, ""),
    ]
    with pytest.raises(InvalidInputError):
        check(rulebook, hero(ranks={"wade": 5, "craft-poles": 4}), conditions=["synergy-craft"])


def test_a_quick_npcs_modifier_is_finished_but_for_named_modifiers():
    rulebook = book("srd35", EXTRAS)
    fields = {"race": "hopper", "scores": {"dex": 18}, "armor_penalty": -2, "ranks": {"wade": 5}}
    assert check(rulebook, hero(("luck", 1), **fields)).modifier == 4 + 4 + 2 + 1 - 2
    assert lines(check(rulebook, hero(("luck", 1), totals={"vault": 7}, **fields))) == [
        ("Modifier", "flat", 7, 7, ""),
        ("m0", "luck", 1, 1, ""),
    ]


def test_every_kind_of_term_is_worded():
    rulebook = book(more='[skills.vault.uses.hop]\nname = "Hop"\nbonus = 4', class_bonus=3)
    modifiers = [("conditional", 3, "rope"), ("conditional", 1, "rope"), ("circumstance", 2, "kit")]
    character = hero(*modifiers, ("gear", 3, "boots"), classes=ACROBAT, armor_penalty=-1)
    assert lines(check(rulebook, character, use="hop", circumstance=-2))[2:] == [
        ("Class skill", "class", 3, 3, ""),
        ("rope", "conditional", 3, 3, ""),
        ("rope", "conditional", 1, 0, "one condition counts once"),
        ("kit", "circumstance", 2, 0, "one circumstance of ±2 counts"),
        ("boots", "competence", 3, 3, ""),
        ("Armour penalty", "competence", -1, -1, ""),
        ("Hop", "conditional", 4, 4, ""),
        ("Circumstance", "circumstance", -2, -2, ""),
    ]


def test_a_synergy_from_a_speciality_is_named_after_it():
    prepared = check(book("srd35"), hero(ranks={"knowledge-local": 5}), "gather-information")
    assert lines(prepared)[2][0] == "Synergy with Knowledge (local)"


def test_a_characters_own_conditions_exclude_in_order_of_weight():
    def condition(source, value, *excludes):
        return {"source": source, "skill": "vault", "value": value, "excludes": excludes}

    chain = [
        condition("a", 8, "b"),
        condition("b", 4, "c"),
        condition("c", 2, "d"),
        condition("d", 1),
    ]
    assert check(book("pf1"), hero(modifiers=chain)).modifier == 8 + 2


def test_a_speciality_has_its_own_key_ability_or_else_its_familys():
    keys = {"craft": "str", "craft-kites": "dex"}
    character = hero(scores={"str": 12, "dex": 14}, key_abilities=keys)
    assert [check(book(), character, s).modifier for s in ("craft-pots", "craft-kites")] == [1, 2]


@pytest.mark.parametrize(
    ("field", "item", "limit"),
    [
        ("classes", {"class": "x", "level": 0}, 200),
        ("modifiers", {"source": "x", "skill": "all", "value": 1}, 2000),
    ],
)
def test_a_characters_limits(field, item, limit):
    assert len(getattr(hero(**{field: [item] * limit}), field)) == limit
    with pytest.raises(InvalidInputError) as error:
        hero(**{field: [item] * (limit + 1)})
    assert say(error.value.notice) == f"The character has more than the limit of {limit} {field}."
