"""How little a child who has the link must do, to join and to hand in."""

import re

import pytest
from playwright.sync_api import expect

from dicebox.classroom import classes, roster
from dicebox.sync import class_cards
from tests.host.platforms.browser.pupil import PUPILS_PAGE
from tests.support.pupils_computer import take_in

FORM = "https://forms.test/4a"
COUNT_ACTIONS = """window.actions = 0;
addEventListener("pointerdown", () => actions++, true);
addEventListener("keydown", ({ key }) => key !== "Control" && actions++, true);"""
QUESTION = r"(\d+)÷(\d+)"


@pytest.fixture
def link(db):
    roster.make_class(db, "4A", [f"Child {number}" for number in range(1, 25)])
    card = class_cards.make(db, classes.find(db, "4A"), {}, "practice", FORM)
    return f"{PUPILS_PAGE.as_uri()}#{card.fragment()}"


def join(pupil, number):
    expect(pupil.screen).to_contain_text("Your number?")
    pupil.do(lambda: pupil.tab.keyboard.type(str(number)), f"Pupil {number}")
    pupil.key("Enter", QUESTION)


def answer(pupil):
    quotient, remainder = divmod(*map(int, re.search(QUESTION, pupil.words).groups()))
    pupil.do(lambda: pupil.tab.keyboard.type(f"{quotient}r{remainder}"), rf"R \[{remainder}\]")
    pupil.key("Enter", "Right")


def test_three_actions_reach_the_first_question_and_three_hand_in(new_pupil, db, link):
    pupil = new_pupil()
    pupil.context.add_init_script(COUNT_ACTIONS)
    pupil.context.route(FORM, lambda route: route.fulfill(content_type="text/html", body="<textarea>"))
    pupil.open_tab(link)
    join(pupil, 23)
    assert pupil.tab.evaluate("actions") == 3
    answer(pupil)

    pupil.tab.evaluate("actions = 0")
    with pupil.tab.expect_download() as download:
        pupil.press("Hand in")
    expect(pupil.tab.get_by_role("dialog")).to_contain_text("Your code is copied")
    assert pupil.strays == []
    with pupil.context.expect_page() as opened:
        pupil.tab.get_by_role("link", name="Open the form").click()
    form = opened.value
    form.get_by_role("textbox").press("Control+v")  # a real form may need a click in its box first
    code = form.get_by_role("textbox").input_value()
    assert pupil.tab.evaluate("actions") + form.evaluate("actions") == 3
    pupil.strays.remove(FORM)

    assert code.startswith("4A (23) ") and download.value.suggested_filename == "dice-games-4A-23.txt"
    assert take_in(db, code.encode()).headline(db) == "1 hand-in: 1 new turn in 1 game, by Child 23."
    assert take_in(db, download.value.path().read_bytes()).headline(db) == "1 hand-in: no new turns."


def test_only_a_reload_offers_to_carry_on_and_a_refused_clipboard_leads_to_the_file(new_pupil, link):
    pupil = new_pupil()
    pupil.context.add_init_script("(navigator.clipboard ?? {}).write = () => Promise.reject(new Error())")
    pupil.open_tab(link)
    join(pupil, 1)
    pupil.reload()
    assert "Carry on?" in pupil.words
    for number, address in ((2, link), (3, None)):
        pupil.tab.close()
        pupil.open_tab(address)
        join(pupil, number)

    pupil.press("Hand in")
    dialog = pupil.tab.get_by_role("dialog")
    expect(dialog).to_contain_text("Find dice-games-4A-1-2-3.txt in your downloads")
    expect(dialog.get_by_role("link")).to_have_count(0)
    pupil.tab.goto(link)
    expect(dialog).to_be_hidden()
    join(pupil, 4)
