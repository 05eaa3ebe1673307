"""Every total that is listed for a block is the one on its sheet."""

import pytest

from taketen.actors import open_all
from tests.statblocks.pasting import LAYOUTS, PUBLISHED, characters, entries, totals


@pytest.fixture(scope="module")
def published():
    if not PUBLISHED.exists():
        pytest.skip("published stat blocks are not distributed with the project")
    return entries(PUBLISHED)


@pytest.mark.parametrize("entry", LAYOUTS, ids=lambda entry: entry["layout"])
def test_a_layout_is_read_with_or_without_its_game(entry):
    [opened], [listed] = open_all(entry["text"]), entry["totals"]
    assert opened.book.game == entry["game"]
    assert listed.items() <= totals(opened).items()


def test_published_blocks(published):
    wrong = []
    for entry in published:
        found = characters(entry["text"], entry["game"])
        for character, listed in zip(found, entry["totals"], strict=True):
            wrong += [(character.name, *pair) for pair in listed.items() - character.totals.items()]
            assert len(character.scores) == 6, character.name
            read = [character.size, character.speed, character.creature_type, character.hit_dice]
            assert None not in [*read, character.cr, character.base_attack], character.name
    assert wrong == []


@pytest.mark.parametrize("game", ["pf1", "srd35"])
@pytest.mark.parametrize("between", ["\n", "\n\n"])
def test_published_blocks_read_together_as_they_do_apart(published, game, between):
    texts = [entry["text"] for entry in published if entry["game"] == game][:160]
    apart = [each for text in texts for each in characters(text, game)]
    assert characters(between.join(texts), game) == apart
