"""The sheet, a plain check, the odds, a prompt and a request's card agree on every modifier."""

import itertools

import pytest

from tests.requests.playing import Table, actor, call


def modifiers_everywhere(table):
    hero = {"book": table.book, "character": table.cast["ann"]["character"]}
    table.open("vault dc=11 open")
    return {
        call("sheet", **hero)["skills"]["vault"]["total"],
        table.own_prompt("vault")["options"][0]["modifier"],
        table.fork().check("vault", die=3).step["result"]["modifier"],
        table.prompt()["options"][0]["modifier"],
        (table.ways("percent")[0] - 50) // 5,
        table.answer("ann", 3).seen()["numbers"]["modifier"],
    }


def with_modifiers(kind, *sources):
    table = Table("yagura")
    mods = [{"source": name, "skill": "vault", "type": kind, "value": n} for name, n in sources]
    table.cast["ann"] = actor("Ann", mods=mods)
    return table


def test_competence_bonuses_do_not_add_up_in_any_order():
    for order in itertools.permutations([("a", 2), ("b", 5), ("c", -1), ("d", -4)]):
        assert modifiers_everywhere(with_modifiers("competence", *order)) == {-1}


@pytest.mark.parametrize(("second", "total"), [("corner", 4), ("rope", 2)])
def test_different_conditions_add_and_one_counts_once(second, total):
    assert modifiers_everywhere(with_modifiers("conditional", ("rope", 2), (second, 2))) == {total}


def test_correcting_an_armour_flag_changes_characters_but_not_past_results():
    table = Table()
    table.cast["ann"] = actor("Ann")
    table.cast["ann"]["character"]["armor_penalty"] = -3
    assert table.open("watch").answer("ann", 10).totals() == [10]
    assert modifiers_everywhere(table) == {-3}
    table.book["house"] = table.book["house"].replace("armor = 1", "armor = 0")
    assert table.send("dc", dc=3).totals() == [0]
    assert modifiers_everywhere(table) == {0}
