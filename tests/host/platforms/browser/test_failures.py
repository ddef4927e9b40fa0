"""dicebox.html loses nothing when its tab is killed or its folder cannot be written."""

from itertools import count

from playwright.sync_api import expect

from dicebox.classroom import enrolment, roster
from tests.host.platforms.browser.driver import PAGE, START_MS, add_class
from tests.support.data_folders import class_names, contents, saves_in


def log_in(driver):
    with driver.saved() as db:
        return b"".join(line for (line,) in db.execute("SELECT line FROM records ORDER BY position"))


def test_the_tab_killed_at_each_step_of_a_sync(driver, box):
    with driver.editing() as db:
        made = roster.make_class(db, "4A", ["Ana"])
    driver.allowed.append(port := box.box.plug())
    for last_step in count(1):
        box.press("ROLL", "BACK")
        with driver.editing() as db:
            enrolment.add(db, made, f"Newcomer {last_step}")  # so that there are classes to tell
        driver.plugged, driver.steps, driver.last_step = [], [], None
        driver.open_tab(with_folder=True)
        driver.plugged, driver.steps, driver.last_step = [port], [], last_step
        while not (driver.is_killed() or "classes-save" in driver.steps):
            driver.tab.wait_for_timeout(50)
        driver.close_tab()
        kept, hello = log_in(driver), box.ask("hello")
        assert box.log().startswith(kept) and int(hello["stored"]) <= len(kept), driver.steps
        if "classes-save" in driver.steps:
            break
    assert driver.steps.index("file") < driver.steps.index("stored") < driver.steps.index("classes-save")
    assert kept == box.log()
    with driver.saved() as db:
        assert db.value("SELECT count(*) FROM turns") == last_step


def test_a_folder_that_cannot_be_written(driver, box, tmp_path):
    box.roll(2, 5, 6)
    driver.open_tab()
    driver.press("Add a box")
    expect(driver.message).to_contain_text("Ask your IT staff to allow serial ports")
    driver.allowed, driver.plugged, driver.other_devices = ["a robot"], ["a robot"], ["a robot"]
    driver.plugged.append(port := box.box.plug())
    driver.press("Add a box")
    expect(driver.message).to_contain_text("again after each restart")
    expect(driver.page.get_by_text("This is only in this tab")).to_be_visible()
    assert driver.opened == {port}
    assert box.ask("hello")["stored"] == "0"
    driver.fault = "QuotaExceededError"
    driver.choose_folder("Start here")
    expect(driver.state).to_contain_text("The disk is full")
    driver.fault = "NotAllowedError"
    add_class(driver, tmp_path)
    expect(driver.page.get_by_role("alert")).to_contain_text("Not saved. The browser no longer lets")
    expect(driver.page.locator(".notice[role=status]")).to_have_count(0)
    assert box.ask("hello")["stored"] == "0"

    driver.fault = None
    driver.press("Save")
    driver.expect_saving_in(driver.folder)
    driver.follow("Boxes")
    expect(driver.page.get_by_text("✓ Synced")).to_be_visible()
    assert log_in(driver) == box.log()
    with driver.saved() as db:
        assert class_names(db) == ["4A"]


def test_a_wrong_file_another_computer_and_a_second_tab(driver, tmp_path):
    driver.open_tab()
    driver.next_file = tmp_path / "notes.txt"
    for content, words in ((b"my notes " * 100, "is not from Dice Box"), (b"", "is empty")):
        driver.next_file.write_bytes(content)
        driver.choose_folder("Bring in a data file or backup")
        expect(driver.tab.get_by_role("dialog")).to_contain_text(f"notes.txt {words}")
        driver.press("Cancel")
        assert (driver.next_file.read_bytes(), contents(driver.folder)) == (content, {})
    driver.choose_folder("Start here")
    driver.expect_saving_in(driver.folder)

    with driver.editing() as db:
        roster.make_class(db, "5B", ["Cy"])
    add_class(driver, tmp_path)
    driver.follow("Classes")
    expect(driver.page.locator("main h2")).to_have_count(2)
    with driver.saved() as db:
        assert class_names(db) == ["4A", "5B"]

    for path in saves_in(driver.folder):
        path.unlink()
    while not any(path.stat().st_size for path in saves_in(driver.folder)):
        driver.tab.wait_for_timeout(200)
    with driver.saved() as db:
        assert class_names(db) == ["4A", "5B"]

    second = driver.context.new_page()
    second.goto(PAGE.as_uri())
    expect(second.get_by_role("status")).to_contain_text("already open in another tab")
    driver.close_tab()
    expect(second.locator("#state")).to_be_visible(timeout=START_MS)
