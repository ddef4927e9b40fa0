"""The fixture that opens dicebox.html."""

import pytest

from tests.browser.driver import Driver


@pytest.fixture
def driver(browser, tmp_path):
    """A script's error, or a request to the network, fails the test."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        driver = Driver(context, tmp_path / "documents")
        yield driver
    assert driver.strays == []
