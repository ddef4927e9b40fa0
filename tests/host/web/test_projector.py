"""All-Play in teams and the class's total, on the Projector in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from dicebox.classroom import class_total, house_settings, selection
from dicebox.common import languages
from tests.support import school

# Whatever scrolls, sticks out of the stage, or is too small for the back of a room.
MISFITS = """() => {
    const stage = document.querySelector(".stage"), edge = stage.getBoundingClientRect();
    const isOut = (box) => box.left < edge.left || box.right > edge.right || box.bottom > edge.bottom;
    const isCrowded = (part) => part.scrollWidth > part.clientWidth + 1
        || part.scrollHeight > part.clientHeight + 3;
    const isSmall = (part) => parseFloat(getComputedStyle(part).fontSize) < 21;
    return [
        ...(document.documentElement.scrollHeight > innerHeight ? ["the page scrolls"] : []),
        ...[...stage.querySelectorAll("*")].filter((part) => isOut(part.getBoundingClientRect())),
        ...[...stage.querySelectorAll("#headline, #play, #teams, button")].filter(isCrowded),
        ...[...stage.querySelectorAll("#headline *, #play *, #teams *")].filter(isSmall),
    ].map((part) => part.outerHTML ?? part);
}"""
FOUR_DICE = "/projector/all-play?dice=4d6&taps=dice:2356"


def test_seven_teams_with_four_dice_take_ten_taps_a_roll(page, played, db):
    house_settings.remember(db, {"ones": "no", "rounds": "12"})
    stored = selection.count(db), class_total.of_class(db, played)
    page.goto("/projector")
    page.get_by_role("link", name="All-Play in teams").click()
    expect(page.locator("[name=dice]")).to_have_value("3d6")
    page.get_by_role("link", name="7", exact=True).click()
    page.get_by_role("button", name="Start").click()
    expect(page.locator("#headline")).to_contain_text("Roll 1 of 14")
    expect(page.locator("#play .die")).to_have_count(4)
    assert "ones=no" in page.url

    page.goto(f"{FOUR_DICE}&teams=7")
    page.evaluate("taps = 0; addEventListener('pointerdown', () => taps++)")
    page.get_by_role("button", name="Boards up!").tap()
    boards = (
        ["653 ÷ 2, right"] * 2
        + ["652 ÷ 3, right"] * 2
        + ["632 ÷ 5, wrong", "635 ÷ 2, wrong", "632 ÷ 5, right"]
    )
    for board in boards:
        page.get_by_role("button", name=board).tap()
    expect(page.locator("#headline")).to_contain_text("All boards are in")
    assert not re.search("=|326 R|217|126", page.locator("#stage").text_content())
    page.get_by_role("button", name="Show the answers").tap()
    expect(page.locator(".results tr")).to_have_text(
        [
            re.compile(r"\s*".join(map(re.escape, row.split())))
            for row in (
                "1 653 ÷ 2 = 326 R 1 ✓ The roller scores +326 326",
                "2 653 ÷ 2 = 326 R 1 ✓ Same as 1 +0 0",
                "3 652 ÷ 3 = 217 R 1 ✓ Same as 4 +0 0",
                "4 652 ÷ 3 = 217 R 1 ✓ Same as 3 +0 0",
                "5 632 ÷ 5 = 126 R 2 ✗ Had another answer +0 0",
                "6 635 ÷ 2 = 317 R 1 ✗ Had another answer +0 0",
                "7 632 ÷ 5 = 126 R 2 ✓ Right, and alone +126 126",
            )
        ]
    )
    expect(page.locator("#teams")).to_contain_text("Nobody took 563 ÷ 2 = 281 R 1 (281 points)")
    page.get_by_role("button", name="Roll").tap()
    expect(page.locator("#headline")).to_contain_text("Team 2 is the roller")
    assert page.evaluate("taps") == 10
    assert (selection.count(db), class_total.of_class(db, played)) == stored


def test_quick_keys_undo_a_correction_and_the_end(page):
    page.goto("/projector/all-play?teams=2&rounds=2&taps=dice:256+boards+right:56/2+pass+reveal+dice:256")
    page.keyboard.type("mppmuu")
    expect(page.locator(".entry")).to_have_text(["Pass", "?"])
    page.get_by_role("button", name="65 ÷ 2, wrong").click()
    page.locator("#teams button", has_text="65÷2").click()
    page.get_by_role("button", name="56 ÷ 2, right").click()
    page.get_by_role("button", name="Show the answers").click()
    expect(page.locator("#headline")).to_contain_text("A tie between teams 12")
    expect(page.get_by_role("button", name="Roll")).to_have_count(0)
    page.get_by_role("link", name="New game").click()
    expect(page.get_by_role("button", name="Start")).to_be_visible()
    expect(page.get_by_role("link", name="Carry on")).to_have_count(0)


def test_a_double_click_does_not_skip_the_reveal(page):
    page.goto("/projector/all-play?teams=2&taps=dice:256+boards+pass+pass")
    page.get_by_role("button", name="Show the answers").click()
    page.get_by_role("button", name="Roll").dispatch_event("click", {"detail": 2})
    page.keyboard.press("u")
    expect(page.locator("#headline")).to_contain_text("All boards are in")


def test_a_game_outlives_a_reload_a_language_other_rules_and_another_page(page, db):
    page.goto(f"{FOUR_DICE}+boards&teams=3")
    page.get_by_role("button", name="653 ÷ 2, wrong").click()
    entries = [re.compile("653÷2✗"), "?", "?"]
    expect(page.locator(".entry")).to_have_text(entries)
    house_settings.remember(db, {"dice": "3d10", "rounds": "5", "sign": "colon"})
    page.reload()
    page.get_by_label("Language").select_option("es")
    expect(page.locator("#headline")).to_contain_text(re.compile(r"Equipo 2, su pizarra\s+Meta: 2000"))
    for link in ("Report", "Projector", "All-Play in teams", "Carry on the last game"):
        page.get_by_role("link", name=link).click()
    expect(page.locator(".entry")).to_have_text(entries)


def test_one_roll_outlives_a_language_and_a_reload(page):
    page.goto("/projector?dice=4d10&roll=9876")
    page.keyboard.type("rm")
    expect(page.locator(".moves")).to_be_visible()
    moves = page.locator(".moves").inner_text()
    page.get_by_label("Language").select_option("es")
    expect(page.locator("#stage")).to_have_attribute("lang", "es")
    page.reload()
    expect(page.locator(".moves")).to_have_text(moves, use_inner_text=True)


@pytest.mark.parametrize("code", languages.available())
def test_the_fullest_screens_fit_and_are_large(page, db, code):
    house_settings.remember(db, {"remainder": "residuo", "timer": "60", "language": code})
    page.set_viewport_size({"width": 1024, "height": 768})
    page.emulate_media(reduced_motion="reduce")
    game = "/projector/all-play?teams=8&dice=4d10&rounds=16&taps="
    mixed = "dice:9872+boards+right:987/2+wrong:879/2+right:897/2+pass" + "+right:789/2" * 4
    crowd = "dice:9872+boards" + "+right:987/2" * 8 + "+reveal+"
    for taps in (crowd * 15 + "dice:9872", crowd * 15 + mixed, crowd * 14 + mixed + "+reveal", crowd * 16):
        page.goto(game + taps)
        assert page.evaluate(MISFITS) == [], taps[-40:]
    page.goto("/projector/teams?teams=8")
    assert page.evaluate(MISFITS) == []


def test_the_total_is_of_the_chosen_class_and_keeps_up(page, played, db):
    other = school.build(db, 60, name="4B", weeks=1)
    page.goto("/projector")
    for school_class in (played, other):
        total = class_total.of_class(db, school_class)
        page.get_by_label("Total of").select_option(label=school_class.name)
        expect(page.locator("#total")).to_contain_text(f"Our class has {total.right} right answers")
        expect(page.get_by_role("progressbar")).to_have_attribute("value", str(total.right - total.reached))
    box = school.Box()
    box.start("division", [1], **school.under_list(db, other))
    box.turn("256", "56/2", "28")
    box.sync(db)
    page.get_by_role("button", name="Roll", exact=True).click()
    expect(page.locator("#total")).to_contain_text(f"has {total.right + 1} right")
