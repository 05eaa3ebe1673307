from taketen.wording import say
from tests.rulebook.editor.table import Table, changes, character


def test_a_new_feature_comes_with_a_class_level_and_is_previewed():
    table = Table("yagura", characters=[character()])
    effects = [{"skills": ["climb"], "value": "class-level / 2"}]
    grant = [{"class": "rogue", "level": 4}]
    proposal = table.edit(
        "features", None, name="Sea legs", effects=effects, classes=grant, automatic=True
    )
    assert changes(proposal) == [("added", "features", "Sea legs")]
    said = [say(each["after"]) for each in proposal["changes"][0]["fields"]]
    assert said[:2] == ["On Climb (Amount: class-level / 2)", "Rogue 4"]
    assert "Climb" in proposal["effects"]["Kira"][0]
    sheet = table.sheet()
    assert (sheet["skills"]["climb"]["total"], sheet["features"][0]["borrowed"]) == (2, "")


def test_a_borrowed_feature_stays_labelled_when_it_is_given_to_a_race():
    table = Table("yagura", characters=[character(race="elf")])
    table.edit("features", "nature-sense", races=["elf"], automatic=True)
    [term] = table.sheet()["skills"]["survival"]["terms"][2:]
    assert (say(term["label"]), term["counted"]) == ("Nature sense, borrowed", 2)


def test_features_lose_a_removed_skill_and_regain_it():
    table = Table(characters=[character(features=["stealthy"], size="small")])
    table.remove("skills", "hide")
    assert table.book.features["size"].effects == ()
    table.edit("features", "stealthy", description="Quiet.")
    table.restore("hide")
    assert table.sheet()["skills"]["hide"]["total"] == 6


def test_a_removed_feature_is_named_on_the_sheet_until_it_is_restored():
    table = Table(characters=[character(features=["alertness"])])
    assert "alertness" in str(table.remove("features", "alertness")["effects"])
    table.apply("restore", place={"list": "features", "id": "alertness"})
    assert (table.house, table.sheet()["skills"]["spot"]["total"]) == ("", 2)
