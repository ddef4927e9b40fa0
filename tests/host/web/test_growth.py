"""The pages that show levels: the grid, who is behind, each Quiz, the parents' pages and certificates."""

import re

import pytest

from dicebox.classroom import roster
from dicebox.common import languages
from dicebox.common.text import MAX_NAME
from dicebox.exports import report_file
from tests.support.first_tries import REMAINDERS, answers, at_steps, play, play_up_to
from tests.support.school import DAY, FIRST_DAY, Box


@pytest.fixture
def unit(db):
    """Ana grows in the third week, Bo stays at step 1, and Cy mends a mistake in the first week."""
    roster.make_class(db, "Zed's", ["Bo", "Ana", "Cy", "Di", "Ed", "Flo"])
    box = Box()
    for pupil, step in ((1, 1), (2, 2), (4, 8)):
        play_up_to(box, "quiz", pupil, step)
        play_up_to(box, "practice", pupil, step, 1, start=step)
    play(box, [3], answers(REMAINDERS, "r" * 20 + "+" * 20), 2)
    play(box, [5], at_steps((1, "+" * 12)), 2)
    play_up_to(box, "practice", 2, 5, 14, start=4)
    play_up_to(box, "quiz", 2, 5, 15)
    box.sync(db, FIRST_DAY + 16 * DAY)


def rows(page):
    body = page.split('class="mastery"')[1].split("<tbody>")[1].split("</tbody>")[0]
    return ["".join(re.findall('aria-hidden="true">(.)', row)) for row in body.split("<tr>")[1:]]


def test_the_grid_shows_each_pupil_at_each_step(teacher, db, unit):
    report = teacher.visit("/report")
    bo, ana, _, di, ed, flo = rows(report.text)
    assert (bo, ana, di, flo) == ("●●◐······", "●●●●●●◐··", "●" * 9, "?" * 9)
    assert ed.startswith("●●???")
    for page in (report.text, report_file.render(db)):
        assert "Secure at step 4: 1 pupil at the start, 3 now" in page and "4.NBT.B.6" in page
    assert "Who needs help Two steps or more behind Bo level 1.0" in report.words
    assert "Give the Quiz to Ed." in report.words
    assert "Classes Sessions Report" in report.words


def test_the_grid_without_names_has_nothing_that_gives_them_away(teacher, unit):
    page = teacher.visit("/report/growth/1?names=no").text
    printed = page.split("<main")[1].split("</a>", 1)[1]  # after the link back to the report
    assert not re.search(r"\b(Ana|Bo|Cy|Di|Ed|Flo|Zed)\b|/report/1/", printed)
    assert [row.count("●") for row in rows(page)] == [9, 6, 5, 2, 2, 0]


def test_the_grid_of_32_prints_on_one_page(page, db):
    long = ("Wolfeschlegel " * 9)[: MAX_NAME - 3]
    roster.make_class(db, long[:40], [f"{long}{at}" for at in range(32)])
    page.goto("/report/growth/1?from=2025-09-01&to=2025-09-30")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


def test_a_pupils_page_shows_each_quiz_question_by_question(teacher, unit):
    first, second = teacher.visit("/report/1/2").words.split("StepDivisionAnswer")[1:]
    assert [(quiz.count("✓"), quiz.count("✗")) for quiz in (first, second)] == [(4, 4), (10, 4)]


def test_the_teacher_sets_the_expected_step(teacher, unit):
    assert "Marks now count towards step 2" in teacher.send("/classes/1/expect", step="2").words
    seen = teacher.visit("/files/gradebook?class=1").words
    assert "is at level 1 and gets 50" in seen and re.search("Bo ?50 ?level 1.0", seen)


@pytest.mark.parametrize("language", languages.available())
def test_parents_always_read_what_their_child_can_do_and_what_is_next(teacher, unit, language):
    sheets = teacher.visit(f"/print/parents/1?language={language}").text.split("<article")[1:]
    assert len(sheets) == 6
    for sheet in sheets:
        can_do, comes_next = sheet.split("</article>")[0].split("<h3>")[2:4]
        assert re.search(r"÷|\b6\b", can_do) and "÷" in comes_next
        assert not re.search("level|behind|nivel|atras", can_do + comes_next + sheet.split("</article>")[0])


@pytest.mark.parametrize(
    ("days", "names"),
    [("", ["Ana", "Cy"]), ("from=2025-09-10", ["Ana"]), ("to=2025-09-10", ["Cy"]), ("from=2025-10-01", [])],
)
def test_certificates_are_for_what_was_earned_in_the_chosen_days(teacher, unit, days, names):
    page = teacher.visit(f"/print/certificates/1?{days}").text
    assert re.findall('class="name"><bdi>(.*?)<', page) == names
    assert ("mended a mistake. Now you get" in page) == ("Cy" in names)
