"""Observers at their tokens' distances, and a player's dice."""

import pytest
from playwright.sync_api import expect

from tests.e2e.foundry.request_steps import (
    add,
    answer,
    card,
    prompt,
    seat,
    shattered_gods,
    stored_views,
    totals,
    verdict,
)


@shattered_gods
@pytest.mark.parametrize("generation", [13])
def test_tokens_are_measured_without_a_canvas_and_players_are_not_told(world, alice):
    sneak = world.add_token(add(world, "Vesk", "Alice", stealth=5), linked=True)
    guard = add(world, "Guard", perception=4)
    guards = [world.add_token(guard, name=name) for name in ("Near", "Far", "Dozy")]
    for each, x in zip(guards, (200, 1700, 200), strict=True):
        world.update(each.partition(".Actor")[0], {"x": x})
    gm = world.join("GM", canvas=False)
    alice.sync()
    gm.api(
        "request", "stealth", {"who": sneak, "against": guards, "posts": {guards[2]: ["asleep"]}}
    )
    prompt(alice, "Vesk").get_by_text("Bonus dice and second rolls").click()
    prompt(alice, "Vesk").get_by_label("Bonus or dice").fill("1d4")
    gm.script_dice(3, 15, 15, 15)
    answer(alice, "Vesk", die=9)
    expect(totals(gm)).to_have_text(["17", "19", "19", "19"])
    expect(verdict(alice, "Vesk")).to_have_text("Spotted by Near")
    expect(seat(gm, "Far")).to_contain_text("Distance in feet: 85 (−8)")
    expect(card(alice)).not_to_contain_text("feet")
    assert "asleep" not in str(stored_views(world)).lower()
