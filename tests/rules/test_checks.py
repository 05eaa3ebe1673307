import pytest

from taketen.notices import InvalidInputError, RefusedError
from taketen.rules.checks import Attempt, resolve
from taketen.rules.durations import duration
from taketen.wording import say
from tests.rules.making import attempt, book, check, hero

LORE = """
[skills.lore]
name = "Lore"
ability = "int"
trained_only = true
untrained_dc = 10
[skills.knack]
name = "Knack"
ability = "cha"
no_taking = true
aid = false
[skills.tongue]
name = "Tongue"
"""


def refusal(*arguments, **options):
    with pytest.raises(RefusedError) as error:
        attempt(*arguments, **options)
    return say(error.value.notice), tuple(error.value.notice.values.get("rulings", ()))


def is_open(rulebook, character, take, **task):
    try:
        attempt(rulebook, character, take=take, **task)
    except RefusedError:
        return False
    return True


def test_with_no_target_there_is_a_total_and_no_verdict():
    result = attempt(book(), hero(ranks={"vault": 2}), die=7)
    assert (result.total, result.modifier, result.outcome, result.margin) == (9, 2, None, None)
    assert (result.band, result.greater, result.retry_barred) == ("", False, False)


def test_a_use_brings_its_dc_unless_another_is_given_or_it_is_hidden():
    assert attempt(book(), hero(), use="gap", die=15).dc == 15
    assert attempt(book(), hero(), use="gap", die=15, dc=0).margin == 15
    assert attempt(book(), hero(), use="gap", die=15, dc_hidden=True).outcome is None
    assert attempt(book(), hero(), use="gap", die=15, against=[3]).dc is None


def test_a_result_says_whose_lists_and_use_it_rests_on():
    subject = attempt(book(), hero(), use="gap", die=1).subject
    assert (subject.character, subject.skill, subject.skill_name) == ("Hero", "vault", "Vault")
    assert (subject.use, subject.use_name, subject.origin) == ("gap", "Cross a gap", "house")
    assert attempt(book(), hero(), "hide", die=1).subject.starter == "3.5 SRD"
    assert not attempt(book(), hero(), "dex", die=1).subject.starter


@pytest.mark.parametrize(
    ("die", "band", "barred"),
    [
        (20, "with style", False),
        (19, "across", False),
        (15, "across", False),
        (14, "balks", False),
        (11, "balks", False),
        (10, "falls", True),
    ],
)
def test_bands_and_barred_retries(die, band, barred):
    result = attempt(book("shattered-gods"), hero(), use="gap", die=die)
    assert (result.band, result.retry_barred) == (band, barred)


def test_a_greater_success_needs_the_ruling_and_a_use_without_bands():
    gods = book("shattered-gods")
    assert attempt(gods, hero(), die=16, dc=10).rulings == ("greater_margin",)
    assert attempt(gods, hero(), die=15, dc=10).rulings == ()
    assert not attempt(gods, hero(), use="gap", die=20, dc=1).greater
    assert not attempt(book(), hero(), die=20, dc=1).greater


def test_ranks_gate_a_use_whatever_the_bonus():
    assert refusal(book(), hero(("feat", 20), ranks={"vault": 3}), use="spire", die=20) == (
        "This needs 4 ranks in Vault, and Hero has 3.",
        (),
    )
    assert attempt(book(), hero(ranks={"vault": 4}), use="spire", die=1).total == 5
    assert attempt(book(), hero(totals={"vault": 0}), use="spire", die=1).total == 1
    assert refusal(book(), hero(totals={"vault": 9}, ranks={"vault": 1}), use="spire", die=1)


def test_trained_only_is_a_ruling_in_yagura():
    assert refusal(book(), hero(), "cipher", die=20) == (
        "This needs 1 rank in Cipher, and Hero has 0.",
        ("trained_only_ranks",),
    )
    assert attempt(book(trained_only_ranks=0), hero(), "cipher", die=3).total == 3
    assert refusal(book("srd35"), hero(ranks={"cipher": 0.5}), "cipher", die=20)


def test_the_untrained_may_try_easy_questions_and_a_hidden_dc_refuses_nobody():
    rulebook = book("srd35", LORE)
    assert attempt(rulebook, hero(), "lore", die=10, dc=10).outcome == "success"
    assert refusal(rulebook, hero(), "lore", die=20, dc=11)[0] == (
        "Hero is untrained in Lore, so may only try up to DC 10."
    )
    assert refusal(rulebook, hero(), "lore", die=20, against=[1])
    assert refusal(rulebook, hero(), "lore", die=20, dc=5, min_ranks=1)
    hidden = attempt(rulebook, hero(), "lore", die=20, dc=11, dc_hidden=True)
    assert (hidden.outcome, say(hidden.notes)) == (
        "failure",
        "Untrained: cannot succeed above DC 10.",
    )
    assert attempt(rulebook, hero(), "lore", die=20, dc=11, override=True).outcome == "success"
    assert attempt(rulebook, hero(ranks={"lore": 1}), "lore", die=20, dc=21).outcome == "success"


def test_a_skill_with_no_ability_is_never_checked():
    message, _ = refusal(book("srd35", LORE), hero(), "tongue", die=1)
    assert message == "Tongue is never checked: it only takes ranks."


@pytest.mark.parametrize(
    ("game", "ranks", "task", "takes"),
    [
        ("yagura", 0, {}, {10, 15, 20}),
        ("yagura", 0, {"against": [5]}, {10, 15, 20}),
        ("yagura", 3, {"threatened": True}, set()),
        ("yagura", 4, {"threatened": True}, {10, 15, 20}),
        ("yagura", 7, {"threatened": True, "use": "spire"}, set()),
        ("yagura", 8, {"threatened": True, "use": "spire"}, {10, 15, 20}),
        ("yagura", 5, {"threatened": True, "min_ranks": 2}, set()),
        ("shattered-gods", 0, {"use": "ledge"}, {10, 20}),
        ("shattered-gods", 9, {"threatened": True}, {10}),
        ("shattered-gods", 0, {"against": [5]}, {10}),
        *[
            row
            for game in ("srd35", "pf1")
            for row in (
                (game, 0, {"against": [5]}, {10, 20}),
                (game, 9, {"threatened": True}, set()),
                (game, 0, {"use": "ledge"}, {10}),
                (game, 0, {"no_retry_by": 5}, {10}),
            )
        ],
    ],
)
def test_who_may_take_what(game, ranks, task, takes):
    character = hero(ranks={"vault": ranks})
    assert {take for take in (10, 15, 20) if is_open(book(game), character, take, **task)} == takes


def test_a_swimmer_may_take_10_under_threat_and_some_skills_never_allow_it():
    rulebook, fish = book("srd35", LORE), hero(speeds=["swim"])
    assert is_open(rulebook, fish, 10, skill="wade", threatened=True)
    assert not is_open(rulebook, fish, 20, skill="wade", threatened=True)
    assert not is_open(rulebook, fish, 10, threatened=True)
    assert refusal(rulebook, fish, "knack", take=10)[0] == (
        "Knack must always be rolled. Allowed: Roll."
    )


def test_a_refused_take_says_why_and_what_is_allowed():
    gods = book("shattered-gods")
    assert refusal(gods, hero(), take=20, threatened=True)[0] == (
        "No take 20 while threatened or distracted. Allowed: Roll, Take 10."
    )
    assert refusal(gods, hero(), take=15)[0] == (
        "Shattered Gods has no take 15. Allowed: Roll, Take 10, Take 20."
    )
    assert refusal(book("pf1"), hero(), take=20, use="ledge")[0] == (
        "No take 20 where failure has a cost. Allowed: Roll, Take 10."
    )
    assert refusal(book(), hero(ranks={"cipher": 4}), "cipher", take=10, threatened=True) == (
        "While threatened, take 10 needs 5 ranks, not 4. Allowed: Roll.",
        ("trained_only_ranks",),
    )
    assert refusal(book(take_opposed=False), hero(), take=10, against=[1]) == (
        "No take 10 in an opposed check. Allowed: Roll.",
        ("take_opposed",),
    )
    assert refusal(book(take20_opposed=False), hero(), take=20, against=[1]) == (
        "No take 20 in an opposed check. Allowed: Roll, Take 10, Take 15.",
        ("take20_opposed",),
    )


def test_an_override_waives_each_refusal_and_records_it():
    result = attempt(book(), hero(), use="spire", take=10, threatened=True, aid=[12], override=True)
    assert result.total == 12
    assert [note.values["refusal"].code for note in result.notes] == [
        "refusal.min-ranks",
        "closed.threatened-ranks",
        "refusal.no-aid-in-game",
    ]
    assert say(result.notes[0]) == "GM override: This needs 4 ranks in Vault, and Hero has 0."
    assert attempt(book("pf1"), hero(), take=15, override=True).time_factor == 1


@pytest.mark.parametrize(
    ("task", "take", "seconds", "words"),
    [
        ({"use": "gap"}, 10, 60, "1 minute"),
        ({"use": "gap"}, 15, 240, "4 minutes"),
        ({"use": "gap", "seconds": 200}, 20, 4000, "1 hour, 6 minutes, 40 seconds"),
        ({"use": "spire"}, 10, 6, "move action"),
        ({"use": "spire", "seconds": 12}, 10, 12, "2 rounds"),
        ({"use": "spire"}, 15, 24, "4 rounds"),
        ({}, 10, None, "normal time"),
        ({}, 20, None, "20 × normal time"),
    ],
)
def test_time(task, take, seconds, words):
    result = attempt(book(), hero(ranks={"vault": 4}), take=take, **task)
    assert (result.seconds, say(result.time)) == (seconds, words)


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(0, "no time"), (6, "1 round"), (7, "7 seconds"), (90_000, "1 day, 1 hour")],
)
def test_durations(seconds, words):
    assert say(duration(seconds)) == words


@pytest.mark.parametrize(
    ("task", "die"),
    [
        ({"dc": 5, "no_retry_by": 5}, 20),
        ({"dc": 6, "no_retry_by": 5}, 1),
        ({"dc": 1, "no_retry_by": 1}, 20),
        ({"dc": 2, "no_retry_by": 1}, 1),
        ({"dc": 20}, 20),
        ({"against": [1], "no_retry_by": 1}, 1),
        ({"against": [1], "no_retry_by": 2}, 20),
        ({"against": [0, 6], "no_retry_by": 5}, 1),
    ],
)
def test_yaguras_take_20_counts_as_1_if_a_1_would_bar_a_retry(task, die):
    result = attempt(book(), hero(), take=20, **task)
    assert (result.die, result.time_factor, result.retry_barred) == (die, 20, die == 1)
    assert ("counts as a 1" in say(result.notes)) == (die == 1)
    assert attempt(book(), hero(), die=20, **task).die == 20


def test_a_take_20_with_no_dc_says_where_it_would_count_as_1():
    result = attempt(book(), hero(ranks={"vault": 8}), take=20, no_retry_by=5)
    assert result.total == 28
    assert say(result.notes) == "Against 14 or more this counts as a 1, for a total of 9."


@pytest.mark.parametrize(
    ("game", "opponent", "outcome", "reroll"),
    [
        ("yagura", {}, "failure", False),
        ("shattered-gods", {"modifier": 0}, "tie", False),
        ("pf1", {"modifier": 0}, "failure", False),
        ("srd35", {}, "tie", False),
        ("srd35", {"modifier": 1}, "success", False),
        ("srd35", {"modifier": 3}, "failure", False),
        ("srd35", {"modifier": 2}, "tie", True),
        ("srd35", {"modifier": 2, "rerolls": [4, 4]}, "tie", True),
        ("srd35", {"modifier": 2, "rerolls": [4, 4, 9, 8, 20, 20]}, "success", False),
        ("srd35", {"modifier": 2, "rerolls": [4, 4, 9]}, "tie", True),
        ("srd35", {"modifier": 2, "rerolls": [8, 9]}, "failure", False),
    ],
)
def test_opposed_ties(game, opponent, outcome, reroll):
    result = attempt(
        book(game), hero(ranks={"vault": 2}), die=10, against=[{"total": 12, **opponent}]
    )
    assert (result.outcome, result.margin, result.verdicts[0].needs_reroll) == (outcome, 0, reroll)


def test_opposed_rulings_are_named_only_where_they_decided():
    assert attempt(book(), hero(), die=10, against=[10]).rulings == ("opposed_tie",)
    assert attempt(book(), hero(), die=10, against=[9]).rulings == ()
    assert attempt(book(), hero(), take=10, dc=9).rulings == ()
    assert attempt(book(), hero(), take=10, against=[9]).rulings == ("take_opposed",)
    assert attempt(book(), hero(), take=20, against=[9]).rulings == (
        "take_opposed",
        "take20_opposed",
    )
    won = attempt(book(opposed_tie="acting-side-wins"), hero(), die=10, against=[10])
    assert won.outcome == "success"


@pytest.mark.parametrize(
    ("totals", "outcome", "margin"),
    [([9, 4], "success", 1), ([9, 10], "tie", 0), ([11, 10, 2], "failure", -1)],
)
def test_one_roll_against_many(totals, outcome, margin):
    against = [{"total": total, "name": f"guard {total}"} for total in totals]
    result = attempt(book("shattered-gods"), hero(), die=10, against=against)
    assert (result.outcome, result.margin) == (outcome, margin)
    assert [(each.name, each.total, each.margin) for each in result.verdicts] == [
        (f"guard {total}", total, 10 - total) for total in totals
    ]


def aid_lines(result):
    return [
        (say(t.label), t.value, t.counted, say(t.reason or ""))
        for t in result.terms
        if t.group == "aid"
    ]


def test_each_helper_is_listed():
    helpers = [{"total": 10, "name": "Ulm", "take": 10}, 9, 17, 11]
    result = attempt(book("shattered-gods"), hero(), die=8, aid=helpers)
    assert aid_lines(result) == [
        ("Aid from Ulm (total 10)", 2, 2, ""),
        ("Aid (total 9)", 2, 0, "a helper needs 10 or more"),
        ("Aid (total 17)", 2, 2, ""),
        ("Aid (total 11)", 2, 2, ""),
    ]
    assert (result.total, result.rulings) == (14, ("aid_take10", "aid_stacks"))
    assert attempt(book("shattered-gods"), hero(), die=8, aid=[9, 10]).rulings == ()


def test_aid_under_other_rulings():
    once = attempt(book("shattered-gods", aid_stacks=False), hero(), die=8, aid=[10, 17])
    assert (once.total, aid_lines(once)[1][3]) == (10, "only one helper counts")
    allowed = attempt(book(aid=True), hero(("feat", 3)), die=8, aid=[10])
    assert (allowed.total, allowed.rulings) == (13, ("aid",))


def test_aid_is_refused_with_the_reason():
    gods, skilled = book("shattered-gods", LORE), hero(ranks={"vault": 4})
    assert refusal(book(), hero(), die=1, aid=[15]) == (
        "Yagura has no aid. Check without helpers, or have the GM switch aid on.",
        ("aid",),
    )
    assert "GM allows no aid" in refusal(gods, hero(), die=1, aid=[15], aid_forbidden=True)[0]
    assert "Top a spire cannot be aided" in refusal(gods, skilled, use="spire", die=1, aid=[15])[0]
    assert "Knack cannot be aided" in refusal(gods, hero(), "knack", die=1, aid=[15])[0]
    assert refusal(gods, hero(), die=1, aid=[{"total": 20, "take": 20}]) == (
        "A helper may not take 20, but may roll.",
        ("aid_take20",),
    )
    assert refusal(book("pf1"), hero(), die=1, aid=[{"total": 10, "take": 10}])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({}, "either a die's face or a take"),
        ({"die": 3, "take": 10}, "either a die's face or a take"),
        ({"die": 21}, "die: the number must be from 1 to 20"),
        ({"die": 1, "dc": 5, "against": [3]}, "either a DC or opponents"),
        ({"die": 1, "against": [3], "opposed": False}, "not opposed"),
        ({"die": 1, "skill": "valt"}, "no skill called “valt”. Did you mean vault"),
        ({"die": 1, "use": "x"}, "no use called “x”. There are: gap, spire, ledge"),
    ],
)
def test_a_task_that_makes_no_sense_is_named(options, message):
    with pytest.raises(InvalidInputError) as error:
        attempt(book(), hero(), **options)
    assert message in say(error.value.notice)


def test_a_characters_own_speciality_is_checked_by_its_name():
    character = hero(ranks={"craft-box-kites": 2}, specialities={"craft-box-kites": "Box kites"})
    prepared = check(book(), character, "Craft (box kites)")
    assert (prepared.subject.skill_name, prepared.modifier) == ("Craft (Box kites)", 2)


def test_a_use_may_bring_a_bonus_open_to_the_untrained_or_forbid_taking():
    uses = """
    [skills.cipher.uses.guess]
    name = "Guess"
    untrained = true
    bonus = -4
    [skills.wade.uses.storm]
    name = "Storm"
    no_taking = true
    """
    rulebook = book("srd35", uses)
    assert attempt(rulebook, hero(), "cipher", use="guess", die=10).total == 6
    assert not is_open(rulebook, hero(), 10, skill="wade", use="storm")
    assert is_open(rulebook, hero(speeds=["swim"]), 10, skill="wade", use="storm")


def test_only_a_typed_face_is_marked_as_a_real_die():
    prepared = check(book(), hero())
    attempts = (Attempt(7), Attempt(7, manual=True), Attempt(take=15, manual=True))
    results = [resolve(book(), prepared, each) for each in attempts]
    assert [(each.take, each.manual) for each in results] == [
        (None, False),
        (None, True),
        (15, False),
    ]


def test_rulings_gather_from_every_step():
    gods, lucky = book("shattered-gods"), hero(("luck", 1), ("luck", 1))
    assert attempt(gods, lucky, die=8, against=[10]).rulings == ("stacking", "opposed_tie")
    assert attempt(gods, lucky, die=20, dc=10).rulings == ("stacking", "greater_margin")


def test_margins_at_their_edges():
    bands = """
    [skills.vault.uses.hop]
    name = "Hop"
    bands = [{ margin = 0, text = "just" }, { margin = 1, text = "well" }]
    """
    results = [attempt(book(more=bands), hero(), use="hop", dc=10, die=die) for die in (9, 10, 11)]
    assert [each.band for each in results] == ["", "just", "well"]
    generous = book(greater_margin=1)
    assert [attempt(generous, hero(), dc=10, die=die).greater for die in (10, 11)] == [False, True]


def test_an_action_takes_a_round_unless_a_time_is_given():
    rulebook = book(
        more="""
        [skills.dash]
        name = "Dash"
        ability = "dex"
        action = "move"
        [skills.brew]
        name = "Brew"
        ability = "int"
        seconds = 3600
        uses.sip = { name = "Sip", action = "standard" }
        """
    )
    tasks = (("dash", None), ("brew", None), ("brew", "sip"))
    assert [check(rulebook, hero(), skill, use=use).seconds for skill, use in tasks] == [6, 3600, 6]
