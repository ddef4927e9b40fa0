"""Waiting for the write lock, and clearing the temporary files of a killed run."""

import subprocess
import sys
import threading
import time

import pytest

from dicebox.classroom import backup, classes, erase, roster
from dicebox.common import files
from dicebox.store.connection import transaction
from dicebox.store.database import open_store
from tests.support import school
from tests.support.command import dicebox


def test_a_thread_waits_for_the_write_lock_for_longer_than_sqlite_would(db):
    def add_class():
        with open_store(db.home) as other:
            other.execute("PRAGMA busy_timeout = 1")
            roster.make_class(other, "4B", ["Ben"])

    with transaction(db):
        (waiting := threading.Thread(target=add_class)).start()
        time.sleep(0.3)
    waiting.join()
    assert classes.named(db, "4B")


KILLED = """
import os, sys
from dicebox import cli
def die(event, arguments):
    is_reading_copy = event == "sqlite3.connect" and ".dicebox-" in str(arguments[0])
    if event == "os.rename" or is_reading_copy:
        os._exit(9)
sys.addaudithook(die)
cli.main()
"""


@pytest.mark.parametrize(
    "command", ["export s.csv", "export s.xlsx", "report s.html", "backup s", "restore saved"]
)
@pytest.mark.parametrize("then", ["any command", "erase"])
def test_no_draft_of_a_killed_run_outlasts_the_next(db, tmp_path, command, then):
    made = school.build(db, 30, weeks=1)
    backup.write(db, tmp_path / "saved")
    assert subprocess.run([sys.executable, "-c", KILLED, *command.split()], cwd=tmp_path).returncode == 9
    assert list(tmp_path.rglob(".dicebox-*"))
    if then == "erase":
        erase.erase_class(db, made)
    else:
        dicebox("score", "2", "5", "6")
    assert not [*tmp_path.rglob(".dicebox-*"), *(db.home / "drafts").iterdir()]


def test_the_draft_of_a_living_run_is_left_alone(home, tmp_path):
    with files.replacing(tmp_path / "scores.csv", home) as draft:
        draft.write_text("half")
        dicebox("score", "2", "5", "6")
    assert (tmp_path / "scores.csv").read_text() == "half"
