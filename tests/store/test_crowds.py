"""Many boxes, many games, and programs that are killed."""

import subprocess
import sys
import threading
import time
from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebox import backup, files
from dicebox.classroom import classes, edits, erase, roster, selection, sessions
from dicebox.classroom.selection import Selection
from dicebox.store.connection import transaction
from dicebox.store.database import open_store
from tests.support import logs, school
from tests.support.command import dicebox
from tests.support.laptop import notes, sync
from tests.support.teacher import correct


def steps_of(db, work):
    """How many thousand instructions SQLite runs: a cost that does not depend on the computer."""
    steps = []
    db.set_progress_handler(lambda: steps.append(1), 1000)
    work()
    return len(steps)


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


def test_a_restore_that_must_renumber_a_class_grows_with_its_games(tmp_path):
    def cost(turns):
        with open_store(tmp_path / f"a{turns}") as db, open_store(tmp_path / f"b{turns}") as other:
            roster.make_class(db, "5B", ["Zed"])
            school.build(other, turns, weeks=2)
            backup.write(other, tmp_path / "backup")
            return steps_of(db, lambda: backup.restore(db, tmp_path / "backup"))

    assert cost(4000) < 5 * cost(1000)


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    with open_store(tmp_path_factory.mktemp("edited")) as db:
        made = [school.build(db, 500, name=name, weeks=3) for name in ("4A", "4B")]
        for at, key in enumerate(selection.keys(db)[::3]):
            correct(db, "set_date", key, date(2025, 9, 1 + at * 7 % 25))
            edit = correct(db, "move", key, made[at % 2])
            if at % 3 == 0:
                edits.undo(db, edit)
            if at % 4 == 0:
                correct(db, "give", key, 0, classes.pupils(db, made[at // 4 % 2])[0])
        yield db


DAYS = st.none() | st.dates(date(2025, 8, 30), date(2025, 9, 26))


@given(
    st.sampled_from([None, "4A", "4B"]),
    st.sampled_from([None, "damult"]),
    DAYS,
    st.integers(0, 20),
    st.integers(1, 40),
)
def test_a_page_of_sessions_is_the_end_of_the_whole_list(edited, name, game, first, days, newest):
    wanted, last = name and classes.find(edited, name), first and first + timedelta(days)
    expected = [
        each.id
        for each in sorted(sessions.select(edited), key=lambda each: each.day)
        if game in (None, each.game)
        and (not first or first <= each.day <= last)
        and wanted in (None, each.school_class, *(player.school_class for player in each.players))
    ]
    chosen = Selection(wanted, game, first, last)
    assert selection.keys(edited, chosen, newest) == expected[::-1][:newest]
    assert selection.count(edited, chosen) == len(expected)


def test_the_newest_sessions_cost_the_same_however_many_are_older(db):
    def newest():
        for _ in range(20):
            list(sessions.read(db, selection.keys(db, newest=30)))

    school.build(db, 600, name="4A")
    few = steps_of(db, newest)
    school.build(db, 6000, name="4B")
    assert steps_of(db, newest) < 1.3 * few


def test_a_box_that_filled_up_is_reported_and_saves_again_at_once(new_box, db):
    box = new_box(blocks=logs.blocks_for(2))
    box.plant(logs.as_files(logs.filling(2)))
    box.press("BACK", "RIGHT", "OK", "ROLL")
    assert "NOT SAVING" in box.screen
    port = box.box.plug()
    assert "had filled up" in notes(sync(db, port))
    box.box.wait(500)
    assert "NOT SAVING" not in box.screen
    box.press("ROLL")
    assert (notes(synced := sync(db, port)), synced.new_turns) == ("", 1)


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
