"""The pages that download exports, fill gradebooks and restore backups."""

import csv
import io
import json

import openpyxl
from playwright.sync_api import expect

from dicebox.classroom import backup, classes, roster, sessions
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


def test_the_gradebook_page_asks_and_then_lets_the_column_and_maximum_be_changed(page, played, tmp_path):
    (tmp_path / "marks.csv").write_text("Name,Art /5,Dice Division sur 20\nChild 01,,\nChild 02,,\n")
    page.goto("/files/gradebook?class=1")
    page.get_by_label("Your gradebook’s export").set_input_files(tmp_path / "marks.csv")
    page.get_by_role("button", name="Fill it in").click()
    download = page.get_by_role("link", name="Download the filled gradebook")
    expect(page.get_by_role("alert")).to_contain_text("may be out of 20")
    expect(download).to_have_count(0)
    page.get_by_role("button", name="Fill it in").click()
    expect(page.locator("main")).to_contain_text("“Dice Division sur 20” is filled in, out of 20")
    page.locator("[name=into]").select_option(label="Art /5")
    expect(page.locator("main")).to_contain_text("“Art /5” is filled in, out of 5")
    page.get_by_label("Out of").fill("1000")
    expect(page.locator("a[inert]")).to_have_count(1)  # the download would still be out of 5
    page.get_by_role("button", name="Update").click()
    expect(page.locator("main")).to_contain_text("out of 1000")
    rows = list(csv.reader(io.StringIO(page.request.get(download.get_attribute("href")).text())))
    assert (int(rows[1][1]) > 100, rows[1][2]) == (True, "")


def test_the_list_preview_lets_the_header_and_encoding_be_changed(teacher, db):
    file = io.BytesIO("Ism,Familiya\nZoë,Smith\nJosé,García\n".encode("mac_roman")), "list.csv"
    assert "Which column" in teacher.send("/classes/list", file=file, name="4A").words
    seen = teacher.visit(teacher.at + "&column=1&column=2").words
    assert ("was read as cp" in seen, "a pupil or a heading?" in seen) == (True, True)
    for _ in ("preview", "save"):
        teacher.send(teacher.at, corrections="yes", header="yes", encoding="mac-roman")
    assert [pupil.name for pupil in classes.pupils(db, classes.find(db, "4A"))] == [
        "Zoë Smith",
        "José García",
    ]
