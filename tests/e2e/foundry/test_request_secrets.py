"""What reaches a player's browser."""

import json
import re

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
    set_dc,
    shattered_gods,
    stored_views,
    totals,
    verdict,
)
from tests.e2e.foundry.steps import open_skills, options

# Foundry's ids, this module's ids, and times.
INCIDENTAL = re.compile(r"\b[A-Za-z0-9]{16}\b|\b[a-z0-9]{21}\b|\b\d{13}\b")


def frames_since(tab, count):
    tab.sync()
    frames = [frame | {"id": 0} if frame["kind"] == "reply" else frame for frame in tab.received]
    # Each sender's frames keep their order. How two senders' interleave is a matter of timing.
    frames = sorted(frames[count:], key=lambda frame: frame.get("sender") or frame.get("user", ""))
    return [INCIDENTAL.sub("*", json.dumps(frame)) for frame in frames]


def test_the_same_revealed_facts_reach_players_as_the_same_data(world):
    kira = add(world, "Kira", "Alice", hide=6, climb=8)
    add(world, "Oda", "Bob", hide=1)
    guard = add(world, "Guard", spot=2)
    beggars = [add(world, name, climb=10 * n) for n, name in enumerate(("Count", "Hag"), 1)]
    for beggar in beggars:
        world.add_token(beggar, name="Old Beggar", linked=True)
    crypt = world.create("Scene", {"name": "Crypt"})
    lurker = add(world, "Assassin", climb=9)
    token = {"name": "Bat", "actorId": lurker.partition(".")[2], "actorLink": True, "hidden": True}
    world.create("Token", token, crypt)
    guards = [world.add_token(guard, hidden=True) for _ in range(3)]
    world.add_user("GM2", 4)
    gm, gm2, alice, bob = map(world.join, ("GM", "GM2", "Alice", "Bob"))
    for tab in (gm, gm2, alice):
        tab.api("ready")

    def kira_answers(**how):
        answer(alice, "Kira", **how)
        alice.wait_for("!Object.keys(localStorage).some((key) => key.includes('outbox'))")

    def evening(*, dc, die, trap, watchers, meddling):
        start = len(alice.received), len(bob.received)
        before = gm.cards.count()

        gm.api("request", f"hide dc={dc} blind {trap}", {"who": "Kira"})
        gm.script_dice(die)
        kira_answers()
        expect(totals(gm2)).to_have_text([str(die + 6)])
        if meddling:
            set_dc(gm, dc + 1)
            expect(card(gm2).get_by_label("DC", exact=True)).to_have_value(str(dc + 1))
            gm.api("request", "hide dc=9 secret", {"who": "present"})
            gm.api("request", "hide dc=9 passive", {"who": "present"})
            gm.window("Requests and secret checks").get_by_label("Close Window").click()

        gm.api("request", f"climb dc={dc} hidden-verdict {trap}", {"who": "Kira"})
        expect(method(prompt(alice, "Kira"), 20)).to_contain_text("You only declare this")
        shown = prompt(alice, "Kira").inner_text()
        kira_answers(take=20)
        expect(totals(gm)).to_have_text(["9" if trap else "28"])

        # Help that the GM forces on the rules: a disguised NPC's, and perhaps a hidden one's.
        key = gm.api("request", f"climb dc={dc} hidden-verdict", {"who": "Kira"})
        for helper in [beggars[meddling], *[lurker] * meddling]:
            gm.script_dice(die)
            aid = {"kind": "aid", "row": kira, "helper": helper, "override": True}
            gm.api("updateRequest", key, aid)
        if meddling:
            gm.api("check", lurker, "climb", {"take": 10})
            gm.window("Requests and secret checks").get_by_label("Close Window").click()
        kira_answers(die=10)
        expect(totals(alice)).to_have_text(["20"])

        sides = {"who": "Kira", "against": guards[:watchers]}
        key = gm.api("request", "hide hidden-verdict", sides)
        gm.script_dice(*[die] * watchers)
        kira_answers(die=10)
        expect(totals(gm)).to_have_text(["16", *[str(die + 2)] * watchers])
        gm.api("updateRequest", key, {"kind": "circumstance", "value": -2})
        expect(totals(alice)).to_have_text(["14"])

        drawn = [each.inner_html() for each in alice.cards.locator(".tt-request").all()[before:]]
        return frames_since(alice, start[0]), frames_since(bob, start[1]), shown, drawn

    one = evening(dc=5, die=1, trap="", watchers=1, meddling=False)
    other = evening(dc=27, die=19, trap="no-retry-by=5", watchers=3, meddling=True)
    assert len(one[1]) > 12
    assert one == other
    assert alice.throws == bob.throws == [[10]] * 4


@pytest.mark.both_versions
def test_a_blind_request_stays_blind_and_its_die_is_thrown_once_for_the_gm(world):
    add(world, "Kira", "Alice", hide=6)
    gm, alice = world.join("GM"), world.join("Alice")
    alice.set_mode("public")
    gm.api("request", "hide dc=20 blind", {"who": "Kira"})
    gm.script_dice(17)
    expect(prompt(alice, "Kira")).to_contain_text("The GM rolls in secret")
    answer(alice, "Kira")
    expect(totals(gm)).to_have_text(["23"])
    expect(verdict(gm, "Kira")).to_have_text("Success")
    expect(verdict(alice, "Kira")).to_have_text("answered")
    assert not re.search(r"\d|Success", card(alice).inner_text())
    assert (alice.rolled, alice.throws, gm.rolled, gm.throws) == ([], [], [17], [[17]])
    press(gm_tools(gm), "Rolls")
    expect(totals(alice)).to_have_text(["23"])
    press(gm_tools(gm), "DC and results")
    expect(card(alice)).to_contain_text("DC 20")
    expect(verdict(alice, "Kira")).to_have_text("Success")


def test_a_secret_or_passive_check_leaves_no_trace_until_it_is_revealed(world):
    add(world, "Kira", "Alice", spot=6)
    gm, alice = world.join("GM"), world.join("Alice")
    composer = compose(gm)
    composer.get_by_label("Skill", exact=True).select_option("spot")
    start = len(alice.received)
    composer.get_by_label("DC", exact=True).fill("15")
    press(composer, "Passive check")
    log = gm.window("Requests and secret checks")
    expect(log.locator(".tt-seat-total")).to_have_text(["16"])
    composer = compose(gm)
    composer.get_by_label("Skill", exact=True).select_option("spot")
    composer.get_by_label("Players see", exact=True).select_option("secret")
    gm.script_dice(3, 4)
    press(composer, "Roll in secret")
    expect(log.locator(".tt-seat-total")).to_have_text(["9", "16"])
    gm.api("request", "spot dc=15 secret", {"who": "Kira"})
    expect(log.locator(".tt-seat-total")).to_have_text(["10", "9", "16"])
    assert (frames_since(alice, start), world.messages) == ([], [])

    log.locator(".tt-request-more summary").first.click()
    press(log.locator(".tt-request").first, "Verdicts")
    expect(verdict(alice, "Kira")).to_have_text("Failure")
    expect(totals(alice)).to_have_text(["?"])


@shattered_gods
def test_a_players_blind_roll_is_made_by_the_gms_browser(world):
    add(world, "Kira", "Alice", stealth=6)
    alice = world.join("Alice")
    assert refusal(alice, "check", "Kira", "stealth", {"mode": "blind"}) == "requests.foundry.no-gm"
    gm = world.join("GM")
    alice.wait_for("game.users.activeGM")
    alice.set_mode("blind")
    gm.script_dice(17)
    assert alice.api("check", "Kira", "stealth", {"circumstance": 1, "aid": [12]}) is None
    expect(totals(gm)).to_have_text(["26"])
    expect(totals(alice)).to_have_text(["?"])
    assert (alice.rolled, stored_views(world)[0]["rows"][0]["numbers"]) == ([], None)


def test_the_gms_roll_dialog_keeps_a_hidden_dc_off_the_server(world, kira, gm, alice):
    dialog = options(gm, open_skills(gm, "Kira"), "Hide")
    dialog.get_by_label("DC", exact=True).fill("777")
    expect(method(dialog)).to_contain_text("0%")
    dialog.get_by_label(re.compile("from the players|secret|hid", re.IGNORECASE)).check()
    gm.script_dice(9)
    method(dialog).click()
    expect(totals(alice)).to_have_text(["19"])
    expect(card(alice).locator(".tt-verdict")).to_have_text("Failure")
    gm.api("check", "Kira", "hide", {"dc": 777, "dc_hidden": True, "mode": "gm", "take": 10})
    expect(gm.window("Requests and secret").locator(".tt-total")).to_have_text(["20", "19"])
    assert len(world.messages) == 1
    assert not re.search(r"\b777\b", json.dumps(alice.received))


@shattered_gods
def test_late_aid_and_a_new_circumstance_uncover_no_opponent(world):
    kira = add(world, "Kira", "Alice", stealth=6)
    add(world, "Oda", "Bob", stealth=1)
    spy = world.add_token(add(world, "Spy", perception=700), hidden=True)
    gm, alice = world.join("GM"), world.join("Alice")
    start = len(alice.received)
    key = gm.api("request", "stealth", {"who": kira, "against": spy})
    gm.script_dice(7, 12)
    answer(alice, "Kira", die=10)
    expect(totals(gm)).to_have_text(["16", "707"])
    seat(gm, "Kira").locator("summary").click()
    press(seat(gm, "Kira"), "Aid…")
    method(gm.window("Aid Kira")).click()
    gm.api("updateRequest", key, {"kind": "circumstance", "value": 1})
    expect(totals(alice)).to_have_text(["19"])
    assert not re.search(r"Spy|Perception|\b70[07]\b", "".join(frames_since(alice, start)))
