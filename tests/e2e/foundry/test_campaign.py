"""A character's life in a world whose GM makes the rulebook their own."""

import json

from playwright.sync_api import expect

from tests.e2e.foundry.steps import card_totals, open_skills, page_of, roll, total

SKILLS = "Skill,Ability,Trained only\nSailing,Dex,no\n"
DAY = 24 * 60 * 60


def press(window, *names):
    for name in names:
        window.locator(".tt-page").get_by_role("button", name=name, exact=True).click()


def finish(window, name):
    press(window, name)
    expect(window.locator(".tt-sheet")).to_be_visible()


def import_skills(gm):
    settings = gm.open_settings()
    settings.get_by_role("button", name="Edit skills and rules").click()
    editor = gm.window("Rulebook")
    editor.get_by_role("button", name="Import and export").click()
    sheet = {"name": "skills.csv", "mimeType": "text/csv", "buffer": SKILLS.encode()}
    editor.get_by_label("Choose a CSV file").set_input_files(sheet)
    editor.get_by_role("button", name="Apply").click()
    return editor


def test_from_level_1_to_5_then_retrained_into_an_imported_skill(world, gm, alice):
    nim = world.add_actor({"name": "Nim"}, owner="Alice")
    window = open_skills(alice, "Nim")
    window.get_by_label("Race", exact=True).select_option(label="Dwarf")
    window.get_by_label("Dexterity", exact=True).fill("14")
    press(window, "Add class")
    window.get_by_label("First class").select_option(label="Fighter")
    finish(window, "Save")

    for level in range(1, 6):
        page_of(window, "Level up")
        press(window, "Max out Climb", "Max out Swim")
        finish(window, f"Confirm level {level}" if level > 1 else "Confirm ranks")
        expect(total(window, "climb")).to_have_text(f"+{level + 3}")

    expect(import_skills(gm).locator(".tt-rb-status")).to_have_text("Saved.")
    expect(total(window, "sailing")).to_have_text("+2")

    page_of(window, "Retrain")
    press(window, "Start retraining")
    expect(window).to_contain_text("0 days so far")
    gm.read("game.time.advance(arg)", 3 * DAY)
    expect(window).to_contain_text("3 days so far")
    press(window, "Stop and choose ranks", *["Lower Swim"] * 3, "Max out Sailing")
    finish(window, "Move ranks")

    alice.reload()
    alice.script_dice(11)
    roll(open_skills(alice, "Nim"), "Sailing")
    expect(card_totals(gm)).to_have_text(["16"])
    stored = json.loads(world.source(nim)["flags"]["take-ten"]["character"])["character"]
    assert stored["ranks"] == {"climb": 8, "swim": 5, "sailing": 3}


def test_each_game_keeps_its_house_rules_and_a_refused_save_is_shown(world, kira, gm):
    world.refuse_next_write("Setting")
    editor = import_skills(gm)
    expect(editor.get_by_role("alert")).to_be_visible()
    editor.get_by_role("button", name="Apply").click()
    expect(editor.locator(".tt-rb-status")).to_have_text("Saved.")
    for game, has_sailing in [("srd35", False), ("yagura", True)]:
        world.set_setting("take-ten.game", game)
        gm.sync()
        assert ("sailing" in gm.api("sheet", kira)["skills"]) == has_sailing


def test_players_cannot_open_the_gms_menus(alice):
    settings = alice.open_settings()
    expect(settings).to_be_visible()
    expect(settings.get_by_text("Edit skills and rules")).to_have_count(0)
    expect(settings.get_by_text("Map paths, skills and classes")).to_have_count(0)
