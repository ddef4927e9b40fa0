"""With the data disk full, the data can still be taken elsewhere, and every message is true.

Only root can mount a small disk, so each command runs in a process for which the data folder acts as full.
"""

import io
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager

import openpyxl
import pytest

from dicebox import exports
from dicebox.classroom import backup, classes, roster
from dicebox.exports import gradebook
from dicebox.store.database import FILE_NAME, open_store
from tests.formats.freeze import thaw
from tests.support import school
from tests.support.command import dicebox
from tests.support.project import ROOT
from tests.support.web_client import with_cookies

NO_ROOM_IN_HOME = """
import errno, os, sys
from dicebox import cli
from dicebox.common import paths
from dicebox.platforms.desktop import Desktop
def refuse(event, arguments):
    if event == "open":
        needs_room = arguments[2] & (os.O_WRONLY | os.O_RDWR)
    else:
        needs_room = event in ("os.mkdir", "sqlite3.connect") and not os.path.exists(arguments[0])
    if needs_room and str(arguments[0]).startswith(str(laptop.home) + os.sep):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
laptop = Desktop(paths.home())
laptop.show = lambda address: None
sys.addaudithook(refuse)
cli.main(sys.argv[1:], laptop)
"""
SAVE_AS_THE_PAGE_DOES = """
from dicebox.classroom import backup
from dicebox.store.database import open_store
with open_store(laptop.home) as db, backup.for_download(db) as source, open(sys.argv[1], "wb") as file:
    file.write(source.read())
"""
# No file may grow past the first argument, in bytes.
LITTLE_ROOM = """
import resource, sys
from dicebox import cli
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[1]),) * 2)
cli.main(sys.argv[2:])
"""


@contextmanager
def no_journal(home):
    """SQLite cannot create its journal through a broken link, so every change fails, as on a full disk."""
    journal = home / f"{FILE_NAME}-journal"
    journal.symlink_to(home / "nowhere" / "journal")
    yield
    journal.unlink()


def run(script, *arguments):
    return subprocess.run(
        [sys.executable, "-Bc", script, *map(str, arguments)], capture_output=True, text=True
    )


def on_a_full_disk(home, *arguments):
    with no_journal(home):
        return run(NO_ROOM_IN_HOME, *arguments)


@pytest.fixture
def played(home):
    with open_store(home) as db:
        school.build(db, turns=100, weeks=1)
    return home / FILE_NAME


@pytest.fixture(params=["current", "just updated"])
def played_by_any_version(played, request):
    if request.param == "just updated":
        with closing(sqlite3.connect(played)) as db, db:
            db.execute("UPDATE derivation SET rules = 'earlier'")
    return played


@pytest.mark.parametrize(
    "command",
    ["export {}/out.csv", "report {}/out.json", "gradebook {0}/book.csv --class 4A --out {0}/out.csv"],
)
def test_a_command_that_only_reads_gives_what_it_would_with_room(
    played_by_any_version, home, tmp_path, command
):
    (tmp_path / "book.csv").write_text("Name\nChild 01\nChild 02\nChild 03\n")
    arguments = [word.format(tmp_path) for word in command.split()]
    done = on_a_full_disk(home, *arguments)
    assert (done.returncode, done.stderr) == (0, "")
    (out,) = tmp_path.glob("out.*")
    written = out.read_bytes()
    assert (dicebox(*arguments), out.read_bytes()) == (done.stdout, written)


def test_a_backup_to_another_disk_is_whole(played_by_any_version, home, tmp_path):
    assert on_a_full_disk(home, "backup", tmp_path / "saved").returncode == 0
    with open_store(tmp_path / "new") as new, open_store(home) as db:
        assert backup.restore(new, tmp_path / "saved").added["game"] == db.value(
            "SELECT count(*) FROM sessions"
        )


def test_the_first_releases_data_can_be_exported_but_not_changed(home, tmp_path):
    before = thaw(ROOT / "tests/formats/v1", FILE_NAME, home).read_bytes()
    assert on_a_full_disk(home, "export", tmp_path / "out.csv").returncode == 0
    (tmp_path / "list.csv").write_text("Name\nAda Byron\nBen Okri\n")
    refused = on_a_full_disk(home, "roster", "import", tmp_path / "list.csv", "--class", "6Z")
    assert refused.returncode and str(home) in refused.stderr and "disk has room" in refused.stderr
    assert "readonly" not in refused.stderr and (home / FILE_NAME).read_bytes() == before


def test_the_page_opens_and_gives_its_downloads(played_by_any_version, home, tmp_path):
    (home / "page.lock").touch()  # left by any earlier start
    command = [sys.executable, "-c", NO_ROOM_IN_HOME]
    with no_journal(home), subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as page:
        try:
            address = page.stdout.readline().split()[-1]
            fetch = with_cookies()
            downloaded = fetch(fetch(address).url + "files/export?format=scores.csv").read()
        finally:
            page.terminate()
    dicebox("export", tmp_path / "scores.csv")
    assert downloaded == (tmp_path / "scores.csv").read_bytes()


def test_the_pages_backup_leaves_nothing_behind(db, tmp_path):
    backup.write(db, tmp_path / "saved")
    with backup.for_download(db) as file:
        assert file.read() == (tmp_path / "saved").read_bytes()
    assert not list(db.home.glob(".dicebox-*"))


def test_the_pages_backup_is_whole_with_no_room_to_prepare_it(played, home, tmp_path):
    script = NO_ROOM_IN_HOME.replace("cli.main(sys.argv[1:], laptop)", SAVE_AS_THE_PAGE_DOES)
    done = run(script, tmp_path / "saved")
    if sys.version_info < (3, 11):
        assert "run `dicebox backup FILE`" in done.stderr
    else:
        assert "1 class" in dicebox(
            "restore", tmp_path / "saved", env={"DICEBOX_HOME": str(tmp_path / "new")}
        )


def test_workbooks_need_no_temporary_folder(db, tmp_path, monkeypatch):
    made, book = school.build(db, turns=100, weeks=1), openpyxl.Workbook()
    for name in ("Name", "Child 01", "Child 02", "Child 03"):
        book.active.append([name])
    book.save(tmp_path / "book.xlsx")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "nowhere"))
    exported = openpyxl.load_workbook(io.BytesIO(exports.to_bytes(db, ".xlsx")), read_only=True)
    assert len(list(exported.worksheets[0].values)) > 10
    assert gradebook.fill(db, (tmp_path / "book.xlsx").read_bytes(), made).suffix == ".xlsx"


def test_a_full_destination_is_named_and_the_data_disk_is_not(played, home, tmp_path):
    for command, name in (("backup", "saved"), ("export", "out.json")):
        said = run(LITTLE_ROOM, 1000, command, tmp_path / name).stderr
        assert said.startswith(f"Cannot write {tmp_path / name} (") and str(home) not in said
    assert list(tmp_path.iterdir()) == [home]


def test_a_restore_with_no_room_does_not_blame_the_backup(home, tmp_path):
    saved = thaw(ROOT / "tests/formats/v1", FILE_NAME, tmp_path / "stick")
    dicebox("roster", "list")
    for room in (1000, saved.stat().st_size):  # too little to copy it, and too little to upgrade the copy
        said = run(LITTLE_ROOM, room, "restore", saved).stderr
        assert str(home) in said and "disk has room" in said and str(saved) not in said


def test_an_erase_that_cannot_be_saved_says_that_nothing_was_erased(played, home):
    said = on_a_full_disk(home, "erase", "--class", "4A", "--yes").stderr
    assert said.startswith("Nothing was erased") and str(home) in said
    assert "Child 01" in dicebox("roster", "list")


@pytest.mark.parametrize("who", [[], ["--pupil", "Zebedee Quill"]], ids=["class", "pupil"])
def test_an_erase_that_cannot_scrub_says_so_and_scrubs_once_there_is_room(played, home, who):
    with open_store(home) as db:
        roster.make_class(db, "5B", ["Zebedee Quill"])
        db.execute("VACUUM")
        room = played.stat().st_size  # enough to erase, but not for a journal of the whole file
        db.executescript(  # leaves a stale copy of the name in a free page
            "PRAGMA secure_delete = OFF; CREATE TABLE stale AS SELECT zeroblob(30000), 'Zebedee Quill';"
            "DROP TABLE stale"
        )
    done = run(LITTLE_ROOM, room, "erase", "--class", "5B", *who, "--yes")
    assert done.returncode and " erased, but hidden traces" in done.stderr and "free 1 MB" in done.stderr
    assert "Zebedee" not in on_a_full_disk(home, "roster", "list").stdout
    assert b"Zebedee" in played.read_bytes()
    with open_store(home) as db:
        assert classes.named(db, "4A")
    assert b"Zebedee" not in played.read_bytes() and not (home / "scrub-needed").exists()
