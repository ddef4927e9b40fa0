"""After an update every game is scored again. Whoever has to wait for that is told how far it has got."""

import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing
from urllib.parse import urlsplit
from urllib.request import Request

import pytest
from werkzeug import Response
from werkzeug.test import Client

from dicebox.common import long_tasks
from dicebox.common.errors import Problem
from dicebox.store.connection import transaction
from dicebox.store.database import FILE_NAME, open_store
from dicebox.web.progress_page import ProgressPage
from tests.support import school
from tests.support.command import DICEBOX
from tests.support.patient import HUNG_S
from tests.support.web_client import with_cookies

UPDATING = "Updating your data for this version of Dice Box"


def outdate(home):
    with closing(sqlite3.connect(home / FILE_NAME)) as db, db:
        db.execute("UPDATE derivation SET rules = 'earlier'")


@pytest.fixture(scope="module")
def large_original(tmp_path_factory):
    """Just large enough for progress to be shown. Quick rolls are the cheapest records to score."""
    with open_store(tmp_path_factory.mktemp("large")) as db:
        school.build(db, turns=30, weeks=1)
        box = school.Box()
        for _ in range(50):
            box.start("quick", ["g"])
            for _ in range(long_tasks.MIN_RECORDS // 50):
                box.write(box.game.roll_event((2, 5, 6)))
        box.sync(db)
    outdate(db.home)
    return db.home


@pytest.fixture
def large(large_original, home):
    return shutil.copytree(large_original, home)


def run(*arguments):
    return subprocess.run([DICEBOX, *arguments], capture_output=True, text=True, check=True)


def test_progress_rises_to_100_once_and_only_then_is_the_work_stored(large):
    seen = []

    def note(status):
        with closing(sqlite3.connect(large / FILE_NAME)) as other:
            (is_stored,) = other.execute("SELECT rules != 'earlier' FROM derivation").fetchone()
        assert is_stored == (status.percent == 100)
        seen.append(status.percent)

    for _ in range(2):
        with long_tasks.listening(long_tasks.Status, note), open_store(large):
            pass
    assert seen == sorted(set(seen)) and (seen[0], seen[-1]) == (0, 100) and len(seen) > 40


def test_a_command_shows_it_on_stderr_alone(large):
    first, second = run("roster", "list"), run("roster", "list")
    assert first.stderr.splitlines() == [f"{UPDATING}: {percent}%" for percent in range(0, 101, 10)]
    assert (first.stdout, second.stderr) == (second.stdout, "")


def test_a_small_database_shows_none(db):
    school.build(db, turns=30, weeks=1)
    outdate(db.home)
    assert run("roster", "list").stderr == ""


def test_a_second_start_says_that_it_waits_and_then_carries_on(db):
    school.build(db, turns=30, weeks=1)
    outdate(db.home)
    with transaction(db):
        second = subprocess.Popen(
            [DICEBOX, "roster", "list"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        )
        assert second.stderr.readline() == "Waiting for another Dice Box to finish updating your data...\n"
    said, complaints = second.communicate()
    assert "4A" in said and (complaints, second.returncode) == ("", 0)


def test_a_write_that_gives_up_waiting_says_why_in_plain_words(db):
    with transaction(db), pytest.raises(Problem) as failure, open_store(db.home) as other:
        other.execute("PRAGMA busy_timeout = 0")
        other.execute("DELETE FROM edits")
    assert "is busy with your data" in str(failure.value) and "locked" not in str(failure.value)


def test_restoring_an_old_backup_shows_both_of_its_slow_steps(large_original):
    lines = run("restore", large_original / FILE_NAME).stderr.splitlines()
    steps = (
        "Reading the backup, which is from another version of Dice Box",
        "Adding the backup to your data",
    )
    assert lines == [f"{step}: {percent}%" for step in steps for percent in range(0, 101, 10)]


def test_the_page_opens_on_the_progress_and_then_becomes_the_usual_page(large, laptop):
    may_go_on = threading.Event()

    def open_browser_and_pause(address):
        laptop.shown.put(address)
        if threading.current_thread() is first:
            may_go_on.wait()

    laptop.show = open_browser_and_pause
    (first := threading.Thread(target=laptop.run, daemon=True)).start()
    shown, fetch = laptop.shown.get(timeout=HUNG_S), with_cookies()
    address = f"http://{urlsplit(shown).netloc}/"
    try:
        fetch(shown).close()
        page = fetch(address + "classes").read().decode()
        assert UPDATING in page and "0%" in page and 'http-equiv="refresh"' in page
        assert b".card" in fetch(address + "static/base.css").read()
        assert not laptop.run() and laptop.shown.get_nowait() == shown  # a second start
    finally:
        may_go_on.set()
    while UPDATING in (page := fetch(address + "classes").read().decode()):
        first.join(0.1)
    assert "4A" in page
    fetch(Request(address + "quit", b"", {"Origin": address.rstrip("/")})).close()
    first.join()
    assert laptop.shown.empty()


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_a_slow_request_runs_once_and_shows_its_progress_meanwhile(method):
    may_finish, runs = threading.Event(), []

    def slow_app(environ, start_response):
        runs.append(threading.current_thread())
        with long_tasks.task("Adding the backup", long_tasks.MIN_RECORDS):
            may_finish.wait()
        return Response("Added 3 games.")(environ, start_response)

    browser = Client(ProgressPage(slow_app))
    first = browser.open(
        "/restore", method=method, headers={"Origin": "http://localhost"}, follow_redirects=True
    )
    assert "Adding the backup" in first.text and "Adding the backup" in browser.get("/restore").text
    may_finish.set()
    runs[0].join()
    assert browser.get("/restore", headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert (browser.get("/restore").text, len(runs)) == ("Added 3 games.", 1)
