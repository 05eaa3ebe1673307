"""Which actor an imported character goes to."""

import json

from playwright.sync_api import expect

from tests.e2e.foundry.steps import once
from tests.standin.samples import character, flagged


def open_transfer(tab):
    tab.open_settings().get_by_role("button", name="Import and export").click()
    return tab.window("Import and export")


def choose(window, sheet):
    file = {"name": "a.json", "mimeType": "application/json", "buffer": json.dumps(sheet).encode()}
    window.get_by_label("Choose a file").set_input_files(file)


def test_a_gm_imports_a_new_actor_once(world, gm):
    window = open_transfer(gm)
    choose(window, character("kira"))
    window.get_by_role("button", name="Import 1 character").click()
    expect(window).to_contain_text("1 character imported")
    choose(window, character("kira"))
    expect(window).to_contain_text("No character would change")
    assert [actor["type"] for actor in world.sources("Actor")] == ["character"]
    assert gm.api("sheet", "Kira")["skills"]["hide"]["total"] == 10


@once
def test_a_player_imports_only_into_an_actor_of_their_own(world, kira, bob):
    before = world.source(kira)
    window = open_transfer(bob)
    choose(window, character("kira", ranks={"hide": 1}))
    window.get_by_role("button", name="Import 1 character").click()
    expect(window).to_contain_text("No actor of yours is Kira")
    own = world.add_actor({"name": "Kira"}, owner="Bob")
    bob.sync()
    choose(window, character("kira", ranks={"hide": 1}))
    window.get_by_role("button", name="Import 1 character").click()
    expect(window).to_contain_text("1 character imported")
    assert bob.api("sheet", own)["skills"]["hide"]["ranks"] == 1
    assert world.source(kira) == before


@once
def test_a_duplicated_actor_is_exported_under_an_id_of_its_own(world, alice):
    for name in ("Kira", "Kira (Copy)"):
        world.add_actor(flagged(character("kira", name=name, id="one")), owner="Alice")
    window = open_transfer(alice)
    window.get_by_role("button", name="Export a file").click()
    with alice.page.expect_download() as download:
        window.get_by_role("button", name="Export 2 characters").click()
    entries = json.loads(download.value.path().read_bytes())["characters"]
    first, second = (entry["character"]["id"] for entry in entries)
    assert first == "one" != second
