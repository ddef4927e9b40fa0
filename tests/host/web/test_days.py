"""From and To dates that make no sense keep the teacher on her page."""

import io

import pytest

BACKWARDS = "from=2025-10-01&to=2025-09-01"


def assert_days_are_kept(reply, path):
    assert (reply.status_code, reply.request.path) == (200, path)
    assert "swap them" in reply.words
    assert 'name="from" value="2025-10-01"' in reply.text and 'name="to" value="2025-09-01"' in reply.text


@pytest.mark.parametrize("path", ["/report", "/report/1/3", "/sessions", "/files", "/files/gradebook"])
def test_a_page_keeps_the_days_and_says_what_is_wrong(teacher, played, path):
    assert_days_are_kept(teacher.visit(f"{path}?class=1&{BACKWARDS}"), path)


def test_nothing_is_downloaded_and_the_other_choices_are_kept(teacher, played):
    reply = teacher.visit(f"/files/export?game=damult&format=turns.csv&{BACKWARDS}")
    assert_days_are_kept(reply, "/files")
    assert '"damult" selected' in reply.text and '"turns.csv" selected' in reply.text
    assert_days_are_kept(teacher.visit(f"/report?file=1&{BACKWARDS}"), "/report")


def test_a_gradebook_is_kept_but_not_filled(teacher, played):
    file = (io.BytesIO(b"Name\nChild 01\n"), "marks.csv")
    reply = teacher.send("/files/gradebook", class_=1, from_="2025-10-01", to="2025-09-01", file=file)
    assert_days_are_kept(reply, "/files/gradebook")
    assert "marks.csv is still here" in reply.words and "Download the filled" not in reply.words


def test_a_year_with_a_digit_too_many_is_kept_too(teacher, played):
    reply = teacher.visit("/sessions?from=20255-10-01")
    assert "is not a date" in reply.words and 'name="from" value="20255-10-01"' in reply.text
