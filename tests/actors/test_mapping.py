import json
from pathlib import Path

import pytest

from tests.actors.support import FLAG, ask

SAMPLES = Path(__file__).parents[1] / "samples"


def form(actor):
    samples = [{"actor": actor.data, "prepared": actor.prepared}]
    return ask("actor.mapping", book=actor.book, world=actor.world, samples=samples)["ok"]


def profile(system, version="", **args):
    return ask("actor.system", world={"system": system, "version": version}, **args)["ok"]


@pytest.mark.parametrize("game", ["yagura"])
class TestSkillsThatTheRulebookLacks:
    def test_only_those_in_use_are_listed(self, wren):
        assert set(wren.unread) == {"skill:stealth", "skill:perception", "skill:sailing"}
        assert wren.unread["skill:stealth"]["suggested"] == "hide"
        assert {"id": "hide", "name": "Hide"} in wren.read()["choices"]["skills"]

    def test_a_worlds_mapping_brings_ranks_bonuses_and_the_class_mark(self, wren):
        wren.map(skills={"stealth": "hide"})
        hide = wren.sheet.skills["hide"]
        assert (hide.ranks, hide.total, hide.class_skill) == (3, 3 + 3 + 3 - 1, True)
        assert "skill:stealth" not in wren.unread
        wren.map(skills={"stealth": None})
        assert "skill:stealth" in wren.unread

    def test_their_points_stay_spent_until_they_are_set_aside(self, wren):
        left = wren.sheet.points.left
        wren.map(skills={"stealth": "hide"})
        assert wren.sheet.points.left == left
        wren.map(skills={"stealth": None})
        wren.write(answers={"skill:stealth": {"ignore": True}})
        assert wren.sheet.points.left == left + 3

    def test_one_skill_feeds_several_until_it_is_set_aside(self, wren):
        lines = [wren.sheet.skills[each] for each in ("listen", "spot", "search")]
        assert [(line.ranks, line.class_skill) for line in lines] == [(3, True)] * 3
        assert wren.total("listen") == wren.total("spot")
        wren.write(answers={"skill:perception": {"ignore": True}})
        assert "listen" not in wren.character["ranks"]

    def test_a_fed_skill_follows_the_system_unless_it_is_given_its_own_ranks(self, wren):
        written = wren.write(character=wren.with_ranks({"listen": 5, "search": 0}))
        assert list(written["update"]) == [FLAG]
        wren.update({"system.skills.per.rank": 4})
        ranks = wren.character["ranks"]
        assert (ranks["listen"], ranks["spot"], ranks.get("search")) == (5, 4, None)

    def test_an_actors_own_answer_comes_first(self, wren):
        wren.map(skills={"stealth": "hide"})
        wren.write(answers={"skill:stealth": {"skill": "move-silently"}})
        assert wren.read()["keys"]["ste"] == "move-silently"

    def test_an_answer_naming_no_skill_leaves_it_open(self, wren):
        wren.write(answers={"skill:sailing": {"skill": "skulk"}})
        assert wren.unread["skill:sailing"]["answer"] is None

    def test_a_house_rule_may_add_or_rename_it(self, wren):
        wren.book["house"] = '[skills.sailing]\nname = "Sailing"\n[renamed]\nstealth = "hide"'
        assert list(wren.unread) == ["skill:perception"]

    def test_the_gms_form_offers_them(self, wren):
        rows = {row["id"]: row["suggested"] for row in form(wren)["skills"]}
        assert (rows["acrobatics"], rows["sailing"], "climb" in rows) == ("tumble", None, False)

    def test_saved_samples_open(self, wren):
        wren.update({FLAG: (SAMPLES / "actor-flag-1.json").read_text(encoding="utf-8")})
        wren.world["mappings"] = (SAMPLES / "mappings-1.json").read_text(encoding="utf-8")
        ranks = wren.character["ranks"]
        assert (ranks["hide"], ranks["spot"], ranks["move-silently"]) == (3, 3, 2)
        assert (wren.total("bluff"), wren.total("climb")) == (5, 0)
        assert wren.sheet.classes[0].name == "Ranger"


@pytest.mark.parametrize("game", ["shattered-gods"])
def test_two_skills_mapped_to_one_count_once(tobin):
    tobin.map(skills={"hide": "stealth", "move-silently": "stealth"})
    assert tobin.total("stealth") == 6 + 3 + 3 + 2 - 1
    assert list(tobin.unread) == ["merged:stealth"]
    written = tobin.write(character=tobin.with_ranks({"stealth": 3}))
    assert written["update"] == {"system.skills.hid.points": 3, "system.skills.mos.points": 3}


def test_a_mapped_class_takes_the_rulebooks_points_and_skills(tobin):
    tobin.map(classes={"rogue": "cleric"})
    assert tobin.sheet.points.earned == (2 + 1) * (4 + 2)
    assert tobin.character["ranks"]["heal"] == 3
    assert [row["chosen"] for row in form(tobin)["classes"]] == ["cleric"]


class TestOtherSystems:
    def test_dnd5e_gives_scores_and_classes_with_no_mapping(self, isaude):
        assert (isaude.sheet.level, isaude.total("hide"), isaude.read()["blank"]) == (4, 3, True)
        isaude.write(answers={"class:warlock": {"class": "sorcerer"}})
        assert [each.name for each in isaude.sheet.classes] == ["Rogue", "Sorcerer"]

    def test_ranks_live_in_the_flag_and_scores_stay_live(self, isaude):
        assert list(isaude.edit(ranks={"hide": 4})["update"]) == [FLAG]
        isaude.prepared = {"system.abilities.dex.value": 20}
        assert (isaude.total("hide"), isaude.read()["blank"]) == (9, False)

    @pytest.fixture
    def mapped(self, isaude):
        isaude.world = {"system": "worldbuilding"}
        isaude.data["items"] = []
        isaude.update(
            {"system": {"attributes": {"agility": {"value": "14"}, "tier": {"value": 5}}}}
        )
        isaude.map(paths={"dex": "@attributes.agility", "level": "system.attributes.tier.value"})
        return isaude

    def test_mapped_paths_are_read_and_the_rest_is_kept(self, mapped):
        classes = [{"class": "fighter", "level": 2}, {"class": "rogue", "level": 3}]
        written = mapped.edit(classes=classes, scores={"dex": 8, "str": 18})
        assert [each["code"] for each in written["kept"]] == ["actor.kept"]
        assert (mapped.total("hide"), mapped.total("climb")) == (2, 4)
        for level, levels in ((7, [2, 5]), (1, [1])):
            mapped.update({"system.attributes.tier.value": level})
            assert [each.level for each in mapped.sheet.classes] == levels

    def test_a_path_that_leads_nowhere_is_listed_and_shown_to_the_gm(self, mapped):
        mapped.map(paths={"str": "attributes.might"})
        assert list(mapped.unread) == ["path:str"]
        values = {row["name"]: row["value"] for row in form(mapped)["paths"]}
        assert (values["str"], values["dex"], values["level"]) == (None, 14, 5)
        assert "system.attributes.tier.value" in form(mapped)["offered_paths"]

    def test_the_host_is_told_which_paths_to_copy(self, mapped):
        prepared = ask("actor.system", world=mapped.world)["ok"]["prepared"]
        assert prepared == ["system.attributes.agility", "system.attributes.tier.value"]

    def test_newer_mappings_are_refused(self, mapped):
        mapped.world["mappings"] = json.dumps({"format": 2})
        assert mapped.ask("actor.read")["invalid"]["values"]["field"] == "mappings"


def test_pf1_clicks_are_intercepted_only_under_another_game():
    assert profile("pf1")["game"] == "pf1"
    assert [profile("pf1", game=game)["intercept"] for game in ("pf1", "yagura")] == [False, True]


def test_d35e_cannot_be_cancelled_which_matters_only_under_another_game():
    assert profile("D35E", game="srd35")["cannot_cancel"] is None
    assert profile("D35E", game="yagura")["cannot_cancel"]["code"] == "actor.cannot-cancel"


@pytest.mark.parametrize(
    ("system", "version", "code"),
    [
        ("pf1", "9.6", "actor.old"),
        ("pf1", "10.8", None),
        ("pf1", "12.0", "actor.new"),
        ("D35E", "3.1.0", None),
        ("dnd5e", "5.3.3", None),
        ("worldbuilding", "0.8.2", "actor.unmapped"),
    ],
)
def test_support_notice(system, version, code):
    assert (profile(system, version)["notice"] or {}).get("code") == code


def test_a_mapping_and_an_answer_follow_a_renamed_family(wren):
    wren.book = {"game": "yagura"}
    wren.map(skills={"stealth": "craft-disguises"})
    wren.write(answers={"skill:sailing": {"skill": "craft-boats"}})
    basis, place = {"book": wren.book}, {"list": "skills", "id": "craft"}
    value = ask("rulebook.entry", basis=basis, place=place)["ok"]["value"] | {"name": "Trade"}
    wren.book = ask("rulebook.save", basis=basis, place=place, value=value)["ok"]["book"]
    assert {"trade-disguises", "trade-boats"} <= set(wren.read()["keys"].values())
