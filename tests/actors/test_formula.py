import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taketen.actors.formula import evaluate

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
