"""The pages that list games and correct them."""

import re
from datetime import date

import pytest

from dicebox.classroom import classes, edits, roster, sessions
from tests.support import school


@pytest.fixture
def game(db, teacher):
    roster.make_class(db, "4A", ["Ana", "Bo", "Cy"])
    box = school.Box()
    game = box.start("division", [1, "g"], sign="colon", remainder="Rest")
    box.turn("256", "26/5", "5", "5R1")
    box.turn("256", "56/2", "28")
    box.sync(db)
    teacher.visit(f"/sessions/{game}")
    return game


def test_a_turn_is_shown_beside_the_best_move_as_the_class_writes_it(teacher, game):
    seen = teacher.visit(f"/sessions/{game}").words
    assert "26 : 5 ✗ 5 then 5 Rest 1 5 56 : 2 for 38 Leaves out the remainder" in seen
    assert "56 : 2 28 38 ★ Found it" in seen
    assert "2 Sep 2025 or before" in seen


def test_corrections_are_made_together_and_undone_together(teacher, db, game):
    cy = classes.find_pupil(db, classes.find(db, 1), "Cy")
    teacher.send(f"/sessions/{game}", seat_0="", seat_1=cy.id, date="2025-08-30", class_="")
    session = sessions.get(db, game)
    assert ([player.name for player in session.players], session.day) == (["Ana", "Cy"], date(2025, 8, 30))
    assert "Guest 1" in teacher.send(f"/sessions/undo/{edits.history(db)[0].id}").words
    assert sessions.get(db, game).day == date(2025, 9, 2)


def test_one_bad_correction_saves_none(teacher, db, game):
    other = roster.make_class(db, "4B", ["Di"])
    assert (
        "cannot have been played"
        in teacher.send(f"/sessions/{game}", class_=other.number, date="2999-01-01").words
    )
    assert not edits.history(db)


def test_leaving_out_and_putting_back(teacher, db, game):
    assert "Put this game back in" in teacher.send(f"/sessions/{game}/leave-out?out=True").words
    assert "No games yet" in teacher.visit("/report").words
    teacher.send(f"/sessions/{game}/leave-out?out=False")
    teacher.send(f"/sessions/{game}/leave-out?out=True&seat=1")
    assert [player.name for player in sessions.players(sessions.get(db, game))] == ["Ana"]


def test_the_list_is_paged_and_filtered(teacher, db, played):
    total = len(sessions.select(db))
    assert f"31 to {total} of {total} sessions" in teacher.visit("/sessions?first=30").words
    assert "No sessions match" in teacher.visit("/sessions?from=2030-01-01").words


def test_the_way_back_keeps_the_filter_and_the_page_and_marks_who_is_left_out(page, played):
    page.goto("/sessions?game=division&first=2")
    page.get_by_role("link", name="Division").first.click()
    page.get_by_text("Put it right").first.click()
    page.get_by_role("button", name=re.compile("Leave Child .* out")).first.click()
    page.get_by_role("link", name="← Sessions").click()
    assert page.url.endswith("/sessions?game=division&first=2")
    assert page.locator(".player .tag").all_text_contents() == ["Left out"]
