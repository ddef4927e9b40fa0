"""However a hurried teacher answers the browser's own dialogs, no data is destroyed."""

import shutil

import pytest
from playwright.sync_api import expect

from dicebox.store.database import FILE_NAME
from tests.formats.freeze import thaw
from tests.host.platforms.browser.driver import START_MS, add_class
from tests.host.platforms.browser.real_dialogs import real_dialog_driver
from tests.support.data_folders import class_names, contents, newest, saves_in
from tests.support.project import ROOT

RELEASE_1_4 = ROOT / "tests/formats/v6"
# Runs in any local page. It gives our storage, after adding to it.
STORED = """async (more) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("dicebox"));
    const store = database.transaction("kept", "readwrite").objectStore("kept");
    for (const [key, value] of Object.entries(more)) store.put(value, key);
    return done(store.getAll());
}"""


@pytest.fixture
def driver(browser, tmp_path):
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("no Xvfb or xdotool on PATH")
    with real_dialog_driver(browser.browser_type, tmp_path / "documents") as driver:
        yield driver
    assert driver.strays == []


def new_folder(driver, name):
    (driver.folder / name).mkdir()
    return driver.folder / name


def open_picker(driver):
    driver.press("Choose a folder")
    expect(driver.tab.get_by_role("dialog")).to_contain_text("make a new folder")
    driver.tab.keyboard.press("Enter")


def accept_question(driver, words):
    """Presses Enter without reading."""
    expect(driver.tab.get_by_role("dialog")).to_contain_text(words, timeout=START_MS)
    driver.tab.keyboard.press("Enter")


def classes_in(folder):
    with newest(folder) as db:
        return class_names(db)


def test_a_first_day_and_a_folder_that_is_renamed(driver, tmp_path):
    folder = new_folder(driver, "Dice Box")
    driver.open_tab()
    add_class(driver, tmp_path)
    # Open is pressed at once, on a folder that the browser refuses. Then "Don't Allow", as it is highlighted.
    for path, key in ((None, "Escape"), (folder, "space")):
        open_picker(driver)
        driver.accept_dialog(path)
        driver.answer_prompt(key)
        expect(driver.message).to_contain_text("No folder was opened")
    assert (contents(driver.folder), contents(folder), driver.asks_before_closing()) == ({}, {}, True)
    open_picker(driver)
    driver.allow(folder)
    expect(driver.tab.get_by_role("dialog")).to_be_visible()
    assert contents(folder) == {}
    accept_question(driver, "What is in this tab will be saved here too")
    driver.expect_saving_in(folder)
    assert (classes_in(folder), driver.asks_before_closing()) == (["4A"], False)

    (tmp_path / "other.html").write_text("<title>Another local page</title>")
    other = driver.context.new_page()
    other.goto((tmp_path / "other.html").as_uri())
    assert other.evaluate(STORED, {}) == [True]
    other.close()

    shutil.copy(saves_in(folder)[0], f"{saves_in(folder)[0]}.crswap")  # as a killed browser leaves it
    renamed = folder.rename(driver.folder / "Maths")
    expect(driver.state).to_contain_text("has been moved, renamed or deleted", timeout=START_MS)
    with driver.tab.expect_event("dialog") as asked:
        driver.tab.close(run_before_unload=True)
    asked.value.dismiss()
    driver.follow("Classes", "Pupils")
    driver.page.get_by_text("Erase names for good").click()
    driver.follow("Erase the whole class", "Yes, erase")
    open_picker(driver)
    driver.allow(renamed)
    accept_question(driver, "work that is not saved")
    driver.expect_saving_in(renamed)
    assert len(saves_in(renamed)) == 2
    assert [name for name, content in contents(renamed).items() if "Ana Ås".encode() in content] == []


def test_coming_from_release_1_4_and_coming_back(driver):
    folder, wrong = new_folder(driver, "Dice Box"), new_folder(driver, "Reports")
    old = thaw(RELEASE_1_4, FILE_NAME, folder)
    before = old.read_bytes()
    driver.open_tab()
    driver.tab.evaluate(STORED, {"lastFileName": FILE_NAME})
    driver.reload()
    expect(driver.page.locator("main")).to_contain_text(f"bring in {FILE_NAME}")
    open_picker(driver)
    driver.allow(folder)
    accept_question(driver, f"Your classes are in {FILE_NAME}")
    driver.cancel_dialog()
    accept_question(driver, f"Your classes are in {FILE_NAME}")
    driver.accept_dialog(old)
    driver.expect_saving_in(folder)
    assert (classes_in(folder), old.read_bytes()) == (["Trees"], before)
    driver.tab.evaluate(f"({STORED})({{file: openFolder}}).then(() => {{}})")  # release 1.2 stored a handle
    driver.tab.close()

    saved = contents(folder)
    driver.open_tab()
    assert {type(value) for value in driver.tab.evaluate(STORED, {})} == {bool, str}
    driver.follow("Classes")
    driver.page.get_by_role("button", name="Choose a folder").click()
    driver.allow(wrong)
    accept_question(driver, "For the classes that you had last time")
    driver.allow(folder)
    driver.expect_saving_in(folder)
    driver.press_keys("F5")
    expect(driver.page.locator("main h2")).to_have_text(["Trees"])
    assert (contents(wrong), contents(folder)) == ({}, saved)
