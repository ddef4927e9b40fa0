"""Boards to install on: a blank one, and one with an earlier version."""

import pytest

from tests.host.install.pty_board import PtyBoard
from tests.host.install.versions import flash_of_earlier_box


@pytest.fixture
def blank_board(tmp_path):
    with PtyBoard(tmp_path / "blank") as board:
        yield board


@pytest.fixture(scope="session")
def earlier_flash(tmp_path_factory):
    return flash_of_earlier_box(tmp_path_factory.mktemp("earlier"))


@pytest.fixture
def earlier_box(tmp_path, earlier_flash):
    with PtyBoard(tmp_path / "earlier", earlier_flash) as board:
        yield board
