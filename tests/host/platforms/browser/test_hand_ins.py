"""Class cards and hand-ins in dicebox.html, whose shell relays every upload and download."""

from playwright.sync_api import expect

from dicebox.classroom import sessions
from tests.host.platforms.browser.driver import START_MS, add_class
from tests.support.pupils_computer import Computer


def drop(driver, files):
    mouse = driver.context.new_cdp_session(driver.tab)
    dragged = {"items": [], "files": list(map(str, files)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        mouse.send("Input.dispatchDragEvent", {"type": kind, "x": 600, "y": 300, "data": dragged})


def test_thirty_files_are_dropped_at_once_and_are_in_only_when_saved(driver, tmp_path):
    driver.open_tab(with_folder=True)
    add_class(driver, tmp_path)
    driver.follow("No hardware", "Make the card")
    card = driver.download("Download the card").path().read_bytes()
    files = [tmp_path / f"{number}.txt" for number in range(30)]
    for number, file in enumerate(files, 1):
        computer = Computer(number, card)
        computer.number = 1
        file.write_bytes(computer.lesson().hand_in())
    (tmp_path / "film").write_bytes(bytes(50_000_000))

    driver.fault = "QuotaExceededError"
    drop(driver, files[:1])
    expect(driver.page.get_by_text("so keep the pupils’ files")).to_be_visible(timeout=START_MS)
    expect(driver.page.get_by_text("Ana Ås")).to_have_count(0)

    driver.fault = None
    drop(driver, [*files, tmp_path / "film", driver.folder])
    expect(driver.page.get_by_role("status")).to_contain_text("30 hand-ins", timeout=START_MS)
    expect(driver.page.get_by_role("alert")).to_contain_text('"film" is too big')
    expect(driver.page.get_by_role("alert")).to_contain_text('"documents" is a folder')
    expect(driver.page.get_by_text("Handed in nothing (1): Bo.")).to_be_visible()
    with driver.saved() as db:
        assert [game.players[0].name for game in sessions.select(db)] == ["Ana Ås"] * 30
