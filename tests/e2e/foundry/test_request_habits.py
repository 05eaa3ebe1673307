"""Who is asked, and Foundry's ways in: links, the chat command, the hotbar and macros."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.e2e.foundry.request_steps import (
    add,
    answer,
    card,
    compose,
    gm_tools,
    method,
    press,
    prompt,
    refusal,
    seat,
    totals,
    unfold,
    verdict,
)
from tests.e2e.foundry.steps import in_system, open_skills, options
from tests.standin.samples import pf1_rogue

PAGE = Path(__file__).parents[3] / "docs" / "request-api.md"


@in_system("pf1")
@pytest.mark.both_versions
def test_unlinked_tokens_are_separate_characters(world):
    base = world.add_actor(pf1_rogue("Guard"))
    guards = [world.add_token(base, name=f"Guard {number}") for number in (1, 2, 3)]
    world.update(guards[2], {"system.abilities.str.value": 6})
    gm = world.join("GM")
    assert refusal(gm, "request", "climb dc=10") == "requests.refusal.nobody"
    assert refusal(gm, "request", "climb dc=10", {"who": []}) == "requests.refusal.nobody"
    assert world.messages == []
    gm.select("Guard 1", "Guard 2", "Guard 3")
    gm.say("/tt Climb DC 10")
    gm.script_dice(4, 11, 19)
    press(card(gm), "Roll all NPCs")
    expect(totals(gm)).to_have_text(["7", "14", "20"])
    assert world.source(base)["system"]["abilities"]["str"]["value"] == 10


def test_no_canvas_two_characters_and_an_absent_owner(world):
    for name, owner in [("Kira", "Alice"), ("Pell", "Alice"), ("Oda", "Bob"), ("Ulm", "Bob")]:
        add(world, name, owner, climb=2)
    gm, alice = world.join("GM", canvas=False), world.join("Alice", canvas=False)
    gm.page.keyboard.press("Shift+KeyK")
    composer = gm.window("Ask for a check")
    expect(composer.locator(".tt-chips label:has(:checked)")).to_have_text(["Kira"])
    composer.get_by_label("Skill", exact=True).select_option("climb")
    for name in ("Pell", "Oda", "Ulm"):
        composer.get_by_label(name).check()
    press(composer, "Ask")
    alice.use_manual_dice()
    method(prompt(alice, "Pell")).click()
    alice.window("Roll Resolution").get_by_label("d20").fill("18")
    press(alice.window("Roll Resolution"), "Submit Rolls")
    expect(seat(gm, "Pell")).to_contain_text("real die")
    alice.window("Kira: ").get_by_label("Close Window").click()
    expect(prompt(alice, "Kira")).to_have_count(0)
    press(gm_tools(gm), "Ask again")
    answer(alice, "Kira", take=10)
    gm.script_dice(5)
    seat(gm, "Oda").get_by_role("button", name="Roll", exact=True).dblclick()
    press(unfold(seat(gm, "Ulm")), "Skip")
    expect(totals(alice)).to_have_text(["12", "20", "7", "–"])
    assert gm.rolled == [5]


def test_journal_links(world):
    world.add_token(add(world, "Kira", "Alice", climb=6, spot=2), linked=True)
    links = "@TakeTen[climb dc=15] @TakeTen[spot dc=9 secret]{Look} @TakeTen[spot dc=9 secrt]{Typo}"
    world.add_journal("Wall", f"<p>{links}</p>")
    gm, alice = world.join("GM"), world.join("Alice")
    gm.select("Kira")
    press(gm.open_journal("Wall"), "Climb DC 15")
    answer(alice, "Kira", die=9)
    expect(verdict(alice, "Kira")).to_have_text("Success")

    page = alice.open_journal("Wall")
    press(page, "Typo")
    expect(alice.notifications).to_contain_text("Did you mean secret")
    gm.script_dice(3)
    press(page, "Look")
    expect(gm.window("Requests and secret").locator(".tt-seat-total")).to_have_text(["5", "15"])
    assert len(world.messages) == 1
    page.get_by_role("button", name="Climb", exact=True).press("Enter")
    answer(alice, "Kira", take=10)
    expect(totals(gm)).to_have_text(["16"])


def test_a_saved_request_is_reused_linked_and_dragged_without_its_dc(world):
    add(world, "Kira", "Alice", climb=6)
    gm, alice = world.join("GM"), world.join("Alice")
    gm.say("/tt climb dc=777")
    composer = gm.window("Ask for a check")
    composer.get_by_text("Saved requests (0)").click()
    composer.get_by_label("Save this one as").fill("Cliff 777")
    press(composer, "Save")
    expect(composer).to_contain_text("Saved requests (1)")
    gm.reload()

    composer = compose(gm)
    composer.get_by_text("Saved requests (1)").click()
    press(composer, "Cliff 777")
    expect(composer.get_by_label("DC", exact=True)).to_have_value("777")
    press(composer, "Journal link")
    world.add_journal("Cliff", composer.get_by_label("Paste this").input_value())
    # The odds push the saved list down when they arrive, which would spoil a drag under way.
    expect(composer.locator(".tt-odds > li")).to_have_count(1)
    gm.sync()
    slot = gm.page.locator("#hotbar [data-slot='1']")
    composer.get_by_role("button", name="Cliff 777", exact=True).drag_to(slot)
    expect(slot).to_have_text("Climb")
    press(composer, "Close Window")
    slot.click()
    composer = gm.window("Ask for a check")
    press(composer, "Ask")
    answer(alice, "Kira", die=20)
    expect(verdict(alice, "Kira")).to_have_text("Failure")
    press(alice.open_journal("Cliff"), "Skill check")
    expect(alice.cards).to_have_count(2)
    answer(alice, "Kira", take=10)
    expect(card(gm).get_by_label("DC", exact=True)).to_have_value("777")
    assert not re.search(r"\b777\b", json.dumps(alice.received))

    composer = compose(gm)
    composer.get_by_text("Saved requests (1)").click()
    press(composer, "Delete Cliff 777")
    expect(composer).to_contain_text("Saved requests (0)")
    press(alice.page.locator(".journal-entry"), "Skill check")
    expect(alice.notifications.last).to_contain_text("no longer exists")


def test_a_player_starts_a_contest_against_a_targeted_token(world, kira):
    world.add_token(add(world, "Doppelganger", spot=2), name="Innkeeper", linked=True)
    world.add_token(add(world, "Guard", spot=2))
    gm, alice = world.join("GM"), world.join("Alice")
    alice.page.locator("#board").get_by_text("Innkeeper").click(button="right")
    press(options(alice, open_skills(alice, "Kira"), "Hide"), "Against others…")
    picker = alice.window("Against whom?")
    expect(picker.locator(".tt-chips label")).to_have_text(["Innkeeper"])
    press(picker, "Start the contest")
    gm.script_dice(4, 20)
    alice.script_dice(9)
    method(alice.page.locator(".tt-prompt")).click()
    expect(totals(gm)).to_have_text(["19", "6"])
    expect(totals(alice)).to_have_text(["19", "?"])
    expect(card(alice).locator(".tt-verdict")).to_have_count(0)
    gm.select("Guard")
    press(gm_tools(gm), "Add characters…")
    press(gm.window("Add characters"), "Add")
    press(gm_tools(gm), "Verdicts")
    verdicts = ["Spotted by Guard", "Notices nobody", "Notices Kira"]
    expect(card(alice).locator(".tt-verdict")).to_have_text(verdicts)
    assert "Doppelganger" not in json.dumps(world.messages)


def test_names_stay_text_and_the_card_reads_without_the_module(world):
    name = "<img src=x onerror=alert(1)> [[1d6]] @UUID[Actor.a] @TakeTen[climb]"
    actor = add(world, name, "Alice", climb=6)
    gm = world.join("GM")
    key = gm.api("request", "climb dc=15 open", {"who": actor, "title": name})
    gm.api("updateRequest", key, {"kind": "answer", "row": actor, "face": 9})
    expect(card(gm).locator(".tt-seat-name")).to_have_text(name)
    stored = gm.run(
        """const holder = document.createElement('div');
        const editor = foundry.applications.ux.TextEditor.implementation;
        holder.innerHTML = await editor.enrichHTML(game.messages.contents[0].content);
        return [holder.querySelectorAll('img, a, button').length, holder.textContent];"""
    )
    assert (stored[0], stored[1].replace("\u2060", "").count(name)) == (0, 2)
    assert ("15" in stored[1], "Success" in stored[1], gm.rolled) == (True, True, [])


def test_the_examples_of_the_request_api_run(world, kira, gm):
    world.add_token(add(world, "Guard", spot=2))
    gm.sync()
    gm.select("Guard")
    examples = re.findall(r"```js\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)
    assert len(examples) >= 3
    for example in examples:
        assert gm.run(example) == json.loads(example.rpartition("; // ")[2]), example
