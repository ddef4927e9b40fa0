"""What something else saves in the folder is kept and merged, and an erased name is gone from every copy."""

import shutil
import sqlite3
from contextlib import closing
from itertools import count

import pytest

from dicebox.classroom import roster
from dicebox.common.errors import NotPersisted, Problem
from dicebox.platforms.data_folder import saves
from dicebox.store import database
from tests.support.data_folders import Killed, class_names, contents, saves_in

DAY_S = 86400


def files_naming(folder, name):
    return [file for file, content in contents(folder).items() if name.encode() in content]


def sync_drives(first, second):
    for source, target in ((first, second), (second, first)):
        for path in source.iterdir():
            if not (target / path.name).exists():
                shutil.copy(path, target)


@pytest.fixture
def dated(tab):
    """With saves from three days."""
    for name in ("5B", "6C"):
        tab.now += DAY_S
        tab.add(name)
    return tab


def test_two_open_tabs_share_their_work_and_then_stop_writing(tab, new_tab, folder):
    other = new_tab().open(folder)
    tab.add("5B")
    other.add("6C")
    assert "changes from somewhere else" in other.news[0]
    before = contents(folder)
    for each in (tab, other, tab, other):
        each.data.check()
        each.data.persist()
    assert tab.classes() == other.classes() == ["4A", "5B", "6C"]
    assert contents(folder) == before


def test_a_drive_that_was_offline_brings_both_computers_work(tab, new_tab, folder, tmp_path):
    at_home = new_tab().open(shutil.copytree(folder, tmp_path / "at home"))
    at_home.add("5B")
    for name in ("6C", "7D", "8E"):
        tab.add(name)
    sync_drives(folder, at_home.disk.path)
    after = new_tab().open(folder)
    assert after.classes() == ["4A", "5B", "6C", "7D", "8E"]
    for name in ("9F", "9G"):
        after.add(name)
    assert len(new_tab().open(folder).classes()) == 7


@pytest.mark.parametrize("is_open", [True, False])
def test_a_save_that_another_program_has_changed_is_merged(tab, new_tab, folder, tmp_path, is_open):
    last, home = saves_in(folder)[0], tmp_path / "installed"
    home.mkdir()
    shutil.copy(last, home / database.FILE_NAME)
    with database.open_store(home) as db:
        roster.make_class(db, "5B", ["Cy"])
    shutil.copy(home / database.FILE_NAME, last)
    (tab if is_open else new_tab().open(folder)).add("6C")
    after = new_tab().open(folder)
    assert (after.classes(), after.news) == (["4A", "5B", "6C"], [])


def test_a_save_that_cannot_be_read_yet_is_added_when_it_can(tab, new_tab, folder):
    other = new_tab().open(folder)
    tab.add("5B")
    other.disk.locked.add(saves_in(folder)[0].name)
    for name in ("6C", "7D", "8E"):
        other.add(name)
    other.disk.locked.clear()
    other.data.check()
    assert other.classes() == ["4A", "5B", "6C", "7D", "8E"]


def test_a_save_that_cannot_be_merged_is_kept_and_reported_once(tab, new_tab, folder):
    with new_tab().open(folder).editing() as db:
        db.execute("INSERT INTO boxes (id, firmware, room, simulated) VALUES ('0123456789ab', '', 0, 1)")
    refused = saves_in(folder)[0]
    for name in ("5B", "6C", "7D"):
        tab.add(name)
    assert refused.exists() and len(tab.news) == 1 and "could not be joined" in tab.news[0]


def test_a_newer_releases_save_is_never_touched(tab, new_tab, folder, tmp_path):
    path = shutil.copy(saves_in(folder)[0], tmp_path / "newer")
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    content = path.read_bytes()
    name = saves.SaveName(3, 0, "0" * 8, "2030-01-01-0900", saves.checksum_of([content])).name
    (folder / name).write_bytes(content)
    before = contents(folder)
    with pytest.raises(Problem, match="A newer Dice Box"):
        new_tab().open(folder)
    assert contents(folder) == before
    tab.data.check()
    tab.erase("4A", 1)
    assert contents(folder)[name] == content
    assert len(tab.news) == 2 and "newer Dice Box" in tab.news[0] and name in tab.news[1]


@pytest.mark.parametrize("number", [1, None])
def test_an_erase_reaches_every_copy_and_keeps_their_other_data(dated, new_tab, folder, tmp_path, number):
    shutil.copy(saves_in(folder)[0], folder / "my backup.sqlite")
    shutil.copy(saves_in(folder)[0], f"{saves_in(folder)[0]}.crswap")
    dated.erase("4A", number)
    assert files_naming(folder, "Annika") == ["my backup.sqlite"]
    assert "delete any that you have" in dated.news[-1] and "my backup.sqlite" in dated.news[-1]
    assert dated.erasures == 1
    oldest = new_tab().open(tmp_path / "looking back", bring=saves_in(folder)[-1])
    assert oldest.classes() == (["4A"] if number else [])
    assert len(files_naming(folder, "Bartek")) == (5 if number else 1)
    assert new_tab().open(folder).news == []


def test_the_browser_killed_at_each_step_of_an_erase(tab, new_tab, folder, tmp_path):
    for steps in count(3):  # by which the erase itself is saved
        copy = shutil.copytree(folder, tmp_path / f"copy-{steps}")
        dying = new_tab().open(copy)
        dying.disk.steps_left = steps
        try:
            dying.erase("4A", 1)
            break
        except Killed:
            assert new_tab().open(copy).classes() == ["4A"]
            assert files_naming(copy, "Annika") == []
    assert steps > 6


def test_a_copy_that_cannot_be_cleaned_is_reported_until_it_is(dated, folder):
    dated.disk.faults["remove"] = "NoModificationAllowedError"
    dated.add("7D")
    assert dated.shown.problem == ""
    dated.erase("4A", 1)
    assert "still hold an erased name" in dated.shown.problem and dated.news == []
    dated.disk.faults.clear()
    dated.data.persist()
    assert (dated.shown.problem, files_naming(folder, "Annika")) == ("", [])


@pytest.mark.parametrize("has_moved_on", [False, True])
def test_a_name_erased_while_saving_fails_does_not_come_back(tab, new_tab, folder, tmp_path, has_moved_on):
    moved = folder.rename(tmp_path / "moved")
    if has_moved_on:
        new_tab().open(moved).add("5B")
    with pytest.raises(NotPersisted):
        tab.erase("4A", 1)
    tab.open(moved, keep_tab=True)
    assert files_naming(moved, "Annika") == files_naming(tab.home, "Annika") == []
    assert files_naming(moved, "Bartek") and len(tab.classes()) == 1 + has_moved_on
    assert "delete any that you have" in tab.news[-1]


def test_each_computers_erase_reaches_the_other(tab, new_tab, folder, tmp_path):
    at_home = new_tab().open(shutil.copytree(folder, tmp_path / "at home"))
    at_home.erase("4A", 2)
    at_home.add("5B")
    tab.erase("4A", 1)
    sync_drives(folder, at_home.disk.path)
    for each in (tab, at_home):
        each.data.check()
        for name in ("Annika", "Bartek"):
            assert files_naming(each.disk.path, name) == files_naming(each.home, name) == []
        assert (each.classes(), each.erasures) == (["4A", "5B"], 2)


def test_an_erase_reaches_a_class_that_was_typed_in_twice(tab, new_tab, folder, tmp_path):
    at_home = new_tab().open(tmp_path / "at home")
    at_home.add("4A", "Annika Quill", "Bartek Juniper")
    tab.erase("4A", 1)
    sync_drives(folder, at_home.disk.path)
    for each in (tab, at_home):
        each.data.check()
        assert files_naming(each.disk.path, "Annika") == []
        with each.store() as db:
            assert class_names(db) == ["4A"]
