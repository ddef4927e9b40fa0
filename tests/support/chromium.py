"""Real Chromium, for the tests of both editions and for the benchmarks."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.support.patient import HUNG_S

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "chrome")
QUIET = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")
expect.set_options(timeout=HUNG_S * 1000)


def find():
    return next(filter(None, map(shutil.which, BROWSERS)), None)


@contextmanager
def launched():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find(), args=QUIET)


OVERFLOWING = """(selector) => [...document.querySelectorAll(selector)]
    .filter((each) => each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight)
    .map((each) => each.innerText)"""
