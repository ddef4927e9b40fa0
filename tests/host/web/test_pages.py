"""Every page and printable in a real browser."""

import mimetypes
import re

import pytest
from playwright.sync_api import expect
from werkzeug.test import Client

from dicebox.classroom import house_settings, roster, sessions
from dicebox.common import languages
from dicebox.web.app import create_app
from dicebox.web.hub import Hub
from dicebox.web.views.printables import SHEETS
from shared_rules.games import division
from tests.support.chromium import OVERFLOWING

ALWAYS = (
    "/ /no-hardware /boxes /boxes/install /boxes/settings /classes /classes/list"
    " /sessions /report /print /files"
)
WITH_A_CLASS = "/projector /classes/1 /report/1/3 /report/practice/1 /files/gradebook /projector/odds"
CROWDED = "dice=4&ones=no&rounds=20&roller=players&form=fraction"
A4_WIDTH = 688  # pixels, between the margins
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


@pytest.mark.parametrize("language", languages.available())
def test_each_printable_fits_its_paper(page, db, played, language):
    long_names = [f"{'Wolfeschlegel ' * (1 + number % 6)}{number}" for number in range(30)]
    roster.make_class(db, "Wombats Wombwell", [*long_names, "W" * 48, "M" * 100])
    house_settings.remember(db, {"remainder": "residuo", "dice": "4d10"})
    sheets = dict.fromkeys([*(f"{name}?{CROWDED}" for name in SHEETS), "wall/2?"], 1)
    sheets |= {f"all-play-scores?{rules}": 1 for rules in ("dice=3&ones=no", "ones=no", "ones=no&rounds=20")}
    sheets |= {"division-scores?ones=no": 1, "practice/1?pupil=3&pupil=5": 3, "parents/1?": 8}
    page.emulate_media(media="print")
    page.set_viewport_size({"width": A4_WIDTH, "height": 1000})
    for name, count in sheets.items():
        page.goto(f"/print/{name}&language={language}")
        assert page.evaluate(OVERFLOWING, ".sheet, .wall li, .ruled th") == [], name
        for paper in ("A4", "Letter"):
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == count, (name, paper)


@pytest.mark.parametrize(
    ("address", "rows"),
    [("division-scores?rounds=20", 20), ("division-scores", 12), ("all-play-scores?rounds=20", 24)],
)
def test_a_score_sheet_has_a_row_for_every_turn(teacher, address, rows):
    """Eight players of All-Play go on until each has rolled three times."""
    assert re.findall(r"<tr><th>(\d+)</th>", teacher.visit(f"/print/{address}").text)[-1] == str(rows)


@pytest.mark.parametrize("language", languages.available())
def test_key_labels_are_the_macropads_keys_at_true_size(page, language):
    page.goto(f"/print/key-labels?language={language}")
    labels = page.locator(".labels > div").first.locator("b")
    assert labels.all_inner_texts()[3:] == [*"123456789", "BACK", "0", "OK"]
    sizes = [each.bounding_box()["width"] * 25.4 / 96 for each in (labels.last, page.locator(".ruler"))]
    assert sizes == pytest.approx([11, 100], abs=0.1)


def test_the_projectors_answers_are_whole_and_in_view(page, db):
    for form in ("remainder", "decimal"):
        house_settings.remember(db, {"form": form, "remainder": "reste" if form == "remainder" else "R"})
        for roll in ("3d6&roll=346", "3d10&roll=278", "4d6&roll=2226", "4d10&roll=9876"):
            page.goto(f"/projector?dice={roll}")
            page.keyboard.type("mm")
            for width, height in ((1024, 768), (1280, 800), (800, 600)):
                page.set_viewport_size({"width": width, "height": height})
                assert page.evaluate(OVERFLOWING, ".moves, .moves li") == [], (form, roll, width)
                expect(page.locator(".moves li").last).to_be_in_viewport(ratio=1)


def test_each_bonus_roll_on_the_projector_is_a_different_one(page):
    page.goto("/projector?roll=256")
    dice = page.locator("#roll .dice")
    for _ in range(4):
        before = dice.get_attribute("aria-label")
        page.get_by_role("button", name="Bonus roll").click()
        expect(dice).not_to_have_attribute("aria-label", before)
        old, new = (
            "".join(sorted(re.findall(r"\d", label))) for label in (before, dice.get_attribute("aria-label"))
        )
        assert new in {"234", "256", "455", "456"} - {old}
    page.goto("/projector?game=damult")
    expect(page.get_by_role("button", name="Bonus roll")).to_have_count(0)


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
    expect(page.locator("#stage")).to_have_attribute("data-step", "dice")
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
    assert "dice=3d6" in page.url
    dice.press("Enter")
    expect(page).to_have_url(re.compile("dice=3d10"))


def test_a_script_is_a_script_whatever_the_system_calls_it(laptop, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    with Hub(laptop) as hub:
        assert Client(create_app(hub)).get("/static/page.js").mimetype == "text/javascript"
