import csv
import io
import json

import openpyxl

from dicebox import backup
from dicebox.classroom import classes, roster, sessions
from dicebox.store.database import open_store
from tests.support import school


def test_each_kind_of_export_downloads_with_its_filters(teacher, played):
    rows = json.loads(teacher.get("/files/export?format=turns.json&game=damult").data)
    assert {row["game"] for row in (rows["turns"] if isinstance(rows, dict) else rows)} == {"damult"}
    scores = teacher.get("/files/export?format=scores.csv&class=1").data.decode("utf-8-sig")
    assert "Child 03" in {row["player"] for row in csv.DictReader(io.StringIO(scores))}
    assert len(openpyxl.load_workbook(io.BytesIO(teacher.get("/files/export").data)).sheetnames) >= 3


def test_the_gradebook_page_names_who_was_not_matched(teacher, played):
    file = io.BytesIO(b"Name,Art\nChild 05,A\nNew Comer,B\n"), "marks.csv"
    seen = teacher.send("/files/gradebook?class=1", file=file, title="Week 3").words
    assert "“Week 3” is filled in" in seen
    assert "New Comer Not matched" in seen
    assert teacher.get(teacher.at + "&file=1").data == b"Name,Art,Week 3\nChild 05,A,0\nNew Comer,B,\n"


def test_a_backup_restores_on_another_laptop_without_doubling(teacher, db, played, tmp_path):
    with open_store(tmp_path / "colleague") as theirs:
        school.build(theirs, 50, 1, school.children(2), "5C", number=7, weeks=1, seed=1)
        games = len(sessions.select(db)) + len(sessions.select(theirs))
        backup.write(theirs, tmp_path / "theirs.sqlite")
    for data in ((tmp_path / "theirs.sqlite").read_bytes(), teacher.get("/files/backup").data):
        teacher.send("/files/restore", file=(io.BytesIO(data), "backup.sqlite"))
        teacher.send(teacher.at)
        assert [each.name for each in classes.all_classes(db)] == ["4A", "5C"]
        assert len(sessions.select(db)) == games


def test_a_file_that_is_no_backup_is_refused_by_its_own_name(teacher, db):
    roster.make_class(db, "4A", ["Ana"])
    assert "holiday.jpg" in teacher.send("/files/restore", file=(io.BytesIO(b"x" * 999), "holiday.jpg")).words
    assert len(classes.all_classes(db)) == 1
