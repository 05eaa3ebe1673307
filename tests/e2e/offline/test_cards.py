"""Cards on the page: making them once, changing them, and opening those of earlier versions."""

import json
import re

from playwright.sync_api import expect

from tests.e2e.foundry.released import SAMPLES


def test_a_double_click_acts_once(kira):
    kira.posting(kira.button(re.compile("^Roll Hide")).dblclick)
    kira.roll("Climb")
    kira.cards.first.get_by_role("button", name="Again").dblclick()
    expect(kira.cards.first).to_contain_text("try 2")
    kira.button("Undo the newest card").dblclick()
    kira.roll("Jump")
    expect(kira.cards.locator(".tt-card-skill")).to_have_text(["Jump", "Hide"])


def test_what_was_typed_last_counts_and_a_card_can_be_changed(tab):
    dialog = tab.start("shattered-gods", "Dorn").options("Climb")
    total = int(dialog.locator("[data-take='10']").inner_text().partition("Total ")[2].split()[0])
    dialog.get_by_label("Circumstance").press_sequentially("-4")
    tab.page.keyboard.press("Escape")
    tab.reload()
    dialog = tab.options("Climb")
    expect(dialog.locator("[data-take='10']")).to_contain_text(f"Total {total - 4}")
    dialog.get_by_label("Real die").fill("10")
    card = tab.posting(dialog.locator("[data-take='roll']").click)
    expect(card).to_contain_text(re.compile(f"{total - 4}.*Rolled 10.*real die", re.DOTALL))

    card.get_by_text("Change", exact=True).click()
    card.get_by_label("DC", exact=True).fill(str(total - 2))
    card.get_by_label("Forgotten bonus").click()
    expect(card.locator(".tt-verdict")).to_have_text("Failure")
    tab.page.keyboard.type("+2")
    tab.page.keyboard.press("Tab")
    tab.page.keyboard.type("Rope\n")
    expect(card.locator(".tt-verdict")).to_have_text("Success")
    expect(card.get_by_label("Forgotten bonus")).to_have_value("")
    tab.reload()
    expect(card).to_contain_text(re.compile(r"Rope \+2 added.*DC set to", re.DOTALL))
    expect(tab.options("Climb").get_by_label("Circumstance")).to_have_value("")


def test_the_screen_follows_a_move_to_the_npcs(kira):
    kira.roll("Hide")
    kira.select("Sefa")
    kira.roll("Climb")
    kira.button(re.compile("NPCs")).click()
    expect(kira.sheet.get_by_text("NPC", exact=True)).to_be_visible()
    kira.switch("GM screen")
    expect(kira.cards.locator(".tt-card-name")).to_have_text(["Kira"])
    kira.log.get_by_role("searchbox").fill("sefa")
    expect(kira.log).to_contain_text("No card matches")
    assert "Sefa" not in "".join(kira.page.locator(".tt-entries").all_inner_texts())


def test_a_contest_needs_opponents_and_a_threat_reaches_any_waiting_request(kira):
    kira.button("Opposed check").click()
    kira.window.get_by_label("Skill", exact=True).select_option(label="Hide")
    kira.button("Ask").click()
    expect(kira.window).to_contain_text("A contest needs opponents")
    kira.close_window()
    kira.compose("Climb", ["Kira"], dc=15)
    waiting = kira.ask().get_attribute("data-key")
    key = kira.roll("Hide").get_attribute("data-key")
    done = kira.records()[key]
    kira.put_records({f"card:z{number}": done for number in range(60)})
    kira.reload()
    kira.switch("Threatened")
    assert json.loads(kira.records()[waiting])["request"]["rows"][0]["threatened"]


def test_what_the_first_release_stored_opens_and_plays_on(tab):
    lines = (SAMPLES / "page-backup.jsonl").read_text("utf-8").splitlines()[1:]
    records = {each["key"]: each["text"] for each in map(json.loads, lines)}
    keys = json.loads((SAMPLES / "page-ids.json").read_text("utf-8"))
    tab.put_records(records)
    tab.reload()
    tab.button("Show older cards").click()
    expect(tab.cards).to_have_count(len(keys))
    expect(tab.page.locator(".tt-log .tt-warning, .tt-banners .tt-warning")).to_have_count(0)
    assert tab.records() == records

    def card(name):
        return tab.log.locator(f"[data-key='{keys[name]}']")

    card("unclocked").get_by_role("button", name="Advance the clock").click()
    expect(card("unclocked").get_by_role("button", name="Advance")).to_have_count(0)
    expect(tab.button(re.compile("Game clock"))).not_to_contain_text("08:05")
    card("part-answered").get_by_role("button", name="Roll for the rest").click()
    expect(card("part-answered").locator(".tt-seat-total")).to_have_text([re.compile(r"\d")] * 3)
    tab.log.get_by_role("searchbox").fill("take 20 counts")
    expect(tab.cards).to_have_count(2)
