"""dicebox.html keeps unfinished work across a reload, a closed tab and a change of file."""

import lzma
from pathlib import Path

from playwright.sync_api import expect

from dicebox.classroom import classes, selection
from dicebox.store.database import open_store
from tests.browser.driver import FILE, START_MS
from tests.browser.in_chromium_main_tasks import add_class
from tests.support import school

RELEASE_1_2 = Path(__file__).parents[1] / "formats/v4/dicebox.sqlite.xz"


def test_a_class_added_before_an_old_file_is_opened_joins_it(driver, tmp_path):
    (driver.folder / "Ana's year").write_bytes(lzma.decompress(RELEASE_1_2.read_bytes()))
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / FILE).write_bytes((driver.folder / "Ana's year").read_bytes())
    with open_store(tmp_path / "old") as db:
        names, games = {each.name for each in classes.current(db)}, selection.count(db)
    driver.open_tab()
    add_class(driver, tmp_path, "9Z")
    driver.next_file = "Ana's year"
    driver.page.get_by_role("button", name="Open my data file").click()
    expect(driver.tab.get_by_role("dialog")).to_contain_text("changes that are not saved")
    driver.tab.keyboard.press("Enter")
    driver.expect_saving_to("Ana's year")
    (driver.folder / "Ana's year").rename(driver.folder / FILE)
    with open_store(driver.folder) as db:
        assert ({each.name for each in classes.current(db)}, selection.count(db)) == (names | {"9Z"}, games)
    assert "Ana" not in str(driver.context.storage_state(indexed_db=True))


def test_typing_outlives_starting_a_file_and_a_last_roll_outlives_the_tab(driver):
    driver.open_tab()
    driver.follow("Classes", "Add a class")
    driver.page.get_by_label("Class name").fill("4A")
    driver.page.get_by_label("Paste the names").fill("Ana\nBo")
    driver.press("Start a data file")
    driver.expect_saving_to(FILE)
    expect(driver.page.get_by_text("Used Dice Box before?")).to_have_count(0)
    expect(driver.page.get_by_label("Paste the names")).to_have_value("Ana\nBo")
    driver.follow("Next", "Yes, save the class", "Virtual box")
    screen = driver.page.get_by_role("status", name="The screen")
    expect(screen).to_contain_text("Press ROLL", timeout=START_MS)
    driver.fault = "QuotaExceededError"  # so that no sync gets in before the tab is closed
    driver.tab.keyboard.press("r")
    expect(screen).to_contain_text("Quick roll")
    driver.close_tab()

    driver.fault = None
    driver.open_tab(with_file=True)
    with open_store(driver.folder) as db:
        assert db.value("SELECT count(*) FROM turns") == 1


def test_a_filled_gradebook_outlives_a_reload_and_a_backup_ends_the_reminder(driver, tmp_path):
    with open_store(driver.folder) as db:
        school.build(db, turns=200, pupils=school.children(3), weeks=1)
    (tmp_path / "marks.csv").write_text("Name,Spelling\nChild 01,7\nChild 02,8\nChild 03,9\n")
    driver.open_tab(with_file=True)
    driver.download("Download a backup")
    expect(driver.page.get_by_text("You have no backup yet")).to_have_count(0)
    driver.follow("Files", "Fill my gradebook")
    driver.page.locator("[type=file]").set_input_files(tmp_path / "marks.csv")
    driver.follow("Fill")
    filled = driver.page.locator("main").inner_text()
    assert "Child" not in driver.tab.evaluate("new TextDecoder().decode(history.state.upload.bytes)")
    driver.reload()
    driver.page.get_by_role("button", name="Open a data file").click()
    expect(driver.page.locator("main")).to_have_text(filled, use_inner_text=True)
    driver.follow("Dice Box")
    expect(driver.page.get_by_text("You have no backup yet")).to_have_count(0)
