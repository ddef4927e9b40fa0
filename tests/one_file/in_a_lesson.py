"""What a teacher does with the one file. `make test-browser` runs these."""

import csv
import re
import zipfile

import openpyxl
from playwright.sync_api import expect

from dicebox.demo.habits import Habits
from dicebox.install import bundle
from dicebox.store import boxes
from dicebox.store.database import open_store
from shared_rules import VERSION
from tests.install.pty_board import PtyBoard
from tests.one_file.desk import PAGE, START_MS
from tests.support.command import dicebox


def add_class(desk, tmp_path, name="4A"):
    (tmp_path / "list.csv").write_text("Name\nAna Ås\nBo\n", encoding="utf-8")
    desk.follow("Classes", "Add a class")
    desk.page.get_by_label("Class name").fill(name)
    desk.page.get_by_label("Or drop in a file").set_input_files(tmp_path / "list.csv")
    desk.follow("Next", "Yes, save the class")


def test_from_a_class_list_to_a_workbook_and_on_to_the_desktop(desk, new_box, tmp_path):
    first, second = new_box(), new_box(seed=2)
    first.settings(rounds=15)
    first.start("practice", [1])
    first.group(Habits(1, "remainder-left-out")).play_to_the_end()
    second.start("division", [1, 2])
    second.roll(2, 5, 6)
    second.play("56/2", "28")
    desk.open_tab(with_file=True)
    add_class(desk, tmp_path)
    desk.plugged += [first.box.plug(), second.box.plug()]
    for _ in desk.plugged:
        desk.press("Add a box")
    expect(desk.page.get_by_text("✓ Synced")).to_have_count(2)
    assert first.ask("hello")["stored"] == first.ask("hello")["end"]
    desk.follow("Settings", "Recommended for a class")
    assert second.ask("settings")["ones"] == "no"
    with open_store(desk.folder) as db:
        assert [each.settings["ones"] for each in boxes.known(db)] == ["no", "no"]
    desk.follow("Check-up")
    expect(desk.page.get_by_text("All is well.")).to_be_visible()
    desk.follow("Report")
    expect(desk.page.locator("#help")).to_contain_text(re.compile("Leaves out the remainder.*Ana Ås", re.S))
    desk.close_tab()

    desk.plugged.clear()
    desk.open_tab(with_file=True)
    desk.follow("Report")
    expect(desk.page.locator("#help")).to_contain_text("Ana Ås")
    desk.follow("Files")
    desk.download("Download scores").save_as(tmp_path / "tab.xlsx")
    desk.download("Download a backup").save_as(tmp_path / "backup.sqlite")
    dicebox("export", tmp_path / "desktop.xlsx", env={"DICEBOX_HOME": str(desk.folder)})
    ours, theirs = (
        [list(sheet.values) for sheet in openpyxl.load_workbook(tmp_path / f"{name}.xlsx")]
        for name in ("tab", "desktop")
    )
    assert (ours, len(ours[1]) > 16) == (theirs, True)
    assert "2 games" in dicebox("restore", tmp_path / "backup.sqlite")


def test_trying_it_out_needs_no_file(desk, tmp_path):
    desk.open_tab()
    desk.follow("Open the sample")
    desk.reload()
    expect(desk.page.locator("#improved")).to_contain_text("Hazel")
    desk.follow("Birch")
    desk.tab.go_back()
    expect(desk.page.locator("h1")).to_have_text("Simulated class")
    desk.follow("For parents")
    printed = re.findall(rb"/Type /Page\b", desk.tab.pdf(format="Letter"))
    assert len(printed) == desk.page.locator(".sheet").count() > 1
    desk.follow("Leave the sample", "Projector")
    desk.tab.keyboard.press("m")
    expect(desk.page.locator(".moves")).to_be_visible()
    rolled = desk.page.locator("#roll .dice").get_attribute("aria-label")
    desk.tab.reload()
    expect(desk.page.locator("#roll .dice")).to_have_attribute("aria-label", rolled, timeout=START_MS)

    desk.follow("Virtual box")
    screen = desk.page.get_by_role("status", name="The screen")
    expect(screen).to_contain_text("Press ROLL", timeout=START_MS)
    desk.tab.keyboard.press("r")
    expect(screen).to_contain_text("Quick roll")
    for _ in range(2):
        desk.page.get_by_role("switch").click()
    expect(screen).to_contain_text("Press ROLL")
    add_class(desk, tmp_path)
    expect(desk.page.get_by_role("alert")).to_contain_text("Not saved. This is only in this tab")
    assert "Ana" not in str(desk.context.storage_state(indexed_db=True))
    desk.close_tab()

    desk.open_tab()
    desk.follow("Virtual box")
    with open(desk.download("Download scores").path(), encoding="utf-8-sig", newline="") as file:
        assert [row["game"] for row in csv.DictReader(file)] == ["quick"]


def test_it_installs_on_micropython_and_hands_over_what_was_there(desk, tmp_path):
    with PtyBoard(tmp_path / "board") as board:
        board.put({"main.py": b"print('mine')"})
        desk.open_tab()
        desk.follow("Set it up")
        expect(desk.page.locator("main")).to_contain_text(
            re.compile(r"RPI_PICO-.*\.uf2 if the drive is called RPI-RP2")
        )
        desk.plugged.append(board.port)
        desk.press("Add a box")
        desk.follow("Install")
        with zipfile.ZipFile(desk.download("Yes, go ahead").path()) as copy:
            assert copy.read("main.py") == b"print('mine')"
        expect(desk.page.get_by_text("Ready to play")).to_be_visible(timeout=START_MS)
        desk.close_tab()
        with board.connect() as box:
            assert box.hello["firmware"] == VERSION
        assert board.files().items() >= bundle.compile_firmware().files.items()


def test_a_browser_that_lacks_something_is_told_at_once(desk):
    tab = desk.context.new_page()
    tab.add_init_script("delete WebAssembly.Suspending")
    tab.goto(PAGE.as_uri())
    expect(tab.get_by_role("status")).to_contain_text("Chrome or Edge")


def test_on_plain_http_the_address_is_blamed_and_not_the_browser(desk):
    tab = desk.context.new_page()
    tab.route("**", lambda route: route.fulfill(path=PAGE))  # so nothing leaves the browser
    tab.goto(address := "http://school.test/dicebox.html")
    expect(tab.get_by_role("status")).to_contain_text("Use an https:// address")
    desk.strays.remove(address)


def test_it_forbids_the_network_and_carries_its_notices():
    text = PAGE.read_text(encoding="utf-8")
    policy = re.search('Content-Security-Policy" content="(.*?)"', text)[1]
    assert ("default-src 'none'" in policy, re.search(r"http|\*|'self'", policy)) == (True, None)
    pinned = re.findall(r"^(\w+)==(.*)", (PAGE.parents[1] / "host/shell/requirements.txt").read_text(), re.M)
    assert [name for name, version in pinned if f"==== {name} {version}\n" not in text] == []
