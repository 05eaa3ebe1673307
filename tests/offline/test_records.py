import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from taketen.wording import say
from tests.offline.calling import TESTS, ask, complaint, reply

HEADING, *LINES = (TESTS / "samples/page-backup-1.jsonl").read_text("utf-8").splitlines()


def test_the_saved_backup_holds_every_kind_of_record_and_opens():
    assert ask("backup.heading", line=HEADING, following=len(LINES))["format"] == 1
    records = ask("backup.lines", lines=LINES, first=2)
    assert [each["problem"] for each in records] == [None] * len(LINES)
    kinds = {each["key"].partition(":")[0] for each in records}
    assert kinds == {"table", "house", "member", "saved", "card"}
    cards = {each["key"]: each["text"] for each in records if each["key"].startswith("card:")}
    views = ask("log.view", texts=cards, user={"gm": True}, npcs=[])
    assert [each["view"]["own"] for each in views] == [True, False]


@pytest.mark.parametrize(
    ("key", "text", "words"),
    [
        ("table", '{"format": 2}', "newer Take Ten"),
        ("table~", '{"game": "chess"}', "no game called"),
        ("table", '{"clock": -1}', "clock"),
        ("house:yagura", '{"text": "[rules"}', "not valid TOML"),
        ("member:1", "[" * 100_000, "nested too deeply"),
        ("card:1", '{"at": "", "clock": 0}', "is damaged"),
        ("map:1", "{}", "unknown"),
    ],
    ids=lambda value: value[:20],
)
def test_an_unreadable_record_is_named(key, text, words):
    assert words in say(ask("offline.read", records={key: text})[key]["problem"])
    line = json.dumps({"key": key, "text": text})
    assert words in say(ask("backup.lines", lines=[line], first=2)[0]["problem"])


def test_a_damaged_line_is_named():
    assert "Line 41 " in complaint("backup.lines", lines=[LINES[0], LINES[1][:-3]], first=40)


junk = st.sampled_from([None, -1, 10**20, 0.3, "", "x", [], [[]], {}, {"code": "x"}, True])


@given(st.sampled_from(LINES), st.data())
def test_a_record_with_any_part_spoilt_is_read_or_refused(line, data):
    stored = json.loads(line)
    record = inner = json.loads(stored["text"])
    while True:
        key = data.draw(
            st.sampled_from(list(inner) if isinstance(inner, dict) else range(len(inner)))
        )
        if not (
            isinstance(inner[key], dict | list) and inner[key] and data.draw(st.integers(0, 5))
        ):
            break
        inner = inner[key]
    inner[key] = data.draw(junk)
    text = json.dumps(record)
    assert "ok" in reply("offline.read", records={stored["key"]: text})
    user = data.draw(st.sampled_from([{"gm": True}, {"screen": True}]))
    assert "ok" in reply("log.export", texts=[text], user=user, npcs=[], heading=False)
