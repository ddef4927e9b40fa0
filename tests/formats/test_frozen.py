"""What any release stored opens whole in this one. What a later one stored is refused, and left untouched."""

import json
import sqlite3
from base64 import b64decode
from contextlib import closing

from dicebox.classroom import backup, classes
from dicebox.classroom.house_settings import house_settings
from dicebox.reports import plans
from dicebox.store import backup_reminder, database, derived, gaps
from dicebox.store.connection import transaction
from dicebox.store.database import FILE_NAME, open_store
from shared_rules import class_lists, lines, records
from tests.formats.freeze import thaw
from tests.formats.samples import HERE, assert_as_frozen, each_version
from tests.support.command import dicebox
from tests.support.laptop import sync
from tests.support.played_box import on_flash


def test_the_current_formats_are_frozen():
    assert (HERE / f"v{max(records.FORMAT, database.FORMAT)}").is_dir()


@each_version
def test_an_old_flash_starts_syncs_and_plays_on(frozen, new_box, tmp_path):
    box = new_box(thaw(frozen, "flash.img", tmp_path / "box").parent)
    settings = json.loads(thaw(frozen, "expected.json", tmp_path).read_bytes())["settings"]
    assert settings.items() <= box.ask("settings").items()
    with open_store(tmp_path / "home") as db:
        sync(db, box.box.plug())
        for table in ("sessions", "parts"):  # it was frozen in the power-on that played it
            db.execute(f"UPDATE {table} SET not_before = not_after")
        assert_as_frozen(db, frozen, "from_flash", tmp_path)
    box.press("OK", "OK")
    box.enter("102")
    assert "+112" in box.screen


@each_version
def test_an_old_database_opens_replays_and_restores(frozen, tmp_path):
    old = thaw(frozen, FILE_NAME, tmp_path / "old")
    with open_store(tmp_path / "new") as db:
        backup.restore(db, old)
        assert_as_frozen(db, frozen, "from_database", tmp_path)
    with open_store(old.parent) as db:
        assert_as_frozen(db, frozen, "from_database", tmp_path)
        with transaction(db):
            derived.rebuild(db)
        assert_as_frozen(db, frozen, "from_database", tmp_path)


def test_a_stored_label_and_a_boxs_classes_open(new_box, tmp_path):
    box = new_box(thaw(HERE / "v5", "flash.img", tmp_path / "box").parent)
    assert [each.label for each in class_lists.decode(b64decode(box.ask("classes")["data"]))] == ["Owls"]
    with open_store(thaw(HERE / "v5", FILE_NAME, tmp_path / "old").parent) as db:
        assert classes.find(db, "Trees").label == "Owls" and backup_reminder.last_backup(db)


def test_a_stored_home_language_opens(tmp_path):
    with open_store(thaw(HERE / "v6", FILE_NAME, tmp_path / "old").parent) as db:
        pupils = classes.pupils(db, classes.find(db, "Trees"))
    assert [pupil.language for pupil in pupils] == [None, "es", None]


def test_an_expected_step_her_rules_and_a_missing_hand_in_open(tmp_path):
    with open_store(thaw(HERE / "v8", FILE_NAME, tmp_path / "old").parent) as db:
        assert (classes.find(db, "Trees").expected_step, house_settings(db)["sign"]) == (6, "colon")
        assert gaps.is_noted(db, "c00000000001", 500)


def test_a_chosen_step_opens_in_the_database_and_on_its_box(new_box, tmp_path):
    for version in ("v5", "v6", "v7", "v8"):
        with open_store(thaw(HERE / version, FILE_NAME, tmp_path / version).parent) as db:
            plan = next(iter(plans.of_class(db, classes.find(db, "Trees")).values()))
        box = new_box(thaw(HERE / version, "flash.img", tmp_path / f"box-{version}").parent)
        assert (plan.step, plan.focus) == (5, "swapped")
        (held,) = class_lists.decode(box.fetch("classes"))
        assert box.steps_of(held.token).of("1").word().startswith("50s")


def test_a_newer_database_is_refused(home, tmp_path):
    path = thaw(HERE / "v1", FILE_NAME, home)
    with closing(sqlite3.connect(path)) as db:
        db.execute(f"PRAGMA user_version = {database.FORMAT + 1}")
    before = path.read_bytes()
    assert "newer dicebox" in dicebox("export", tmp_path / "scores.csv", fails=True)
    assert path.read_bytes() == before


def test_a_file_that_is_no_database_is_refused(home, tmp_path):
    home.mkdir()
    (home / FILE_NAME).write_text("my notes " * 100)
    assert FILE_NAME in dicebox("export", tmp_path / "scores.csv", fails=True)
    assert (home / FILE_NAME).read_text() == "my notes " * 100


def test_a_box_with_a_newer_log_and_settings_plays_without_touching_them(box, micropython):
    newer = {"data/log2-0123456789ab/0": b"who knows", "data/settings": lines.seal([2, "dice=9d9"])}
    box.plant(newer)
    box.roll(2, 5, 6)
    assert (box.dice(), "NOT SAVING" in box.screen) == ((2, 5, 6), True)
    port = box.box.plug()
    assert "update dicebox" in dicebox("sync", "--port", port, fails=True)
    assert box.reply_to("settings", "dice=4d6").words == ["reason=newer-format"]
    assert on_flash(box.box.state, micropython) == newer


def test_a_newer_record_is_neither_stored_nor_confirmed(box):
    box.plant({"data/log1-0123456789ab/0": records.encode(0, ["S", "3", "who", "knows"])})
    assert "update dicebox" in dicebox("sync", "--port", box.box.plug(), fails=True)
    assert box.ask("hello")["stored"] == "0"
