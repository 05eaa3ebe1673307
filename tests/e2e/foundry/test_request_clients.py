"""Several GMs and tabs, absences, reloads, faults and forgeries all end in one right state."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.e2e.foundry.request_steps import (
    add,
    answer,
    card,
    method,
    press,
    prompt,
    seat,
    set_dc,
    shattered_gods,
    stored_views,
    totals,
    verdict,
)
from tests.e2e.foundry.steps import open_skills, page_of
from tests.standin.samples import character, flagged

BOTH = {"who": ["Kira", "Oda"]}
LOG = "Requests and secret checks"


@pytest.fixture(autouse=True)
def party(world):
    return add(world, "Kira", "Alice", climb=6), add(world, "Oda", "Bob", climb=1)


def dc_field(tab):
    return card(tab).get_by_label("DC", exact=True)


def test_two_gms_roll_one_die_and_the_second_carries_on(world):
    world.add_user("GM2", 4)
    gm, gm2, alice, bob = map(world.join, ("GM", "GM2", "Alice", "Bob"))
    gm.api("request", "climb dc=15 blind", BOTH)
    gm.script_dice(9)
    answer(alice, "Kira")
    expect(totals(gm2)).to_have_text(["15", "…"])
    assert (gm.rolled, gm2.rolled) == ([9], [])
    gm.close()
    gm2.script_dice(13)
    answer(bob, "Oda")
    expect(totals(gm2)).to_have_text(["15", "14"])
    expect(card(gm2).locator(".tt-verdict")).to_have_text(["Success", "Failure"])
    assert (gm2.rolled, len(world.messages)) == ([13], 1)
    # The first GM comes back with an old copy, and is sent the new one.
    expect(totals(gm.another_tab())).to_have_text(["15", "14"])


def test_one_gm_in_two_tabs_acts_once_and_either_tab_can_take_over(world, gm, alice, bob):
    second = gm.another_tab()
    gm.api("request", "climb dc=15 blind seconds=60", BOTH)
    for tab in (gm, second):
        tab.script_dice(9)
    answer(alice, "Kira")
    expect(totals(second)).to_have_text(["15", "…"])
    set_dc(second, 10)
    expect(dc_field(gm)).to_have_value("10")
    answer(bob, "Oda")
    expect(totals(gm)).to_have_text(["15", "10"])
    assert (gm.rolled, second.rolled) == ([9], [9])
    press(card(gm), "Advance the clock 1 minute")
    expect(card(second).get_by_role("button", name="Advance the clock")).to_have_count(0)
    alice.api("check", "Kira", "climb", {"mode": "blind"})
    expect(alice.cards).to_have_count(2)
    assert (world.setting("core.time"), len(gm.rolled + second.rolled)) == (60, 3)


def test_an_answer_waits_for_an_absent_gm_through_both_their_reloads(world, gm, alice):
    gm.api("request", "climb dc=15", BOTH)
    expect(prompt(alice, "Kira")).to_be_visible()
    gm.close()
    alice.wait_for("!game.users.activeGM")
    answer(alice, "Kira", die=9)
    alice.reload()
    expect(seat(alice, "Kira")).to_contain_text("Waiting for the GM")
    expect(seat(alice, "Kira").get_by_role("button")).to_have_count(0)
    back = gm.another_tab()
    expect(totals(alice)).to_have_text(["15", "…"])
    expect(verdict(alice, "Kira")).to_have_text("Success")
    expect(dc_field(back)).to_have_value("15")
    assert alice.rolled == back.rolled == []


def test_a_browser_without_the_secrets_asks_the_gm_or_imports_them(world, gm, alice, bob):
    gm.api("request", "climb dc=15", BOTH)
    answer(alice, "Kira", die=9)
    expect(verdict(bob, "Kira")).to_have_text("Success")
    gm.api("log")
    with gm.page.expect_download() as saving:
        press(gm.window(LOG), "Export")
    exported = saving.value.path().read_bytes()
    gm.close()
    answer(bob, "Oda", die=13)

    elsewhere = world.join("GM")
    expect(card(elsewhere)).to_contain_text("This browser lacks this request's secrets")
    card(elsewhere).get_by_label("DC of Climb").fill("14")
    press(card(elsewhere), "Run it from here")
    expect(card(alice).locator(".tt-verdict")).to_have_text(["Success", "Success"])
    assert bob.rolled == [13]
    elsewhere.close()

    third = world.join("GM")
    third.api("log")
    for text, says in [(exported[:200], "not valid JSON"), (exported, "Climb")]:
        file = {"name": "secrets.json", "mimeType": "application/json", "buffer": text}
        third.window(LOG).locator("input[type=file]").set_input_files(file)
        expect(third.window(LOG)).to_contain_text(says)
    press(card(third), "Run it from here")
    expect(totals(third)).to_have_text(["15", "14"])
    expect(card(alice).locator(".tt-verdict")).to_have_text(["Success", "Failure"])


@shattered_gods
def test_simultaneous_and_repeated_messages_all_count_once(world, party, gm, alice, bob):
    helpers = [add(world, name, "Bob", climb=0) for name in ("Pell", "Ulm")]
    key = gm.api("request", "climb dc=20", {"who": "Kira"})
    answer(alice, "Kira", die=9)
    flags = world.messages[0]["flags"]["take-ten"]["request"]
    message = {"format": 2, "kind": "ask", "to": flags["runner"], "request": key}
    messages = [
        message | {"id": f"l{n}", "event": {"id": f"e{n}", "kind": "aid", "face": 12, **aid}}
        for n, aid in enumerate({"row": party[0], "helper": each} for each in (party[1], *helpers))
    ]
    send = "for (const each of arg) game.socket.emit('module.take-ten', each);"
    bob.run(send, [*messages, *messages[::-1]])
    expect(totals(alice)).to_have_text(["21"])
    before = stored_views(world)
    bob.run(send, messages)
    gm.api("updateRequest", key, {"kind": "resend"})
    assert stored_views(world) == before


def test_junk_and_forged_messages_change_nothing(world, party, gm, alice, bob):
    key = gm.api("request", "climb dc=777", BOTH)
    secret = gm.api("request", "climb dc=888 secret", BOTH)
    runner = world.messages[0]["flags"]["take-ten"]["request"]["runner"]
    kira, oda = party
    events = [
        *[None, 7, "x", [], {}, {"kind": ["answer"]}, {"kind": "answer", "row": {"a": 1}}],
        {"kind": "answer", "row": kira, "face": 20},
        {"kind": "answer", "row": kira, "face": 20, "sender": {"gm": True}},
        {"kind": "answer", "row": oda, "face": 21},
        {"kind": "answer", "row": oda, "option": 999},
        {"kind": "aid", "row": kira, "helper": "Compendium.a.b.Actor.c"},
        {"kind": "reveal", "secret": "dc"},
        {"kind": "dc", "dc": 1},
    ]
    message = {"format": 2, "kind": "ask", "to": runner, "request": key}
    messages = [
        message | {"event": event | {"id": "e"} if isinstance(event, dict) else event}
        for event in events
    ]
    messages += [
        message | {"request": secret, "event": {"id": "e", "kind": "skip", "row": oda}},
        message | {"request": "new", "draft": {"options": [{"skill": "climb"}], "who": [kira]}},
        message | {"request": "new", "draft": 5},
        message | {"request": "new", "link": "nothing"},
        message | {"request": "new", "order": {"actor": kira, "task": {"skill": "climb"}}},
    ]
    messages = [each | {"id": f"l{index}"} for index, each in enumerate(messages)]
    junk = [None, 1, "ask", [], {"kind": "__proto__"}, {"format": 2, "kind": "who"}, message]
    junk += [message | {"id": "big", "event": "x" * 60_000}, message | {"id": "new", "format": 3}]
    before = world.messages
    bob.run(
        """globalThis.replies = [];
        game.socket.on('module.take-ten', (each) => each.kind === 'reply' && replies.push(each));
        for (const each of arg) game.socket.emit('module.take-ten', each);""",
        junk + messages,
    )
    bob.wait_for("replies.length === arg", len(messages))
    assert all(reply["refusal"] for reply in bob.read("replies"))
    assert world.messages == before

    # A player can vouch for nobody, so cannot pass for a GM who shares secrets.
    forged = {"id": key, "revision": 99, "takeovers": 99, "record": {}}
    taken = bob.run(
        """const gm = game.users.activeGM;
        await gm.query('take-ten.key', {key: 'k', password: 'p'});
        game.socket.emit('module.take-ten', {format: 2, kind: 'vouch', password: 'p'});
        return gm.query('take-ten.secrets', {key: 'k', shelf: 'requests', entries: [arg]});""",
        forged,
    )
    assert (taken, gm.api("viewRequest", key)["acting"][0]["option"]["dc"]) == (False, 777)

    # Nor is a copy of a card that a player posts ever live.
    copy = {field: before[0][field] for field in ("content", "flags")}
    bob.run("await ChatMessage.create(arg);", copy)
    expect(alice.cards).to_have_count(2)
    expect(alice.cards.last.get_by_role("button")).to_have_count(0)
    answer(alice, "Kira", die=4)
    expect(alice.cards.first.locator(".tt-seat-total")).to_have_text(["10", "…"])
    assert gm.read("standin.notifications") == []
    assert not {"777", "888"} & set(json.dumps(bob.received).replace(",", " ").split())


def test_damaged_stored_data_leaves_a_readable_card_and_a_way_on(world, gm, alice):
    key = gm.api("request", "climb dc=15", BOTH)
    answer(alice, "Kira", die=9)
    expect(totals(gm)).to_have_text(["15", "…"])
    gm.run(
        """const opening = indexedDB.open(`take-ten.standin.${game.user.id}`);
        await new Promise((resolve) => { opening.onsuccess = resolve; });
        const writing = opening.result.transaction('requests', 'readwrite');
        const cut = game.messages.contents[0].flags['take-ten'].request.cut;
        writing.objectStore('requests').put({id: arg, at: 1, revision: 9, cut, gm: 3, request: []});
        await new Promise((resolve) => { writing.oncomplete = resolve; });""",
        key,
    )
    alice.run("localStorage.setItem(`take-ten.outbox.standin.${game.user.id}.x`, '{\"format\":');")
    gm.reload()
    card(gm).get_by_label("DC of Climb").fill("16")
    press(card(gm), "Run it from here")
    expect(verdict(alice, "Kira")).to_have_text("Failure")

    message = f"ChatMessage.{world.messages[0]['_id']}"
    for text in ("{", json.dumps({"format": 1, "id": key, "rows": [None]}), '{"format": 3}'):
        world.update(message, {"flags.take-ten.request.cut": text})
        for tab in (gm, alice):
            tab.sync()
            expect(totals(tab)).to_have_text(["15", "…"])
    alice.reload()
    expect(totals(alice)).to_have_text(["15", "…"])


def test_a_refused_write_or_a_full_disk_loses_no_die(world, gm, alice):
    gm.api("request", "climb dc=15 blind", BOTH)
    world.refuse_next_write("ChatMessage")
    gm.script_dice(9, 13)
    answer(alice, "Kira")
    expect(gm.notifications.last).to_contain_text("card could not be written")
    expect(totals(alice)).to_have_text(["?", "…"])
    gm.run(
        "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError') }"
    )
    press(seat(gm, "Oda"), "Roll")
    expect(gm.notifications.last).to_contain_text("could not store a request's secrets")
    expect(totals(gm)).to_have_text(["15", "14"])
    assert gm.rolled == [9, 13]


def test_an_answer_given_while_the_connection_is_down_arrives_afterwards(world, gm, alice):
    gm.api("request", "climb dc=15", BOTH)
    expect(method(prompt(alice, "Kira"))).to_be_visible()
    alice.disconnect()
    answer(alice, "Kira", die=9)
    alice.reconnect()
    expect(totals(gm)).to_have_text(["15", "…"])
    assert alice.rolled == [9]


def test_the_saved_samples_of_a_card_and_an_unsent_answer_open(world, party, alice):
    def sample(name):
        text = (Path(__file__).parents[2] / "samples" / name).read_text("utf-8")
        return text.replace("Actor.kira", party[0]).replace("Actor.oda", party[1])

    world.create("ChatMessage", json.loads(sample("request-card-1.json")))
    key = f"take-ten.outbox.standin.{alice.id}.message"
    alice.run("localStorage.setItem(...arg);", [key, sample("outbox-1.json")])
    alice.reload()
    expect(seat(alice, "Kira")).to_contain_text("Waiting for the GM")
    world.join("GM")
    expect(totals(alice)).to_have_text(["15", "11"])
    expect(card(alice).locator(".tt-verdict")).to_have_text(["Success", "Failure"])


def test_a_retraining_seen_in_two_of_the_gms_tabs_moves_its_ranks_once(world, gm):
    actor = world.add_actor(flagged(character("kira", name="Nim")), owner="Alice")
    windows = [open_skills(tab, "Nim") for tab in (gm, gm.another_tab())]
    for window in windows:
        page_of(window, "Retrain")
    press(windows[0], "Start retraining")
    expect(windows[1]).to_contain_text("0 days so far")
    gm.read("game.time.advance(3 * 86400)")
    expect(windows[1]).to_contain_text("3 days so far: 3 ranks can move")
    for name in ("Stop and choose ranks", *["Lower Hide"] * 3, "Max out Spot", "Move ranks"):
        press(windows[0], name)
    expect(windows[1].get_by_role("button", name="Start retraining")).to_be_visible()
    ranks = json.loads(world.source(actor)["flags"]["take-ten"]["character"])["character"]["ranks"]
    assert (ranks["hide"], ranks["spot"]) == (5, 3)
