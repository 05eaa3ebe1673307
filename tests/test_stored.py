"""What earlier versions stored opens whole, and no stored shape changes by accident."""

import csv
import dataclasses
import io
import json
import typing
from pathlib import Path

import pytest

from taketen.convert import to_data
from taketen.offline.cards import Card
from taketen.requests.archive import Archive, Outgoing
from taketen.requests.drafts import Draft
from taketen.requests.views import View
from taketen.rulebook.loading import GAMES, load_rulebook
from taketen.wording import say
from tests.requests.playing import GM, SCREEN, Table, call, refusal

SAMPLES = Path(__file__).parent / "samples"


def released(name):
    return (SAMPLES / "a15dfb4" / name).read_text("utf-8-sig")


RECORDS = {
    each["key"]: each["text"]
    for each in map(json.loads, released("page-backup.jsonl").splitlines()[1:])
}
CARDS = json.loads(released("page-ids.json"))
SHOWN = json.loads(released("page-shown.json"))
MEMBERS = {key: json.loads(text) for key, text in RECORDS.items() if key.startswith("member:")}
IDS = json.loads(released("foundry-ids.json"))


def holds(new, old):
    """Whether today's data says all that the old did, with the same values."""
    if isinstance(old, dict):
        return all(holds(new[key], old[key]) for key in old.keys() - LEFT_BEHIND)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


# What can be done has grown; typed totals have moved out of an option's task.
LEFT_BEHIND = {"format", "actions", "aid", "against", "circumstances"}


def view_of(key):
    [card] = call("log.view", texts={key: RECORDS[key]}, user=GM, npcs=[])
    assert card["problem"] is None
    return card["view"]


def at_the_table(name, game):
    table, key = Table(), CARDS[name]
    house = json.loads(RECORDS.get(f"house:{game}", "{}")).get("text", "")
    table.book = {"game": game, "house": house}
    table.cast = {
        k: {"character": v["character"], "npc": v.get("npc", False)} for k, v in MEMBERS.items()
    }
    return table.settle(call("log.open", key=key, text=RECORDS[key])["step"])


def test_every_record_of_the_page_can_be_read():
    read = call("offline.read", records=RECORDS)
    assert [key for key, each in read.items() if each["problem"]] == []


@pytest.mark.parametrize("name", [name for name, key in CARDS.items() if key in SHOWN])
def test_a_card_of_the_page_shows_what_it_showed(name):
    view, old = view_of(CARDS[name]), SHOWN[CARDS[name]]
    if old["view"]:
        assert holds(view, old["view"])
        return
    [row], [option], result = view["rows"], view["acting"], old["result"]
    now = {**row, **row["effort"], **row["degree"], **row["numbers"]}
    for field in now.keys() & result.keys() - {"verdicts"}:
        assert holds(now[field], result[field]), field
    assert len(now.keys() & result.keys()) == 16
    assert holds(
        row["verdicts"],
        [{k: v[k] for k in v.keys() - {"needs_reroll"}} for v in result["verdicts"]],
    )
    subject = {**option, **option["option"], "character": row["name"]}
    assert holds(subject, result["subject"])
    assert say(view["unclocked"] or "") == (say(old["time"]) if old["seconds"] else "")


def test_the_pages_spreadsheet_keeps_its_columns_and_numbers():
    texts = [text for key, text in sorted(RECORDS.items()) if key.startswith("card:")]
    text = call("log.export", texts=texts, user=GM, npcs=[], heading=True)
    new = list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))
    old = list(csv.DictReader(io.StringIO(released("page-log.csv"))))
    assert list(new[0])[: len(old[0])] == list(old[0])
    columns = [name for name in old[0] if name != "Notes"]
    lines = [[line[name] for name in columns] for line in new]
    assert [line for line in old if [line[name] for name in columns] not in lines] == []
    assert len(new) == len(old) + 1  # the earlier try, which it had left out


def test_old_checks_go_through_the_same_filter_as_new_ones():
    def screened(name, npcs=()):
        [card] = call("log.view", texts={"k": RECORDS[CARDS[name]]}, user=SCREEN, npcs=npcs)
        return card["view"] and card["view"]["rows"][0]

    assert (screened("take20-as-1")["numbers"], screened("take20-as-1")["notes"]) == (None, [])
    assert (screened("barred")["degree"], screened("npc")) == (None, None)
    assert screened("plain", [screened("plain")["name"]]) is None


def test_an_old_check_can_be_clocked_but_not_changed():
    table = at_the_table("unclocked", "yagura")
    seconds = SHOWN[CARDS["unclocked"]]["seconds"]
    assert (table.gm["actions"], table.gm["rows"][0]["actions"]) == (["clock"], [])
    assert "stored too little" in refusal(table.send, "dc", dc=5)
    assert (table.send("clock").send("clock").clock, table.csv()[0]["Total"]) == (
        1000 + seconds,
        str(SHOWN[CARDS["unclocked"]]["result"]["total"]),
    )


@pytest.mark.parametrize(
    ("name", "game"), [("waiting", "shattered-gods"), ("part-answered", "yagura")]
)
def test_a_waiting_request_of_the_page_can_be_finished(name, game):
    table = at_the_table(name, game)
    before = table.totals()
    table.dice = [10] * len(before)
    table.send("roll-rest")
    assert (table.gm["status"], table.gm["rules"]["game"]) == ("done", game)
    assert all(old in {None, new} and new for old, new in zip(before, table.totals(), strict=True))


def test_foundrys_secrets_show_what_they_showed():
    views = json.loads(released("foundry-views.json"))
    entries = json.loads(released("foundry-gm-database.json"))["stores"]["requests"]["entries"]
    exported = call("stored.archive", text=released("foundry-secrets.json"))["requests"]
    names = {key: name for name, key in IDS["requests"].items()}
    assert len(entries) == len(exported) == len(views)
    for kept in [*(call("stored.kept", entry=each) for each in entries), *exported]:
        step, name = call("requests.show", record=kept["record"]), names[kept["id"]]
        assert holds(step["gm"], views[name]["GM"])
        assert holds(step["players"], views[name]["Bob"])
        assert holds(
            kept["players"] and call("stored.view", text=kept["players"]), views[name]["Bob"]
        )


def shapes(kind, found):
    """Every field of every dataclass that a stored shape holds, with its default if it has one."""
    if not dataclasses.is_dataclass(kind):
        for each in typing.get_args(kind):
            shapes(each, found)
    elif isinstance(kind, type) and kind.__name__ not in found:
        found[kind.__name__] = fields = {}
        for field in dataclasses.fields(kind):
            makes = field.default_factory is not dataclasses.MISSING
            default = field.default_factory() if makes else field.default
            required = default is dataclasses.MISSING
            fields[field.name] = "required" if required else json.dumps(to_data(default))[:20]
            shapes(field.type, found)
    return found


def test_what_is_stored_means_what_it_meant():
    """A stored request leaves out defaults, and the settings that are its game's own.

    So a field may be added with a default, and so may a setting. Anything else needs a migration.
    """
    now = shapes(Card | View | Draft | Archive | Outgoing, {})
    now |= {game: to_data(load_rulebook(game).rules) for game in GAMES}
    pinned = json.loads((SAMPLES / "stored-shapes.json").read_text("utf-8"))
    for name, fields in pinned.items():
        assert {key: now[name].get(key) for key in fields} == fields, name
        assert [key for key in now[name].keys() - fields if now[name][key] == "required"] == []
