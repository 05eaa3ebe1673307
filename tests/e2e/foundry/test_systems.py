"""Actors of the game systems that groups already use."""

import pytest
from playwright.sync_api import expect

from tests.e2e.foundry.steps import card_totals, in_system, open_skills, roll, total
from tests.standin.samples import d35e_rogue, pf1_rogue

ROGUES = {"pf1": pf1_rogue, "D35E": d35e_rogue}
both_systems = pytest.mark.parametrize(
    "world_options", [{"system": name} for name in ROGUES], ids=list(ROGUES)
)


@pytest.fixture
def sera(world):
    return world.add_actor(ROGUES[world.system]("Sera"), owner="Alice")


@both_systems
def test_a_buff_shows_at_once_and_counts_in_the_roll(sera, gm, alice):
    window = open_skills(alice, "Sera")
    expect(total(window, "climb")).to_have_text("+3")
    gm.open_sheet("Sera").get_by_label("Sticky Hands").check()
    expect(total(window, "climb")).to_have_text("+6")  # Yagura caps the buff's +5 at +3.
    alice.script_dice(10)
    roll(window, "Climb")
    expect(card_totals(gm)).to_have_text(["16"])


@in_system("pf1")
def test_prepared_values_and_conditions_are_read_live(world, alice):
    prepared = {"abilities": {"str": {"total": 18, "mod": 4}}}
    actor = world.add_actor(pf1_rogue(), owner="Alice", prepared=prepared)
    window = open_skills(alice, "Sera")
    expect(total(window, "climb")).to_have_text("+7")
    effect = world.create("ActiveEffect", {"name": "Shaken", "statuses": ["shaken"]}, actor)
    expect(total(window, "climb")).to_have_text("+5")
    world.delete(effect)
    expect(total(window, "climb")).to_have_text("+7")


@in_system("pf1")
def test_pf1_skill_clicks_give_one_total(world, sera, alice):
    alice.api("sheet", sera)
    sheet = alice.open_sheet("Sera")
    alice.script_dice(10, 10, 10)

    def click(key):
        alice.sync()
        alice.api("sheet", sera)
        sheet.get_by_role("button", name=key).dispatch_event("click")

    click("clm")
    expect(card_totals(alice)).to_have_text(["13"])
    world.set_setting("take-ten.game", "pf1")
    click("clm")
    expect(alice.cards.nth(1)).to_contain_text("The system's own roll")
    world.set_setting("take-ten.clicks", "on")
    click("clm")
    expect(card_totals(alice)).to_have_text(["13", "16"])
    world.set_setting("take-ten.game", "yagura")
    click("per")
    expect(alice.notifications).to_contain_text("no such skill")
    expect(alice.window("Sera: skills")).to_be_visible()
    assert len(world.messages) == 3


@in_system("pf1")
def test_a_skill_that_the_game_lacks_is_listed_and_can_be_mapped(world, alice):
    rogue = pf1_rogue()
    rogue["system"]["skills"]["lor"] = {"ability": "dex", "rank": 2, "name": "Lore"}
    world.add_actor(rogue, owner="Alice")
    window = open_skills(alice, "Sera")
    window.get_by_text("could not be read").click()
    window.get_by_role("group", name="no Lore skill").get_by_label("Count as").select_option("Ride")
    expect(total(window, "ride")).to_have_text("+5")


@in_system("D35E")
def test_the_gm_is_told_once_that_d35e_rolls_cannot_be_redirected(gm, alice):
    expect(gm.notifications).to_contain_text("cannot be sent through Take Ten")
    gm.wait_for("game.settings.get('take-ten', 'told').length === 2")
    gm.reload()
    for tab in (gm, alice):
        tab.api("ready")
        tab.sync()
        expect(tab.notifications).to_have_count(0)
