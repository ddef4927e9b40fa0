"""Accepting the browser's own dialogs as they are offered never destroys data."""

import shutil

import pytest
from playwright.sync_api import expect

from dicebox.classroom import classes, roster
from dicebox.store.database import FILE_NAME, open_store
from tests.browser.in_chromium_main_tasks import add_class
from tests.browser.real_dialogs import real_dialog_driver

# Runs in any local page. It gives the type of each value in our storage, after adding `handle` as 1.2 did.
STORED_TYPES = """async (handle) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("dicebox"));
    const store = database.transaction("kept", "readwrite").objectStore("kept");
    if (handle) store.put(handle, "file");
    return (await done(store.getAll())).map((value) => value.constructor.name);
}"""


@pytest.fixture
def driver(browser, tmp_path):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("no Xvfb or xdotool on PATH")
    with real_dialog_driver(browser.browser_type, tmp_path / "documents") as driver:
        yield driver
    assert driver.strays == []


def classes_in(path, tmp_path):
    (tmp_path / "copy").mkdir(exist_ok=True)
    shutil.copy(path, tmp_path / "copy" / FILE_NAME)
    with open_store(tmp_path / "copy") as db:
        return [each.name for each in classes.current(db)]


def accept_new_file(driver, button):
    before = set(driver.folder.glob("*.sqlite"))
    driver.press(button)
    driver.accept_dialog()
    (new,) = set(driver.folder.glob("*.sqlite")) - before
    driver.expect_saving_to(new.name)
    return new


def test_starting_returning_and_saving_as(driver, tmp_path):
    driver.open_tab()
    first = accept_new_file(driver, "Start a data file")
    add_class(driver, tmp_path)
    (tmp_path / "other.html").write_text("<title>Another local page</title>")
    other = driver.context.new_page()
    other.goto((tmp_path / "other.html").as_uri())
    assert other.evaluate(STORED_TYPES) == ["String"]
    other.close()
    assert "FileSystemFileHandle" in driver.tab.evaluate(f"({STORED_TYPES})(current.handle)")
    driver.tab.close()

    driver.open_tab()
    assert driver.tab.evaluate(STORED_TYPES) == ["String"]
    driver.follow("Classes")
    expect(driver.page.locator("main")).to_contain_text(f"Choose {first.name}")
    accept_new_file(driver, "Start a data file")
    expect(driver.message).to_contain_text(f"Your earlier classes are still in {first.name}")
    assert classes_in(first, tmp_path) == ["4A"]

    renamed = first.rename(driver.folder / FILE_NAME)
    for allow in (False, True):
        driver.press("Open a data file")
        driver.accept_dialog(renamed)
        driver.answer_prompt(allow)
        if not allow:
            expect(driver.message).to_contain_text("was not opened")
    driver.expect_saving_to(FILE_NAME)
    expect(driver.page.locator("main h2")).to_have_text(["4A"])
    driver.press_keys("F5")
    expect(driver.page.locator("main h2")).to_have_text(["4A"])

    with open_store(driver.folder) as db:
        roster.make_class(db, "5B", ["Cy"])
    add_class(driver, tmp_path, "6C")
    expect(driver.state).to_contain_text("Something else has changed your data file")
    mine = accept_new_file(driver, "Save as")
    assert (classes_in(renamed, tmp_path), classes_in(mine, tmp_path)) == (["4A", "5B"], ["4A", "6C"])

    mine.rename(tmp_path / "moved")
    add_class(driver, tmp_path, "7D")
    expect(driver.state).to_contain_text("has been moved, renamed or deleted")
    (tmp_path / "moved").rename(mine)
    driver.press("Save")
    driver.expect_saving_to(mine.name)
    assert classes_in(mine, tmp_path) == ["4A", "6C", "7D"]
