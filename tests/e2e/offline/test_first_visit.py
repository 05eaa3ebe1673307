from playwright.sync_api import expect


def test_three_clicks_lead_to_a_roll(tab):
    tab.script_dice(12)
    tab.page.get_by_role("button", name="Shattered Gods").click()
    tab.page.get_by_role("button", name="Dorn").click()
    tab.button("Roll Stealth").click()
    expect(tab.cards.first.locator(".tt-total")).to_have_text("21")
