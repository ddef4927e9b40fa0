"""Whatever happens to the cable or the laptop, every record arrives exactly once and the box plays on."""

import sqlite3
import subprocess
import sys
from itertools import count
from random import Random

import pytest

from dicebox.common.errors import Problem
from dicebox.store import derived
from dicebox.store.connection import transaction
from dicebox.store.database import open_store
from dicebox.sync import link
from dicebox.sync.ports import Timeouts
from dicebox.sync.sync import sync_connected
from tests.support import logs
from tests.support.campaigns import TORTURE
from tests.support.command import PATIENT_DICEBOX, stored_log
from tests.support.patient import HUNG_S


class Cable:
    """A byte stream to the box, with a simulated clock. `harm` changes what is sent, either way."""

    def __init__(self, box, harm):
        self._box, self._harm, self._waiting = box, harm, b""
        self._seconds = 0

    def link(self):
        return link.Link("the cable", self, Timeouts(), clock=lambda: self._seconds)

    def write(self, data):
        # Ctrl-C stops the program by design, and has a test of its own.
        self._waiting += self._harm(self._box.box.exchange(self._harm(data).replace(b"\x03", b"")))

    def read(self, wait=True):
        data, self._waiting = self._waiting, b""
        if not data:  # time passes only while the laptop waits for a reply that is lost
            self._seconds += 0.05
        return data


@pytest.fixture
def box(box):
    box.plant(logs.as_files(logs.division_log(150)))
    return box


def sync_over(db, cable):
    try:
        return sync_connected(db, cable.link(), lambda: None)
    except Problem:
        return None


def assert_nothing_is_confirmed_unstored(box, db):
    stored = stored_log(db, logs.BOX_ID)
    assert box.log().startswith(stored)
    assert int(box.ask("hello")["stored"]) <= len(stored)


def assert_all_arrives_once(box, db):
    assert sync_over(db, Cable(box, bytes))
    assert stored_log(db, logs.BOX_ID) == box.log()
    turns = db.execute("SELECT * FROM turns").fetchall()
    with transaction(db):
        derived.rebuild(db)
    assert db.execute("SELECT * FROM turns").fetchall() == turns
    assert len(turns) == sum(event[0] in "aq" for event in box.events())
    box.roll(2, 5, 6)
    assert (box.dice(), box.crash()) == ((2, 5, 6), "")


HARMS = {
    "dropped": lambda data, at, random: data[:at] + data[at + random.randint(1, 30) :],
    "flipped": lambda data, at, random: (
        data[:at] + bytes([data[at] ^ 1 << random.randrange(8)]) + data[at + 1 :]
    ),
    "repeated": lambda data, at, random: data[: at + 1] + data[random.choice([0, at]) :],
    "doubled": lambda data, at, random: data * 2,
    "chatter": lambda data, at, random: (
        data[:at] + random.choice([b"AT+GCAP\r\n", b">>> ", b"#", b"!dice 1 "]) + data[at:]
    ),
    "endless": lambda data, at, random: random.randbytes(20_000).replace(b"\n", b"") + data,
}


@pytest.mark.parametrize("harm", HARMS)
def test_bytes_that_go_wrong(home, box, harm):
    random, harmed, finished = Random(harm), 0, 0

    def sometimes(data):
        nonlocal harmed
        if not data or random.random() > 0.25:
            return data
        harmed += 1
        return HARMS[harm](data, random.randrange(len(data)), random)

    with open_store(home) as db:
        for _ in range(syncs := 150 if TORTURE else 3):
            finished += bool(sync_over(db, Cable(box, sometimes)))
            assert_nothing_is_confirmed_unstored(box, db)
            assert_all_arrives_once(box, db)
    assert harmed and finished
    print(f"{harm}: {harmed} lines harmed, and {finished} of {syncs} syncs finished regardless")


def test_the_plug_pulled_at_each_line(box, tmp_path):
    log = box.log()
    for last_line in count():
        lines = count()

        def pull(data, last_line=last_line, lines=lines):
            if next(lines) == last_line:
                raise OSError("device disconnected")
            return data

        box.plant(logs.as_files(log) | {f"{logs.FOLDER}/stored": b""})
        with open_store(tmp_path / str(last_line)) as db:
            finished = sync_over(db, Cable(box, pull))
            assert_nothing_is_confirmed_unstored(box, db)
            assert_all_arrives_once(box, db)
        if finished:
            break
    assert last_line > 10
    print(f"plug pulled at each of {last_line} lines")


DYING_LAPTOP = """
import itertools, os, sys
from dicebox.common import paths
from dicebox.sync.sync import sync_box
from dicebox.store.database import open_store
from tests.support import patient
steps = itertools.count()
with open_store(paths.home()) as db:
    db.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the file
    db.execute("PRAGMA cache_spill = ON")
    db.set_trace_callback(lambda _: next(steps) == int(sys.argv[2]) and os._exit(9))
    sync_box(db, patient.desktop().ports, sys.argv[1], lambda: None)
"""


def test_the_laptop_killed_at_each_step_of_storing(home, box):
    box.plant(logs.as_files(logs.division_log(25)))
    port = box.box.plug()
    for step in count(0, 1 if TORTURE else 19):
        ending = subprocess.run(
            [sys.executable, "-c", DYING_LAPTOP, port, str(step)], timeout=HUNG_S
        ).returncode
        with open_store(home) as db:
            assert_nothing_is_confirmed_unstored(box, db)
            if ending != 9:
                assert_all_arrives_once(box, db)
                break
    assert (ending, step > 80) == (0, True)
    print(f"laptop killed at each of {step} steps")


def test_the_laptops_disk_full(home, box):
    for spare_pages in count(0, 1 if TORTURE else 3):
        try:
            with open_store(home) as db:
                (pages,) = db.execute("PRAGMA page_count").fetchone()
                db.execute(f"PRAGMA max_page_count = {pages + spare_pages}")
                sync_connected(db, Cable(box, bytes).link(), lambda: None)
            break
        except Problem as problem:
            assert isinstance(problem.__cause__, sqlite3.OperationalError)
            assert "disk has room" in str(problem)
        with open_store(home) as db:
            assert_nothing_is_confirmed_unstored(box, db)
    assert spare_pages
    with open_store(home) as db:
        assert_all_arrives_once(box, db)


def test_two_syncs_at_once(home, box):
    port = box.box.plug()
    for _ in range(25 if TORTURE else 1):
        syncs = [
            subprocess.Popen(
                [*PATIENT_DICEBOX, "sync", "--port", port],
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                text=True,
            )
            for _ in range(2)
        ]
        errors = [sync.communicate(timeout=HUNG_S)[1] for sync in syncs]
        assert 0 in [sync.returncode for sync in syncs]
        assert all("is busy" in error for sync, error in zip(syncs, errors, strict=True) if sync.returncode)
        with open_store(home) as db:
            assert_all_arrives_once(box, db)


def test_one_box_and_two_laptops(box, tmp_path):
    random = Random(1)
    for laptop in ["a", "b", *random.choices("ab", k=100 if TORTURE else 3)]:
        with open_store(tmp_path / laptop) as db:
            assert_all_arrives_once(box, db)


def test_a_reply_that_came_while_the_laptop_was_paused_is_not_silence(box):
    a_minute_for_each_look = count(step=60).__next__
    paused = link.Link("the cable", Cable(box, bytes), Timeouts(), clock=a_minute_for_each_look)
    assert paused.hello["id"] == logs.BOX_ID
