from playwright.sync_api import expect

from tests.cli.running import CASES


def field(tab, label):
    return tab.page.get_by_label(label, exact=True).and_(tab.page.locator("input, select"))


def live_total(tab, skill):
    return field(tab, f"Ranks in {skill}").locator("..").locator(".tt-live-total")


def total(tab, skill):
    return tab.sheet.locator(f"[data-skill={skill}] .tt-number")


def test_a_new_character_with_a_feat_and_a_class_and_a_speciality_of_their_own(tab):
    tab.start("pf1").button("New character").first.click()
    field(tab, "Name").fill("Ives")
    tab.button("Quick NPC").click()
    field(tab, "Modifier for Stealth").fill("9")
    tab.button("Full character").click()
    expect(tab.window.get_by_text("finished total", exact=True)).to_be_visible()
    field(tab, "Ranks in Stealth").press_sequentially("1")
    expect(live_total(tab, "Stealth")).to_have_text("+1")
    tab.button("Save").click()
    expect(total(tab, "stealth")).to_have_text("+1")
    expect(tab.sheet.get_by_text("NPC", exact=True)).to_have_count(0)

    tab.button("Edit").click()
    tab.button("Add class").click()
    field(tab, "First class").select_option(label="Another class…")
    field(tab, "Class name").fill("Slayer")
    field(tab, "Points a level").fill("6")
    tab.sheet.get_by_text("0 class skills").click()
    field(tab, "Stealth").check()
    field(tab, "Add a feat, feature or condition").select_option("skill-focus")
    field(tab, "Skill for Skill Focus").select_option("stealth")
    expect(live_total(tab, "Stealth")).to_have_text("+7")
    tab.sheet.locator("summary", has_text="speciality").click()
    tab.sheet.locator("details:has(summary:has-text('speciality')) input").fill("kits")
    tab.sheet.locator("details:has(summary:has-text('speciality')) button").click()
    field(tab, "Ranks in Craft (kits)").fill("1")
    field(tab, "Name of Craft (kits)").fill("kites")
    tab.button("Save").click()
    expect(total(tab, "craft-kites")).to_have_text("+1")
    expect(tab.sheet).to_contain_text("Slayer 1 · 2 of 6 skill points spent")

    tab.button("Edit").click()
    tab.button("Remove Craft (kites) and its ranks").click()
    tab.button("Save").click()
    expect(total(tab, "stealth")).to_have_text("+7")
    assert tab.characters()["Ives"]["ranks"] == {"stealth": 1}


def test_a_condition_is_one_tick_and_a_situational_bonus_one_tap(tab):
    tab.start("pf1").import_file(CASES / "characters/bram.json")
    tab.sheet.get_by_text("Conditions", exact=True).click()
    field(tab, "Shaken").check()
    expect(total(tab, "perception")).to_have_text("−2")
    stonecunning = "+2 Stonecunning (unusual stonework)"
    card = tab.roll("Perception", die=10)
    card.get_by_role("button", name=stonecunning).dblclick()
    expect(card.locator(".tt-total")).to_have_text("10")
    tab.script_dice(5)
    card = tab.posting(tab.sheet.get_by_role("button", name=stonecunning).click)
    expect(card.locator(".tt-total")).to_have_text("5")
