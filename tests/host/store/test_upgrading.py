"""Migrations, and derived tables that are stale, damaged, or too old for a record."""

import sqlite3
from contextlib import closing

import pytest

from dicebox import exports
from dicebox.store import database, derived, migrations
from dicebox.store.database import FILE_NAME, open_store
from dicebox.store.log_lines import split
from shared_rules import records
from tests.formats.freeze import thaw
from tests.support import logs, school
from tests.support.command import dicebox, exported, stored_log
from tests.support.laptop import notes, sync
from tests.support.project import ROOT

V1 = ROOT / "tests/formats/v1"


def spoil(path, table):
    with closing(sqlite3.connect(path)) as db:
        (page,) = db.execute("SELECT rootpage FROM sqlite_master WHERE name = ?", (table,)).fetchone()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


@pytest.fixture
def played(home):
    with open_store(home) as db:
        school.build(db, turns=200, weeks=2)
    return home / FILE_NAME


def test_a_migration_that_fails_changes_nothing(home, tmp_path):
    before = thaw(V1, FILE_NAME, home).read_bytes()
    (tmp_path / "last.sql").write_text("DELETE FROM edits;\nSELECT * FROM nowhere;\n")
    with closing(database.connect(home, lambda: 0)) as db, pytest.raises(sqlite3.OperationalError):
        database.migrate(db, [*migrations.SCRIPTS, tmp_path / "last.sql"])
    assert (home / FILE_NAME).read_bytes() == before


def test_a_copy_that_release_one_kept_apart_stays_itself(home):
    first, second = school.Box(), school.Box()
    home.mkdir()
    with closing(database.connect(home, lambda: 0)) as db:
        database.migrate(db, migrations.SCRIPTS[:1])
        for box, key, pupil in ((first, first.id, 1), (second, first.id + ".2", 2)):
            for player in (9, pupil):
                box.play("division", {player: school.Child("")})
            end, fork = len(box.log), box.session * (box is second)
            db.execute("INSERT INTO boxes VALUES (?, '1.0.0', 0, 0)", (key,))
            db.execute("INSERT INTO syncs VALUES (?, ?, ?, ?, 0, 0)", (key, end, *[school.FIRST_DAY] * 2))
            rows = [(key, *line) for line in split(fork, bytes(box.log[fork:]))]
            db.executemany("INSERT INTO records VALUES (?, ?, ?, ?)", rows)
    with open_store(home) as db:
        second.play("division", {3: school.Child("")})
        assert (second.sync(db).box, first.sync(db).box) == (first.id + ".2", first.id)
        assert sorted(number for (number,) in db.execute("SELECT pupil_number FROM players")) == [1, 2, 3, 9]


@pytest.mark.parametrize(
    "change", ["UPDATE derivation SET rules = 'earlier'; UPDATE turns SET points = 0", "DROP TABLE players"]
)
def test_tables_that_other_rules_made_are_made_afresh(played, change):
    with open_store(played.parent) as db:
        before = exports.to_bytes(db, ".csv", turns=True)
        db.executescript(change)
    with open_store(played.parent) as db:
        assert exports.to_bytes(db, ".csv", turns=True) == before


@pytest.mark.parametrize("table", ["turns", "sessions", "sessions_by_time", "derivation"])
@pytest.mark.parametrize("command", ["backup", "export"])
def test_a_bad_page_in_a_derived_table_is_mended(played, laptop, tmp_path, table, command):
    before = exported(tmp_path, "--turns")
    spoil(played, table)
    assert not laptop.run(command, tmp_path / "out.json")
    assert exported(tmp_path, "--turns") == before


def test_so_it_is_in_an_old_database_and_in_a_backup(home, tmp_path, monkeypatch):
    spoil(thaw(V1, FILE_NAME, home), "turns")
    spoil(saved := thaw(V1, FILE_NAME, tmp_path / "saved"), "players")
    opened = exported(tmp_path, "--turns")
    monkeypatch.setenv("DICEBOX_HOME", str(tmp_path / "new"))
    dicebox("restore", saved)
    assert len(opened) > 50 and exported(tmp_path, "--turns") == opened


@pytest.mark.parametrize("table", ["records", "pupils"])
def test_a_bad_page_in_a_kept_table_is_reported_and_the_file_left_alone(played, tmp_path, table):
    spoil(played, table)
    before = played.read_bytes()
    assert "restore a backup" in dicebox("backup", tmp_path / "backup", fails=True)
    assert (played.read_bytes(), (tmp_path / "backup").exists()) == (before, False)


@pytest.mark.parametrize(
    "events",
    [
        ["S 1 chess 1 0 -", "r 0 256"],
        ["S 1 division 1 0 - bonus=20", "r 0 256", "a 0 56/2 28 48"],
        ["S 1 division 1 0 - dice=5d6"],
        ["S 1 division 1,robot 0 -"],
        ["S 1 division 1 0 -", "r 0 256", "hint 0", "a 0 56/2 28 38"],
        ["S 1 division 1 0 -", "r 0 256", "a 0 56/2 28 38 twice"],
        ["S 1 division 1 0 - target=50", "r 0 661", "a 0 66/1 66 76", "cheer 0"],
        ["S 1 quick g 0 -", "q 0 256 38", "z 0"],
    ],
    ids=lambda events: events[-1],
)
def test_a_newer_game_is_kept_unscored_and_the_teacher_is_told_to_update(box, db, tmp_path, events):
    log = logs.division_log(1)
    log += b"".join(records.encode(len(log), event.split()) for event in events)
    box.plant(logs.as_files(log))
    said = notes(sync(db, box.box.plug()))
    assert "1 game from a newer dice box" in said and "update dicebox" in said and "damaged" not in said
    assert (stored_log(db, logs.BOX_ID), db.value("SELECT count(*) FROM sessions")) == (log, 1)
    assert "update dicebox" in dicebox("export", tmp_path / "scores.csv")


def test_a_run_of_quick_rolls_is_taken_up_where_it_stopped(db):
    box = school.Box()
    box.start("quick", ["g"])
    for rolls in (500, 1, 2):
        for _ in range(rolls):
            box.write(box.game.roll_event(box.game.dice_set.roll(box.rng.randbytes)))
        changes = db.total_changes
        assert box.sync(db).tally.turns == rolls
    assert db.total_changes - changes < 20
    tables = [db.execute(f"SELECT * FROM {table}").fetchall() for table in derived.TABLES]
    derived.rebuild(db)
    assert [db.execute(f"SELECT * FROM {table}").fetchall() for table in derived.TABLES] == tables


@pytest.mark.parametrize("ended", [False, True])
@pytest.mark.parametrize("turns_after", [0, 1])
@pytest.mark.parametrize("place", [0, 12])
def test_a_damaged_start_is_counted_against_its_own_game(db, ended, turns_after, place):
    box = school.Box()
    box.start("division", [1])
    box.turn("256", "56/2", "28")
    box.log += records.encode(box.session, [records.END]) * ended
    box.records_clocks = False  # so that the damaged start can be the game's only record
    box.start("division", [2])
    box.log[box.session + place] ^= 0x40
    for _ in range(turns_after):
        box.turn("256", "56/2", "28")
    assert box.sync(db).tally.damaged == 1 + 2 * turns_after
    assert db.tuples("SELECT unreadable FROM sessions").fetchall() == [(0,)]
