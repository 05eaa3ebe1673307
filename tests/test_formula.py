import math
from dataclasses import dataclass

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taketen import InvalidInputError, read, say, to_data
from taketen.convert import Formula, names_in, value_of
from taketen.convert.formula import evaluate

VALUES = {"level": 7.0, "skills.per.rank": 10.0}


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("+2", 2),
        ("\u22122", -2),
        ("-.5", -0.5),
        ("007", 7),
        ("floor(@level / 2)[Half level] + 1[Trait]", 4),
        ("Math.ceil(@level / 2)", 4),
        ("round(2.5)", 3),
        ("-7 % 4", -3),
        ("2 ** 3", 8),
        ("max(1)", 1),
        ("-clamped(floor((@level + 1) / 4), 0, 1)", -1),
        ("@skills.per.rank>=10?6:3", 6),
        ("@level > 9 ? 1 : @level > 5 ? 2 : 3", 2),
        ("@level > 5 ? @level > 9 ? 1 : 2 : 3", 2),
        ("max(@level === 7 ? 4 : 0, @level !== 7 ? 9 : 1) + 1", 5),
        ("(@level > 5 && @level < 7) || !@level ? 1 : 2", 2),
        ("1 + !0", 2),
        ("@level > 5 ? 1 : @missing", 1),
        ("2 + if(gte(@skills.per.rank, 10), 2)", 4),
        ("ifelse(and(lt(@level, 9), not(false)), 3, 6)", 3),
        ("lookup(1, 9, 10, 20)", 20),
        ("lookup(5, 9, 10, 20)", 9),
    ],
)
def test_formula_has_its_foundry_value(formula, value):
    assert evaluate(formula, VALUES.get) == value


@pytest.mark.parametrize(
    "formula",
    [
        *("1d6", "(@level)d6", "@missing + 1", "1 / 0", "1 +", "(1", "1)", "1 ? 2", "1, 2", ""),
        *("floor", "'a' * 9", "().__class__", "__import__('os')", "lambda: 1", "max(*1)"),
        *("9 ** 9 ** 9", "pow(9, 999)", "9" * 400, "(" * 400 + "1" + ")" * 400, "-" * 999 + "@x"),
        "1+" * 600 + "1",
    ],
    ids=lambda formula: formula[:20],
)
def test_what_is_no_plain_number_is_unreadable(formula):
    assert evaluate(formula, VALUES.get) is None


TOKENS = [*"()?:,+-*/%<>!", "**", "&&", "||", "==", "@level", "@x", "0", "9", "max", "if", "lookup"]


@given(st.lists(st.sampled_from(TOKENS), max_size=12).map(" ".join) | st.text(max_size=20))
def test_any_text_gives_a_finite_number_or_nothing(formula):
    value = evaluate(formula, VALUES.get)
    assert value is None or math.isfinite(value)


@dataclass(frozen=True)
class Holder:
    dc: Formula | None = None


NUMBERS = {"cr": 3, "spell-level": 2, "total": 21, "größe": 4}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        (15, 15),
        (" +15 ", 15),
        ("15 + spell-level", 17),
        ("15 + Spell level", 17),
        ("15+spell_level", 17),
        ("10 + @CR", 13),
        ("total - cr", 18),
        ("total-1", 20),
        ("total / 2", 10),
        ("\u2212total ÷ 2", -11),
        ("2 × größe", 8),
        ("0.29 * 100", 29),
        ("Max(cr, spell level) + floor (total / 5)", 7),
        ("cr >= 3 ? 5 : 1", 5),
    ],
)
def test_a_rulebook_formula_is_read_as_people_type_it_and_rounds_down(typed, value):
    held = read({"dc": typed}, Holder)
    assert value_of(held.dc, NUMBERS) == value
    assert read(to_data(held), Holder) == held


def test_a_formula_names_the_numbers_that_it_needs():
    assert names_in("max(CR, hd) + spell level + cr") == ("cr", "hd", "spell-level")
    assert names_in(15) == names_in(None) == ()


@pytest.mark.parametrize(
    "typed", ["", "15 +", "1d6", "2 cr", "2(cr)", "cr(2)", "1, 2", "(1", "a.b", "'a'", "max(*1)"]
)
def test_a_rulebook_formula_with_bad_syntax_is_refused_with_its_field(typed):
    with pytest.raises(InvalidInputError) as error:
        read({"dc": typed}, Holder)
    assert say(error.value.notice).startswith(f"dc: “{typed}” is not a number or a formula")


@pytest.mark.parametrize("formula", ["1 / (cr - 3)", "hd + 1", "total ** 9"])
def test_a_formula_with_no_value_says_so(formula):
    with pytest.raises(InvalidInputError, match=r"invalid\.formula\.value"):
        value_of(formula, NUMBERS)
