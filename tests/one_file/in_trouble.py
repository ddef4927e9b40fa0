"""Whatever happens to the tab or the file, nothing is lost, and nothing is called saved that is not."""

from itertools import count

from playwright.sync_api import expect

from dicebox.classroom import classes, newcomers, roster
from dicebox.store.database import open_store
from tests.one_file.desk import FILE, PAGE, START_MS
from tests.one_file.in_a_lesson import add_class


def log_in(folder):
    with open_store(folder) as db:
        return b"".join(line for (line,) in db.execute("SELECT line FROM records ORDER BY position"))


def test_the_tab_killed_at_each_step_of_a_sync(desk, box):
    with open_store(desk.folder) as db:
        made = roster.make_class(db, "4A", ["Ana"])
    desk.allowed.append(port := box.box.plug())
    for last_step in count(1):
        box.press("ROLL", "BACK")
        with open_store(desk.folder) as db:
            newcomers.add(db, made, f"Newcomer {last_step}")  # so that there are classes to tell
        desk.plugged, desk.steps, desk.last_step = [], [], None
        desk.open_tab(with_file=True)
        desk.plugged, desk.steps, desk.last_step = [port], [], last_step
        while not (desk.is_killed() or "classes-save" in desk.steps):
            desk.tab.wait_for_timeout(50)
        desk.close_tab()
        kept, hello = log_in(desk.folder), box.ask("hello")
        assert box.log().startswith(kept) and int(hello["stored"]) <= len(kept), desk.steps
        if "classes-save" in desk.steps:
            break
    assert desk.steps.index("file") < desk.steps.index("stored") < desk.steps.index("classes-save")
    assert kept == box.log()
    with open_store(desk.folder) as db:
        assert db.value("SELECT count(*) FROM turns") == last_step


def test_a_file_that_cannot_be_written(desk, box, tmp_path):
    box.roll(2, 5, 6)
    desk.open_tab()
    desk.press("Add a box")
    expect(desk.message).to_contain_text("Ask your IT staff to allow serial ports")
    desk.allowed, desk.plugged, desk.other_devices = ["a robot"], ["a robot"], ["a robot"]
    desk.plugged.append(port := box.box.plug())
    desk.press("Add a box")
    expect(desk.message).to_contain_text("again after each restart")
    expect(desk.page.get_by_text("no data file is open")).to_be_visible()
    assert desk.opened == {port}
    assert box.ask("hello")["stored"] == "0"
    desk.fault = "QuotaExceededError"
    desk.press("Start a data file")
    expect(desk.state).to_contain_text("The disk is full")
    desk.fault = "NotAllowedError"
    add_class(desk, tmp_path)
    expect(desk.page.get_by_role("alert")).to_contain_text("Not saved. The browser may no longer write")
    expect(desk.page.locator(".notice[role=status]")).to_have_count(0)
    assert box.ask("hello")["stored"] == "0"

    desk.fault = None
    desk.press("Save")
    expect(desk.state).to_have_text(f"Saving to {FILE}")
    desk.follow("Boxes")
    expect(desk.page.get_by_text("✓ Synced")).to_be_visible()
    assert log_in(desk.folder) == box.log()
    with open_store(desk.folder) as db:
        assert [each.name for each in classes.current(db)] == ["4A"]


def test_a_changed_file_a_wrong_file_and_a_second_tab(desk, tmp_path):
    desk.open_tab(with_file=True)
    (desk.folder / "notes.txt").write_text("my notes " * 100)
    desk.next_file = "notes.txt"
    desk.press("Open a data file")
    expect(desk.message).to_contain_text("notes.txt is not a data file")
    assert (desk.folder / "notes.txt").read_text() == "my notes " * 100
    ours = (desk.folder / FILE).read_bytes()
    for content, words in (
        (b"", "is empty"),
        (b"\n", "is not a data file"),
        (ours[:5000], "is damaged"),
        (ours[:60] + (99).to_bytes(4, "big") + ours[64:], "was saved by a newer"),
    ):
        (desk.folder / "other.sqlite").write_bytes(content)
        desk.next_file = "other.sqlite"
        desk.press("Open a data file")
        expect(desk.message).to_contain_text(f"other.sqlite {words}")
        assert (desk.folder / "other.sqlite").read_bytes() == content
    desk.expect_saving_to(FILE)

    with open_store(desk.folder) as db:
        roster.make_class(db, "5B", ["Cy"])
    theirs = (desk.folder / FILE).read_bytes()
    add_class(desk, tmp_path)
    expect(desk.state).to_contain_text("Something else has changed your data file")
    desk.next_file = FILE
    desk.press("Save as")
    expect(desk.message).to_contain_text("is left as it was")
    desk.next_file = None
    desk.press("Save as")
    desk.expect_saving_to("dicebox-.*")
    assert (desk.folder / FILE).read_bytes() == theirs
    desk.follow("Files")
    desk.page.get_by_label("Backup file").set_input_files(desk.folder / FILE)
    desk.follow("Look at this backup", "Yes, restore it", "Classes")
    expect(desk.page.locator("main h2")).to_have_text(["4A", "5B"])

    second = desk.context.new_page()
    second.goto(PAGE.as_uri())
    expect(second.get_by_role("status")).to_contain_text("already open in another tab")
    desk.close_tab()
    expect(second.locator("#state")).to_be_visible(timeout=START_MS)
