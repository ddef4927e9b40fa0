"""The parents' pages and the sheets of rolls fit their paper, and no page claims more than its days show."""

import re
from dataclasses import replace
from datetime import date

import pytest

from dicebox.classroom import roster
from dicebox.common import languages
from dicebox.common.text import MAX_NAME
from dicebox.reports import judgement, progress
from dicebox.reports.choosing import Choosing
from dicebox.reports.evidence import Rate
from dicebox.reports.judgement import Mended, Need
from tests.support.first_tries import MIXED, answers, play
from tests.support.school import DAY, FIRST_DAY, Box

LONG = ("Wolfeschlegelsteinhausen " * 4)[: MAX_NAME - 1]


def pages(page, address):
    page.goto(address)
    return [len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) for paper in ("A4", "Letter")]


@pytest.fixture
def crowded(db, monkeypatch):
    """Pupils with these numbers of needs and of mended ones, and all else that a parents' page can hold."""
    counts = [(2, 0), (4, 0), (12, 9)]
    roster.make_class(db, LONG[:40], [f"{LONG}{number}" for number in range(len(counts))])
    box, given = Box(), answers(MIXED, "x" * 40 + "+" * 20)
    play(box, [1, 2, 3], given, dice="3d10", remainder="reste", ones="no", form="fraction")
    box.sync(db)
    need = Need("mistake", 5, 10, "remainder-as-decimal", examples=given[:2])
    old = Mended(replace(need, mistake="counted-up"), Rate(5, 5), [], date.min, True)
    true_report = progress.of_class

    def with_findings(own):
        needs, mended = counts[own.pupil.number - 1]
        habit = Choosing(Rate(30, 30), Rate(0, 8))
        return replace(own, choosing=habit, needs=[need] * needs, all_mended=[old] * mended)

    def crowded_report(*arguments):
        report = true_report(*arguments)
        return replace(report, pupils=[with_findings(own) for own in report.pupils])

    monkeypatch.setattr(progress, "of_class", crowded_report)


@pytest.mark.parametrize("language", languages.available())
def test_each_fits_one_page(page, crowded, language):
    assert pages(page, f"/print/parents/1?from=2025-09-01&to=2025-09-30&language={language}") == [3, 3]
    for lesson in ("guesses", "best"):
        assert pages(page, f"/print/rolls/1/{lesson}?pupil=1&language={language}") == [2, 2], lesson


def test_days_without_a_game_are_not_taken_for_never_playing(teacher, db):
    roster.make_class(db, "4A", ["Ana", "Bo", "Cy"])
    box = Box()
    play(box, [1], answers(MIXED, "+" * 20))
    play(box, [2], answers(MIXED, "+" * 3), day=30)
    box.sync(db, FIRST_DAY + 31 * DAY)
    for address, said in (
        ("/print/parents/1/1", "Your child did not play on these days."),
        ("/report/1/2", "too few answers on these days"),
        ("/report/1/1", "no games on these days"),
        ("/report", "Ana has no games on these days"),
    ):
        seen = teacher.visit(f"{address}?from=2025-09-20").words
        assert said in seen
        assert not re.search("not played yet|too early", seen)
    assert "Your child has not played yet." in teacher.visit("/print/parents/1/3").words


def test_step_0_is_a_step(teacher, db):
    roster.make_class(db, "4A", ["Ana"])
    box = Box()
    box.start("practice", [1], divides="strict")
    while not box.game.is_over():
        box.write(box.game.question_event(0, box.rng.randbytes))
        box.write(box.game.try_event(0, "99"))
    box.sync(db)
    assert "Next we will work on sharing up to 20 things" in teacher.visit("/print/parents/1").words
    assert "Step 0" in teacher.visit("/report/1/1").words
    assert judgement.in_games(answers(MIXED, "x" * 20, step=0)) == []


def test_the_sample_class_shows_every_finding(teacher):
    seen = teacher.send("/sample-class").words
    findings = "Picks a move|Misses the bonus|Ready for more|Lately mended|Two steps or more|Slipped Larch"
    assert [finding for finding in findings.split("|") if finding not in seen] == []
    at_start, now = re.search(r"Secure at step 4: (\d+) pupils at the start, (\d+) now", seen).groups()
    assert int(now) >= 2 * int(at_start)
