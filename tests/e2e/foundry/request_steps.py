"""What users do with requests, shared by the tests."""

import json

import pytest
from playwright.sync_api import expect

from tests.standin.samples import flagged, npc

shattered_gods = pytest.mark.parametrize("game", ["shattered-gods"])


def add(world, name, owner=None, **totals):
    """An actor with bare modifiers, such as open_lock=8."""
    skills = {skill.replace("_", "-"): total for skill, total in totals.items()}
    return world.add_actor(flagged(npc(name, **skills)), owner=owner)


def card(tab):
    """The latest card in the chat log."""
    return tab.cards.locator(".tt-card").last


def seat(tab, name, within=None):
    named = tab.page.get_by_text(name, exact=True)
    rows = (within or card(tab)).locator(".tt-seats > li")
    return rows.filter(has=tab.page.locator(".tt-seat-name").and_(named))


def totals(tab):
    return card(tab).locator(".tt-seat-total, .tt-total")


def verdict(tab, name):
    return seat(tab, name).locator(".tt-seat-who + *")


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def unfold(place):
    details = place.locator("details").first
    if details.get_attribute("open") is None:
        details.locator("summary").first.click()
    return place


def gm_tools(tab):
    return unfold(card(tab).locator(".tt-request-more"))


def set_dc(tab, dc):
    field = card(tab).get_by_label("DC", exact=True)
    field.fill(str(dc))
    field.press("Enter")


def prompt(tab, name):
    return tab.window(f"{name}: ").locator(".tt-prompt")


def method(place, take="roll"):
    return place.locator(f"[data-take='{take}']")


def answer(tab, name, *, die=None, take="roll"):
    if die:
        tab.script_dice(die)
    method(prompt(tab, name), take).click()
    expect(prompt(tab, name)).to_have_count(0)


def compose(gm):
    gm.tool("take-ten-ask").click()
    return gm.window("Ask for a check")


def stored_views(world):
    flags = (message["flags"].get("take-ten", {}) for message in world.messages)
    return [
        json.loads(flag["request"]["cut"]) for flag in flags if "cut" in flag.get("request", ())
    ]


def refusal(tab, function, *args):
    """The code of the error that a function of the API throws."""
    call = f"game.modules.get('take-ten').api.{function}(...arg)"
    return tab.read(f"{call}.then(() => 'no error', (error) => error.notice.code)", list(args))
