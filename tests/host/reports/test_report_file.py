"""The class report as a file and as a command, and the lessons that it suggests."""

import re

import pytest

from dicebox.common.errors import Problem
from dicebox.exports import report_file
from dicebox.reports import teaching
from shared_rules import answers


def test_the_file_needs_nothing_else_and_owns_up_to_simulated_data(db, played, tmp_path):
    path = tmp_path / "report.html"
    report_file.write(db, path)
    page = path.read_text(encoding="utf-8")
    assert "Child 05" in page
    assert not re.search(r"href=|src=|url\(|@import|<script|(?i:simulated)", page)
    db.execute("UPDATE boxes SET simulated = 1")
    assert "Simulated data" in report_file.render(db)


def test_the_file_is_not_written_over_another_kind_or_without_a_class(db, tmp_path):
    for name, said in (("marks.xlsx", r"ends in \.html"), ("report.html", "no class")):
        with pytest.raises(Problem, match=said):
            report_file.write(db, tmp_path / name)
        assert not (tmp_path / name).exists()


def test_every_mistake_has_a_lesson():
    assert set(teaching.MISTAKES) == set(answers.MISTAKES)


def test_the_command_reports_on_a_class_or_one_pupil(played, laptop, tmp_path):
    path = tmp_path / "report.html"
    assert not laptop.run("report", path)
    assert "Child 05" in path.read_text(encoding="utf-8")
    laptop.run("report", path, "--class", "4A", "--pupil", "3", "--from", "2025-09-08")
    page = path.read_text(encoding="utf-8")
    assert "<h1>Child 03</h1>" in page
    assert "Since 8 Sep 2025" in page
    assert "Child 05" not in page
