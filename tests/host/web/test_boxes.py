"""The pages that sync, check, set up and install boxes."""

import io

import pytest

from dicebox.install import official, uf2
from dicebox.platforms.desktop.usb import PortBusy
from dicebox.sync.box_settings import settings_of_boxes
from dicebox.sync.link import NoReply
from dicebox.virtual.box import VirtualBox
from shared_rules.box_names import box_name
from tests.host.install.bootsel_drive import RP2350, erratum_block, image, make_drive, official_image
from tests.host.install.pty_board import PtyBoard


@pytest.fixture
def look(hub, laptop):
    """The watcher looks only when a test says so, and every board is due at once."""
    laptop.works_unasked = False
    laptop.ports.wait(poll=0, resync=0)
    return hub.watcher.poll


@pytest.fixture
def box(look, home):
    with VirtualBox(home) as box:
        box.port = box.plug(listed=True)
        look()
        yield box


def test_a_box_syncs_while_it_is_plugged_in_and_is_remembered_after(teacher, box, look):
    box.press("ROLL")
    look()
    assert "✓ Synced" in teacher.visit("/boxes").words
    assert "1 new turn" in teacher.visit("/boxes").words
    box.close()
    look()
    assert "Not plugged in" in teacher.visit("/boxes").words


@pytest.mark.parametrize("problem", [NoReply("COM9", b""), PortBusy("COM9 is busy")])
def test_a_board_that_fails_is_asked_again_however_often_it_has(teacher, look, ports, problem):
    asked = []

    def fail(port):
        asked.append(port)
        raise problem

    ports.plugged_in, ports.open = ["COM9"], fail
    for _ in range(20):
        look()
    assert len(asked) == 20
    seen = teacher.visit("/boxes").words
    assert "COM9" in seen
    assert "`dicebox" not in seen
    ports.wait(resync=1000)
    for _ in range(2):
        look()
    teacher.send("/boxes/sync")
    look()
    assert len(asked) == 22


def test_the_check_up_reports_on_each_box_by_name(teacher, hub, box):
    seen = teacher.send("/boxes/check-up").words
    assert "The display answers." in seen
    assert f"{box_name(hub.watcher.plugged[box.port].box)} runs version" in seen


def test_settings_are_not_sent_to_a_port_that_is_no_box(teacher, box, tmp_path):
    assert (
        "nothing was changed"
        in teacher.send("/boxes/settings", port=str(tmp_path / "file"), dice="4d6").words
    )


def test_saving_settings_keeps_the_differences_that_were_not_touched(page, box, look, home, ports):
    with VirtualBox(home) as other:
        both = [box.port, other.plug(listed=True)]
        settings_of_boxes(ports, {"class": "7", "shake": "off"}, both[1:])
        look()
        page.goto("/boxes/settings")
        page.get_by_label("Who divides").select_option("strict")
        page.get_by_role("button", name="Save my rules").click()
        page.get_by_text("Your rules are saved").wait_for()
        assert [
            [each.values[name] for name in ("divides", "class", "shake")]
            for each in settings_of_boxes(ports, {}, both)
        ] == [["strict", "1", "normal"], ["strict", "7", "off"]]


def test_one_click_sets_the_recommended_rules_which_reach_the_projector_and_the_cards(
    page, teacher, box, look, ports
):
    look()
    assert "No dividing by 1" not in teacher.visit("/print/division-rules").words
    page.goto("/boxes/settings")
    page.get_by_role("button", name="Recommended for a class").click()
    page.get_by_text("Your rules are saved").wait_for()
    (saved,) = settings_of_boxes(ports, {}, [box.port])
    assert (saved.values["ones"], saved.values["rounds"]) == ("no", "12")
    for sheet in ("division-rules", "all-play-rules"):
        card = teacher.visit(f"/print/{sheet}").words
        assert ("No dividing by 1" in card, "Play 12 rounds" in card, "Race to" in card) == (
            True,
            True,
            False,
        )
    assert "21.9 points" in teacher.visit("/projector/odds").words
    assert not any("÷ 1 " in teacher.visit("/projector").words for _ in range(20))


@pytest.mark.parametrize(
    ("button", "outcome"), [("Yes, go ahead", "Ready to play"), ("No, leave it", "was left as it was")]
)
def test_an_install_shows_its_steps_and_waits_for_an_answer(page, ports, tmp_path, button, outcome):
    with PtyBoard(tmp_path / "board") as board:
        board.put({"main.py": b"print('mine')"})
        ports.plugged_in.append(board.port)
        page.goto("/boxes/install")
        page.get_by_role("radio", name="Raspberry Pi Pico", exact=True).check()
        page.get_by_role("button", name="Install").click()
        page.get_by_text("Installing dice box").wait_for()
        page.get_by_role("button", name=button).click()
        page.get_by_text(outcome).wait_for()
        assert (b"mine" in board.files()["main.py"]) == button.startswith("No")
    assert page.get_by_role("button", name="Install").is_visible()


@pytest.mark.parametrize(("file", "said"), [(None, "No board was found"), ("notes.txt", "notes.txt")])
def test_an_install_that_cannot_begin_says_why(teacher, file, said):
    seen = teacher.send("/boxes/install", file=(io.BytesIO(b"hello"), file or ""))
    assert said in finished(teacher, seen).words


def finished(teacher, seen):
    while "Installing." in seen.words:
        seen = teacher.visit("/boxes/install")
    return seen


def test_a_new_board_gets_what_was_chosen_and_is_never_guessed(teacher, hub, ports, home, tmp_path):
    drive = make_drive(tmp_path / "RPI-RP2", "RPI-RP2")
    ports.mounts.write_text(f"/dev/sda1 {drive} vfat rw 0 0\n")
    ports.wait(restart=0)
    (home / "images").mkdir(parents=True)
    for build in ("RPI_PICO", "ADAFRUIT_FEATHER_RP2040"):
        (home / "images" / official.file_name(build)).write_bytes(official_image(build))

    teacher.send("/boxes/install")
    while not (question := hub.install.question):
        teacher.visit("/boxes/install")
    assert "Raspberry Pi Pico, or wired like it?" in question
    seen = teacher.send("/boxes/install/answer", question=question, answer="no")
    assert "choose its picture" in finished(teacher, seen).words
    assert not list(drive.glob("*.uf2"))
    finished(teacher, teacher.send("/boxes/install", board="macropad"))
    assert b"ADAFRUIT_FEATHER_RP2040" in (drive / "micropython.uf2").read_bytes()


def test_the_steps_are_those_of_the_chosen_board_which_stays_chosen(page):
    page.goto("/boxes/install")
    assert not page.get_by_text("hold down its knob").is_visible()
    page.get_by_role("radio", name="Adafruit MacroPad").check()
    assert page.get_by_text("hold down its knob").is_visible()
    page.get_by_role("button", name="Install").click()
    page.get_by_text("No board was found").wait_for()
    assert page.get_by_role("radio", name="Adafruit MacroPad").is_checked()


def test_the_page_makes_an_image_safe_to_drag_by_hand(teacher, ports):
    ports.sees_drives, theirs = False, erratum_block() + image(RP2350)
    assert "Make a copy that keeps games" in teacher.visit("/boxes/install").words
    safe = teacher.send("/boxes/install/image", file=(io.BytesIO(theirs), "official.uf2"))
    assert safe.data == uf2.parse(theirs).content != theirs
