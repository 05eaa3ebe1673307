"""A pasted character, from the preview to a full character, through the bridge."""

import pytest

from taketen import say
from tests.cli.running import CASES, taketen
from tests.offline.calling import ask, kira, reply
from tests.statblocks.pasting import BRUTE, LAYOUTS

PF1 = {"game": "pf1", "house": ""}
WICK, EDDA = (each["text"] for each in LAYOUTS[:2])


def preview(text, here=(), book=PF1, **more):
    return ask("transfer.preview", book=book, text=text, here=list(here), **more)


def pasted(text, book=PF1):
    return preview(text, book=book)["arrivals"][0]["entry"]["character"]


def totals(character, book=PF1):
    lines = ask("sheet", book=book, character=character)["skills"]
    return {name: line["total"] for name, line in lines.items()}


def test_the_preview_shows_all_that_was_read():
    brute, guard = preview(f"{BRUTE}\nGuard ×4: Perception +4")["arrivals"]
    assert [say(line) for line in brute["read"]] == [
        "Large, humanoid, CR 3, 5 HD, base attack +3, CMD 18, speed 30 ft., swim 20 ft.",
        "Str 20, Dex 8, Con 16, Int 6, Wis 12, Cha 7",
        "Perception +6, Stealth -2 (+6 in swamps), Swim +13",
    ]
    assert (guard["entry"]["character"]["name"], guard["count"], brute["count"]) == ("Guard", 4, 1)
    assert (brute["entry"]["npc"], brute["problems"]) == (True, [])


def test_a_block_updates_a_quick_npc_but_never_a_hero():
    here = [{"character": kira()}, {"character": pasted("Guard: Perception +4")}]
    arrivals = preview("Kira: Stealth +1\nGuard: Perception +5", here)["arrivals"]
    assert [(each["status"], each["match"]) for each in arrivals] == [("new", None), ("changed", 1)]


def test_one_answer_serves_every_creature_and_the_next_paste():
    text = "Adept: Heal +1, Concentration +4\nPriest: Heal +1, Concentration +6"
    [entry] = preview(text)["unread"][1:2]
    answered = preview(text, answers={entry["id"]: {"skill": "spellcraft"}})["arrivals"]
    here = [each["entry"] for each in answered]
    assert [each["character"]["totals"]["spellcraft"] for each in here] == [4, 6]
    assert [each["status"] for each in preview(text, here)["arrivals"]] == ["same", "same"]


def test_no_score_is_invented():
    thug = pasted("Thug: Dex 14, Perception +4")
    sheet = ask("sheet", book=PF1, character=thug)
    assert [sheet["abilities"][each]["score"] for each in ("str", "dex")] == [None, 14]
    lacking = [sheet["skills"][each]["no_score"] for each in ("climb", "stealth", "perception")]
    assert lacking == [True, False, False]
    assert "no score given" in [say(term["reason"]) for term in sheet["skills"]["climb"]["terms"]]


def test_the_command_line(tmp_path):
    brute = taketen("sheet", CASES / "characters/brute.txt", "--game", "yagura", "--json").data
    assert [brute["skills"][each]["total"] for each in ("spot", "listen", "hide")] == [6, 6, -2]
    (notes := tmp_path / "notes.txt").write_text("Guard: Perception +4\nThief: Dex 16, Stealth +8")
    assert "--name: Guard, Thief" in taketen("sheet", notes).err

    def check(skill):
        return taketen("check", notes, skill, "--name", "thief", "--die", 10, "--json").data

    assert (check("stealth")["total"], check("dex")["total"]) == (18, 13)
    assert check("str")["refused"] == "refusal.no-score"


@pytest.mark.parametrize("game", ["pf1", "yagura"])
def test_a_situation_counts_in_full_and_a_modifier_on_top(game):
    path, skill = CASES / "characters/brute.txt", "stealth" if game == "pf1" else "hide"
    options = ("--game", game, "--condition", "in swamps", "--die", 10, "--json")
    assert taketen("check", path, skill, *options).data["total"] == 16
    book = {"game": game, "house": ""}
    cursed = pasted(BRUTE, book) | {"modifiers": [{"source": "Curse", "skill": "all", "value": -2}]}
    assert totals(cursed, book)["swim"] == 11


@pytest.mark.parametrize("game", ["pf1", "srd35", "yagura", "shattered-gods"])
@pytest.mark.parametrize("text", [WICK, EDDA], ids=["Wick", "Edda"])
def test_working_back_changes_no_printed_total(text, game):
    book = {"game": game, "house": ""}
    quick = pasted(text, book)
    full = ask("character.work-back", book=book, character=quick)["character"]
    assert quick["totals"].items() <= totals(full, book).items()
    assert not full.get("totals")


def test_ranks_are_worked_back_and_the_remainder_is_shown():
    worked = ask("character.work-back", book=PF1, character=pasted(WICK))
    wick = worked["character"]
    assert (wick["race"], [(c["class"], c["level"]) for c in wick["classes"]]) == (
        "halfling",
        [("rogue", 3)],
    )
    lines = {say(each["name"]): (each["ranks"], each["remainder"]) for each in worked["skills"]}
    assert lines["Acrobatics"] == (3, 0)
    assert lines["Craft (traps)"] == (1, 0)
    assert lines["Stealth"] == (3, 3)  # Skill Focus
    assert totals(wick)["climb"] == 1  # the race's bonus, and not the block's as well


def test_working_back_needs_a_class():
    refusal = reply("character.work-back", book=PF1, character=pasted(BRUTE))["refused"]
    assert "Add a class first" in say(refusal)
