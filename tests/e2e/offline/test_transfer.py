import json
import re
from pathlib import Path

from playwright.sync_api import expect

TESTS = Path(__file__).parents[2]
IMPORT = re.compile(r"^Import \d")


def test_a_real_export_rolls(tab, real_actor):
    tab.start("yagura").import_file(real_actor("d35e-dryad"))
    modifier = tab.sheet.locator("[data-skill=hide] .tt-number").inner_text()
    expect(tab.roll("Hide", die=10).locator(".tt-total")).to_have_text(str(10 + int(modifier)))
    assert tab.characters()["Dryad"]["ranks"]["hide"] == 7


def test_the_largest_export_opens(tab, real_actor):
    tab.start("pf1").import_file(real_actor("pf1-export-every-class"))
    [character] = tab.characters().values()
    assert len(character["classes"]) > 10
    expect(tab.sheet.locator(".tt-skills")).to_be_visible()


def test_what_an_export_leaves_unread_is_listed_and_can_be_mapped(tab):
    wren = TESTS / "actors/invented/pf1-wren.json"
    tab.start("yagura").button("Import").click()
    tab.choose_file(wren)
    stealth = tab.window.get_by_role("group", name=re.compile("Stealth")).first
    stealth.get_by_role("combobox").select_option(label="Hide")
    expect(tab.window.locator(".tt-settled")).not_to_have_count(0)
    tab.button(IMPORT).click()
    expect(tab.sheet).to_contain_text("could not be read")
    [character] = tab.characters().values()
    assert character["ranks"]["hide"] == 3
    tab.choose_file(wren)
    expect(tab.window).to_contain_text("No character would change")


def test_a_file_moves_between_tables_with_a_preview_and_only_once(kira, visit):
    kira.put_records({"house:yagura": {"format": 1, "text": "[rules]\ncompetence_cap = 5"}})
    kira.reload()
    kira.sheet.get_by_label("Fine tools").click()
    expect(kira.sheet.locator("[data-skill=open-lock] .tt-number")).to_have_text("+11")
    kira.button("Export").click()
    file = kira.downloaded("Export 4 characters")
    assert "Gate guard" not in file

    other = visit().start("yagura", "Kira")
    before = other.records()
    other.button("Import").click()
    other.choose_file(file)
    expect(other.window.locator("[data-status=same]")).to_have_count(3)
    expect(other.window.locator(".tt-differences")).to_contain_text("+2 competence, off")
    expect(other.window).to_contain_text("house rules differ")
    assert other.records() == before
    other.button("Use the file's rulebook").click()
    expect(other.window).to_contain_text("rulebook is the same")
    action = other.window.get_by_label("What to do with Kira")
    expect(action).to_have_value("add")  # this table's Kira is another, of the same name
    action.select_option("update")
    other.button("Import 1 character").click()
    expect(other.window).to_contain_text("1 character imported")
    assert other.characters()["Kira"] == kira.characters()["Kira"]

    other.choose_file(file)
    expect(other.window).to_contain_text("No character would change")
    other.close_window()
    expect(other.sheet.locator("[data-skill=hide] .tt-number")).to_have_text("+15")


def test_a_file_for_another_game_warns_and_can_bring_its_game(tab):
    tab.button("Import characters").click()
    tab.choose_file(TESTS / "cases/characters/dorn.json")
    expect(tab.window).to_contain_text("made for Shattered Gods")
    tab.button("Use the file's rulebook").click()
    expect(tab.window).not_to_contain_text("made for Shattered Gods")
    tab.button(IMPORT).click()
    expect(tab.window).to_contain_text("1 character imported")
    assert tab.characters()["Dorn"]["game"] == "shattered-gods"


def test_a_crowd_is_stored_in_one_change(visit):
    count = "const tell = BroadcastChannel.prototype.postMessage; window.changes = 0;"
    count += (
        "BroadcastChannel.prototype.postMessage = function (m) { changes++; tell.call(this, m) }"
    )
    tab = visit(script=count).start("yagura")
    crowd = [{"character": {"game": "yagura", "name": f"N{n}", "classes": []}} for n in range(500)]
    before = tab.page.evaluate("changes")
    tab.import_file({"kind": "take-ten-transfer", "game": "yagura", "characters": crowd})
    assert (len(tab.characters()), tab.page.evaluate("changes") - before) == (500, 1)


def test_a_file_that_is_not_utf8_is_refused(kira):
    kira.button("Import").click()
    text = '{"game": "yagura", "name": "Zoë", "classes": []}'
    kira.choose_file(
        {"name": "zoe.json", "mimeType": "text/plain", "buffer": text.encode("cp1252")}
    )
    expect(kira.window.get_by_role("alert")).to_contain_text("zoe.json: This is not UTF-8")
    expect(kira.button(IMPORT)).to_have_count(0)


def test_a_bad_file_is_named_and_changes_nothing(kira):
    before = kira.records()
    kira.button("Import").click()
    for text, words in [
        ('{"game": "yagura", "name": "Cut', "not valid JSON"),
        (json.dumps({"kind": "take-ten-transfer", "format": 2}), "newer Take Ten"),
        ('{"kind":"take-ten-backup","format":1}\n{}', "This is a backup"),
        (json.dumps({"system": {}, "_stats": {"systemId": "swade"}}), "swade"),
    ]:
        kira.choose_file(text)
        expect(kira.window.get_by_role("alert")).to_contain_text(words)
    assert kira.records() == before
