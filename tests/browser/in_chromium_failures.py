"""dicebox.html loses nothing when its tab is killed or its data file cannot be written."""

from itertools import count

from playwright.sync_api import expect

from dicebox.classroom import classes, enrolment, roster
from dicebox.store.database import open_store
from tests.browser.driver import FILE, PAGE, START_MS
from tests.browser.in_chromium_main_tasks import add_class


def log_in(folder):
    with open_store(folder) as db:
        return b"".join(line for (line,) in db.execute("SELECT line FROM records ORDER BY position"))


def test_the_tab_killed_at_each_step_of_a_sync(driver, box):
    with open_store(driver.folder) as db:
        made = roster.make_class(db, "4A", ["Ana"])
    driver.allowed.append(port := box.box.plug())
    for last_step in count(1):
        box.press("ROLL", "BACK")
        with open_store(driver.folder) as db:
            enrolment.add(db, made, f"Newcomer {last_step}")  # so that there are classes to tell
        driver.plugged, driver.steps, driver.last_step = [], [], None
        driver.open_tab(with_file=True)
        driver.plugged, driver.steps, driver.last_step = [port], [], last_step
        while not (driver.is_killed() or "classes-save" in driver.steps):
            driver.tab.wait_for_timeout(50)
        driver.close_tab()
        kept, hello = log_in(driver.folder), box.ask("hello")
        assert box.log().startswith(kept) and int(hello["stored"]) <= len(kept), driver.steps
        if "classes-save" in driver.steps:
            break
    assert driver.steps.index("file") < driver.steps.index("stored") < driver.steps.index("classes-save")
    assert kept == box.log()
    with open_store(driver.folder) as db:
        assert db.value("SELECT count(*) FROM turns") == last_step


def test_a_file_that_cannot_be_written(driver, box, tmp_path):
    box.roll(2, 5, 6)
    driver.open_tab()
    driver.press("Add a box")
    expect(driver.message).to_contain_text("Ask your IT staff to allow serial ports")
    driver.allowed, driver.plugged, driver.other_devices = ["a robot"], ["a robot"], ["a robot"]
    driver.plugged.append(port := box.box.plug())
    driver.press("Add a box")
    expect(driver.message).to_contain_text("again after each restart")
    expect(driver.page.get_by_text("no data file is open")).to_be_visible()
    assert driver.opened == {port}
    assert box.ask("hello")["stored"] == "0"
    driver.fault = "QuotaExceededError"
    driver.press("Start a data file")
    expect(driver.state).to_contain_text("The disk is full")
    driver.fault = "NotAllowedError"
    add_class(driver, tmp_path)
    expect(driver.page.get_by_role("alert")).to_contain_text("Not saved. The browser may no longer write")
    expect(driver.page.locator(".notice[role=status]")).to_have_count(0)
    assert box.ask("hello")["stored"] == "0"

    driver.fault = None
    driver.press("Save")
    expect(driver.state).to_have_text(f"Saving to {FILE}")
    driver.follow("Boxes")
    expect(driver.page.get_by_text("✓ Synced")).to_be_visible()
    assert log_in(driver.folder) == box.log()
    with open_store(driver.folder) as db:
        assert [each.name for each in classes.current(db)] == ["4A"]


def test_a_changed_file_a_wrong_file_and_a_second_tab(driver, tmp_path):
    driver.open_tab(with_file=True)
    (driver.folder / "notes.txt").write_text("my notes " * 100)
    driver.next_file = "notes.txt"
    driver.press("Open a data file")
    expect(driver.message).to_contain_text("notes.txt is not a data file")
    assert (driver.folder / "notes.txt").read_text() == "my notes " * 100
    ours = (driver.folder / FILE).read_bytes()
    for content, words in (
        (b"", "is empty"),
        (b"\n", "is not a data file"),
        (ours[:5000], "is damaged"),
        (ours[:60] + (99).to_bytes(4, "big") + ours[64:], "was saved by a newer"),
    ):
        (driver.folder / "other.sqlite").write_bytes(content)
        driver.next_file = "other.sqlite"
        driver.press("Open a data file")
        expect(driver.message).to_contain_text(f"other.sqlite {words}")
        assert (driver.folder / "other.sqlite").read_bytes() == content
    driver.expect_saving_to(FILE)

    with open_store(driver.folder) as db:
        roster.make_class(db, "5B", ["Cy"])
    theirs = (driver.folder / FILE).read_bytes()
    add_class(driver, tmp_path)
    expect(driver.state).to_contain_text("Something else has changed your data file")
    driver.next_file = FILE
    driver.press("Save as")
    expect(driver.message).to_contain_text("is left as it was")
    driver.next_file = None
    driver.press("Save as")
    driver.expect_saving_to("dicebox-.*")
    assert (driver.folder / FILE).read_bytes() == theirs
    driver.follow("Files")
    driver.page.get_by_label("Backup file").set_input_files(driver.folder / FILE)
    driver.follow("Look at this backup", "Yes, restore it", "Classes")
    expect(driver.page.locator("main h2")).to_have_text(["4A", "5B"])

    second = driver.context.new_page()
    second.goto(PAGE.as_uri())
    expect(second.get_by_role("status")).to_contain_text("already open in another tab")
    driver.close_tab()
    expect(second.locator("#state")).to_be_visible(timeout=START_MS)
