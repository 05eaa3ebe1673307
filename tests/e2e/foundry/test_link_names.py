"""The module answers to its own names, and its macros say what they are."""

from playwright.sync_api import expect

from tests.e2e.foundry.steps import in_system
from tests.e2e.foundry.upgrading import rename_links
from tests.standin.samples import pf1_rogue

OURS = [
    "[climb]",
    "[climb 15]{Up}",
    "[int dc=12]",
    "[id=1bv92pe1vcx9e91xfcnsy]",
    "[open-lock]",
    "[spot&nbsp;dc=9]",
    '[climb title="Wet; cold"]',
    "[diplomacy 15 | gather information 10]",
]
PF1S = ["[per;dc=15]", "[int]", "[acr]{Tumble}", "[ste;bonus=2;roll=10]", "[sailing]"]


def page_of(world, journal):
    return world.source(journal)["pages"][0]["text"]["content"]


def links(name, texts):
    return " ".join(f"@{name}{text}" for text in texts)


@in_system("pf1")
def test_the_upgrade_macro_renames_our_links_and_leaves_pf1s(world):
    rogue = world.add_actor(pf1_rogue("Wren"))
    world.update(rogue, {"system.skills.sailing": {"name": "Sailing", "ability": "wis", "rank": 1}})
    journal = world.add_journal("Wall", links("Skill", OURS + PF1S))
    gm = world.join("GM")
    for _ in range(2):
        rename_links(gm)
        assert page_of(world, journal) == f"{links('TakeTen', OURS)} {links('Skill', PF1S)}"
    expect(gm.open_journal("Wall").locator(".tt-skill-link")).to_have_count(len(OURS))


def test_outside_pf1_a_short_name_is_ours_and_only_tt_is_taken(world):
    journal = world.add_journal("Door", "@Skill[str] @skill[climb 15]")
    gm = world.join("GM")
    rename_links(gm)
    assert page_of(world, journal) == "@TakeTen[str] @TakeTen[climb 15]"
    passed_on = "Hooks.call('chatMessage', ui.chat, arg, {})"
    typed = ["/skill climb", "/tts hello", "/tt climb"]
    assert [gm.read(passed_on, text) for text in typed] == [True, True, False]
    expect(gm.window("Ask for a check")).to_be_visible()


def test_the_macro_of_a_deleted_token_says_so(world, kira):
    token = world.add_token(kira)
    gm = world.join("GM")
    world.delete(token.partition(".Actor")[0])
    gm.sync()
    gm.run("await game.modules.get('take-ten').api.check(arg, 'hide').catch(() => {});", token)
    expect(gm.notifications).to_contain_text("has been deleted")
    expect(gm.notifications).not_to_contain_text("Scene.")
