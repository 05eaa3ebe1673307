from playwright.sync_api import expect

from tests.statblocks.pasting import BRUTE, LAYOUTS


def test_a_pasted_block_is_added_several_times_and_rolls(tab):
    tab.start("yagura").button("Import").click()
    expect(tab.window.get_by_label("Stat blocks")).to_be_focused()
    tab.page.keyboard.insert_text(f"Guard ×2: Perception +4\n{BRUTE}")
    expect(tab.window).to_contain_text("Hide −2 (+6 in swamps)")
    tab.window.get_by_label("How many").first.fill("3")
    expect(tab.window).to_contain_text("Guard ×3")
    tab.button("Import 4 characters").dblclick()
    expect(tab.window).to_contain_text("4 characters imported")
    tab.close_window()
    assert sorted(tab.characters()) == ["Guard 1", "Guard 2", "Guard 3", "Marsh Brute"]
    expect(tab.roll("Listen", die=10).locator(".tt-total")).to_have_text("16")


def test_pasted_text_outlasts_a_reload_until_it_is_imported(tab):
    tab.start("pf1").button("Import").click()
    box = tab.window.get_by_label("Stat blocks")
    box.fill("Guard: Perception +4")
    tab.reload()
    tab.button("Import").click()
    expect(box).to_have_value("Guard: Perception +4")
    tab.button("Import 1 character").click()
    expect(tab.window).to_contain_text("1 character imported")
    tab.close_window()
    tab.button("Import").click()
    expect(box).to_have_value("")


def test_a_pasted_character_becomes_a_full_one(tab):
    tab.start("pf1").button("Import").click()
    tab.window.get_by_label("Stat blocks").fill(LAYOUTS[0]["text"])
    tab.button("Import 1 character").click()
    expect(tab.window).to_contain_text("1 character imported")
    tab.close_window()
    tab.button("Edit").click()
    tab.sheet.get_by_text("Size, speed, type and CR").click()
    tab.sheet.get_by_label("CR", exact=True).fill("1/2")
    tab.button("Full character").click()
    tab.button("Work out ranks from the totals").click()
    expect(tab.sheet.locator(".tt-worked-back")).to_contain_text("Stealth")
    tab.button("Save").click()
    expect(tab.sheet.locator("[data-skill=stealth] .tt-number")).to_have_text("+16")
    wick = tab.characters()["Wick Harrow"]
    assert (wick["ranks"]["stealth"], wick["race"], wick["cr"]) == (3, "halfling", "1/2")
