"""A copy of each artefact, with nothing beside it, rolls a check."""

import shutil

from playwright.sync_api import expect

from tests.e2e.offline.tab import Tab as PageTab
from tests.standin.samples import character, flagged
from tests.standin.tab import Tab as FoundryTab
from tests.standin.world import World


def roll_on_the_page(page, url):
    card = PageTab(page, url).start("yagura", "Kira").roll("Open Lock", die=12)
    expect(card.locator(".tt-total")).to_have_text("25")


def test_the_site(page, serve, site_dir, tmp_path):
    copy = shutil.copytree(site_dir, tmp_path / "site")
    roll_on_the_page(page, serve(copy, "/games/table/").url)


def test_the_single_file(page, single_file, tmp_path):
    copy = tmp_path / "my table #2.html"
    shutil.copy(single_file, copy)
    page.context.set_offline(True)
    roll_on_the_page(page, copy.as_uri())


def test_the_module(page, module_zip, tmp_path):
    world = World(shutil.copy(module_zip, tmp_path))
    try:
        world.set_setting("take-ten.game", "yagura")
        world.add_actor(flagged(character("kira")), owner="Alice")
        alice = FoundryTab(world, page.context, "Alice")
        alice.script_dice(12)
        alice.api("check", "Kira", "open-lock")
        expect(alice.cards.last.locator(".tt-total")).to_have_text("20")
    finally:
        page.context.close()
        world.close()
