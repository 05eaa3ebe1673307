import contextlib
import csv
import io

import tomli_w
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from taketen.convert import slug
from taketen.rulebook.spreadsheet.columns import COLUMNS
from tests.rulebook.editor.table import Invalid, Table, ask, character

# Shrinking a failure through the whole bridge takes minutes.
quick = settings(phases=[Phase.generate], report_multiple_bugs=False)

# Few names, some the start of others, so that chains, swaps and clashes come up all the time.
NAMES = st.sampled_from(["Hide", "Spot", "Lore", "Knowledge", "Lore Arcana", "Craft", "Craft Item"])
PARTS = st.sampled_from(["arcana", "magic", "item", "history"])
AWKWARD = st.text("ab =+-@'\";,:()[]|\n\\é5", min_size=1, max_size=8).map(str.strip).filter(slug)
SMALL = """
replace = ["skills", "races"]
synergies = []
skills.hide = {name = "Hide", ability = "dex"}
skills.craft = {name = "Craft", ability = "int", open_specialities = true}
skills.lore = {name = "Lore", ability = "int", specialities = {arcana = "arcana", sea = "sea"}}
"""
WATCHED = ("hide", "spot", "knowledge-arcana", "knowledge-history", "craft-kites")


@settings(quick, max_examples=60)
@given(st.data())
def test_ranks_stay_with_their_skill_through_any_run_of_renames_and_undos(data):
    table = Table()
    # For each skill that is watched, every id that a host could have stored its ranks under.
    stored = {key: {key} for key in WATCHED}
    marks = {key: table.book.find(key).rules.description for key in WATCHED}
    earlier = table.house
    now = table.follow

    for _ in range(data.draw(st.integers(1, 6))):
        step = data.draw(st.sampled_from(["rename", "rename", "speciality", "add", "undo"]))
        skill = table.book.find(now(data.draw(st.sampled_from(WATCHED))))
        before = table.house
        with contextlib.suppress(Invalid):
            if step == "rename":
                table.edit("skills", skill.family, name=data.draw(NAMES))
            elif step == "add":
                table.edit("skills", None, name=data.draw(NAMES))
            elif step == "undo":
                table.apply("import-toml", text=earlier)
            elif (key := skill.id.removeprefix(f"{skill.family}-")) in skill.rules.specialities:
                renamed = skill.rules.specialities | {key: data.draw(PARTS)}
                table.edit("skills", skill.family, specialities=renamed)
        earlier = before
        for key, ids in stored.items():
            ids.add(now(key))
            assert {now(each) for each in ids} == {now(key)}
            assert table.book.find(now(key)).rules.description == marks[key]
        assert len({now(key) for key in WATCHED}) == len(WATCHED)


@st.composite
def uses(draw):
    names = draw(st.lists(AWKWARD, max_size=3, unique_by=slug))
    keys = [f"new-row-{index}" for index in range(len(names))]
    return {
        "name": draw(AWKWARD),
        "description": draw(AWKWARD),
        "dc": draw(st.none() | st.integers(-20, 40)),
        "seconds": draw(st.none() | st.integers(0, 100_000)),
        "action": draw(st.sampled_from([None, "none", "varies", "move"])),
        "aid": draw(st.booleans()),
        "opposed_by": draw(st.lists(st.sampled_from(["lore-sea", "craft-a", "str"]), unique=True)),
        "conditions": {
            key: {"name": name, "value": draw(st.integers(-9, 9)), "excludes": keys[:index]}
            for index, (key, name) in enumerate(zip(keys, names, strict=True))
        },
        "bands": draw(
            st.lists(
                st.fixed_dictionaries({"margin": st.integers(-9, 9), "text": AWKWARD}), max_size=3
            )
        ),
    }


@settings(quick, max_examples=80)
@given(AWKWARD, st.lists(AWKWARD, max_size=2, unique_by=slug), uses())
def test_whatever_is_entered_comes_back_from_toml_and_from_csv(name, specialities, use):
    table = Table(house=SMALL)
    rows = {f"new-row-{index}": each for index, each in enumerate(specialities)}
    key = table.edit("skills", None, name=name, specialities=rows, special=name)["place"]["id"]
    table.edit("uses", None, key, **use)
    listed = [each for each in table.book.listed if each.startswith(key)]
    table.edit("classes", None, name=name, points=2, skills=listed)

    by_toml, by_csv = Table(), Table(house=SMALL)
    by_toml.apply("import-toml", text=table.ask("export-toml"))
    assert by_toml.house == table.house
    for kind in COLUMNS:
        text = table.ask("export-csv", kind=kind)
        for row in csv.reader(io.StringIO(text)):
            assert not any(cell[:1] in tuple("=+-@") and not cell[1:].isdigit() for cell in row)
        by_csv.csv(text)
        assert by_csv.ask("import-csv", text=text)["book"] == by_csv.choice
    assert ask("rulebook.differences", book=table.choice, other=by_csv.choice) == []


CELLS = (
    AWKWARD
    | NAMES
    | st.sampled_from(
        [
            "",
            "Str",
            "yes",
            "5",
            "-1",
            "1 day",
            "Lore (sea)",
            "Lore (any)",
            "Hide (Dex)",
            "Rog",
            "x" * 200,
        ]
    )
)


@settings(quick, max_examples=200)
@given(st.data(), st.sampled_from(list(COLUMNS)), st.booleans())
def test_any_sheet_is_refused_in_words_or_imports_the_same_twice(data, kind, replacing):
    headings = [column.heading for column in COLUMNS[kind]]
    extra = data.draw(st.lists(st.sampled_from(headings[2:]), max_size=2, unique=True))
    cells = st.lists(CELLS, min_size=len(extra), max_size=len(extra))
    second = {"skills": st.sampled_from(["Int", "Dex"]), "uses": CELLS, "classes": st.just("2")}
    rows = data.draw(st.lists(st.tuples(CELLS, second[kind], cells), min_size=1, max_size=3))
    file = io.StringIO()
    csv.writer(file).writerows([headings[:2] + extra, *([a, b, *rest] for a, b, rest in rows)])
    table = Table(house=SMALL, characters=[character(ranks={"hide": 1, "lore-sea": 2})])
    try:
        table.csv(file.getvalue(), replacing=replacing)
    except Invalid:
        return
    assert table.ask("import-csv", text=file.getvalue(), replacing=replacing)["changes"] == []


KEYS = st.sampled_from(
    [
        "skills",
        "uses",
        "classes",
        "races",
        "rules",
        "renamed",
        "remove",
        "replace",
        "based_on",
        "synergies",
        "hide",
        "climb",
        "name",
        "conditions",
        "specialities",
        "opposed_by",
        "modifiers",
        "aid",
        "skills.hide.uses.a.dc",
    ]
)
JUNK = st.recursive(
    KEYS | st.integers() | st.booleans() | st.floats() | st.dates(),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(quick, max_examples=150)
@given(st.dictionaries(KEYS, JUNK, max_size=2), st.booleans())
def test_any_toml_is_refused_in_words_or_gives_rules_that_load(layer, outdated):
    table = Table()
    with contextlib.suppress(Invalid):
        table.apply(
            "import-toml", text=tomli_w.dumps(layer | ({"based_on": "x"} if outdated else {}))
        )
    assert table.ask("overview")["name"]
