"""dicebox.html keeps unfinished work across Back, a reload, a closed tab and a change of folder."""

import json

from playwright.sync_api import expect

from dicebox.classroom import roster, selection
from dicebox.store.database import FILE_NAME, open_store
from tests.formats.freeze import thaw
from tests.host.platforms.browser.driver import START_MS, add_class
from tests.support import school
from tests.support.data_folders import class_names
from tests.support.project import ROOT

RELEASE_1_2 = ROOT / "tests/formats/v4"


def test_a_class_added_before_an_old_file_is_brought_in_joins_it(driver, tmp_path):
    with open_store(thaw(RELEASE_1_2, FILE_NAME, tmp_path / "old").parent) as db:
        names, games = class_names(db), selection.count(db)
    driver.next_file = thaw(RELEASE_1_2, FILE_NAME, tmp_path).rename(tmp_path / "Ana's file")
    driver.folder = driver.folder.rename(tmp_path / "Ana's year")
    driver.open_tab()
    add_class(driver, tmp_path, "9Z")
    assert driver.asks_before_closing()
    driver.choose_folder("Bring in a data file or backup")
    driver.expect_saving_in(driver.folder)
    with driver.saved() as db:
        assert (class_names(db), selection.count(db)) == (sorted([*names, "9Z"]), games)
    assert not driver.asks_before_closing()
    assert "Ana" not in str(driver.context.storage_state(indexed_db=True))


def test_back_keeps_what_was_typed_and_a_question_outlives_a_reload(driver):
    with driver.editing() as db:
        roster.make_class(db, "4A", ["Annika Quill", "Bo"])
    driver.open_tab(with_folder=True)
    driver.follow("Classes", "Add a class")
    names = driver.page.get_by_label("Paste the names")
    driver.page.get_by_label("Class name").fill("5B")
    names.fill("Annika Quill\nCy")
    for way_out in ("Next", "Report"):
        driver.follow(way_out)
        driver.tab.go_back()
        expect(names).to_have_value("Annika Quill\nCy")
        expect(driver.page.get_by_label("Class name")).to_have_value("5B")

    driver.follow("Classes", "Pupils")
    driver.page.get_by_text("Erase names for good").click()
    driver.page.locator("[action$=erase-pupil] select").select_option("1")
    driver.follow("Erase this name")
    question = driver.page.locator("main").inner_text()
    assert "Annika" in question and "Annika" not in json.dumps(
        driver.tab.evaluate("[history.state, location.href]")
    )
    driver.refresh(lambda: driver.tab.keyboard.press("F5"))
    expect(driver.page.locator("main")).to_have_text(question, use_inner_text=True)
    driver.reload()
    driver.choose_folder()
    driver.expect_saving_in(driver.folder)
    expect(driver.page.locator("main")).to_have_text(question, use_inner_text=True)
    driver.follow("Yes, erase")
    expect(driver.page.get_by_text("gone from the dated copies")).to_be_visible()
    driver.tab.go_back()
    expect(driver.page.get_by_text("no longer open")).to_be_visible()
    expect(driver.page.get_by_text("Annika")).to_have_count(0)


def test_typing_outlives_choosing_a_folder_and_a_last_roll_outlives_the_tab(driver):
    driver.open_tab()
    driver.follow("Classes", "Add a class")
    driver.page.get_by_label("Class name").fill("4A")
    driver.page.get_by_label("Paste the names").fill("Ana\nBo")
    driver.choose_folder("Start here")
    driver.expect_saving_in(driver.folder)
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
    driver.open_tab(with_folder=True)
    with driver.saved() as db:
        assert db.value("SELECT count(*) FROM turns") == 1


def test_a_filled_gradebook_outlives_a_reload_and_a_backup_ends_the_reminder(driver, tmp_path):
    with driver.editing() as db:
        school.build(db, turns=200, pupils=school.children(3), weeks=1)
    (tmp_path / "marks.csv").write_text("Name,Spelling\nChild 01,7\nChild 02,8\nChild 03,9\n")
    driver.open_tab(with_folder=True)
    driver.download("Download a backup")
    expect(driver.page.get_by_text("You have no backup yet")).to_have_count(0)
    driver.follow("Files", "Fill my gradebook")
    driver.page.locator("[type=file]").set_input_files(tmp_path / "marks.csv")
    driver.follow("Fill")
    filled = driver.page.locator("main").inner_text()
    assert "Child" not in driver.tab.evaluate("new TextDecoder().decode(history.state.upload.bytes)")
    driver.reload()
    driver.page.get_by_role("button", name="Choose a folder").click()
    expect(driver.page.locator("main")).to_have_text(filled, use_inner_text=True)
    driver.follow("Dice Box")
    expect(driver.page.get_by_text("You have no backup yet")).to_have_count(0)
