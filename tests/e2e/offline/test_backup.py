from playwright.sync_api import expect


def test_a_restore_is_previewed_and_removes_only_when_asked(kira):
    kira.roll("Hide")
    kira.button("Backup").click()
    backup, then = kira.downloaded("Download a backup"), kira.records()
    kira.choose_file(backup)
    expect(kira.window).to_contain_text("here already")
    kira.close_window()

    kira.sheet.get_by_label("Shadow cloak").click()
    kira.select("Odo")
    kira.button("Make a copy").click()
    kira.select("Odo 2")
    kira.select("Sefa")
    kira.button("Remove Sefa").click()
    kira.button("Remove").click()
    expect(kira.roster).not_to_contain_text("Sefa")
    now = kira.records()

    kira.button("Backup").click()
    kira.choose_file("\ufeff" + backup.replace("\n", "\r\n"))
    for group, name in {"added": "Sefa", "replaced": "Kira", "absent": "Odo 2"}.items():
        expect(kira.window.locator(f"[data-group={group}] li")).to_have_text([f"{name} (Yagura)"])
    assert kira.records() == now
    kira.button("Restore").click()
    expect(kira.roster.locator(".tt-member")).to_have_count(7)

    kira.button("Backup").click()
    kira.choose_file(backup)
    kira.window.get_by_label("Remove these too").check()
    kira.button("Restore").click()
    expect(kira.roster.locator(".tt-member")).to_have_count(6)
    assert kira.records() == then


def test_a_bad_file_changes_nothing(kira):
    kira.button("Backup").click()
    backup, before = kira.downloaded("Download a backup"), kira.records()
    for text, words in [
        ("", "not a Take Ten backup"),
        (backup[: len(backup) // 2], "cut off"),
        (backup[:-9], "Line 8 of this backup is damaged"),
        (backup.replace('"format":1', '"format":2', 1), "newer Take Ten"),
        ('{"game": "yagura", "name": "Kira", "classes": []}', "use Import"),
    ]:
        kira.choose_file(text)
        expect(kira.window.get_by_role("alert")).to_contain_text(words)
        expect(kira.button("Restore")).to_have_count(0)
    assert kira.records() == before
