"""The virtual box's page in a real browser: its screen, buttons and keyboard."""

import csv
import re
import time
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from dicebox.virtual.live import LiveBox

LIT_PIXELS = """() => {
    const {data} = document.getElementById("display").getContext("2d").getImageData(0, 0, 128, 64);
    return [...Array(128 * 64).keys()].filter((at) => data[4 * at + 3]);
}"""


@pytest.fixture
def unhurried(monkeypatch):
    """However slow or quick the browser is, no press is a hold, and none is half of a double press."""
    answer, ahead_ms, held_at = LiveBox.answer, [0], []

    def answer_in_good_time(box, request, fields):
        if fields.get("down") == "true":
            ahead_ms[0] += 1000
            held_at[:] = [int(fields["at"])]
        at = (held_at[0] if held_at else int(fields["at"])) + ahead_ms[0]
        if fields.get("down") == "false":
            held_at.clear()
        return answer(box, request, {**dict(fields.items()), "at": str(at)})

    monkeypatch.setattr(LiveBox, "answer", answer_in_good_time)
    monkeypatch.setattr(LiveBox, "advance_clock", lambda box: None)


@pytest.fixture
def screen(unhurried, page):
    page.goto("/")
    page.get_by_role("link", name="Play now").click()
    screen = page.get_by_role("status", name="The screen")
    expect(screen).to_contain_text("Press ROLL")
    return screen


def test_it_shows_the_displays_own_pixels_and_its_scores_can_be_downloaded(page, screen, hub):
    memory = b64decode(page.evaluate('ask("view", {at: Date.now()})')["pixels"])
    lit = [128 * y + x for y in range(64) for x in range(128) if memory[y // 8 * 128 + x] >> y % 8 & 1]
    assert page.evaluate(LIT_PIXELS) == lit != []

    page.get_by_role("button", name="ROLL").click()
    expect(screen).not_to_contain_text("Press ROLL")
    page.get_by_role("button", name="Sync now").click()
    expect(page.locator("#synced")).to_contain_text("1 new turn")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download scores").click()
    with open(download.value.path(), encoding="utf-8-sig", newline="") as file:
        assert [row["game"] for row in csv.DictReader(file)] == ["quick"]


def test_keyboard_touch_keypad_power_and_shake(page, screen):
    page.keyboard.press("Enter")
    expect(screen).to_contain_text("All-Play")
    page.get_by_role("button", name="OK").tap()
    expect(screen).to_contain_text("How many players?")
    page.get_by_role("button", name="OK").press("Space")
    expect(screen).to_contain_text("Guest")
    page.get_by_label("Show a keypad").check()
    page.get_by_role("button", name="7").click()
    expect(screen).to_contain_text("Pupil 7")
    page.keyboard.press("ArrowRight")
    expect(screen).to_contain_text("Pupil 8")

    # On a French keyboard a digit needs Shift, and is another sign if Shift is let go first.
    keyboard = page.context.new_cdp_session(page)
    for kind, key, shift in [("keyDown", "2", 8), ("keyUp", "é", 0)] * 2:
        keyboard.send(
            "Input.dispatchKeyEvent", {"type": kind, "key": key, "code": "Digit2", "modifiers": shift}
        )
    expect(screen).to_contain_text("Pupil 22")
    for _ in range(3):
        page.keyboard.down("ArrowRight")  # the second and third are auto-repeat
    page.keyboard.up("ArrowRight")
    expect(screen).to_contain_text("Pupil 23")
    expect(page.locator(".down")).to_have_count(0)

    page.get_by_role("switch").click()
    expect(screen).to_have_text("The box is switched off.")
    page.get_by_role("switch").click()
    expect(screen).to_contain_text("Press ROLL")
    page.get_by_role("button", name="Shake the box").click()
    expect(screen).not_to_contain_text("Press ROLL")


def test_typing_in_the_wrong_form_is_explained_and_marks_nothing(page, screen):
    for key, words in (
        ("Enter", "All-Play"),
        ("Enter", "How many"),
        *[("Enter", "Guest")] * 3,
        ("r", "move"),
    ):
        page.keyboard.press(key)
        expect(screen).to_contain_text(words)
    page.keyboard.press("Enter")
    expect(screen).to_contain_text("choose a digit")
    page.keyboard.type("4.17")
    expect(page.get_by_text("with a remainder, such as 7r1. Press Enter")).to_be_visible()
    page.keyboard.press("Enter")
    page.keyboard.type("9r1")
    expect(screen).to_contain_text(re.compile(r"9 R \[1\]"))


def test_the_messages_about_typing_are_in_the_boxs_language(unhurried, teacher):
    def press(*names):
        for name in names:
            for down in ("true", "false"):
                teacher.send("/virtual/switch", name=name, down=down, at=int(time.time() * 1000))

    def look():
        return teacher.send("/virtual/view", at=int(time.time() * 1000)).json

    press("OK", "LEFT", "LEFT", "LEFT", "OK", "RIGHT", "OK")
    assert look()["asleep"].startswith("La caja duerme")
    press("BACK", "OK", "OK")
    said = teacher.send("/virtual/type", sign="-", at=int(time.time() * 1000)).json["said"]
    assert said.startswith("Escribiste -. La caja pide un número entero."), look()["text"]
