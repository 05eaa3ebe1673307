"""
Checks that use only Foundry's own API, so that they can also run on a licensed server.

With FOUNDRY_URL set they run there, and otherwise in the stand-in: see docs/foundry-testing.md.
"""

import os

import pytest
from playwright.sync_api import expect

NAME = "Take Ten smoke test"
API = "game.modules.get('take-ten').api"
CHECK = f"([uuid, options]) => {API}.check(uuid, 'dex', options)"
OWN_SERVER = os.environ.get("FOUNDRY_URL", "").rstrip("/")

pytestmark = pytest.mark.parametrize("generation", [None] if OWN_SERVER else [13, 14])


@pytest.fixture
def foundry(request, page, generation):
    """A page on which the GM has joined the running world."""
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(f"{OWN_SERVER or request.getfixturevalue('world').url}/join")
    user = os.environ.get("FOUNDRY_USER", "Gamemaster") if OWN_SERVER else "GM"
    field = page.locator("select[name=userid], input[name=username]").first
    if field.get_attribute("name") == "userid":
        field.select_option(label=user)
    else:
        field.fill(user)
    # Not fill(), which would print the password if it failed.
    page.locator("input[name=password]").evaluate(
        "(input, password) => { input.value = password; input.form.requestSubmit(); }",
        os.environ.get("FOUNDRY_PASSWORD", "") if OWN_SERVER else "",
    )
    page.wait_for_function("globalThis.game?.ready", timeout=120_000)
    assert page.evaluate("game.modules.get('take-ten')?.active"), "Enable Take Ten in this world"
    return page


@pytest.fixture
def actor(foundry):
    """The UUID of a new actor, which is deleted afterwards with its chat messages."""
    uuid = foundry.evaluate(
        """async (name) => {
          const type = game.documentTypes.Actor.find((each) => each !== "base");
          return (await Actor.create({name, type})).uuid;
        }""",
        NAME,
    )
    yield uuid
    foundry.evaluate(
        """async (uuid) => {
          const actor = await fromUuid(uuid);
          const own = game.messages.filter((message) => message.speaker.actor === actor.id);
          for (const each of [...own, actor]) await each.delete();
        }""",
        uuid,
    )


def test_a_check_is_rolled_judged_posted_and_survives_a_reload(foundry, actor):
    result = foundry.evaluate(CHECK, [actor, {"dc": 10, "mode": "self"}])
    assert result["total"] == result["die"] + result["modifier"]
    foundry.reload()
    foundry.wait_for_function("globalThis.game?.ready", timeout=120_000)
    card = foundry.locator(".chat-message .tt-card", has_text=NAME).last
    expect(card.locator(".tt-total")).to_have_text(str(result["total"]))
    expect(card).to_have_attribute("data-outcome", result["outcome"])
    message = "game.messages.contents.at(-1)"
    assert foundry.evaluate(f"{message}.rolls[0].total") == result["die"]
    assert foundry.evaluate(f"{message}.whisper") == [foundry.evaluate("game.user.id")]


def test_the_windows_open_and_a_change_to_the_actor_is_noticed(foundry, actor):
    foundry.evaluate(f"(uuid) => {API}.open(uuid, 'skills')", actor)
    window = foundry.locator(".tt-window", has_text=f"{NAME}: skills")
    window.get_by_role("button", name="Skills", exact=True).click()
    expect(window.get_by_role("button", name="Roll Dexterity")).to_be_visible()
    window.get_by_role("button", name="Options for Dexterity").click()
    expect(foundry.locator(".tt-dialog [data-take='10']")).to_be_enabled()
    renamed = f"""async (uuid) => {{
      await (await fromUuid(uuid)).update({{name: "Renamed"}});
      return (await {API}.sheet(uuid)).name;
    }}"""
    assert foundry.evaluate(renamed, actor) == "Renamed"
