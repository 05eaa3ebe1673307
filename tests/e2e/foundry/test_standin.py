"""The stand-in keeps the parts of Foundry's contract that other tests lean on."""

import json
import zipfile

import pytest
from playwright.sync_api import Error, expect


@pytest.fixture(scope="module")
def module_zip(tmp_path_factory):
    """A module that only notes the start-up hooks."""
    path = tmp_path_factory.mktemp("blank") / "blank.zip"
    manifest = {"id": "blank", "esmodules": ["main.js"], "socket": True}
    script = """globalThis.seen = [];
        for (const hook of ["ready", "setup", "i18nInit", "init"])
          Hooks.once(hook, () => new Promise(() => seen.push(hook)));"""
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("module.json", json.dumps(manifest))
        archive.writestr("main.js", script)
    return path


@pytest.fixture
def game():
    return None


@pytest.mark.both_versions
def test_hooks_run_in_order_unawaited_and_unmodelled_api_throws(gm, generation):
    assert gm.read("seen") == ["init", "i18nInit", "setup", "ready"]
    other_key = "rollMode" if generation == 14 else "messageMode"
    for script in [
        "game.tours",
        "game.user.avatar",
        "foundry.utils.fetchJsonWithTimeout",
        "Hooks.on('renderChatMessage', () => {})",
        f"game.settings.get('core', '{other_key}')",
        f"ChatMessage.create({{content: 'x'}}, {{{other_key}: 'gm'}})",
    ]:
        with pytest.raises(Error, match="Stand-in"):
            gm.read(script)
    assert len(gm.read("standin.violations.splice(0)")) == 6


@pytest.mark.both_versions
def test_flags_merge_and_an_unlinked_token_keeps_its_own(world, alice):
    base = world.add_actor({"name": "Guard", "items": [{"name": "Pike"}]}, owner="Alice")
    first, second = world.add_token(base), world.add_token(base)
    stranger = world.add_actor({"name": "Duke", "system": {"a": 1}}, prepared={"b": 2})
    alice.sync()
    alice.run(
        """const [base, first] = arg.map(fromUuidSync);
        await base.setFlag("blank", "x", {"a.b": 1, list: [1, 2], gone: 1});
        await base.setFlag("blank", "x", {list: [3]});
        await base.unsetFlag("blank", "x.gone");
        await first.setFlag("blank", "x", {own: true});
        await first.items.getName("Pike").update({name: "Sword"});""",
        [base, first],
    )
    shared = {"a": {"b": 1}, "list": [3]}
    assert alice.read(
        "arg.map(fromUuidSync).map((a) => [a.flags.blank.x, a.items.contents[0].name, a.uuid])",
        [base, first, second],
    ) == [
        [shared, "Pike", base],
        [{**shared, "own": True}, "Sword", first],
        [shared, "Pike", second],
    ]
    both = "[fromUuidSync(arg).toObject().system, fromUuidSync(arg).system]"
    assert alice.read(both, stranger) == [{"a": 1}, {"a": 1, "b": 2}]
    with pytest.raises(Error, match="lacks permission"):
        alice.read("fromUuidSync(arg).update({name: 'Mine'})", stranger)


@pytest.mark.both_versions
def test_a_blind_roll_is_hidden_but_reaches_every_browser(world, gm, alice, generation):
    alice.script_dice(17)
    options = {"messageMode": "blind"} if generation == 14 else {"rollMode": "blindroll"}
    alice.run(
        """const rolls = [await new Roll("1d20 + 2").evaluate()];
        const content = `<p onclick="x()" data-a="1">[[1d6]] @UUID[Actor.a]<svg></svg></p>`;
        await ChatMessage.create({content, rolls}, arg);""",
        options,
    )
    expect(alice.cards).to_contain_text("???")
    expect(
        gm.cards.locator("p[data-a]:not([onclick]) > :is(.inline-roll, .content-link)")
    ).to_have_count(2)
    assert (gm.throws, alice.throws) == ([[17]], [])
    assert "svg" not in world.messages[0]["content"]
    (sent,) = [frame["source"] for frame in alice.received if frame["kind"] == "document"]
    assert json.loads(sent["rolls"][0])["total"] == 19


def test_sockets_queries_and_presence(gm, alice):
    second = gm.another_tab()
    for tab in (gm, second, alice):
        tab.run(
            """globalThis.heard = [];
            game.socket.on("module.blank", (...args) => heard.push(args));
            CONFIG.queries["blank.double"] = (number) => number * 2;"""
        )
    gm.run("game.socket.emit('module.blank', {a: 1});")
    for tab in (gm, second, alice):
        tab.sync()
    assert [tab.read("heard") for tab in (gm, second, alice)] == [[], *[[[{"a": 1}, gm.id]]] * 2]
    assert alice.read("game.users.activeGM.query('blank.double', 4, {timeout: 5000})") == 8
    gm.close()
    assert alice.read("game.users.activeGM.name") == "GM"
    second.close()
    alice.wait_for("game.users.activeGM === null")


def test_refused_writes_and_dropped_connections(world, gm):
    world.refuse_next_write("Setting")
    with pytest.raises(Error, match="could not create"):
        gm.read("game.time.advance(6)")
    gm.disconnect()
    gm.run("game.time.advance(60);")
    assert world.setting("core.time") is None
    gm.reconnect()
    gm.wait_for("game.time.worldTime === 60")


@pytest.mark.parametrize(
    "world_options", [{"prefix": "/vtt", "host": "foundry.test", "assets_apart": True}]
)
def test_windows_and_manual_dice_on_an_insecure_origin(world, alice):
    assert alice.read("isSecureContext") is False
    world.add_actor({"name": "Kira"}, owner="Alice")
    world.add_journal("Notes", "<p>[[/r 1d20]]</p>")
    expect(alice.open_sheet("Kira")).to_contain_text("Kira")
    expect(alice.open_journal("Notes").locator(".inline-roll")).to_be_visible()
    alice.use_manual_dice()
    alice.run("new Roll('1d20').evaluate();")
    alice.window("Roll Resolution").get_by_label("d20").fill("13")
    alice.page.get_by_role("button", name="Submit Rolls").click()
    alice.wait_for("standin.rolled[0] === 13")
