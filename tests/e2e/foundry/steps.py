"""What a user does with the module, shared by the tests."""

import re

import pytest


def in_system(system):
    return pytest.mark.parametrize("world_options", [{"system": system}], ids=[system])


def open_skills(tab, name):
    tab.open_sheet(name).get_by_role("button", name="Skills").click()
    return tab.window(f"{name}: skills")


def roll(window, skill):
    window.get_by_role("button", name=re.compile(f"^Roll {re.escape(skill)}(:|$)")).click()


def options(tab, window, skill):
    window.get_by_role("button", name=f"Options for {skill}", exact=True).click()
    return tab.page.locator(".tt-dialog")


def total(window, skill_id):
    return window.locator(f"[data-skill='{skill_id}'] .tt-number")


def card_totals(tab):
    return tab.cards.locator(".tt-total")


def page_of(window, name):
    window.get_by_role("group", name="Sheet pages").get_by_role("button", name=name).click()
