"""A whole lesson with no hardware: a card goes to three pupils' pages, and their games come back."""

import gzip
import json
import re
from base64 import urlsafe_b64decode

from playwright.sync_api import expect

from dicebox.classroom import roster
from tests.host.platforms.browser.driver import START_MS
from tests.host.platforms.browser.pupil import PUPILS_PAGE
from tests.support.command import dicebox, read_csv

NAMES = ("Annika Quill", "Bartek Juniper", "Cosima Wexford")
SITE = "https://school.test/dicebox-pupils.html"
ROUNDS = 2
COLUMNS = ("game", "dividend", "divisor", "first_try", "first_try_right")


def play(pupil, game, number, enter, is_right=True, reloads=False):
    """Returns the first try at each question, as the export's COLUMNS have it."""
    tries = []
    pupil.start(game, number)
    while True:
        expect(pupil.screen).to_contain_text("[")  # not tumbling dice
        words = pupil.words
        if "play again" in words:
            pupil.key("Escape", "Press ROLL")
            return tries
        if "choose a digit" not in words:
            pupil.do(pupil.button("ROLL").dblclick if "[ROLL]" in words else pupil.button("OK").click)
            continue
        question = re.search(r"(\d+)÷(\d+)", words)
        quotient, remainder = divmod(int(question[1]), int(question[2]))
        if "2nd try" not in words:
            quotient += 0 if is_right else 1
            answer = f"{quotient} R {remainder}" if remainder else str(quotient)
            tries.append((game.lower(), *question.groups(), answer, str(int(is_right))))
        pupil.do(lambda answer=f"{quotient}r{remainder}": enter(pupil, answer), rf"R \[{remainder}\]")
        pupil.do(pupil.button("OK").dblclick)
        if reloads and len(tries) == 1:
            pupil.reload()
            assert pupil.warnings == ["beforeunload"]
            pupil.key("Enter")


def type_in(pupil, answer):
    pupil.tab.keyboard.type(answer)


def tap_in(pupil, answer):
    for sign in answer:
        pupil.button("OK" if sign == "r" else sign).tap()


def unpacked(file):
    return gzip.decompress(
        urlsafe_b64decode(re.search("H4sI.*(?=end)", re.sub(r"[\s.]", "", file))[0])
    ).decode()


def test_three_pupils_play_and_both_editions_report_on_each(page, db, home, driver, new_pupil, tmp_path):
    roster.make_class(db, "4A", NAMES, 1)
    page.goto("/no-hardware")
    page.get_by_label("The page opens at").select_option("The home screen")
    page.get_by_label("Rounds").fill(str(ROUNDS))
    page.get_by_label("Address of the pupils’ page").fill(SITE)
    page.get_by_role("button", name="Make the card").click()
    link = page.get_by_label("Give pupils this link").input_value()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the card").click()
    card = download.value.path()
    with driver.editing() as theirs:
        db.backup(theirs)

    first, second, third = new_pupil(), new_pupil(), new_pupil(has_touch=True)
    first.context.route(SITE, lambda route: route.fulfill(path=PUPILS_PAGE))  # so nothing leaves the browser
    first.open_tab(link)
    first.strays.remove(SITE)
    second.open_tab()
    second.open_card(card)
    third.open_tab()
    third.drop(card)
    played, files, searched = {}, [], [unpacked(card.read_text()), unpacked(link.partition("#")[2])]
    for number, pupil, enter in ((1, first, type_in), (2, second, type_in), (3, third, tap_in)):
        expect(pupil.message).to_have_text("The class card for 4A is open.")
        played[NAMES[number - 1]] = [
            *play(pupil, "Practice", number, enter, is_right=pupil is not third),
            *play(pupil, "Division", number, enter, reloads=pupil is second),
        ]
        files.append(tmp_path / f"homework ({number})")
        files[-1].write_bytes(pupil.hand_in())
        stored = pupil.stored()
        searched += [unpacked(files[-1].read_text()), unpacked(stored["cards"]), json.dumps(stored)]
        searched.append(json.dumps(pupil.context.storage_state()))
        pupil.tab.close()
    assert all("4A" in text for text in searched[:2])
    assert [word for name in NAMES for word in name.split() if word.lower() in str(searched).lower()] == []

    page.locator("input[type=file]").set_input_files(files)
    driver.open_tab(with_folder=True)
    driver.follow("No hardware")
    driver.page.locator("input[type=file]").set_input_files(files[::-1])
    reports = []
    for edition in (page, driver.page):
        expect(edition.get_by_role("status")).to_contain_text("3 hand-ins", timeout=START_MS)
        edition.get_by_role("link", name="See who needs help").click()
        expect(edition.locator("#help")).to_be_visible()
        reports.append(edition.locator("main").text_content())
    assert_reported(played, home, tmp_path)
    with driver.saved() as saved:
        assert_reported(played, saved.home, tmp_path)
    assert reports[0] == reports[1] and all(name in reports[0] for name in NAMES)


def assert_reported(played, home, scratch):
    environment = {"DICEBOX_HOME": str(home)}
    dicebox("report", scratch / "report.json", env=environment)
    pupils = json.loads((scratch / "report.json").read_bytes())["classes"][0]["pupils"]
    assert {each["name"]: each["games"] for each in pupils} == dict.fromkeys(NAMES, 2)
    dicebox("export", scratch / "turns.csv", "--turns", env=environment)
    found = {name: [] for name in NAMES}
    for row in read_csv(scratch / "turns.csv"):
        found[row["player"]].append(tuple(row[column] for column in COLUMNS))
    assert found == played and all(len(tries) >= 2 * ROUNDS for tries in played.values())
