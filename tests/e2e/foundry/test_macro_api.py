import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.standin.samples import character, flagged

MANUAL = Path(__file__).parents[3] / "docs" / "macro-api.md"


def test_the_manuals_examples_give_what_they_say(kira, alice):
    examples = re.findall(r"```js\n(.*?) // (.*?)\n```", MANUAL.read_text(), re.DOTALL)
    assert len(examples) == MANUAL.read_text().count("```js")
    for command, promised in examples:
        macro = {"name": "Example", "type": "script", "command": command}
        assert alice.read("(await Macro.create(arg)).execute()", macro) == json.loads(promised)
    expect(alice.window("Kira: Climb").get_by_label("DC", exact=True)).to_have_value("20")


def test_an_actor_can_be_named_in_many_ways(world, kira, alice):
    world.add_token(kira, linked=True)
    alice.sync()
    token = "canvas.tokens.placeables[0]"
    for who in ("null", "'Kira'", "arg", "fromUuidSync(arg)", token, f"{token}.document"):
        script = f"(await game.modules.get('take-ten').api.sheet({who})).name"
        assert alice.read(script, kira) == "Kira"


def test_mistakes_are_explained_and_nothing_is_rolled(world, kira, alice):
    stranger = world.add_actor(flagged(character("oda")))
    for _ in range(2):
        world.add_actor({"name": "Twin"}, owner="Alice")
    alice.sync()
    for arguments, words in [
        (("Nobody", "hide"), "no actor “Nobody”"),
        (("Twin", "hide"), "More than one actor"),
        ((stranger, "hide"), "not allowed"),
        ((kira, "hied"), "hide"),
        ((kira, "hide", {"hiden": True}), "hiden"),
        ((kira, "hide", {"mode": "secret"}), "not a visibility"),
        ((kira, "hide", {"dc": "hard"}), "dc"),
        ((kira, "decipher-script"), "rank"),
        ((kira, "decipher-script", {"override": True}), "Only a GM"),
    ]:
        with pytest.raises(Error, match=words):
            alice.api("check", *arguments)
        assert words in alice.read("standin.notifications.at(-1).text")
    alice.run("Hooks.once('take-ten.preCheck', () => false);")
    assert alice.api("check", kira, "hide") is None
    assert (alice.rolled, world.messages) == ([], [])
