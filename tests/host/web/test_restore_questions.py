"""Saying on the page whether a backup's child is one of ours."""

from playwright.sync_api import expect

from dicebox.classroom import backup, roster
from tests.host.web.buttons import press
from tests.support.class_changes import OLD, listed


def test_nothing_is_restored_until_each_lookalike_is_settled(page, db, other, tmp_path):
    ours = [*OLD, "Jonathan Juniper", "Kit Kale"]
    roster.make_class(db, "4A", ours)
    roster.make_class(other, "4A", [*OLD, "Jon Juniper", "Kim Kale"])
    backup.write(other, tmp_path / "backup.sqlite")
    page.goto("/files")
    with page.expect_navigation():
        page.locator("form[action$=restore] [type=file]").set_input_files(tmp_path / "backup.sqlite")
        page.locator("form[action$=restore] button").click()
    press(page, "Yes, restore it")
    expect(page.get_by_text("answer each question first")).to_be_visible()
    assert listed(db) == ours
    with page.expect_navigation():
        page.get_by_label("Is Kim Kale").select_option(label="A different child")
    press(page, "Yes, restore it")
    assert listed(db) == [*ours, "Kim Kale"]
