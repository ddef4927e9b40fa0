"""Which wiring and which MicroPython an install gives a board, and when it asks first."""

import io
from types import SimpleNamespace

import pytest

from dicebox import boards
from dicebox.common.errors import Problem
from dicebox.install import board_image, official, uf2
from dicebox.install.board_choice import Chooser
from dicebox.install.bootsel import Drive
from dicebox.install.deploy import Contents, InstallCallbacks
from dicebox.install.repl import Repl
from dicebox.platforms.desktop import usb
from tests.host.install.bootsel_drive import BUILDS, official_image
from tests.host.install.pty_board import PtyBoard
from tests.host.install.versions import installed_files, program_of

FEATHER, TINY = "ADAFRUIT_FEATHER_RP2040", "PIMORONI_TINY2040"
BLANK, BEFORE_1_4, ASKS = "blank", "before 1.4", "asks"
MINE = "name = 'mine'\nbased_on = 'pico'\n[buttons]\nROLL = 21\n[micropython]\nusb_id = '1209:0001'\n"


def board_called(name):
    makers = {"mine": MINE, "mine, edited": MINE.replace("21", "26")}
    return boards.parse(makers[name].encode(), "mine.toml") if name in makers else name and boards.load(name)


def outcome(home, named, given, choose):
    """What is chosen with nobody to ask. If that is nothing, a yes must be all that was lacking."""
    try:
        return choose(Chooser(board_called(named), given, home, InstallCallbacks()))
    except Problem as refusal:
        assert "left as it was" in str(refusal)
        assert choose(Chooser(board_called(named), given, home, InstallCallbacks(confirm=lambda _: True)))
        return ASKS


@pytest.mark.parametrize(
    ("build", "was", "named", "expected"),
    [
        *[(build, BEFORE_1_4, None, "pico") for build in BUILDS if build != FEATHER],
        ("RPI_PICO2_W", BLANK, "pico", "pico"),
        ("RPI_PICO2", BEFORE_1_4, "pico2", "pico2"),
        ("RPI_PICO2", "pico2", None, "pico2"),
        (FEATHER, BLANK, "macropad", "macropad"),
        (FEATHER, "macropad", None, "macropad"),
        (FEATHER, "pico", None, "pico"),
        ("RPI_PICO", "mine", None, "mine"),
        ("RPI_PICO", "mine", "mine, edited", "mine, edited"),
        ("RPI_PICO_W", BLANK, "mine", "mine"),
        *[(build, BLANK, None, ASKS) for build in BUILDS],
        (FEATHER, BLANK, "pico", ASKS),
        (FEATHER, BEFORE_1_4, None, ASKS),
        (FEATHER, "macropad", "pico", ASKS),
        (FEATHER, "pico", "macropad", ASKS),
        ("RPI_PICO", BLANK, "macropad", ASKS),
        ("RPI_PICO2_W", BLANK, "macropad", ASKS),
        (TINY, BLANK, "macropad", ASKS),
        (TINY, BEFORE_1_4, "macropad", ASKS),
        ("RPI_PICO", "mine", "pico", ASKS),
        ("RPI_PICO", "pico", "mine", ASKS),
    ],
)
def test_the_wiring_of_a_running_board(home, build, was, named, expected):
    stored = None if was in (BLANK, BEFORE_1_4) else board_called(was)
    contents = Contents([], [], None if was == BLANK else "dicebox-0123456789ab", stored, False)
    chosen = outcome(home, named, None, lambda chooser: chooser.model_for("COM3", BUILDS[build][1], contents))
    assert chosen == (ASKS if expected == ASKS else board_called(expected))


@pytest.fixture
def downloads(monkeypatch):
    monkeypatch.setattr(
        official, "download", lambda board, *_: uf2.parse(official_image(board.micropython.image))
    )


def copied(chooser, chip):
    drive = Drive(chooser.home, chip)
    return chooser.micropython(drive, chooser.board_at(drive), (1, 29))


@pytest.mark.parametrize(
    ("chip", "named", "given", "expected"),
    [
        ("rp2040", "pico", None, "pico"),
        ("rp2040", "pico", "RPI_PICO", "pico"),
        ("rp2350", "pico", None, "pico2"),
        ("rp2040", "macropad", None, "macropad"),
        ("rp2040", "pico", "RPI_PICO_W", "RPI_PICO_W"),
        ("rp2040", "pico", TINY, TINY),
        ("rp2040", None, None, ASKS),
        ("rp2350", None, None, ASKS),
        ("rp2040", None, "RPI_PICO_W", ASKS),
        ("rp2040", None, FEATHER, ASKS),
        ("rp2040", "pico", FEATHER, ASKS),
        ("rp2040", "macropad", "RPI_PICO", ASKS),
        ("rp2040", "macropad", TINY, ASKS),
    ],
)
def test_the_micropython_of_a_board_in_its_bootloader(home, downloads, chip, named, given, expected):
    """A built-in board's own comes with the check for another board's games. Any other comes as it is."""
    if expected in boards.BUILT_IN:
        board = boards.load(expected)
        expected = board_image.join(board, uf2.parse(official_image(board.micropython.image)), None)
    elif expected != ASKS:
        expected = official_image(expected)
    image = given and uf2.parse(official_image(given))
    assert outcome(home, named, image, lambda chooser: copied(chooser, chip)) == expected


@pytest.mark.parametrize(
    ("named", "given", "complaint"),
    [
        ("macropad", None, "has an RP2350, so it is not the Adafruit MacroPad"),
        (None, official_image("RPI_PICO"), "for an RP2040, but .* choose RPI_PICO2-"),
        (None, official_image("RPI_PICO2_W", "1.24.1"), "too old: choose RPI_PICO2_W-"),
    ],
    ids=range(3),
)
def test_what_cannot_work_is_refused_even_with_a_yes(home, named, given, complaint):
    chooser = Chooser(board_called(named), given and uf2.parse(given), home, InstallCallbacks(confirm=bool))
    with pytest.raises(Problem, match=complaint):
        copied(chooser, "rp2350")


def test_a_makers_board_survives_updates_and_is_found(attempt, laptop, blank_board, tmp_path, monkeypatch):
    ids = {"mine": (0x1209, 1), "macropad": (0x239A, 0x80F2), "pico": (0x2E8A, 5), "other": (0x239A, 5)}
    listed = [SimpleNamespace(device=name, vid=vid, pid=pid) for name, (vid, pid) in ids.items()]
    monkeypatch.setattr(usb.list_ports, "comports", lambda: listed)
    monkeypatch.setattr("sys.stdin", io.StringIO(""))
    assert usb.UsbPorts(laptop.home).boards() == ["macropad", "pico"]

    (mine := tmp_path / "mine.toml").write_text(MINE)
    assert attempt("install", "--port", blank_board.port, "--board", mine)[0]
    assert usb.UsbPorts(laptop.home).boards() == ["macropad", "mine", "pico"]
    expected = installed_files(mine)
    mine.unlink()

    worked, said = attempt("install", "--port", blank_board.port, "--board", "pico")
    assert not worked and "wired as" in said and program_of(blank_board.files()) == expected
    blank_board.put({"board.json": b"{damaged"})
    laptop.install(blank_board.port)
    assert program_of(blank_board.files()) == expected
    assert "wired as mine" in attempt("doctor", "--port", blank_board.port)[1]


def test_a_mistake_in_a_makers_file_is_named_before_any_board_is_looked_for(attempt, tmp_path):
    (mine := tmp_path / "mine.toml").write_text(MINE.replace("ROLL = 21", "ROLL = 17"))
    worked, said = attempt("install", "--board", mine)
    assert not worked and "mine.toml" in said and "17" in said


def test_a_box_that_has_forgotten_its_board_is_not_taken_for_a_pico(home):
    contents = Contents([], [], "dicebox-0123456789ab", None, is_board_unreadable=True)
    with pytest.raises(Problem, match=r"forgotten.*--board"):
        Chooser(None, None, home, InstallCallbacks(confirm=bool)).model_for("COM3", "", contents)


def test_another_mpy_version_changes_nothing_and_the_boards_own_image_is_named(
    laptop, tmp_path, earlier_flash, monkeypatch
):
    monkeypatch.setattr(Repl, "mpy_version", lambda _: 7)
    monkeypatch.setattr(Repl, "machine", lambda _: BUILDS[FEATHER][1])
    with PtyBoard(tmp_path / "box", earlier_flash) as box:
        box.put({"board.json": installed_files("macropad")["board.json"]})
        before = program_of(box.files())
        with pytest.raises(Problem, match=r"version is 7, not 6.*knob.*dicebox-macropad.uf2") as refusal:
            laptop.install(box.port)
        assert program_of(box.files()) == before and "batter" not in str(refusal.value)
