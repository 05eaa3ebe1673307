"""A class name means one thing, so that a search finds it and declarations can be named by it."""

import ast
from collections import defaultdict
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "py/taketen"


def test_no_two_classes_share_a_name():
    places = defaultdict(list)
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ClassDef):
                places[node.name].append(path.relative_to(PACKAGE).as_posix())
    assert places["Character"] == ["rules/character.py"]
    assert {name: paths for name, paths in places.items() if len(paths) > 1} == {}
