"""The pupils' page: what it keeps, its class cards, and what it says when something is wrong."""

import gzip
import json
import re
from base64 import b64decode

import pytest
from playwright.sync_api import expect

from host.tools import build_browser
from shared_rules import records
from tests.host.platforms.browser.driver import START_MS, Tab
from tests.host.platforms.browser.pupil import PUPILS_PAGE, plant
from tests.support.command import read_csv
from tests.support.made_up_language import english_in, translated
from tests.support.page_text import all_text
from tests.support.project import ROOT
from tests.support.pupils_computer import card, read_hand_in

# What the pages have stored, as `Pupil.stored` gives it, beside the words that the box was showing.
FROZEN = ROOT / "tests/formats/browser_storage"
ENDED = records.encode(0, [records.END])  # handing in ends the game
NOT_KEPT = "This browser is not keeping your games"
FIT = """() => [...document.querySelectorAll("#page button, #display")].map((part) => {
    const { left, top, right, bottom, width, height } = part.getBoundingClientRect();
    const isWhole = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
    const isOnTop = document.elementFromPoint(left + width / 2, top + height / 2) === part;
    return isWhole && isOnTop && Math.min(width, height) >= 44 ? "" : part.outerHTML;
}).join("")"""
RECORD_TEXTS = """window.texts = new Set();
new MutationObserver(() => document.querySelectorAll("#starting-text, #words").forEach(
    (part) => texts.add(part.textContent))).observe(document, { subtree: true, childList: true });"""


def link(**details):
    return f"{PUPILS_PAGE.as_uri()}#{card(**details).fragment()}"


def test_a_guest_plays_at_once_and_a_second_tab_takes_over_at_the_same_roll(new_pupil):
    pupil = new_pupil()
    pupil.open_tab()
    assert "shake" not in pupil.words
    pupil.press("Hand in")
    expect(pupil.message).to_contain_text("nothing to hand in")
    for width, height in ((1920, 1080), (1366, 650), (600, 900), (960, 500), (360, 640)):
        pupil.tab.set_viewport_size({"width": width, "height": height})
        assert pupil.tab.evaluate(FIT) == ""
        display = pupil.tab.locator("#display").bounding_box()
        assert max(display["width"] / width, display["height"] / height) > 0.6

    pupil.do(lambda: pupil.button("OK").evaluate("ok => { ok.click(); ok.click(); }"), "Games")
    pupil.key("Enter", "How many")  # so the double press counted once
    pupil.tab.goto(link(label="Old"))
    expect(pupil.screen).to_contain_text("Press ROLL")  # so that nobody goes on without the class's list
    pupil.key("Enter", "Games")
    pupil.key("Enter", "How many")
    pupil.choose("1 player")
    pupil.key("1", "Pupil 1")
    pupil.key("Enter", r"\[ROLL\]")
    first, screen = pupil.tab, pupil.screen
    pupil.open_tab(link(serial=2), waits=True)
    expect(pupil.tab.get_by_role("status")).to_contain_text("already open in another tab")
    expect(first.get_by_role("heading", name="4A")).to_be_visible()

    first.keyboard.press("Space")
    expect(screen).to_contain_text("move")
    rolled = screen.text_content().splitlines()[1]
    with first.expect_event("dialog") as warning:
        first.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    pupil.wait_for_box()
    pupil.key("Enter")
    assert pupil.words.splitlines()[1] == rolled and re.fullmatch(r"\d \d \d", rolled)

    pupil.key("Enter", "choose a digit")
    pupil.tab.keyboard.type("4-1")
    expect(pupil.tab.get_by_role("alert").filter(has_text="You typed 4-1.")).to_be_in_viewport(ratio=1)
    pupil.hand_in()
    pupil.warnings.clear()
    pupil.reload()
    assert pupil.warnings == []


def test_an_old_link_or_a_bad_file_does_not_undo_a_card(new_pupil, tmp_path):
    pupil = new_pupil()
    pupil.open_tab(link(serial=1, label="Old"))
    expect(pupil.message).to_have_text("The class card for Old is open.")
    pupil.tab.goto(link(serial=2, label="New"))
    expect(pupil.message).to_have_text("The class card for New is open.")
    expect(pupil.tab).to_have_url(PUPILS_PAGE.as_uri())
    pupil.reload()
    pupil.tab.goto(link(serial=1, label="Old"))
    expect(pupil.message).to_contain_text("You already have a newer card")
    pupil.tab.goto(link(serial=3)[:-9])
    expect(pupil.message).to_contain_text("cut short")
    for content, words in (
        (b"", "damaged"),
        (bytes(30_000_000), "not a class card"),
        (b"dicebox-card 3 end", "too new"),
        (b"\x89PNG", "not a class card"),
    ):
        (tmp_path / "card").write_bytes(content)
        pupil.open_card(tmp_path / "card")
        expect(pupil.message).to_contain_text(words)
    pupil.drop(tmp_path)
    expect(pupil.message).to_contain_text("not a class card")
    expect(pupil.tab.get_by_role("heading", level=1)).to_have_text("New")


@pytest.mark.parametrize("storage", ["blocked", "newer", "fills up"])
def test_if_games_are_not_kept_it_says_so_and_they_can_be_handed_in(new_pupil, tmp_path, storage):
    pupil, newer = new_pupil(), {"format": 99, "files": {}}
    if storage == "blocked":
        pupil.context.add_init_script("""(navigator.locks ?? {}).request = indexedDB.open = () => {
            throw new DOMException("", "SecurityError") }""")
    elif storage == "newer":
        plant(pupil.context, tmp_path, "dicebox-pupils", "box", newer)
    pupil.open_tab()
    expect(pupil.tab.get_by_text(NOT_KEPT)).to_be_visible(visible=storage != "fills up")
    if storage == "fills up":
        pupil.tab.evaluate(
            "() => { IDBObjectStore.prototype.put = function () { this.transaction.abort() } }"
        )
    pupil.key("Space", "Quick roll")
    expect(pupil.tab.get_by_text(NOT_KEPT)).to_be_visible()
    assert b" quick " in read_hand_in(pupil.hand_in()).log
    if storage == "newer":
        assert pupil.stored() == newer


@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("pupils-*")), ids=lambda path: path.name)
def test_what_either_page_has_stored_opens_in_that_page_alone(frozen, new_pupil, tmp_path):
    pupils, teachers = (json.loads(path.read_bytes()) for path in (frozen, FROZEN / "teachers-1.3.json"))
    pupil = new_pupil()
    plant(pupil.context, tmp_path, "dicebox-pupils", "box", pupils["stored"])
    plant(pupil.context, tmp_path, "dicebox", "flash", teachers["stored"])
    pupil.open_tab()
    expect(pupil.tab.get_by_role("heading", name="4A")).to_be_visible()
    pupil.key("Enter", re.search(r"\d+÷\d+", pupils["screen"])[0])
    handed_in = read_hand_in(pupil.hand_in())
    assert (handed_in.hello["id"], handed_in.log) == (pupils["id"], pupils["log"].encode() + ENDED)

    teacher = Tab(pupil.context)
    teacher.open_tab()
    teacher.follow("Virtual box")
    expect(teacher.page.get_by_role("status", name="The screen")).to_contain_text(
        teachers["screen"], timeout=START_MS
    )
    assert [row["game"] for row in read_csv(teacher.download("Download scores").path())] == ["quick"]


def test_the_page_follows_the_language_that_a_card_or_the_child_gives_the_box(new_pupil):
    pupil = new_pupil()
    pupil.open_tab(link(label="3º Añil", language="es"))
    expect(pupil.message).to_have_text("Ya abriste la tarjeta de 3º Añil.")
    expect(pupil.tab.get_by_role("heading", level=1)).to_have_text("3º Añil")
    for width, height in ((1366, 650), (960, 500), (360, 640)):
        pupil.tab.set_viewport_size({"width": width, "height": height})
        assert pupil.tab.evaluate(FIT) == ""
    assert pupil.stored()["language"] == "es"

    pupil.key("Enter", "Juegos")
    while not re.search(r"\[🌐", pupil.words):
        pupil.key("ArrowLeft")
    pupil.key("Enter")
    pupil.choose("English")
    expect(pupil.button("Hand in")).to_be_visible()
    expect(pupil.message).to_have_text("The class card for 3º Añil is open.")
    expect(pupil.tab.locator("html")).to_have_attribute("lang", "en")


def test_a_spanish_link_shows_no_english_even_on_a_box_that_was_in_mid_game(new_pupil):
    pupil = new_pupil()
    pupil.open_tab(link())
    pupil.start("Practice", 1)
    pupil.tab.close()
    pupil.context.add_init_script(RECORD_TEXTS)
    pupil.open_tab(link(serial=2, language="es"))
    shown = pupil.tab.evaluate("[...texts].join()")
    assert "Abriendo…" in shown and "Alumno 1" in shown and not re.search("Starting|Carry on", shown)


@pytest.mark.parametrize("size", [(360, 640), (640, 360)], ids=["upright", "sideways"])
def test_on_a_phone_the_class_and_the_screen_keep_their_size(new_pupil, size):
    pupil = new_pupil(viewport=dict(zip(("width", "height"), size, strict=True)))
    pupil.open_tab(link(label="Clase de Mariana", language="es", game="practice"))
    assert pupil.tab.locator("#class").evaluate("name => name.scrollWidth <= name.clientWidth")
    pupil.key("1")
    pupil.key("Enter", "÷")
    pupil.press("Entregar")
    expect(pupil.tab.get_by_role("dialog")).to_be_in_viewport(ratio=1)
    pupil.press("Cerrar")
    pupil.tab.goto(link(serial=2)[:-9])
    expect(pupil.message).to_contain_text("tarjeta")
    assert pupil.tab.evaluate(FIT) == "" and pupil.tab.locator("#display").bounding_box()["width"] > 300


def test_the_stored_language_is_used_before_python_starts(new_pupil, tmp_path):
    pupil = new_pupil()
    plant(pupil.context, tmp_path, "dicebox-pupils", "box", {"format": 1, "files": {}, "language": "es"})
    pupil.context.add_init_script("delete WebAssembly.Suspending")
    pupil.open_tab(waits=True)
    expect(pupil.tab.get_by_role("status")).to_contain_text("Este navegador es muy viejo")


def test_a_language_that_is_added_as_one_file_leaves_no_english(made_up, new_pupil, tmp_path):
    build_browser.build(tmp_path / "made-up.html")
    pupil = new_pupil()
    pupil.open_tab(f"{(tmp_path / 'made-up-pupils.html').as_uri()}#{card(language=made_up).fragment()}")
    expect(pupil.screen).to_contain_text(translated("Press ROLL"))
    for key in ("Enter", "Enter", "ArrowLeft", "Enter", "1", "Enter"):  # Division, for pupil 1 alone
        pupil.key(key)
    pupil.key("Space", "÷")
    pupil.key("Enter", r"\[_\]")
    pupil.tab.keyboard.type("-")
    expect(pupil.tab.locator("#typed")).to_contain_text(translated("You typed -."))
    pupil.drop(tmp_path)
    expect(pupil.message).to_contain_text(translated("not a class card"))
    assert english_in(all_text(pupil.tab.locator(f"html[lang={made_up}]")) + pupil.words) == set()


def test_a_browser_that_is_too_old_is_told_at_once(new_pupil):
    pupil = new_pupil()
    pupil.context.add_init_script("delete WebAssembly.Suspending")
    pupil.open_tab(waits=True)
    expect(pupil.tab.get_by_role("status")).to_contain_text("This browser is too old")


@pytest.mark.chromium  # as it needs the built page
def test_it_holds_the_box_and_nothing_of_the_teachers():
    text = PUPILS_PAGE.read_text(encoding="utf-8")
    policy = re.search('Content-Security-Policy" content="(.*?)"', text)[1]
    assert ("default-src 'none'" in policy, re.search(r"http|\*|'self'", policy)) == (True, None)
    assert re.findall("==== (\\w+)", text) == ["Pyodide", "Python", "Emscripten"]
    pack = gzip.decompress(b64decode(re.search('id="pack" type="text/plain">(.*)</', text)[1]))
    names = " ".join(json.loads(pack.partition(b"\0")[0]))
    assert set(re.findall(r"site-packages/(\w+)", names)) == {"dicebox", "shared_rules"}
    parts = set(re.findall(r"site-packages/dicebox/(\w+)/", names))
    assert parts == {"__pycache__", "boards", "common", "firmware", "platforms", "sync", "virtual"}
