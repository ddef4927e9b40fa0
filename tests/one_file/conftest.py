import pytest

from tests.one_file.desk import Desk


@pytest.fixture
def desk(browser, tmp_path):
    """A script's error, or a request to the network, fails the test."""
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        desk = Desk(context, tmp_path / "documents")
        yield desk
    assert desk.strays == []
