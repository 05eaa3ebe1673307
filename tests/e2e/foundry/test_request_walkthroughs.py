"""An evening of each game, played with the mouse by a GM and two players, among other packages."""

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
    seat,
    set_dc,
    shattered_gods,
    totals,
    unfold,
    verdict,
)
from tests.standin.samples import character, flagged
from tests.standin.server import NEIGHBOURS

pytestmark = [
    pytest.mark.both_versions,
    pytest.mark.parametrize("world_options", [{"neighbours": NEIGHBOURS}], ids=["neighbours"]),
]


def sit_down(world):
    """A second GM looks on."""
    world.add_gm("Gwen")
    return [world.join(name) for name in ("Gwen", "GM", "Alice", "Bob")][1:]


def test_a_break_in_under_yagura(world):
    bonuses = {"gear": 2, "spell": 5, "curse": -4, "fatigue": -1}
    modifiers = [
        {"source": source, "skill": "climb", "type": "competence", "value": value}
        for source, value in bonuses.items()
    ]
    ranks = {"climb": 4, "open-lock": 5, "disable-device": 6}
    world.add_actor(flagged(character("kira", ranks=ranks, modifiers=modifiers)), owner="Alice")
    novice = character("kira", name="Oda", ranks={"climb": 3}, modifiers=[])
    world.add_actor(flagged(novice), owner="Bob")
    gm, alice, bob = sit_down(world)

    # The wall: the GM sees who qualifies, and the lock says why.
    composer = compose(gm)
    composer.get_by_label("Skill", exact=True).select_option("climb")
    composer.get_by_label("Use", exact=True).select_option("lead")
    odds = composer.locator(".tt-odds > li")
    expect(odds).to_contain_text(["20%", "This needs 4 ranks in Climb, and Oda has 3."])
    press(composer, "Ask")
    expect(prompt(bob, "Oda")).to_contain_text("This needs 4 ranks in Climb, and Oda has 3.")
    press(prompt(bob, "Oda"), "Sit this one out")

    # Bonuses: +3 − 4, with all that was capped or dropped, and the GM's switch.
    answer(alice, "Kira", die=15)
    expect(totals(bob)).to_have_text(["18", "–"])
    terms = unfold(seat(bob, "Kira")).locator(".tt-terms")
    expect(terms).to_contain_text("competence is capped at +3")
    expect(terms.locator(".tt-dropped")).to_contain_text(["gear", "fatigue"])
    expect(verdict(bob, "Kira")).to_have_text("Failure")
    press(gm_tools(gm), "+2")
    expect(totals(bob)).to_have_text(["20", "–"])
    expect(verdict(bob, "Kira")).to_have_text("Success")

    # The lock, in the open and then with its DC hidden.
    gm.api("request", "open lock dc=22 seconds=60 open", {"who": "Kira"})
    ways = prompt(alice, "Kira").locator(".tt-method")
    expect(ways.locator(".tt-chance")).to_have_text(["35%", "0%", "100%", "100%"])
    expect(ways).to_contain_text(["1 minute", "1 minute", "4 minutes", "20 minutes"])
    answer(alice, "Kira", take=15)
    expect(card(bob)).to_contain_text("Time: 4 minutes")
    press(card(gm), "Advance the clock 4 minutes")
    bob.wait_for("game.time.worldTime === 240")
    gm.api("request", "open lock dc=22 seconds=60", {"who": "Kira"})
    expect(ways).to_contain_text(["1 minute", "Total 18", "Total 23", "You only declare this"])
    expect(ways.locator(".tt-chance")).to_have_count(0)
    press(gm_tools(gm), "Cancel request")
    expect(prompt(alice, "Kira")).to_have_count(0)

    # The trap: a warning in the open, and none where it would give the trap away.
    gm.api("request", "disable device dc=20 no-retry-by=5 open", {"who": "Kira"})
    expect(method(prompt(alice, "Kira"), 20)).to_contain_text("counts as a 1")
    answer(alice, "Kira", take=15)
    expect(verdict(bob, "Kira")).to_have_text("Success")
    gm.api("request", "disable device dc=20 no-retry-by=5", {"who": "Kira"})
    expect(method(prompt(alice, "Kira"), 20)).to_contain_text("You only declare this")
    answer(alice, "Kira", take=20)
    expect(totals(gm)).to_have_text(["9"])
    expect(card(gm)).to_contain_text("No retry.")
    expect(totals(alice)).to_have_text(["?"])
    press(gm_tools(gm), "Take 20 totals")
    expect(totals(alice)).to_have_text(["9"])

    # The alarm: open prompts follow, with an exception for one character.
    gm.api("request", "climb dc=15", {"who": "present"})
    expect(method(prompt(bob, "Oda"), 10)).to_be_enabled()
    gm_tools(gm).get_by_label("Threatened").click()
    expect(method(prompt(bob, "Oda"), 10)).to_contain_text("take 10 needs 4 ranks, not 3")
    expect(prompt(alice, "Kira")).to_contain_text("Threatened")
    expect(method(prompt(alice, "Kira"), 10)).to_be_enabled()
    unfold(seat(gm, "Oda")).get_by_label("Threatened").click()
    answer(bob, "Oda", take=10)
    answer(alice, "Kira", take=15)
    expect(totals(gm)).to_have_text(["18", "12"])


@shattered_gods
def test_a_court_intrigue_under_shattered_gods(world):
    dorn = world.add_actor(flagged(character("dorn")), owner="Alice")
    add(world, "Pell", "Bob", diplomacy=3, knowledge_local=4)
    guard = add(world, "Guard", perception=2)
    guards = [world.add_token(guard, hidden=True) for _ in range(4)]
    gm, alice, bob = sit_down(world)

    # Rumours: two skills at their own DCs.
    composer = compose(gm)
    composer.get_by_label("Skill", exact=True).select_option("diplomacy")
    composer.get_by_label("DC", exact=True).fill("20")
    press(composer, "Offer another skill")
    composer.get_by_label("Or this skill").select_option("knowledge-local")
    composer.get_by_label("DC", exact=True).last.fill("14")
    composer.get_by_label("Players see", exact=True).select_option("open")
    press(composer, "Ask")
    press(prompt(alice, "Dorn"), "Knowledge (local) +4")
    expect(prompt(alice, "Dorn")).to_contain_text("needs 1 rank in Knowledge (local)")
    press(prompt(alice, "Dorn"), "Diplomacy +6")
    answer(alice, "Dorn", die=9)
    answer(bob, "Pell", take=10)
    expect(totals(alice)).to_have_text(["15", "14"])
    expect(card(alice).locator(".tt-verdict")).to_have_text(["Failure", "Success"])

    # The duke: +8 against DC 20, and a helper at +3.
    gm.api("request", "diplomacy dc=20 circumstance=2 open", {"who": "Dorn"})
    expect(method(prompt(alice, "Dorn"))).to_contain_text("45%")
    expect(card(alice).get_by_role("button", name="Aid…")).to_have_count(0)
    press(seat(bob, "Dorn"), "Aid…")
    helping = bob.window("Aid Dorn")
    expect(helping).to_contain_text("Roll: the chance of Dorn's roll goes from 45% to 52%")
    expect(helping).to_contain_text("Take 10: the chance of Dorn's roll goes from 45% to 55%")
    method(helping, 10).click()
    expect(method(prompt(alice, "Dorn"))).to_contain_text("55%")
    expect(card(bob).get_by_role("button", name="Aid…")).to_have_count(0)
    answer(alice, "Dorn", die=10)
    expect(totals(bob)).to_have_text(["20"])
    set_dc(gm, 21)
    expect(verdict(bob, "Dorn")).to_have_text("Failure")
    assert alice.rolled == [9, 10]

    # Past four hidden guards, at +9 against +2.
    composer = gm.window("Ask for a check")
    gm.api("compose", "stealth contest", {"who": "Dorn", "against": guards})
    expect(composer.locator(".tt-bar")).to_have_text("53%", use_inner_text=True)
    expect(composer.locator(".tt-odds")).to_contain_text("Take 10 41%")
    press(composer, "Ask")
    expect(method(prompt(alice, "Dorn"), 20)).to_contain_text("No take 20 in an opposed check")
    gm.script_dice(4, 11, 19, 17)
    answer(alice, "Dorn", take=10)
    expect(totals(gm)).to_have_text(["19", "6", "13", "21", "19"])
    verdicts = ["Spotted by Guard 3", "Notices nobody", "Notices nobody", "Notices Dorn", "Tie"]
    expect(card(gm).locator(".tt-verdict")).to_have_text(verdicts)
    expect(totals(bob)).to_have_text(["19"])
    expect(card(bob)).not_to_contain_text("Guard")

    # The study: ten times the time, no forced failure, and a margin of 6 is greater.
    gm.api("request", "perception dc=17 no-retry-by=1 seconds=60 open", {"who": "Dorn"})
    answer(alice, "Dorn", take=20)
    expect(verdict(bob, "Dorn")).to_have_text("Greater success")
    expect(card(bob)).to_contain_text("Time: 10 minutes")
    set_dc(gm, 18)
    expect(verdict(bob, "Dorn")).to_have_text("Success")

    # A fight starts.
    world.start_combat(dorn)
    gm.sync()
    gm.api("request", "perception dc=10", {"who": "Dorn"})
    expect(method(prompt(alice, "Dorn"), 20)).to_be_disabled()
    answer(alice, "Dorn", take=10)
    expect(totals(bob)).to_have_text(["13"])
