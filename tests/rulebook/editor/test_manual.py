import re
from pathlib import Path

import pytest

from taketen.rulebook.editing import SHAPES
from taketen.rulebook.forms import form
from taketen.rulebook.spreadsheet.columns import COLUMNS
from tests.rulebook.editor.table import Table

MANUAL = "".join(
    (Path(__file__).parents[3] / f"docs/{page}.md").read_text(encoding="utf-8")
    for page in ("rulebooks", "spreadsheets", "features", "observers")
)


@pytest.mark.parametrize(
    ("syntax", "text"), re.findall(r"```(csv|toml)\n(.*?)```", MANUAL, re.DOTALL)
)
def test_each_example_imports(syntax, text):
    proposal = Table("yagura").ask(f"import-{syntax}", text=text)
    assert proposal["changes"]
    assert proposal["notes"] == []


def test_every_field_and_column_is_described():
    names = [f"`{field.name}`" for shape in SHAPES.values() for field in form(shape)]
    names += [column.heading for columns in COLUMNS.values() for column in columns]
    assert [name for name in names if name not in MANUAL] == []
