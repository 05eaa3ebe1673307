"""Saved requests on the page: none is replaced unasked, edits merge, and deleting can be undone."""

from playwright.sync_api import expect


def names(tab):
    return tab.window.locator(".tt-saved-list .tt-link")


def dc(tab):
    return tab.window.get_by_label("DC", exact=True)


def open_list(tab):
    tab.button("Group check").click()
    tab.window.get_by_text("Saved requests").click()


def test_a_second_unnamed_request_is_kept_and_deleting_is_undone_after_a_reload(kira):
    kira.compose("Climb", ["Kira"], dc=15).get_by_text("Saved requests").click()
    kira.button("Save").click()
    dc(kira).fill("25")
    kira.button("Save as new").click()
    expect(names(kira)).to_have_text(["Climb", "Climb (2)"])
    kira.button("Delete Climb").dblclick()
    expect(names(kira)).to_have_text(["Climb (2)"])
    kira.reload()
    open_list(kira)
    kira.button("Undo").click()
    for name, value in (("Climb", "15"), ("Climb (2)", "25")):
        kira.button(name).click()
        expect(dc(kira)).to_have_value(value)
    expect(kira.button("Undo")).to_have_count(0)


def test_two_tabs_edits_merge_and_the_later_chooses_where_they_clash(kira):
    kira.compose("Climb", ["Kira"], dc=15).get_by_text("Saved requests").click()
    kira.button("Save").click()
    other = kira.another_tab()
    open_list(other)
    other.button("Climb").click()
    other.window.get_by_label("Players see", exact=True).select_option("blind")
    other.window.get_by_label("Save this one as").fill("Cliff")
    other.button("Update “Climb”").click()
    expect(names(kira)).to_have_text(["Cliff"])
    dc(kira).fill("20")
    kira.button("Update “Climb”").click()
    expect(kira.window.get_by_label("Players see", exact=True)).to_have_value("blind")

    dc(other).fill("25")
    other.reload()  # the edit is kept, with what it started from
    open_list(other)
    other.button("Update “Cliff”").click()
    clash = other.window.get_by_role("group", name="DC", exact=True)
    expect(clash).to_contain_text("Yours: 25")
    clash.get_by_label("Theirs: 20").check()
    other.button("Update “Cliff”").click()
    expect(dc(other)).to_have_value("20")
    expect(names(other)).to_have_text(["Cliff"])
