"""Stat blocks pasted into Foundry."""

import pytest
from playwright.sync_api import expect

from tests.e2e.foundry.test_importing import open_transfer
from tests.statblocks.pasting import BRUTE


@pytest.mark.parametrize("world_options", [{}, {"system": "pf1"}], ids=["flags", "pf1"])
def test_pasted_blocks_become_actors_that_keep_their_scores(world, gm):
    window = open_transfer(gm)
    window.get_by_label("Stat blocks").fill(f"{BRUTE}\nGuard ×2: Swim +4")
    window.get_by_role("button", name="Import 3 characters").click()
    expect(window).to_contain_text("3 characters imported")
    for name in ("Marsh Brute", "Guard 1", "Guard 2"):
        assert gm.page.evaluate("(name) => game.actors.getName(name).name", name) == name
    window.get_by_label("Stat blocks").fill(BRUTE)
    expect(window).to_contain_text("No character would change")
