"""What a command may write over, and who can read what it writes."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from dicebox.classroom import backup, classes, enrolment, erase, roster
from dicebox.store.connection import transaction
from dicebox.store.database import FILE_NAME, open_store
from tests.formats.freeze import thaw
from tests.support.project import ROOT
from tests.support.wired_box import WiredBox

FORMATS = sorted((ROOT / "tests/formats").glob("v*"))
WITH_NAMES = ["backup {}", "export {}", "report {}", "gradebook book.csv --class 4A --out {}"]
FORCED = ["backup {} --force", "class-card {} --class 4A --force"]


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.fixture
def four_a(db):
    made = roster.make_class(db, "4A", ["Ana Ash", "Ben Birch"])
    Path("book.csv").write_text("Name\nAna Ash\nBen Birch\n")
    (box := WiredBox()).plug_into(db)
    box.one_turn([1])
    box.plug_into(db)
    return made


def mode(path):
    return Path(path).stat().st_mode & 0o7777


@pytest.mark.parametrize("command", WITH_NAMES)
def test_a_file_with_names_is_private_even_in_place_of_a_public_one(four_a, dicebox, command):
    for _ in range(2):
        dicebox(*command.format("out.json").split())
        assert mode("out.json") == 0o600
        os.chmod("out.json", 0o644)


def test_a_class_card_can_be_shared(four_a, dicebox):
    dicebox("class-card", "card.txt", "--class", "4A")
    assert mode("card.txt") == 0o644


@pytest.mark.parametrize("is_new", [True, False])
def test_the_data_folder_is_private(home, is_new):
    if not is_new:
        thaw(FORMATS[-1], FILE_NAME, home).chmod(0o644)
    with open_store(home) as db, transaction(db):
        roster.make_class(db, "9Z", ["Ana Ash"])
        assert [mode(home / name) for name in ("", FILE_NAME, f"{FILE_NAME}-journal")] == [
            0o700,
            0o600,
            0o600,
        ]


def test_a_folder_that_all_accounts_share_stays_open_to_them(home):
    home.mkdir()
    home.chmod(0o1777)
    with open_store(home):
        assert (mode(home), mode(home / FILE_NAME)) == (0o1777, 0o600)


@pytest.mark.parametrize("command", [*FORCED, *WITH_NAMES])
def test_no_command_writes_over_the_database_by_any_name(four_a, dicebox, home, command):
    Path("link.json").symlink_to(home / FILE_NAME)
    Path("hard.json").hardlink_to(home / FILE_NAME)
    Path("journal.json").symlink_to(home / f"{FILE_NAME}-journal")
    Path("folder").symlink_to(home)
    names = ["link.json", "hard.json", "journal.json"]
    if not command.startswith(("export", "report")):  # which refuse these endings anyway
        names += [f"home/../home/{FILE_NAME}", f"folder/{FILE_NAME}-wal", f"home/{FILE_NAME.upper()}-SHM"]
    for name in names:
        assert "where dicebox keeps its data" in dicebox(*command.format(name).split(), fails=True)
    assert "Ana Ash" in dicebox("roster", "list")


def test_a_gradebook_is_not_written_over_itself(four_a, dicebox):
    Path("link.csv").symlink_to("book.csv")
    for source, out in (("book.csv", "./book.csv"), ("link.csv", "book.csv"), ("book.csv", "link.csv")):
        assert "reads" in dicebox("gradebook", source, "--class", "4A", "--out", out, fails=True)
    assert Path("book.csv").read_text() == "Name\nAna Ash\nBen Birch\n"


@pytest.mark.parametrize("command", FORCED)
def test_a_pipe_is_not_replaced(four_a, dicebox, command):
    os.mkfifo("pipe")
    assert "folder or a device" in dicebox(*command.format("pipe").split(), fails=True)
    assert Path("pipe").is_fifo()


@pytest.mark.parametrize(("command", "other_command"), [FORCED, FORCED[::-1]])
def test_another_kind_of_file_is_replaced_only_by_force(four_a, dicebox, command, other_command):
    dicebox(*other_command.format("ours").split())
    with closing(sqlite3.connect("marks.db")) as foreign:
        foreign.execute("CREATE TABLE marks (name)")
    for name in ("book.csv", "ours", "marks.db"):
        before, (*unforced, force) = Path(name).read_bytes(), command.format(name).split()
        assert "add --force" in dicebox(*unforced, fails=True)
        assert Path(name).read_bytes() == before
        dicebox(*unforced, force)
        assert Path(name).read_bytes() != before
        dicebox(*unforced)


@pytest.mark.parametrize("release", FORMATS, ids=lambda folder: folder.name)
def test_backup_typed_for_restore_loses_nothing(dicebox, tmp_path, release):
    saved = thaw(release, FILE_NAME, tmp_path / "stick")
    before = saved.read_bytes()
    assert "`dicebox restore`" in dicebox("backup", saved, fails=True)
    assert saved.read_bytes() == before
    dicebox("restore", saved)
    dicebox("backup", saved)


@pytest.mark.parametrize("extra", ["1 game", "1 class", "1 pupil"])
def test_a_backup_with_anything_more_is_kept_until_it_is_restored(four_a, db, other, dicebox, extra):
    backup.write(db, Path("saved"))
    backup.restore(other, Path("saved"))
    if extra == "1 game":
        (box := WiredBox("b00000000002")).one_turn([1])
        box.plug_into(other)
    elif extra == "1 class":
        roster.make_class(other, "5B", ["Cy Cedar"])
    else:
        enrolment.add(other, four_a, "Cy Cedar")
    backup.write(other, Path("saved"))
    assert f"with {extra}" in dicebox("backup", "saved", fails=True)
    shutil.copy("saved", "spare")
    dicebox("backup", "spare", "--force")
    dicebox("restore", "saved")
    dicebox("backup", "saved")


def test_last_weeks_backup_is_replaced_even_after_an_erase(four_a, db, dicebox):
    dicebox("backup", "saved")
    erase.erase_class(db, classes.find(db, "4A"))
    roster.make_class(db, "5B", ["Cy Cedar"])
    dicebox("backup", "saved")
    assert b"Cy Cedar" in Path("saved").read_bytes() and b"Ana Ash" not in Path("saved").read_bytes()


def test_a_backup_that_cannot_be_compared_is_kept(four_a, dicebox):
    dicebox("backup", "newer")
    Path("cut").write_bytes(Path("newer").read_bytes()[:6000])
    with closing(sqlite3.connect("newer")) as newer:
        newer.execute("PRAGMA user_version = 999")
    assert "newer dicebox" in dicebox("backup", "newer", fails=True)
    assert "cannot be read" in dicebox("backup", "cut", fails=True)
