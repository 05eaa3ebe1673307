"""The finer behaviour of the pages that make, level and retrain a character."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.standin.samples import character, flagged, pf1_rogue

DAY = 86_400
MARKUP = "<img src=x onerror=alert(1)> [[1d20]]"


class Sheet:
    def __init__(self, tab, actor, page):
        self.tab, self.actor = tab, actor
        tab.sync()
        tab.api("open", actor)
        self.window = tab.page.locator(".application:has(.tt-page)").last
        self.go(page)

    def go(self, page):
        self.window.locator(".tt-tabs").get_by_role("button", name=page).click()

    def button(self, name):
        return self.window.locator(".tt-page").get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def field(self, label):
        return self.window.get_by_label(label, exact=True)

    def type(self, label, text):
        self.field(label).fill(text)
        self.field(label).press("Tab")

    def shows(self, *texts):
        for text in texts:
            expect(self.window).to_contain_text(text)

    def ranks(self, skill):
        return self.window.locator(f"[data-skill={skill}] .tt-ranks")

    def finish(self, name):
        self.press(name)
        expect(self.window.locator(".tt-sheet")).to_be_visible()

    def stored(self):
        flag = self.tab.world.source(self.actor)["flags"]["take-ten"]["character"]
        return json.loads(flag)["character"]


@pytest.mark.parametrize(("game", "world_options"), [("pf1", {"system": "pf1"})])
def test_a_systems_actor_keeps_a_chosen_feature_whose_bonus_is_one_tap(world, alice):
    sheet = Sheet(alice, world.add_actor(pf1_rogue(), owner="Alice"), "Edit")
    sheet.field("Add a feat, feature or condition").select_option("endurance")
    sheet.finish("Save")
    assert sheet.stored()["features"] == ["endurance"]
    assert "from_system" not in sheet.stored()
    sheet.press("Roll Swim")
    total = alice.cards.last.locator(".tt-total")
    rolled = int(total.inner_text().replace("\u2212", "-"))
    alice.cards.last.get_by_role("button", name="+4 Endurance").dblclick()
    expect(total).to_have_text(str(rolled + 4).replace("-", "\u2212"))


def test_a_character_is_made_and_its_first_points_are_spent(world, alice):
    sheet = Sheet(alice, world.add_actor({"name": "Nim"}, owner="Alice"), "Edit")
    sheet.field("Race").select_option(label="Human")
    sheet.type("Dexterity", "high")
    expect(sheet.window.get_by_role("alert")).to_contain_text("Dexterity: expected a whole number")
    sheet.type("Dexterity", "16")
    expect(sheet.window.get_by_role("alert")).to_have_count(0)
    sheet.press("Add class")
    sheet.field("First class").select_option(label="Fighter")
    sheet.type("Armour penalty", "−2")
    sheet.press("Add modifier", "Add modifier", "Remove modifier 1")
    sheet.type("Source", MARKUP)
    sheet.field("Applies to").select_option(label="Dexterity skills")
    sheet.type("Ranks in Hide", "3")
    sheet.shows("Hide is over its cap: ranks 3, cap 2.", "3 of 12 skill points spent")
    sheet.type("Ranks in Hide", "")
    sheet.finish("Save")
    sheet.shows(MARKUP)

    sheet.go("Level up")
    sheet.shows("Points at level 1", "(Fighter 2, Human +1) × 4")
    sheet.window.get_by_text("A speciality of your own").click()
    sheet.field("Speciality of").select_option(label="Craft")
    sheet.type("Speciality name", "Go boards")
    sheet.press("Add speciality", "Max out Craft (Go boards)", "Max out Climb")
    expect(sheet.button("Confirm ranks")).to_be_disabled()
    sheet.press("Max out Swim")
    sheet.finish("Confirm ranks")
    stored = sheet.stored()
    assert stored["ranks"] == {"craft-go-boards": 4, "climb": 4, "swim": 4}
    assert (stored["armor_penalty"], stored["modifiers"][0]["skill"]) == (-2, "dex-skills")


def test_two_users_edits_merge_and_a_draft_outlasts_its_window(world, gm, alice):
    pell = world.add_actor(flagged(character("pell")), owner="Alice")
    players, sheet = Sheet(alice, pell, "Edit"), Sheet(gm, pell, "Edit")
    players.field("Wisdom").fill("17")
    sheet.type("Strength", "18")
    sheet.finish("Save")
    players.window.get_by_role("button", name="Close Window").click()
    expect(alice.page.locator(".tt-page")).to_have_count(0)
    players = Sheet(alice, pell, "Edit")
    expect(players.field("Wisdom")).to_have_value("17")
    expect(players.field("Strength")).to_have_value("18")
    players.finish("Save")
    assert [sheet.stored()["scores"][each] for each in ("str", "wis")] == [18, 17]


def test_a_save_that_crosses_another_on_the_wire_keeps_both(world, alice):
    pell = world.add_actor(flagged(character("pell")), owner="Alice")
    sheet = Sheet(alice, pell, "Edit")
    sheet.type("Wisdom", "17")
    # The update is worked out and then held, as a slow line would hold it.
    alice.page.evaluate(
        """() => {
          const { update } = Actor.prototype;
          const line = new Promise((resolve) => { window.release = resolve; });
          Actor.prototype.update = async function (...args) {
            window.held = true;
            await line;
            return update.apply(this, args);
          };
        }"""
    )
    sheet.press("Save")
    alice.page.wait_for_function("window.held")
    world.update(pell, {"flags": flagged(character("pell", armor_penalty=-6))["flags"]})
    expect(sheet.field("Armour penalty")).to_have_value("-6")
    alice.page.evaluate("release()")
    expect(sheet.window.locator(".tt-sheet")).to_be_visible()
    assert (sheet.stored()["scores"]["wis"], sheet.stored()["armor_penalty"]) == (17, -6)


def test_a_quick_npc_needs_only_modifiers(world, gm):
    sheet = Sheet(gm, world.add_actor({"name": "Guard"}), "Edit")
    sheet.press("Quick NPC")
    sheet.type("Search skills", "spo")
    expect(sheet.window.locator(".tt-skill-grid input")).to_have_count(1)
    sheet.field("Modifier for Spot").fill("+4")
    sheet.finish("Save")
    assert sheet.stored()["totals"] == {"spot": 4}
    expect(sheet.window.locator(".tt-warning")).to_have_count(0)


def test_quick_clicks_all_count_and_a_double_confirmation_is_one_level(world, alice):
    pell = world.add_actor(flagged(character("pell")), owner="Alice")
    sheet = Sheet(alice, pell, "Level up")
    sheet.field("Class").select_option(label="Rogue")
    sheet.shows("Points left: 6 of 6")
    expect(sheet.window.get_by_text("GM override")).to_have_count(0)
    sheet.button("Raise Open Lock").evaluate("(b) => { for (let n = 0; n < 9; n++) b.click() }")
    expect(sheet.ranks("open-lock")).to_have_text("4 / 4")
    expect(sheet.window.get_by_role("list", name="Opens:")).to_contain_text("by Take Ten")

    for _ in range(2):
        sheet.button("Raise Hide").press("Enter")
    sheet.shows("Points left: 0 of 6")
    expect(sheet.button("Raise Hide")).to_be_disabled()
    expect(sheet.button("Raise Hide")).to_be_focused()
    assert sheet.stored() == character("pell")

    sheet.button("Confirm level 3").evaluate("(b) => { b.click(); b.click() }")
    expect(sheet.window.locator(".tt-sheet")).to_be_visible()
    sheet.go("History")
    sheet.press("Undo Level 3: Rogue")
    sheet.shows("undone")
    stored = sheet.stored()
    assert (stored["ranks"], len(stored["history"])) == ({"climb": 5}, 2)


def test_an_override_is_recorded_and_clears_another_users_draft(world, gm, alice):
    pell = world.add_actor(flagged(character("pell")), owner="Alice")
    players, sheet = Sheet(alice, pell, "Level up"), Sheet(gm, pell, "Level up")
    players.press("Raise Swim")
    sheet.window.get_by_label("GM override").check()
    sheet.type("Reason, for the history", MARKUP)
    sheet.press("Raise Climb", "Raise Climb")
    sheet.shows("Climb is over its cap: ranks 7, cap 6.")
    sheet.finish("Confirm level 3")

    players.shows("Level 4", "Overspent earlier")
    expect(players.ranks("swim")).to_have_text("0 / 7")
    players.go("History")
    players.shows(f"GM override ({MARKUP}). Climb is over its cap")


def test_a_spell_follows_the_world_clock_and_warns_of_lost_uses(world, kira, alice):
    sheet = Sheet(alice, kira, "Retrain")
    sheet.press("Start retraining")
    sheet.shows("0 days so far")
    world.set_setting("core.time", 5 * DAY)
    sheet.shows("5 days so far: 5 ranks can move")
    sheet.press("Add 1 day")
    sheet.shows("6 days so far: 8 ranks can move")
    sheet.type("End on day", "2")
    sheet.press("Interrupted", "Lower Climb", "Lower Hide")
    sheet.shows("Interrupted after 2 days: 2 ranks can move", "Out 2, in 0, of 2")
    expect(sheet.window.get_by_role("list", name="Loses:")).to_contain_text("Climb")
    expect(sheet.button("Lower Listen")).to_be_disabled()
    expect(sheet.button("Move ranks")).to_be_disabled()
    sheet.press("Max out Spot")

    world.refuse_next_write("Actor")
    sheet.press("Move ranks")
    expect(sheet.window.get_by_role("alert")).to_be_visible()
    sheet.finish("Move ranks")
    assert [sheet.stored()["ranks"][skill] for skill in ("climb", "hide", "spot")] == [3, 7, 2]


def test_the_ranks_of_a_lost_skill_are_moved(world, alice):
    pell = world.add_actor(flagged(character("pell", ranks={"flying": 5})), owner="Alice")
    sheet = Sheet(alice, pell, "History")
    target = sheet.field("Move 5 ranks of “flying” to")
    target.select_option(label="Hide")
    sheet.press("Move the ranks of flying")
    expect(sheet.window.get_by_role("alert")).to_contain_text("Hide is over its cap")
    target.select_option(label="Swim")
    sheet.press("Move the ranks of flying")
    sheet.shows("Moved from a lost skill")
    assert sheet.stored()["ranks"] == {"swim": 5}


@pytest.mark.parametrize(("game", "world_options"), [("pf1", {"system": "pf1"})])
def test_a_game_systems_own_fields_are_left_to_it(world, alice):
    sera = world.add_actor(pf1_rogue(), owner="Alice")
    sheet = Sheet(alice, sera, "Edit")
    for label in ("Dexterity", "First class", "Level"):
        expect(sheet.field(label)).to_be_disabled()
    sheet.go("Level up")
    expect(sheet.button("Gain a level")).to_have_count(0)
    sheet.press("Raise Appraise")
    sheet.finish("Confirm ranks")
    world.update(sera, {"system.skills.clm.rank": 1})
    sheet.go("History")
    expect(sheet.window.locator(".tt-history-steps > li").first).to_have_text(
        re.compile(r"Edited.*Climb\s+−2", re.DOTALL)
    )
    sheet.press("Undo Edited")
    sheet.shows("undone")
    skills = world.source(sera)["system"]["skills"]
    assert (skills["apr"]["rank"], skills["clm"]["rank"]) == (1, 3)
