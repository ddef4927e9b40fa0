import os
from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from tests.support import chromium
from tests.support import micropython as interpreter
from tests.support.campaigns import TORTURE
from tests.support.laptop import Laptop
from tests.support.played_box import PlayedBox

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=5000 if TORTURE else 60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("CI") and not item.get_closest_marker("needs_user_file"):
        report.outcome = "failed"
        report.longrepr = f"CI allows no skip: {report.longrepr}"
    return report


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the real data folder."""
    monkeypatch.setenv("DICEBOX_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def laptop(home):
    return Laptop(home)


@pytest.fixture
def ports(laptop):
    return laptop.ports


@pytest.fixture
def db(laptop):
    with laptop.store() as store:
        store.execute("PRAGMA synchronous = OFF")
        yield store


@pytest.fixture(scope="session")
def micropython():
    return interpreter.find() or pytest.fail("No MicroPython: `make test` installs it.")


@pytest.fixture
def new_box(tmp_path, micropython):
    """Makes boxes that run on real MicroPython and littlefs, and closes them afterwards."""
    with ExitStack() as boxes:
        numbers = count(1)

        def make(state=None, interpreter=micropython, **options):
            number = next(numbers)
            options.setdefault("seed", number)
            return boxes.enter_context(PlayedBox(state or tmp_path / f"box-{number}", interpreter, **options))

        yield make


@pytest.fixture
def box(new_box):
    return new_box()


@pytest.fixture(scope="session")
def browser():
    if not chromium.find():
        pytest.skip("no Chromium or Chrome on PATH")
    with chromium.launched() as browser:
        yield browser
