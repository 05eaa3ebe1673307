"""An actor's export, once it lives on the page."""

import json

from tests.actors.support import invented
from tests.offline.calling import YAGURA, ask

PF1 = {"game": "pf1", "house": ""}


def preview(actor, *here, book=PF1, **args):
    return ask("transfer.preview", book=book, text=json.dumps(actor), here=list(here), **args)


def wren():
    return preview(invented("pf1-wren"))["arrivals"][0]["entry"]["character"]


def numbers(character):
    sheet = ask("sheet", book=PF1, character=character)
    return sheet["points"]["earned"], {key: line["total"] for key, line in sheet["skills"].items()}


def test_its_race_is_shown_and_never_counted_again():
    [race] = (each["name"] for each in invented("pf1-wren")["items"] if each["type"] == "race")
    assert ask("sheet", book=PF1, character=wren())["race"].casefold() == race.casefold()
    earlier = {key: value for key, value in wren().items() if key not in {"race", "from_system"}}
    for stored in (wren(), earlier):
        for chosen in ("halfling", "human"):
            edit = {"fields": {"race": chosen}}
            assert numbers(ask("character.edit", book=PF1, character=stored, edit=edit)) == numbers(
                wren()
            )


def test_its_bonuses_can_be_switched_off():
    character = wren()
    sources = {each["source"] for each in character["modifiers"]}
    for source in sources:
        switch = {"source": source, "active": False, "imported": True}
        character = ask("sheet.switch", book=PF1, character=character, **switch)
    assert numbers(character) == numbers(wren() | {"modifiers": []}) != numbers(wren())


def test_setting_something_aside_is_a_change_to_import():
    actor = invented("pf1-wren")
    change = {"formula": "@unknown.thing", "target": "skill.ste", "type": "luck"}
    actor["items"].append({"name": "Odd", "type": "feat", "system": {"changes": [change]}})
    first = preview(actor)
    entry = first["arrivals"][0]["entry"]
    answers = {each["id"]: {"ignore": True} for each in first["unread"]}
    assert preview(actor, entry)["arrivals"][0]["status"] == "same"
    [second] = preview(actor, entry, answers=answers)["arrivals"]
    assert (second["status"], second["entry"].get("unread", [])) == ("changed", [])
    assert preview(actor, second["entry"])["arrivals"][0]["status"] == "same"


def test_an_export_of_another_game_comes_with_a_warning():
    assert preview(invented("pf1-wren"))["rules"] is None
    foreign = preview(invented("pf1-wren"), book=YAGURA)
    assert (foreign["rules"]["game"], foreign["game_name"]) == ("pf1", "Pathfinder 1e")
