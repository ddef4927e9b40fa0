"""A language reaches the Projector and the pupils' page."""

import pytest
from playwright.sync_api import expect

from dicebox.classroom import house_settings
from dicebox.common import languages
from dicebox.virtual.live import LiveBox
from host.tools import build_browser
from tests.support.chromium import OVERFLOWING
from tests.support.made_up_language import english_in, translated
from tests.support.page_text import all_text
from tests.support.pupils_computer import card


@pytest.mark.parametrize(
    "address",
    [
        "?dice=3d6&roll=256",
        "?dice=4d10&roll=9876",
        "?game=damult",
        "/teams?teams=7",
        "/all-play?timer=30",
        "/all-play?rounds=2&taps=dice:256+boards+pass",
        "/all-play?taps=dice:256+boards+right:56/2+right:56/2+wrong:65/2+right:65/2+reveal",
        "/odds?dice=3d6",
        "/odds?dice=3d10",
    ],
)
def test_a_new_language_reaches_the_projector(made_up, page, played, address):
    page.goto(f"/projector{address}&language={made_up}")
    assert english_in(all_text(page.locator(f"main > [lang={made_up}]"))) == set()
    expect(page.locator("main > :not([lang]):visible")).to_have_count(1 if "odds" in address else 2)


def test_the_projector_follows_the_boxes_until_a_language_is_picked_there(page, db):
    house_settings.remember(db, {"language": "es"})
    for picked, button in (
        (None, "Ver las jugadas"),
        ("English", "Show the moves"),
        ("As in Settings", "Ver las jugadas"),
    ):
        if picked:
            with page.expect_navigation():
                page.get_by_label("Language").select_option(label=picked)
        page.goto("/projector")
        expect(page.get_by_role("button", name=button)).to_be_visible()
    assert page.goto("/projector?language=xx").status == 404
    assert page.goto("/projector").ok and page.locator("#stage").get_attribute("lang") == "es"


@pytest.mark.parametrize("code", list(languages.available())[1:])
def test_the_projector_fits(page, db, code):
    house_settings.remember(db, {"remainder": "residuo"})
    for roll in ("3d6&roll=256", "3d10&roll=278", "4d6&roll=2226", "4d10&roll=9876"):
        page.goto(f"/projector?dice={roll}&language={code}")
        for _step in range(3):
            for width, height in ((1024, 768), (1280, 800)):
                page.set_viewport_size({"width": width, "height": height})
                assert page.evaluate(OVERFLOWING, "#stage, .moves, .moves li") == [], (roll, width)
                expect(page.locator("#more")).to_be_in_viewport(ratio=1)
            page.keyboard.press("m")


@pytest.mark.parametrize("told_by", ["browser", "link"])
def test_a_new_language_reaches_the_pupils_page_before_python_starts(made_up, browser, tmp_path, told_by):
    (path := tmp_path / "pupils.html").write_text(build_browser.pupils_page({}), encoding="utf-8")
    link = f"#{card(language=made_up).fragment()}" if told_by == "link" else "#damaged"
    with browser.new_context(locale="es-MX" if told_by == "link" else f"{made_up}-MX") as context:
        tab = context.new_page()
        tab.goto(path.as_uri() + link)
        expect(tab.locator("#starting-text")).to_contain_text(
            translated("could not start")
        )  # it has no Python
        assert english_in(all_text(tab.locator(f"html[lang={made_up}]"))) == set()


def test_the_pupils_page_has_the_hints_about_typing_in_a_new_language(made_up, box):
    table = {each.msgid: each.msgstr for each in languages.needed_by(made_up, *build_browser.PUPILS_TEXTS)}
    box.start("practice", [1])
    while box.at != "remainder":
        box.press("ROLL")
    said = LiveBox(box.box, gettext=table.__getitem__).answer("type", {"sign": "-"})["said"]
    assert translated("with a remainder") in said and english_in(said) == set()
