from functools import reduce

import pytest

from tests.cli.running import CASES, taketen, worked_cases


@pytest.mark.parametrize("case", worked_cases(), ids=lambda case: case["case"])
def test_worked_case(case, monkeypatch):
    monkeypatch.chdir(CASES)
    run = taketen(*case["args"].split(), "--json")
    for_a_person = taketen(*case["args"].split())
    assert for_a_person.status == run.status
    if case["expect"] == "refused":
        assert run.status == 1
        assert run.data["refused"].startswith(("refusal.", "problem."))
        assert run.data["message"] in for_a_person.err
    else:
        assert run.status == 0
        found = {path: reduce(dict.get, path.split("."), run.data) for path in case["expect"]}
        assert found == case["expect"]
