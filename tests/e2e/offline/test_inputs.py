"""Uses that ask for numbers, on the page."""

from playwright.sync_api import expect

WIGHT = {"game": "pf1", "name": "Wight", "classes": [], "cr": "3", "creature_type": "undead"}


def test_a_target_sets_the_field_and_the_dc_and_a_card_asks_for_what_is_missing(tab):
    tab.start("pf1", "Dorn").import_file(WIGHT | {"totals": {"stealth": 8}})
    window = tab.compose("Knowledge (local)", ["Dorn"], use="Identify a creature")
    expect(window.get_by_text("No DC yet. It needs: CR.")).to_be_visible()
    window.get_by_label("Target", exact=True).select_option(label="Wight")
    expect(window.get_by_text("This target calls for Knowledge (religion).")).to_be_visible()
    expect(window.get_by_label("DC", exact=True)).to_have_attribute("placeholder", "13")
    expect(tab.ask()).to_contain_text("Target: Wight · CR: 3")

    tab.select("Dorn")
    window = tab.options("Climb")
    window.get_by_label("Use", exact=True).select_option("rough-wall")
    window.get_by_label("Slippery surface").check()
    expect(window.get_by_text("DC 30 with these conditions.")).to_be_visible()
    tab.script_dice(1)
    card = tab.posting(window.locator("[data-take=roll]").click)
    card.get_by_label("Feet to fall").fill("40")
    card.get_by_label("Feet to fall").press("Enter")
    expect(card).to_contain_text("Damage: 4d6.")

    window = tab.options("Perception")
    window.get_by_label("Use", exact=True).select_option("steps")
    window.get_by_label("Distance in feet").press_sequentially("125")
    expect(window.get_by_text("DC 22 with these conditions.")).to_be_visible()
