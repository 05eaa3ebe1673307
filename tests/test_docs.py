"""The manual's examples give what it says, and its links lead somewhere."""

import doctest
import re
import shlex
from pathlib import Path

import pytest

from tests.cli.running import taketen

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    found = re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    assert found
    return "".join(found)


@pytest.mark.parametrize(
    "example",
    blocks("command-line.md", "console").split("$ taketen ")[1:],
    ids=lambda example: example.splitlines()[0],
)
def test_command_line_example(example, monkeypatch):
    monkeypatch.chdir(ROOT / "docs/examples")
    command, _, printed = example.partition("\n")
    run = taketen(*shlex.split(command))
    assert run.err + run.out == printed


def test_python_examples(monkeypatch):
    monkeypatch.chdir(ROOT / "docs/examples")
    examples = doctest.DocTestParser().get_doctest(
        blocks("python-api.md", "pycon"), {}, "api", None, 0
    )
    assert doctest.DocTestRunner().run(examples).failed == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
