"""The peak memory of the tab that runs dicebox.html, with a large database. Linux only.

It uses the real dialogs, as the stand-ins would add copies of their own.
Run `python -m benchmarks.tab_memory [TURNS]` after `make browser`.
"""

import re
import shutil
import sqlite3
import sys
import threading
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright
from tests.host.platforms.browser.in_chromium_main_tasks import add_class

from benchmarks import classroom
from dicebox.store.database import FILE_NAME
from tests.host.platforms.browser.real_dialogs import real_dialog_driver

TURNS = 600_000
_SLOW_MS = 1_200_000


def figures(turns=TURNS):
    """Megabytes: the file's size, and the peak so far after each step."""
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        home = Path(shutil.copytree(classroom.store_of(turns), Path(folder, "documents")))
        with closing(sqlite3.connect(home / FILE_NAME)) as db, db:
            db.execute("UPDATE derivation SET rules = 'older'")  # the worst case: it is rebuilt as it opens
        with (
            real_dialog_driver(playwright.chromium, home) as driver,
            _sampling(Path(folder, "profile")) as peaks,
        ):
            driver.context.set_default_timeout(_SLOW_MS)
            found = {"file": (home / FILE_NAME).stat().st_size / 1e6}
            return found | {step: max(peaks) for step in _steps(driver, Path(folder))}


def _steps(driver, scratch):
    driver.open_tab()
    yield "empty"
    (driver.folder / "data").mkdir()
    driver.press("Choose a folder")
    driver.press("Continue")
    driver.allow(driver.folder / "data")
    driver.press("Bring in a data file or backup")
    driver.accept_dialog(driver.folder / FILE_NAME)
    expect(driver.state).to_contain_text("Saving in the folder", timeout=_SLOW_MS)
    expect(driver.page.get_by_text("From box to gradebook")).to_be_visible(timeout=_SLOW_MS)
    yield "opened"
    for name in ("7A", "7B", "7C"):
        add_class(driver, scratch, name)
    yield "three saves"
    driver.follow("Report")
    yield "report"
    driver.follow("Files")
    driver.download("Download a backup").path()
    yield "backup"
    driver.download("Download scores").path()
    yield "workbook"
    driver.follow("Classes", "Pupils")
    driver.page.get_by_text("Erase names for good").click()
    driver.follow("Erase the whole class", "Yes, erase")
    expect(driver.page.get_by_text("gone from the dated copies")).to_be_visible()
    yield "erase"


@contextmanager
def _sampling(profile):
    """Chromium resets the kernel's record of its peak now and then, so that is read every half second."""
    peaks, stopping = [], threading.Event()

    def sample():
        while not stopping.wait(0.5):
            peaks.append(_peak_mb(profile))

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield peaks
    finally:
        stopping.set()


def _peak_mb(profile):
    """The peak resident size of this browser's largest renderer process, which is the tab."""
    peaks = [0]
    for process in Path("/proc").glob("[0-9]*"):
        with suppress(OSError, TypeError):  # the process has ended
            command = (process / "cmdline").read_text()
            if "--type=renderer" in command and str(profile) in command:
                peaks.append(int(re.search(r"VmHWM:\s*(\d+)", (process / "status").read_text())[1]))
    return max(peaks) * 1024 / 1e6


if __name__ == "__main__":
    for step, megabytes in figures(*map(int, sys.argv[1:])).items():
        print(f"{step}: {megabytes:,.0f} MB")
