"""The class report page and its printable sheets."""

import re
from datetime import date

import pytest

from dicebox.classroom import classes, house_settings, roster
from dicebox.reports import formatting
from dicebox.reports.evidence import Answer
from shared_rules import answers
from tests.support import school


def test_the_report_leads_with_who_needs_help_and_with_what(teacher, played):
    assert re.search(
        r"Who needs help .*Leaves out the remainder .* instead of .* Child 03 10 times in 10 Try this",
        teacher.visit("/report").words,
    )
    assert "Leaves out the remainder · 10 times in 10" in teacher.visit("/report/1/3").words


def test_no_conclusion_is_drawn_from_a_handful(teacher, db):
    roster.make_class(db, "4A", ["Ana"])
    box = school.Box()
    box.start("division", [1])
    for _ in range(5):
        box.turn("256", "26/5", "5", "5R1")
    box.sync(db)
    seen = teacher.visit("/report").words
    assert "Who needs help It is too early to say" in seen
    assert "Too few to tell Right first time" in seen
    assert "Secure at step 4: 0 pupils at the start, 0 now" in seen


def test_dates_narrow_the_report_and_follow_its_links(teacher, played):
    assert "No games on these days" in teacher.visit("/report?from=2030-01-01").words
    assert 'href="/report/1/3?from=2025-09-08"' in teacher.visit("/report?from=2025-09-08").text


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("/report?class=9", "There is no class"),
        ("/report/1/99", "has no pupil"),
        ("/sessions/none", "There is no game"),
        ("/print/none", "There is nothing here"),
        ("/projector?dice=9d9", "There is nothing here"),
        ("/classes/list/preview?key=old", "choose it again"),
    ],
)
def test_a_bad_address_gets_a_sentence(teacher, played, address, said):
    reply = teacher.visit(address)
    assert said in reply.words
    assert reply.status_code in (400, 404)


@pytest.mark.parametrize("given", ["0", "0.0", "0+1/9"])
def test_the_answer_key_is_right_by_the_rules_in_every_form(given):
    for dividend in range(10, 200):
        for divisor in range(2, 10):
            wrong = Answer(None, dividend, divisor, given, "other", date.today(), "", "choose")
            assert answers.mistake(dividend, divisor, formatting.solution(wrong).rstrip("…")) is None


@pytest.mark.parametrize(
    ("form", "right"), [("decimal", "9.166…"), ("fraction", "9 1/6"), ("remainder", "9 R 1")]
)
def test_everything_is_written_in_her_own_form(teacher, db, form, right):
    roster.make_class(db, "4A", ["Ana"])
    house_settings.remember(db, {"form": form, "target": "400", "rounds": "off"})
    box = school.Box()
    box.start("division", [1], form=form, target=400)
    for _ in range(10):
        box.turn("556", "55/6", "9", "9")
    box.sync(db)
    for address in ("/report", "/report/1/1", "/print/practice/1", "/print/parents/1", "/projector?roll=556"):
        seen = teacher.visit(address).words
        assert (right in seen, "9 R 1" in seen) == (True, form == "remainder"), address
    for sheet in ("division-rules", "all-play-rules", "division-scores", "all-play-scores"):
        assert (" R " in teacher.visit(f"/print/{sheet}").text.split("<article")[1]) == (
            form == "remainder"
        ), sheet
    assert all(
        "Race to 400" in teacher.visit(f"/print/{game}-rules").words
        for game in ("division", "all-play", "damult")
    )


def test_a_key_names_no_mistake_that_the_report_does_not(teacher, db):
    roster.make_class(db, "4A", ["Ana"])
    box = school.Box()
    box.start("division", [1], target=9999, divides="strict")
    for given in ["4", "9", "9", "4R1", "9"] * 2:
        box.turn("256", "25/6", given)
    box.turn("256", "26/5", "5")
    box.sync(db)
    assert "Leaves out" not in teacher.visit("/print/practice/1/1").words


def test_it_opens_on_the_class_that_played_last(teacher, db, played):
    school.build(db, 100, pupils=school.children(3), name="5B", weeks=9, seed=2)
    assert "<h1>5B</h1>" in teacher.visit("/report").text


def test_a_groups_sheets_come_first_and_their_keys_last(teacher, played):
    titles = re.findall("<header><h2>(.*?)</h2>", teacher.visit("/print/practice/1?pupil=3&pupil=5").text)
    assert titles == ["Practice for Child 03", "Practice for Child 05", "Answer keys"]
    pages = teacher.visit("/print/parents/1").text.split("<article")[1:]
    assert [len(set(re.findall(r"Child \d+", page))) for page in pages] == [1] * 8


def test_the_teacher_overrules_a_pupils_practice(teacher, db, played):
    pupil = classes.pupils(db, played)[2]
    assert (
        "Child 03 Step 1 times-table facts, such as 24÷6 Leaves out"
        in teacher.visit("/report/practice/1").words
    )
    assert "nothing was changed" in teacher.send("/report/practice", pupil=pupil.id, step="9").words
    seen = teacher.send("/report/practice", pupil=pupil.id, step="5", focus="7").words
    assert re.search(r"Child 03 Step 5 [^C]* Dividing by 7 Set by you", seen)
