"""A targeted token answers a use's questions, and its numbers stay with the GM."""

from playwright.sync_api import expect

from tests.e2e.foundry.request_steps import add, card, method, shattered_gods, stored_views
from tests.e2e.foundry.steps import open_skills, options
from tests.standin.samples import flagged, npc


@shattered_gods
def test_a_players_target_sets_a_dc_that_only_the_gm_sees(world):
    kira = add(world, "Kira", "Alice", intimidate=8)
    ogre = world.add_actor(
        flagged(npc("Ogre", perception=5) | {"hit_dice": 5, "scores": {"wis": 12}})
    )
    world.add_token(ogre)
    gm, alice = world.join("GM"), world.join("Alice")
    alice.page.locator("#board").get_by_role("button", name="Ogre").click(button="right")

    dialog = options(alice, open_skills(alice, "Kira"), "Intimidate")
    dialog.get_by_label("Use", exact=True).select_option("demoralize")
    expect(dialog.get_by_label("Target", exact=True).locator(":checked")).to_have_text("Ogre")
    expect(dialog.get_by_label("Hit Dice")).to_have_count(0)
    gm.script_dice(14)
    method(dialog).click()
    for tab in (gm, alice):
        tab.sidebar("Chat")
        expect(card(tab)).to_contain_text("22")
    expect(card(gm)).to_contain_text("Rounds shaken: 2")
    expect(card(gm)).to_contain_text("Target: Ogre · Hit Dice: 5")
    [view] = stored_views(world)
    assert (view["acting"][0]["inputs"], view["rows"][0]["amount"]) == ([], None)

    asked = {"use": "demoralize", "target": "Ogre"}
    assert gm.api("odds", kira, "intimidate", asked)["roll"] == "13/20"
    made = gm.api(
        "check",
        kira,
        "intimidate",
        {"use": "demoralize", "take": 10, "inputs": {"hd": 2, "wis-mod": 0}},
    )
    assert (made["dc"], made["amount"]) == (12, 2)
