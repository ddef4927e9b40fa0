"""Accepting the browser's own dialogs as they are offered never destroys data."""

import shutil

import pytest
from playwright.sync_api import expect

from dicebox.classroom import classes, roster
from dicebox.store.database import FILE_NAME, open_store
from tests.one_file.in_a_lesson import add_class
from tests.one_file.real_dialogs import real_desk

# Runs in any local page. It gives the type of each value in our storage, after adding `handle` as 1.2 did.
STORED_TYPES = """async (handle) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("dicebox"));
    const store = database.transaction("kept", "readwrite").objectStore("kept");
    if (handle) store.put(handle, "file");
    return (await done(store.getAll())).map((value) => value.constructor.name);
}"""


@pytest.fixture
def desk(browser, tmp_path):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("no Xvfb or xdotool on PATH")
    with real_desk(browser.browser_type, tmp_path / "documents") as desk:
        yield desk
    assert desk.strays == []


def classes_in(path, tmp_path):
    (tmp_path / "copy").mkdir(exist_ok=True)
    shutil.copy(path, tmp_path / "copy" / FILE_NAME)
    with open_store(tmp_path / "copy") as db:
        return [each.name for each in classes.current(db)]


def accept_new_file(desk, button):
    before = set(desk.folder.glob("*.sqlite"))
    desk.press(button)
    desk.accept_dialog()
    (new,) = set(desk.folder.glob("*.sqlite")) - before
    desk.expect_saving_to(new.name)
    return new


def test_starting_returning_and_saving_as(desk, tmp_path):
    desk.open_tab()
    first = accept_new_file(desk, "Start a data file")
    add_class(desk, tmp_path)
    (tmp_path / "other.html").write_text("<title>Another local page</title>")
    other = desk.context.new_page()
    other.goto((tmp_path / "other.html").as_uri())
    assert other.evaluate(STORED_TYPES) == ["String"]
    other.close()
    assert "FileSystemFileHandle" in desk.tab.evaluate(f"({STORED_TYPES})(current.handle)")
    desk.tab.close()

    desk.open_tab()
    assert desk.tab.evaluate(STORED_TYPES) == ["String"]
    desk.follow("Classes")
    expect(desk.page.locator("main")).to_contain_text(f"Choose {first.name}")
    accept_new_file(desk, "Start a data file")
    expect(desk.message).to_contain_text(f"Your earlier classes are still in {first.name}")
    assert classes_in(first, tmp_path) == ["4A"]

    renamed = first.rename(desk.folder / FILE_NAME)
    for allow in (False, True):
        desk.press("Open a data file")
        desk.accept_dialog(renamed)
        desk.answer_prompt(allow)
        if not allow:
            expect(desk.message).to_contain_text("was not opened")
    desk.expect_saving_to(FILE_NAME)
    expect(desk.page.locator("main h2")).to_have_text(["4A"])
    desk.press_keys("F5")
    expect(desk.page.locator("main h2")).to_have_text(["4A"])

    with open_store(desk.folder) as db:
        roster.make_class(db, "5B", ["Cy"])
    add_class(desk, tmp_path, "6C")
    expect(desk.state).to_contain_text("Something else has changed your data file")
    mine = accept_new_file(desk, "Save as")
    assert (classes_in(renamed, tmp_path), classes_in(mine, tmp_path)) == (["4A", "5B"], ["4A", "6C"])

    mine.rename(tmp_path / "moved")
    add_class(desk, tmp_path, "7D")
    expect(desk.state).to_contain_text("has been moved, renamed or deleted")
    (tmp_path / "moved").rename(mine)
    desk.press("Save")
    desk.expect_saving_to(mine.name)
    assert classes_in(mine, tmp_path) == ["4A", "6C", "7D"]
