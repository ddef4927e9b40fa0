"""Answering a class list's and a gradebook's questions on the page."""

from playwright.sync_api import expect

from dicebox.classroom import classes, roster
from tests.host.web.buttons import press

REGISTER = """ID,Name,Courses/classes,Situação
901,Sam Lee,4A,Ativo
902,Ana Ash,4A,Ativo
903,Benjamin Birch,4A,Ativo
904,Sam Lee,4A,Ativo
905,Cy Cedar,4A,Transferido
906,Dee Dale,4B,Ativo
907,Eli Elm,4B,Ativo"""


def paste(page, text):
    page.goto("/classes/list?name=4A")
    page.get_by_label("Paste the names").fill(text)
    press(page, "Next")


def saved(db):
    return [(pupil.number, pupil.name) for pupil in classes.pupils(db, classes.find(db, "4A"))]


def test_the_likely_answers_are_ready_and_one_press_saves_them(page, db):
    paste(page, "Name,Class,Joined\nAna Ash,4A,9:01\nAna Ash,4A,9:20\nAna Ash,4A,9:30\nDee Dale,4B,9:02")
    expect(page.get_by_text("2 questions before you save")).to_be_visible()
    press(page, "Yes, save the class")
    assert saved(db) == [(1, "Ana Ash")]


def test_namesakes_have_no_ready_answer_and_ticks_choose_the_rows(page, db):
    roster.make_class(db, "4A", ["Ana Ash", "Ben Birch", "Sam Lee"])
    before = saved(db)
    paste(page, REGISTER)
    page.get_by_label("Transferido").uncheck()
    for _ in ("shows the ticked rows", "is refused"):
        press(page, "Yes, save the class")
    expect(page.get_by_text("answer each question first")).to_be_visible()
    assert saved(db) == before
    with page.expect_navigation():
        page.locator("[name=row-4]").select_option(label="The same child as Sam Lee (number 3)")
    press(page, "Yes, save the class")
    assert saved(db) == [(1, "Ana Ash"), (2, "Benjamin Birch"), (3, "Sam Lee"), (4, "Sam Lee")]
    assert classes.find_pupil(db, classes.find(db, "4A"), 3).school_ids == {"id": "904"}


def test_ticks_are_remembered_and_can_be_changed(page, db):
    text = "Name,Situação\nAna Ash,Ativo\nBen Birch,Ativo\nCy Cedar,Transferido"
    paste(page, text)
    page.get_by_label("Transferido").uncheck()
    press(page, "Show the ticked rows")
    press(page, "Yes, save the class")
    paste(page, text + "\nDee Dale,Ativo")
    expect(page.get_by_label("Transferido")).not_to_be_checked()
    press(page, "Yes, save the class")
    assert saved(db) == [(1, "Ana Ash"), (2, "Ben Birch"), (3, "Dee Dale")]
    paste(page, text)
    page.get_by_label("Transferido").check()
    press(page, "Show the ticked rows")
    press(page, "Yes, save the class")
    assert saved(db) == [(1, "Ana Ash"), (2, "Ben Birch"), (4, "Cy Cedar")]


def test_a_gradebooks_rows_are_matched_by_hand_once(page, db, tmp_path):
    roster.make_class(db, "4A", ["Ana Ash", "Ben Birch", "Cy Cedar"])
    (tmp_path / "marks.csv").write_text("Name\nBenjamin Birch\nQuillon Vex\n")

    def drop():
        page.goto("/files/gradebook?class=1")
        page.get_by_label("Your gradebook’s export").set_input_files(tmp_path / "marks.csv")
        press(page, "Fill it in")

    drop()
    expect(page.get_by_role("link", name="Download")).to_have_count(0)
    press(page, "Save these matches")
    page.get_by_text("Match a row by hand").click()
    page.get_by_label("Quillon Vex").select_option(label="3. Cy Cedar")
    press(page, "Save these matches")
    drop()
    expect(page.locator("main")).to_contain_text("Benjamin Birch as Ben Birch; Quillon Vex as Cy Cedar")
    expect(page.get_by_text("Who are these?")).to_have_count(0)
