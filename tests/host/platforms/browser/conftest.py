"""The fixtures that open dicebox.html and dicebox-pupils.html."""

import pytest

from tests.host.platforms.browser.driver import Driver
from tests.host.platforms.browser.pupil import Pupil


@pytest.fixture
def driver(browser, tmp_path):
    """A script's error, or a request to the network, fails the test."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        driver = Driver(context, tmp_path / "documents")
        yield driver
    assert driver.strays == []


@pytest.fixture
def new_pupil(browser):
    """Each has a browser profile of its own."""
    pupils = []

    def new_pupil(**options):
        pupils.append(Pupil(browser.new_context(**options)))
        return pupils[-1]

    yield new_pupil
    for pupil in pupils:
        pupil.context.close()
    assert [stray for pupil in pupils for stray in pupil.strays] == []
