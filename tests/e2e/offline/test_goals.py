"""Tasks of many checks, on the page."""

from playwright.sync_api import expect


def test_a_60_foot_wall_takes_four_clicks_and_its_card_stays_short(tab):
    tab.start("pf1", "Dorn")
    climb = tab.page.locator("[data-skill=climb]")
    climb.locator(".tt-skill-total").click()
    climb.get_by_role("button", name="Climb a tree").click()
    window = tab.page.get_by_role("dialog")
    window.get_by_label("Goal (Feet climbed)").click()
    tab.page.keyboard.type("60")
    expect(window.locator("[data-way='10']")).to_contain_text("100%")
    tab.script_dice(*[20] * 12)
    card = tab.posting(window.locator("[data-way=roll]").click)
    expect(card.locator(".tt-progress")).to_contain_text("Feet climbed: 60 of 60")
    expect(card.locator(".tt-earlier")).to_have_count(0)
    assert card.bounding_box()["height"] < 300
