"""Fixtures and settings that several test folders share."""

import os
from contextlib import ExitStack
from itertools import count

import pytest
from hypothesis import HealthCheck, settings

from dicebox.platforms.desktop.server import serving
from dicebox.sync import watcher
from dicebox.web import double_submit
from dicebox.web.app import create_app
from dicebox.web.hub import Hub
from tests.support import chromium, made_up_language, school
from tests.support import micropython as interpreter
from tests.support.campaigns import TORTURE
from tests.support.laptop import Laptop
from tests.support.patient import HUNG_S
from tests.support.played_box import PlayedBox
from tests.support.web_client import Teacher
from tests.support.wired_box import WiredBox

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=5000 if TORTURE else 60,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("chromium")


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


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def made_up_folder(tmp_path_factory):
    return made_up_language.write(tmp_path_factory.mktemp("languages"))


@pytest.fixture
def made_up(made_up_folder, monkeypatch):
    """Adds a language for this test and its subprocesses, and gives its code."""
    monkeypatch.setenv("DICEBOX_LANGUAGES", str(made_up_folder))
    return made_up_language.CODE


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


@pytest.fixture
def other(tmp_path):
    """A colleague's database."""
    with Laptop(tmp_path / "colleague").store() as store:
        store.execute("PRAGMA synchronous = OFF")
        yield store


@pytest.fixture
def wired_box():
    return WiredBox()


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


@pytest.fixture
def dicebox(db, laptop, capsys):
    """Runs a command on `db`. Gives what it printed or, with `fails=True`, its one sentence."""

    def run(*arguments, fails=False):
        code = laptop.run(*arguments)
        printed = capsys.readouterr().out
        assert bool(code) == fails, code
        return code if fails else printed

    return run


@pytest.fixture
def attempt(laptop, capsys):
    """Runs the command. Gives whether it succeeded, and all that it said."""

    def run(*arguments):
        code = laptop.run(*arguments)
        return not code, "".join(capsys.readouterr()) + (code if isinstance(code, str) else "")

    return run


@pytest.fixture
def played(db):
    """Class 4A, number 1. Child 03 leaves remainders out."""
    return school.build(db, turns=600, pupils=school.children(8), weeks=3)


@pytest.fixture
def hub(laptop, monkeypatch):
    monkeypatch.setattr(double_submit, "WINDOW_S", HUNG_S)
    monkeypatch.setattr(watcher, "LOCK_TIMEOUT_S", HUNG_S)
    with Hub(laptop) as hub:
        yield hub


@pytest.fixture
def teacher(hub):
    return Teacher(create_app(hub))


@pytest.fixture
def page(browser, hub):
    """A small laptop with a touch screen. A script error, or a request to elsewhere, fails the test."""
    faults = []
    with serving(create_app(hub)) as port:
        address = f"http://127.0.0.1:{port}"
        with browser.new_context(
            base_url=address, viewport={"width": 1024, "height": 640}, has_touch=True
        ) as tabs:
            tabs.set_default_timeout(HUNG_S * 1000)
            page = tabs.new_page()
            page.on("pageerror", faults.append)
            page.on(
                "console", lambda note: "Content Security Policy" in note.text and faults.append(note.text)
            )
            page.on("request", lambda asked: asked.url.startswith(address) or faults.append(asked.url))
            yield page
    assert not faults
