"""The shipped games' data: whole, consistent, honestly labelled and true to its sources."""

import re

import pytest

from taketen.convert import slug
from taketen.rulebook.loading import GAMES, load_rulebook

PARENTS = {"yagura": "srd35", "shattered-gods": "pf1"}


@pytest.fixture(params=GAMES)
def book(request):
    return load_rulebook(request.param)


def uses(book):
    return {
        f"{name}:{key}": use
        for name, skill in book.skills.items()
        for key, use in skill.uses.items()
    }


def use(game, path):
    return uses(load_rulebook(game))[path]


def test_every_skill_that_is_named_exists(book):
    named = {skill for each in book.classes.values() for skill in each.skills}
    named |= {modifier.skill for race in book.races.values() for modifier in race.modifiers}
    named |= {skill for synergy in book.synergies for skill in (synergy.from_, synergy.to)}
    assert [name for name in named if name not in book.skills and not book.find(name)] == []


def test_opposing_skills_can_be_rolled(book):
    opposing = {skill for each in uses(book).values() for skill in each.opposed_by}
    assert opposing
    assert all(book.listed[name].rules.ability for name in opposing)


def test_a_use_has_a_dc_or_opponents_or_says_how_it_is_judged(book):
    for path, each in uses(book).items():
        assert each.dc is None or not each.opposed_by, path
        assert each.dc is not None or each.opposed_by or each.description, path


def test_no_use_leaves_a_sum_for_its_dc_to_its_description(book):
    sums = r"DC (is|of) .*\b(plus|for each|modifier|distance)\b"
    sums += r"|DC \d+ (\+|plus)|[Aa]dd .* to the DC|CMD"
    in_prose = [path for path, each in uses(book).items() if re.search(sums, each.description)]
    assert len(in_prose) > 10
    assert [path for path in in_prose if not isinstance(uses(book)[path].dc, str)] == []


def test_conditions_exclude_each_other_both_ways(book):
    for path, each in uses(book).items():
        pairs = {(key, other) for key, it in each.conditions.items() for other in it.excludes}
        assert pairs == {(other, key) for key, other in pairs if other != key}, path


def test_everything_offered_at_a_roll_has_its_own_key(book):
    conditions = {key for each in uses(book).values() for key in each.conditions}
    for race in book.races.values():
        offered = [slug(each.source) for each in race.modifiers if each.situational]
        assert len(offered) == len({*offered} - conditions), race.name


def test_a_skill_is_described_and_has_uses_unless_it_has_no_check(book):
    for name, skill in book.skills.items():
        assert skill.description, name
        assert any(each.min_ranks == 0 for each in skill.uses.values()) == bool(skill.ability), name
        assert len({each.name for each in skill.uses.values()}) == len(skill.uses), name


def test_bands_have_distinct_margins(book):
    for path, each in uses(book).items():
        assert len({band.margin for band in each.bands}) == len(each.bands), path


def test_only_yaguras_rank_gated_uses_are_invented_and_they_say_so(book):
    for path, each in uses(book).items():
        assert each.origin == ("take-ten" if each.min_ranks else "parent"), path
    gates = [4, 8, 12] if book.game == "yagura" else []
    for name, skill in book.skills.items():
        if skill.ability:
            assert [each.min_ranks for each in skill.uses.values() if each.min_ranks] == gates, name


@pytest.mark.parametrize(("game", "parent"), PARENTS.items())
def test_a_starter_list_is_labelled_as_its_parents(game, parent):
    child, source = load_rulebook(game), load_rulebook(parent)
    assert (child.starter, source.starter) == (source.name, "")
    assert (child.classes, child.races) == (source.classes, source.races)
    assert child.listed.keys() == source.listed.keys()
    assert uses(child).keys() >= uses(source).keys()


@pytest.mark.parametrize("game", PARENTS)
def test_a_starter_list_inherits_no_exceptions(game):
    book = load_rulebook(game)
    assert book.synergies == ()
    for name, skill in book.skills.items():
        flags = (skill.untrained_dc, skill.speed, skill.no_taking, skill.aid)
        assert flags == (None, None, False, True), name
        assert not any(each.untrained or each.no_taking for each in skill.uses.values()), name
        texts = [skill.special, *(each.description for each in skill.uses.values())]
        parent_rule = r"tak(e|es|ing) (10|20)\b(?! (min|feet))|synerg|counts twice"
        assert not re.search(parent_rule, " ".join(texts), re.IGNORECASE), name


@pytest.mark.parametrize("game", PARENTS.values())
def test_the_parents_keep_their_exceptions(game):
    skills = load_rulebook(game).skills
    assert skills["knowledge"].untrained_dc == skills["sleight-of-hand"].untrained_dc == 10
    assert (skills["use-magic-device"].no_taking, skills["use-magic-device"].aid) == (True, False)
    assert (skills["climb"].speed, skills["swim"].speed) == ("climb", "swim")
    assert skills["swim"].uses["stormy"].no_taking
    untrained = {key for key, each in skills["handle-animal"].uses.items() if each.untrained}
    assert untrained == {"handle", "push"}


def test_gear_is_no_condition_in_yagura_where_it_would_escape_the_competence_cap():
    assert use("srd35", "climb:rope").conditions["kit"].value == 2
    offered = {key for each in uses(load_rulebook("yagura")).values() for key in each.conditions}
    assert not offered & {"kit", "masterwork", "magic", "instrument", "silk", "glass"}


@pytest.mark.parametrize(
    ("game", "path", "facts"),
    [
        ("srd35", "appraise:common", {"dc": 12, "no_retry_by": 1}),
        ("pf1", "appraise:common", {"dc": 20, "no_retry_by": 1}),
        ("srd35", "climb:overhang", {"dc": 25, "failure_costs": True, "no_retry_by": None}),
        ("pf1", "climb:overhang", {"dc": 30}),
        ("yagura", "disable-device:trap", {"dc": 20, "seconds": 30, "no_retry_by": 5}),
        ("srd35", "open-lock:amazing", {"dc": 40, "failure_costs": False, "no_retry_by": None}),
        ("pf1", "disable-device:superior-lock", {"dc": 40, "no_retry_by": None}),
        ("srd35", "bluff:lie", {"opposed_by": ("sense-motive",), "no_retry_by": 1}),
        ("pf1", "bluff:lie", {"no_retry_by": None}),
        ("srd35", "sleight-of-hand:conceal", {"opposed_by": ("spot", "search")}),
        ("srd35", "use-rope:bind", {"bonus": 10, "seconds": 60}),
        ("shattered-gods", "stealth:snipe", {"bonus": -20, "action": "move"}),
        ("pf1", "heal:deadly-wounds", {"dc": 20, "seconds": 3600}),
        ("srd35", "spellcraft:casting", {"dc": "15 + spell-level"}),
    ],
)
def test_facts_of_uses(game, path, facts):
    assert {name: getattr(use(game, path), name) for name in facts} == facts


@pytest.mark.parametrize(
    ("game", "path", "condition", "change"),
    [
        ("srd35", "climb:dungeon-wall", "chimney", (0, -10)),
        ("srd35", "listen:talk", "wall", (0, 15)),
        ("pf1", "perception:obvious", "wall", (0, 10)),
        ("srd35", "open-lock:good", "improvised", (-2, 0)),
        ("pf1", "disable-device:good-lock", "no-tools", (0, 10)),
        ("pf1", "diplomacy:ask-friendly", "directions", (0, -5)),
    ],
)
def test_a_condition_changes_what_its_game_says(game, path, condition, change):
    each = use(game, path).conditions[condition]
    assert (each.value, each.dc) == change


@pytest.mark.parametrize(
    ("attitude", "totals"),
    [("hostile", [20, 25, 35, 50]), ("unfriendly", [4, 15, 25, 40]), ("indifferent", [0, 15, 30])],
)
def test_diplomacy_bands_fall_on_the_totals_of_the_35_table(attitude, totals):
    sway = use("srd35", f"diplomacy:{attitude}")
    assert sorted(sway.dc + band.margin for band in sway.bands) == totals


def test_synergies_are_of_35_alone():
    synergies = load_rulebook("srd35").synergies
    assert (len(synergies), sum(bool(each.when) for each in synergies)) == (26, 14)
    to_diplomacy = {each.from_ for each in synergies if each.to == "diplomacy"}
    assert to_diplomacy == {"bluff", "sense-motive", "knowledge-nobility"}
    assert load_rulebook("pf1").synergies == ()


@pytest.mark.parametrize(
    ("game", "race", "standing", "situational"),
    [
        ("srd35", "dwarf", {}, {"search", "appraise", "craft"}),
        ("srd35", "gnome", {"listen": 2, "craft-alchemy": 2}, set()),
        ("srd35", "half-orc", {}, set()),
        ("pf1", "elf", {"perception": 2}, {"spellcraft"}),
        ("pf1", "gnome", {"perception": 2}, {"craft", "profession"}),
    ],
)
def test_racial_modifiers(game, race, standing, situational):
    modifiers = load_rulebook(game).races[race].modifiers
    assert {each.skill: each.value for each in modifiers if not each.situational} == standing
    assert {each.skill for each in modifiers if each.situational} == situational
    for each in modifiers:
        assert each.type == "racial"
