"""Tasks of many checks, from a macro and from a player's prompt."""

from playwright.sync_api import expect

from tests.e2e.foundry.request_steps import add, card, prompt, shattered_gods, stored_views
from tests.standin.samples import flagged, npc


@shattered_gods
def test_a_macro_climbs_a_wall_and_a_player_sees_a_hidden_challenge_through(world):
    kira = world.add_actor(flagged(npc("Kira", climb=6) | {"speed": 20}), owner="Alice")
    mira = add(world, "Mira", "Alice", bluff=5)
    gm, alice = world.join("GM"), world.join("Alice")

    wall = {"use": "handholds", "goal": 20}
    assert alice.api("odds", kira, "climb", wall)["roll"] == "81/256"
    alice.script_dice(9, 5, 9, 1)
    alice.api("check", kira, "climb", wall | {"finish": True})
    alice.sidebar("Chat")
    expect(card(alice)).to_contain_text("Fell after 10.")
    card(alice).locator("[data-way='10']").dblclick()
    expect(card(alice).locator(".tt-progress")).to_contain_text("Feet climbed: 20 of 20")
    expect(card(alice)).to_contain_text("7 earlier tries")

    gm.api("request", "bluff 17 successes=3 failures=2", {"who": mira})
    alice.script_dice(15)
    gm.script_dice(2, 12, 20)
    prompt(alice, "Mira").locator("[data-take=roll]").click()
    expect(card(alice)).to_contain_text("Successes: 1 of 3")
    card(alice).locator("[data-way=roll]").click()
    expect(card(alice).locator(".tt-progress")).to_contain_text("3 of 3 · Failures: 1 of 2")
    assert stored_views(world)[-1]["acting"][0]["option"]["dc"] is None
