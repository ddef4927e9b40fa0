"""A teacher's main tasks in dicebox.html, and what it says in an unsuitable browser."""

import csv
import re
import zipfile

import openpyxl
import pytest
from playwright.sync_api import expect

from dicebox.store import boxes
from dicebox.virtual.demo.habits import Habits
from shared_rules import VERSION
from tests.host.install.pty_board import PtyBoard
from tests.host.install.versions import installed_files
from tests.host.platforms.browser.driver import PAGE, START_MS, add_class
from tests.support.command import dicebox
from tests.support.project import ROOT


def test_from_a_class_list_to_a_workbook_and_on_to_the_desktop(driver, new_box, tmp_path):
    first, second = new_box(), new_box(seed=2)
    first.settings(rounds=15)
    first.start("practice", [1])
    first.group(Habits(1, "remainder-left-out")).play_to_the_end()
    second.start("division", [1, 2])
    second.roll(2, 5, 6)
    second.play("56/2", "28")
    driver.open_tab(with_folder=True)
    add_class(driver, tmp_path)
    driver.plugged += [first.box.plug(), second.box.plug()]
    for _ in driver.plugged:
        driver.press("Add a box")
    expect(driver.page.get_by_text("✓ Synced")).to_have_count(2)
    assert first.ask("hello")["stored"] == first.ask("hello")["end"]
    assert [box.ask("settings")["ones"] for box in (first, second)] == ["yes", "no"]
    driver.follow("Follow my rules")
    expect(driver.page.get_by_text("Its rules were changed to yours")).to_have_count(2)
    driver.follow("Settings", "Recommended for a class")
    with driver.saved() as db:
        assert [each.settings["ones"] for each in boxes.known(db)] == ["no", "no"]
    driver.follow("Check-up")
    expect(driver.page.get_by_text("All is well.")).to_be_visible()
    driver.follow("Report")
    expect(driver.page.locator("#help")).to_contain_text(re.compile("Leaves out the remainder.*Ana Ås", re.S))
    driver.close_tab()

    driver.plugged.clear()
    driver.open_tab(with_folder=True)
    driver.follow("Report")
    expect(driver.page.locator("#help")).to_contain_text("Ana Ås")
    driver.follow("Files")
    driver.download("Download scores").save_as(tmp_path / "tab.xlsx")
    driver.download("Download a backup").save_as(tmp_path / "backup.sqlite")
    with driver.saved() as db:
        dicebox("export", tmp_path / "desktop.xlsx", env={"DICEBOX_HOME": str(db.home)})
    ours, theirs = (
        [list(sheet.values) for sheet in openpyxl.load_workbook(tmp_path / f"{name}.xlsx")]
        for name in ("tab", "desktop")
    )
    assert (ours, len(ours[1]) > 16) == (theirs, True)
    assert "2 games" in dicebox("restore", tmp_path / "backup.sqlite")


def test_trying_it_out_needs_no_folder(driver, tmp_path):
    driver.open_tab()
    driver.follow("Open the sample")
    driver.reload()
    expect(driver.page.locator("#improved")).to_contain_text("Hazel")
    driver.follow("Birch")
    driver.tab.go_back()
    expect(driver.page.locator("h1")).to_have_text("Simulated class")
    driver.follow("For parents")
    printed = re.findall(rb"/Type /Page\b", driver.tab.pdf(format="Letter"))
    assert len(printed) == driver.page.locator(".sheet").count() > 1
    driver.follow("Leave the sample", "Projector")
    expect(driver.tab).to_have_url(re.compile("roll="))  # its script has run, and so hears keys
    driver.tab.keyboard.press("m")
    expect(driver.page.locator(".moves")).to_be_visible()
    rolled = driver.page.locator("#roll .dice").get_attribute("aria-label")
    driver.tab.reload()
    expect(driver.page.locator("#roll .dice")).to_have_attribute("aria-label", rolled, timeout=START_MS)

    driver.follow("Virtual box")
    screen = driver.page.get_by_role("status", name="The screen")
    expect(screen).to_contain_text("Press ROLL", timeout=START_MS)
    driver.tab.keyboard.press("r")
    expect(screen).to_contain_text("Quick roll")
    for _ in range(2):
        driver.page.get_by_role("switch").click()
    expect(screen).to_contain_text("Press ROLL")
    add_class(driver, tmp_path)
    expect(driver.page.get_by_role("alert")).to_contain_text("Not saved. This is only in this tab")
    assert "Ana" not in str(driver.context.storage_state(indexed_db=True))
    driver.close_tab()

    driver.open_tab()
    driver.follow("Virtual box")
    with open(driver.download("Download scores").path(), encoding="utf-8-sig", newline="") as file:
        assert [row["game"] for row in csv.DictReader(file)] == ["quick"]


def test_it_installs_on_micropython_and_hands_over_what_was_there(driver, tmp_path):
    with PtyBoard(tmp_path / "board") as board:
        board.put({"main.py": b"print('mine')"})
        driver.open_tab()
        driver.follow("Set it up")
        driver.page.get_by_role("radio", name="Raspberry Pi Pico", exact=True).check()
        expect(driver.page.get_by_text("Drag dicebox-pico.uf2")).to_be_visible()
        driver.plugged.append(board.port)
        driver.press("Add a box")
        driver.follow("Install")
        with zipfile.ZipFile(driver.download("Yes, go ahead").path()) as copy:
            assert copy.read("main.py") == b"print('mine')"
        expect(driver.page.get_by_text("Ready to play")).to_be_visible(timeout=START_MS)
        driver.close_tab()
        with board.connect() as box:
            assert box.hello["firmware"] == VERSION
        assert board.files().items() >= installed_files().items()


def test_a_browser_that_lacks_something_is_told_at_once(driver):
    tab = driver.context.new_page()
    tab.add_init_script("delete WebAssembly.Suspending")
    tab.goto(PAGE.as_uri())
    expect(tab.get_by_role("status")).to_contain_text("Chrome or Edge")


def test_on_plain_http_the_address_is_blamed_and_not_the_browser(driver):
    tab = driver.context.new_page()
    tab.route("**", lambda route: route.fulfill(path=PAGE))  # so nothing leaves the browser
    tab.goto(address := "http://school.test/dicebox.html")
    expect(tab.get_by_role("status")).to_contain_text("Use an https:// address")
    driver.strays.remove(address)


@pytest.mark.chromium  # as it needs the built page
def test_it_forbids_the_network_has_no_save_dialog_and_carries_its_notices():
    text = PAGE.read_text(encoding="utf-8")
    policy = re.search('Content-Security-Policy" content="(.*?)"', text)[1]
    assert "showSaveFilePicker" not in text  # it empties the file that is picked
    assert ("default-src 'none'" in policy, re.search(r"http|\*|'self'", policy)) == (True, None)
    pinned = re.findall(
        r"^(\w+)==(.*)",
        (ROOT / "host/dicebox/platforms/browser/js/requirements.txt").read_text(),
        re.M,
    )
    assert [name for name, version in pinned if f"==== {name} {version}\n" not in text] == []
