"""More dice, and observers, on the page."""

from playwright.sync_api import expect

GUARD = {"game": "yagura", "name": "Sentry", "classes": [], "totals": {"spot": 2, "listen": 4}}


def test_a_bonus_die_a_second_d20_and_a_reroll(tab):
    tab.start("yagura", "Kira")
    window = tab.options("Climb")
    window.get_by_label("DC", exact=True).fill("15")
    window.get_by_text("More options", exact=True).click()
    window.get_by_label("Bonus or dice").press_sequentially("1d6")
    window.get_by_label("Roll", exact=True).select_option("best")
    expect(window.get_by_text("d20, d20, d6")).to_be_visible()
    window.get_by_label("Real die").fill("4 15 6")
    card = tab.posting(window.locator("[data-take=roll]").click)
    expect(card).to_contain_text("better of 4 and 15")
    card.get_by_text("Breakdown").click()
    expect(card).to_contain_text("competence is capped at +3")
    card.get_by_text("Change", exact=True).click()
    tab.script_dice(9)
    card.get_by_role("button", name="Reroll", exact=True).click()
    expect(card).to_contain_text("rerolled, was 4, 15")
    tab.script_dice(2)
    card.get_by_label("Forgotten bonus").fill("-1d4")
    card.get_by_label("Forgotten bonus").press("Enter")
    expect(card).to_contain_text("−1d4: rolled 2")


def test_one_contest_of_sight_and_hearing(tab):
    tab.start("yagura", "Kira").import_file(GUARD)
    window = tab.compose("Hide", ["Kira"], against=["Sentry"])
    window.get_by_label("Roll Move Silently in the same contest").check()
    window.locator(".tt-post summary").click()
    window.locator(".tt-post").get_by_label("Distance in feet").press_sequentially("30")
    expect(window.locator(".tt-post summary")).to_contain_text("Distance in feet: 30")
    expect(window.get_by_text("that anybody notices").first).to_be_visible()
    card = tab.ask()
    tab.script_dice(1, 20, 20, 1)
    card.get_by_role("button", name="Roll", exact=True).first.click()
    expect(card).to_contain_text("Spotted by Sentry")
    sentry = card.locator(".tt-seats > li").last
    sentry.locator("summary").click()
    sentry.get_by_label("Asleep").check()
    expect(card).to_contain_text("Unnoticed")
