"""Tabs, and the folder that they save in."""

import shutil
from itertools import count

import pytest

from dicebox.store.database import open_store
from tests.support.data_folders import Tab


@pytest.fixture(scope="session")
def empty_home(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("empty")) as db:
        return db.home


@pytest.fixture
def new_tab(tmp_path, empty_home):
    numbers = count()
    return lambda: Tab(shutil.copytree(empty_home, tmp_path / f"tab-{next(numbers)}"))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "Dice Box"


@pytest.fixture
def tab(new_tab, folder):
    """It has saved class 4A."""
    tab = new_tab().open(folder)
    tab.add("4A", "Annika Quill", "Bartek Juniper")
    return tab
