"""Each one-file page's size and speed in real Chromium, beside a bare Pyodide's and the desktop's."""

import runpy
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from playwright.sync_api import expect
from werkzeug.test import Client

from benchmarks import classroom
from dicebox.store.database import FILE_NAME
from dicebox.web.app import create_app
from dicebox.web.hub import Hub
from tests.host.platforms.browser.driver import PAGE, START_MS, Driver
from tests.host.platforms.browser.pupil import PUPILS_PAGE
from tests.support import chromium, data_folders
from tests.support.laptop import Laptop

RUNS = 5
_FIRST_PAINT = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
# The same worker, given Pyodide as it is published, and nothing else.
_BARE = """startPython("", {}).then(() => (element("bar").hidden = false));"""


def seconds(action):
    began = time.perf_counter()
    action()
    return time.perf_counter() - began


def figures():
    builder, year = (
        runpy.run_path(str(classroom.ROOT / "host/tools/build_browser.py")),
        classroom.store_of(classroom.YEAR),
    )
    found = {name: [] for name in ("ready", "bare", "pupils", "paint", "report", "desktop")}
    with TemporaryDirectory() as folder, chromium.launched() as browser:
        scratch = Path(folder)
        script = builder["script"]("link", "python") + _BARE
        (scratch / "bare.html").write_text(
            builder["page"]("dicebox.html", builder["fetch_pyodide"](scratch), script, ""), encoding="utf-8"
        )
        data_folders.Tab(scratch / "tab").open(scratch / "documents", bring=year / FILE_NAME)
        for _ in range(RUNS):
            with browser.new_context() as context:
                found["bare"].append(
                    seconds(lambda context=context: _open_bare(context, scratch / "bare.html"))
                )
            with browser.new_context() as context:
                found["pupils"].append(seconds(lambda context=context: _open_pupils(context)))
            with browser.new_context() as context:
                driver = Driver(context, scratch / "documents")
                found["ready"].append(seconds(driver.open_tab))
                found["paint"].append(driver.tab.evaluate(_FIRST_PAINT) / 1000)
                driver.choose_folder()
                driver.expect_saving_in(driver.folder)
                expect(driver.page.get_by_text("Welcome to Dice Box")).to_have_count(0)
                found["report"].append(
                    seconds(lambda driver=driver: driver.tab.evaluate("send('/report').then(() => {})"))
                )
            with Hub(Laptop(year)) as hub:
                client = Client(create_app(hub))
                client.get("/")
                found["desktop"].append(seconds(lambda client=client: client.get("/report")))
    sizes = {"megabytes": PAGE.stat().st_size / 1e6, "pupils_megabytes": PUPILS_PAGE.stat().st_size / 1e6}
    return {name: median(times) for name, times in found.items()} | sizes


def _open_bare(context, path):
    _open(context, path, "document.getElementById('bar').hidden === false")


def _open_pupils(context):
    """Until the home screen has been drawn, and put into words for a screen reader."""
    _open(context, PUPILS_PAGE, "document.getElementById('words').textContent.includes('Press ROLL')")


def _open(context, path, is_ready):
    """It looks at every frame, as `expect` looks ever more rarely."""
    tab = context.new_page()
    tab.goto(path.as_uri())
    tab.wait_for_function(f"() => {is_ready}", timeout=START_MS)
