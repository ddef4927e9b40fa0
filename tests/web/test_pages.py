"""Every page and printable in a real browser."""

import mimetypes
import re

from playwright.sync_api import expect
from werkzeug.test import Client

from dicebox.classroom import roster, sessions
from dicebox.web.app import create_app
from dicebox.web.hub import Hub
from dicebox.web.views.printables import SHEETS
from shared_rules.games import division

ALWAYS = "/ /boxes /boxes/install /boxes/settings /classes /classes/list /sessions /report /print /files"
WITH_A_CLASS = "/projector /classes/1 /report/1/3 /report/practice/1 /files/gradebook /projector/odds"
CROWDED = "dice=4&ones=no&rounds=12&roller=players&form=fraction"
FAULTS = """() => [
    ...(document.documentElement.scrollWidth > innerWidth ? ["wider than the window"] : []),
    ...[...document.querySelectorAll("input:not([type=hidden]), select, textarea")]
        .filter((field) => !field.labels.length && !field.ariaLabel)
        .map((field) => field.name + " has no label"),
    ...document.body.innerText.match(/\\bNone\\b/g) ?? [],
]"""


def check(page, addresses):
    for address in addresses:
        assert page.goto(address).ok, address
        assert page.locator("h1").count() == 1, address
        assert page.evaluate(FAULTS) == [], address


def test_empty_pages_fit_a_small_laptop_and_label_their_fields(page):
    check(page, ALWAYS.split())


def test_so_do_full_ones(page, db, played):
    games = {session.game: session for session in sessions.select(db)}.values()
    check(page, f"{ALWAYS} {WITH_A_CLASS}".split())
    check(
        page, [address for game in games for address in (f"/sessions/{game.id}", f"/boxes/{game.box}/dice")]
    )


def test_each_printable_fits_its_paper(page, db, played):
    roster.make_class(db, "4B", [f"{'Wolfeschlegel ' * (2 + number % 5)}{number}" for number in range(32)])
    sheets = dict.fromkeys([*(f"{name}?{CROWDED}" for name in SHEETS), "wall/2"], 1)
    sheets |= {"practice/1?pupil=3&pupil=5": 3, "parents/1": 8}
    for name, count in sheets.items():
        page.goto(f"/print/{name}")
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == count, (name, paper)


def test_the_projector_keeps_moves_then_answers_back_until_asked(page):
    page.goto("/projector?dice=4d10")
    dice = tuple(map(int, re.findall(r"\d", page.locator("#roll .dice").get_attribute("aria-label"))))
    moves = division.legal_moves(dice)
    assert "÷" not in page.locator("#roll").inner_text()
    page.keyboard.press("m")
    assert sorted(page.locator(".moves li").all_inner_texts()) == sorted(
        f"{m.dividend} ÷ {m.divisor}" for m in moves
    )
    page.get_by_role("button", name="Show the answers").click()
    expect(page.locator(".best").first).to_contain_text(f"{moves[0].points} points")
    page.keyboard.press("r")
    expect(page.locator(".moves")).to_be_hidden()


def test_a_file_can_be_dropped_anywhere_and_the_marks_copied(page, played):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/files/gradebook")
    dropped = page.evaluate_handle(
        """() => {
            const dropped = new DataTransfer();
            dropped.items.add(new File(["Name\\nNew Comer\\nChild 05\\n"], "marks.csv"));
            return dropped;
        }"""
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    page.get_by_role("button", name="Fill it in").click()
    page.get_by_text("Your file is ready").wait_for()
    page.get_by_role("button", name="Copy the marks").click()
    page.get_by_text("Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == ["", "0"]


def test_the_projector_keeps_its_roll_and_shows_four_dice_large(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    page.goto("/projector?dice=4d10&roll=9876")
    page.keyboard.press("m")
    page.keyboard.press("m")
    sizes = page.locator(".moves .sum").evaluate_all(
        "all => all.map(one => parseFloat(getComputedStyle(one).fontSize))"
    )
    assert (len(sizes), min(sizes) >= 24) == (24, True)
    expect(page.locator(".moves li").last).to_be_in_viewport(ratio=1)
    page.keyboard.press("r")
    expect(page.locator("#stage")).to_have_attribute("data-shown", "dice")
    rolled = page.locator("#roll .dice").get_attribute("aria-label")
    for go_back in (page.get_by_role("link", name="← Projector").click, page.go_back):
        page.get_by_role("link", name="See the odds").click()
        go_back()
        expect(page.locator("#roll .dice")).to_have_attribute("aria-label", rolled)


def test_a_list_waits_for_the_keyboard_to_finish(page):
    page.goto("/projector")
    dice = page.locator("[name=dice]")
    for _ in range(2):
        dice.press("ArrowDown")
    assert "dice=" not in page.url
    dice.press("Enter")
    expect(page).to_have_url(re.compile("dice=3d10"))


def test_a_script_is_a_script_whatever_the_system_calls_it(laptop, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    with Hub(laptop) as hub:
        assert Client(create_app(hub)).get("/static/page.js").mimetype == "text/javascript"
