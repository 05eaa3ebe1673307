"""The rulebook editor, in the page."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

SAMPLE = Path(__file__).parents[2] / "samples/house-rules-1.toml"


class Editor:
    def __init__(self, tab):
        self.tab = tab
        self.root = tab.page.locator(".tt-rb")
        self.entry = self.root.locator(".tt-rb-entry")
        self.review = self.root.locator(".tt-rb-review")
        self.open()

    def open(self):
        self.tab.button("Rulebook").click()
        expect(self.root).to_be_visible()

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def row(self, name):
        return self.button(name).locator("..")

    def click(self, *names):
        for name in names:
            self.button(name).click()

    def show(self, *names):
        for name in names:
            self.click(name)
            expect(self.entry.get_by_role("heading", level=3)).to_have_text(name)

    def field(self, label):
        return self.root.get_by_label(label, exact=True).and_(self.root.locator(":not(div)"))

    def store(self, button="Save"):
        self.click(button)
        expect(self.root.locator(".tt-rb-status")).to_have_text("Saved.")

    def paste(self, text):
        self.field("Paste cells, with their headings").fill(text)
        self.click("Preview")

    def download(self, button):
        with self.tab.page.expect_download() as download:
            self.click(button)
        return download.value.path().read_text(encoding="utf-8")


@pytest.fixture
def editor(kira):
    return Editor(kira)


def test_a_pasted_list_replaces_the_starter_list_and_takes_over_ranks(editor, kira):
    editor.click("Import my skill list")
    editor.paste("Skill\tAbility\nSneak\tLuck\n")
    expect(editor.review.get_by_role("alert")).to_contain_text("Row 2, column “Ability”")
    expect(editor.button("Apply")).to_be_disabled()
    editor.click("Cancel")
    editor.paste("Skill\tAbility\nSneak\tDex\n<b>Sail</b>\tWis\n")
    expect(editor.review).to_contain_text("Skills: 2 added")
    expect(editor.review).to_contain_text("<b>Sail</b>")
    editor.field("Move Hide to").fill("Sneak")
    editor.field("Move Hide to").press("Tab")
    expect(editor.review).to_contain_text("8 ranks in Hide will be in Sneak.")
    editor.store("Apply")
    expect(editor.root).to_contain_text("that are not in this rulebook")
    expect(editor.root).not_to_contain_text("Starter list")

    kira.reload()
    kira.select("Kira")
    card = kira.roll("Sneak", die=10)
    card.get_by_text("Breakdown").click()
    expect(card).to_contain_text("+8")
    assert kira.characters()["Kira"]["ranks"]["hide"] == 8


def test_the_gm_corrects_what_a_sheet_and_its_columns_were_taken_for(editor):
    editor.click("Import and export")
    editor.paste("Skill,Governs,Class Skill?,Page\nSail,Wis,yes,12\n")
    expect(editor.review.get_by_role("alert")).to_contain_text("No column was read as “Ability”")
    editor.review.get_by_role("button", name="Classes").click()
    expect(editor.field("A: Skill")).to_have_value("")
    editor.review.get_by_role("button", name="Skills").click()
    expect(editor.field("A: Skill")).to_have_value("Skill")
    editor.field("B: Governs").select_option("Ability")
    editor.field("C: Class Skill?").select_option(label="Class skill for Rogue: yes or no")
    expect(editor.review).to_contain_text("These columns are not used: Page.")
    editor.store("Apply")
    expect(editor.row("Sail")).to_contain_text("Wis")
    editor.click("Import and export")
    assert "Sail" in editor.download("Export classes").partition("Rogue")[2].splitlines()[0]


def test_a_new_skill_and_its_use_are_entered_and_offered_at_the_roll(editor, kira):
    editor.click("Add a skill")
    expect(editor.field("Name")).to_be_focused()
    editor.field("Name").fill("Sailing")
    editor.field("Ability").select_option("wis")
    editor.field("Name").press("Enter")
    editor.click("Add a use")
    expect(editor.entry).to_contain_text("New use")
    editor.field("Name").fill("Ride out a storm")
    editor.field("DC").fill("20")
    editor.field("Time").fill("1.5")
    editor.field("Unit").select_option("hour")
    editor.click("Add a condition")
    condition = editor.entry.get_by_role("group", name="Condition 1")
    condition.get_by_label("Name").fill("Night")
    condition.get_by_label("Bonus").fill("bad")
    editor.click("Save")
    expect(editor.entry.get_by_role("alert")).to_contain_text("Bonus: expected a")
    expect(condition.get_by_label("Bonus")).to_be_focused()
    condition.get_by_label("Bonus").fill("−2")
    editor.store()
    editor.click("Back to Sailing")
    expect(editor.row("Ride out a storm")).to_contain_text("DC 20, 90 minutes, house rule")

    kira.close_window()
    dialog = kira.options("Sailing")
    dialog.get_by_label("Use", exact=True).select_option("ride-out-a-storm")
    expect(dialog).to_contain_text("Night")


def test_a_rename_is_reviewed_and_can_be_undone_and_typing_is_not_lost(editor):
    editor.show("Hide")
    editor.field("Name").fill("Stealth")
    editor.click("Jump", "Keep editing")
    expect(editor.field("Name")).to_have_value("Stealth")
    editor.click("Save")
    expect(editor.review).to_contain_text("8 ranks in Hide will be in Stealth.")
    editor.store("Apply")
    expect(editor.row("Stealth")).to_contain_text("changed")
    editor.click("Undo the last change", "Apply")
    expect(editor.row("Hide")).not_to_contain_text("changed")
    expect(editor.button("Undo the last change")).to_be_disabled()

    editor.show("Forgery")
    editor.store("Remove")
    editor.click("Restore Forgery")
    expect(editor.button("Forgery")).to_be_visible()


def test_classes_races_and_synergies(editor):
    editor.click("Classes", "Add a class")
    editor.field("Name").fill("Spy")
    editor.field("Skill points a level").fill("8")
    for skill in ("Bluff", "Knowledge (local)"):
        editor.field(skill).check()
    editor.store("Save and add another")
    expect(editor.field("Name")).to_have_value("")
    editor.click("Races")
    editor.show("Elf")
    editor.click("Remove Bonus 1", "Save")
    expect(editor.review).to_contain_text("Listen: total +12 → +10.")
    editor.store("Apply")
    editor.click("Synergies", "Add a synergy")
    editor.field("Ranks in").select_option("jump")
    editor.field("Help with").select_option("swim")
    editor.store()
    expect(editor.button("Jump helps Swim: +2 from 5 ranks")).to_be_visible()
    editor.click("Import and export")
    assert "Spy,8,Bluff; Knowledge (local)" in editor.download("Export classes")
    assert "[races.elf]" in editor.download("Export house rules")


def test_a_setting_is_stored_marked_and_reset(editor):
    editor.click("Rules")
    setting = editor.root.locator(".tt-rb-setting:has([data-path=retrain_days])")
    days = setting.get_by_role("textbox")
    days.fill("0")
    days.press("Enter")
    expect(setting.get_by_role("alert")).to_contain_text("from 1 to 1000")
    days.fill("7")
    days.press("Enter")
    expect(setting).to_contain_text("changed")
    editor.field("Only changes").check()
    expect(editor.root.locator(".tt-rb-setting")).to_have_count(1)
    editor.field("Only changes").uncheck()
    setting.get_by_role("button").click()
    expect(days).to_have_value("6")
    expect(editor.root).not_to_contain_text("House rules")


def test_a_house_rules_file_is_previewed_and_a_second_import_changes_nothing(editor):
    editor.click("Import and export")
    editor.field("Import house rules").set_input_files(SAMPLE)
    expect(editor.review).to_contain_text("Corsair")
    editor.store("Apply")
    editor.click("Import and export")
    editor.field("Import house rules").set_input_files(SAMPLE)
    expect(editor.review).to_contain_text("This changes nothing.")
    expect(editor.button("Apply")).to_be_disabled()


def test_a_change_made_elsewhere_during_a_review_is_not_overwritten(editor, kira):
    editor.click("Import and export")
    editor.paste("Skill,Ability\nSailing,Wis\n")
    expect(editor.review).to_contain_text("Sailing")
    other = Editor(kira.another_tab())
    other.show("Forgery")
    other.store("Remove")
    expect(editor.root).to_contain_text("House rules")
    editor.click("Apply")
    expect(editor.review).to_contain_text("changed elsewhere")
    editor.store("Apply")
    expect(editor.button("Sailing")).to_be_attached()
    expect(editor.button("Restore Forgery")).to_be_attached()


def test_a_long_list_is_drawn_in_parts_and_can_be_searched(editor):
    editor.click("Import my skill list")
    editor.paste("Skill,Ability\n" + "".join(f"Art {number:03},Int\n" for number in range(450)))
    editor.store("Apply")
    rows = editor.root.get_by_role("list", name="Skills").get_by_role("listitem")
    expect(rows).to_have_count(100)
    editor.click("Show 100 more")
    expect(rows).to_have_count(200)
    editor.field("Search").fill("art 44")
    expect(rows).to_have_count(10)


def test_a_form_and_the_undo_survive_a_reload_and_two_editors_merge(editor, kira):
    editor.show("Hide")
    editor.field("Description").fill("Mine")
    editor.field("Special rules").fill("Only mine")
    kira.reload()
    editor.open()
    expect(editor.field("Description")).to_have_value("Mine")
    other = Editor(kira.another_tab())
    other.entry.locator(".tt-draft button").click()
    other.field("Description").fill("Theirs")
    other.store()
    expect(editor.root).to_contain_text("House rules")
    editor.click("Save")
    editor.root.get_by_role("radio", name="Theirs").last.check()
    editor.store()
    expect(editor.field("Description")).to_have_value("Theirs")
    expect(editor.field("Special rules")).to_have_value("Only mine")

    editor.click("Remove")
    expect(editor.review).to_contain_text("8 ranks in Hide will have no skill.")
    editor.store("Apply")
    kira.reload()
    editor.open()
    editor.click("Undo the last change")
    expect(editor.review).to_contain_text("Hide will count: ranks 8")
    editor.click("Apply")
    expect(editor.button("Hide")).to_be_visible()


def test_a_double_click_on_a_uses_remove_leaves_its_skill(editor):
    editor.show("Forgery")
    editor.entry.get_by_role("listitem").get_by_role("button").first.click()
    expect(editor.button("Back to Forgery")).to_be_visible()
    editor.button("Remove").dblclick(delay=120)
    expect(editor.entry.get_by_role("heading", level=3)).to_have_text("Forgery")
    editor.click("Undo the last change")
    expect(editor.button("Undo the last change")).to_be_disabled()
