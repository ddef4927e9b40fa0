"""When the app saves its data, and when it asks for a backup or a folder."""

import io

from dicebox.classroom import classes, roster, selection
from dicebox.platforms.protocol import NoFolder
from dicebox.store import backup_reminder
from dicebox.store.database import FILE_NAME
from dicebox.web.app import create_app

DAY_S = 86400


def test_a_backup_is_asked_for_once_there_are_games_and_when_the_last_is_out_of_date(
    teacher, laptop, db, played
):
    assert "You have no backup yet" in teacher.visit("/").words
    assert teacher.get("/files/backup").data.startswith(b"SQLite")
    assert "Last backup: " in teacher.visit("/files").words
    today = laptop.now()
    laptop.says = today + 15 * DAY_S
    assert "Download a backup" not in teacher.visit("/").words
    roster.make_class(db, "5B", ["Cy"])
    assert "Your last backup is from" in teacher.visit("/").words
    laptop.says = today + 13 * DAY_S
    assert "Download a backup" not in teacher.visit("/").words
    assert list(laptop.home.glob(".dicebox-*")) == []


def test_no_backup_is_asked_for_before_the_first_game(teacher, db):
    roster.make_class(db, "4A", ["Ana"])
    assert "backup" not in teacher.visit("/").words


def test_noting_a_backup_never_fails(db):
    db.execute("PRAGMA query_only = ON")
    backup_reminder.note_backup(db)
    assert backup_reminder.last_backup(db) is None


def test_a_teacher_who_returns_is_asked_for_the_folder_and_can_change_nothing(teacher, laptop, db):
    laptop.no_folder = NoFolder(had_folder=True)
    for address in ("/", "/classes", "/classes/1", "/report", "/boxes", "/files/backup"):
        assert "Choose the same folder" in teacher.visit(address).words
    assert "Choose the same folder" in teacher.send("/classes/list", name="4A", names="Ana").words
    for address in ("/virtual", "/projector"):
        assert "folder" not in teacher.visit(address).words
    laptop.no_folder = NoFolder(old_file="dicebox.sqlite")
    assert "bring in dicebox.sqlite" in teacher.visit("/").words


def test_every_form_is_followed_by_a_save(teacher, hub, laptop):
    saves = []
    laptop.persist = lambda is_only_copy=False: saves.append(is_only_copy)
    slow_or_outward = ("virtual.", "home.", "install.begin")
    for rule in create_app(hub).app.url_map.iter_rules():
        if "POST" in rule.methods and not rule.endpoint.startswith(slow_or_outward):
            saves.clear()
            teacher.send(rule.build(dict.fromkeys(rule.arguments, 1))[1])
            assert saves, rule


def test_data_over_the_limit_can_be_used_but_takes_no_more_games(teacher, hub, laptop, db, played, box):
    size, games = (laptop.home / FILE_NAME).stat().st_size, selection.count(db)
    laptop.max_data_bytes = int(size * 1.05)
    assert "is close to" in teacher.visit("/classes").words
    laptop.max_data_bytes = size
    assert "has reached" in teacher.visit("/report").words
    copy = teacher.get("/files/backup").data
    assert "too large for a browser" in teacher.send("/files/restore", file=(io.BytesIO(copy), "b")).words

    box.roll(2, 5, 6)
    laptop.works_unasked = False
    laptop.ports.plugged_in.append(box.box.plug())
    for _ in range(2):
        hub.watcher.poll()
        hub.watcher.sync_soon()
    assert "this box keeps its games" in teacher.visit("/boxes").words
    assert (selection.count(db), box.ask("hello")["stored"]) == (games, "0")
    assert classes.all_classes(db) == [played]


def test_quitting_first_fetches_the_virtual_boxs_games(teacher, db):
    for down in ("true", "false"):
        teacher.send("/virtual/switch", name="ROLL", down=down)
    while "Quick roll" not in teacher.send("/virtual/view").json["text"]:
        pass
    teacher.send("/quit")
    assert selection.count(db) == 1
