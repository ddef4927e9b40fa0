"""`dicebox install`, through real mpremote, on real MicroPython and littlefs."""

import io
import re
import shutil
import zipfile

import pytest

from box.journal import INSTALL_ROOM
from dicebox.common import paths
from dicebox.common.errors import Problem
from dicebox.install import bundle, uf2
from dicebox.virtual.box import VirtualBox
from shared_rules import VERSION
from tests.host.install.bootsel_drive import RP2040, image, make_drive
from tests.host.install.pty_board import BLOCK, PtyBoard
from tests.host.install.versions import (
    EARLIER,
    LATER,
    data_of,
    flash_of_later_box,
    installed_files,
    program_of,
)
from tests.support.laptop import compiled_firmware
from tests.support.patient import HUNG_S

THEIRS = {"main.py": b"import blink\n", "boot.py": b"", "lib/blink: é.py": bytes(range(256)) * 10}


@pytest.fixture(scope="module")
def firmware():
    return compiled_firmware()


def running(board):
    with board.connect() as box:
        return box.hello["firmware"]


def test_a_blank_board_goes_from_bootsel_to_the_home_screen(ports, attempt, blank_board, tmp_path):
    drive = make_drive(tmp_path / "RPI-RP2", "RPI-RP2")
    (tmp_path / "mounts").write_text(f"/dev/sda1 {drive} vfat rw 0 0\n")
    (tmp_path / "pico.uf2").write_bytes(image(RP2040))
    ports.boards = lambda: [blank_board.port for _ in drive.glob("*.uf2")]

    worked, said = attempt("install", "--board", "pico", "--uf2", tmp_path / "pico.uf2")

    assert worked and said.endswith(f"The box on {blank_board.port} is ready.\n")
    assert (drive / "micropython.uf2").read_bytes() == image(RP2040)
    assert program_of(blank_board.files()) == installed_files()
    with blank_board.connect() as box:
        assert b"Press ROLL" in box.fetch("screen")


def test_a_board_that_does_not_come_back_from_bootsel_is_reported(ports, laptop, tmp_path):
    ports.wait(restart=0)
    with pytest.raises(Problem, match="did not come back"):
        laptop.install(
            str(make_drive(tmp_path / "drive", "RPI-RP2")), image=uf2.parse(image(RP2040)), board="pico"
        )


def test_a_failed_copy_is_an_error_only_if_no_board_appears(ports, laptop, blank_board, tmp_path):
    drive = make_drive(tmp_path / "drive", "RPI-RP2")
    (drive / "micropython.uf2").mkdir()
    ports.wait(restart=0)
    with pytest.raises(Problem, match="Cannot copy"):
        laptop.install(str(drive), image=uf2.parse(image(RP2040)), board="pico")

    def come_back(step):
        ports.plugged_in = [blank_board.port] * step.startswith("Waiting") or ports.plugged_in

    ports.wait(restart=HUNG_S)
    laptop.install(str(drive), image=uf2.parse(image(RP2040)), board="pico", progress=come_back)
    assert bundle.MAIN in blank_board.files()


def test_an_update_keeps_games_and_settings_and_leaves_nothing_stale(laptop, earlier_box):
    before = earlier_box.files()
    laptop.install(earlier_box.port)
    after = earlier_box.files()
    assert data_of(after) == data_of(before)
    assert program_of(after) == installed_files()
    with earlier_box.connect() as box:
        assert (box.hello["firmware"], box.ask("settings")["class"]) == (VERSION, "7")


def test_installing_again_writes_only_what_is_damaged(laptop, blank_board, firmware):
    laptop.install(blank_board.port, board="pico")
    flash = blank_board.flash.read_bytes()
    laptop.install(blank_board.port)
    assert blank_board.flash.read_bytes() == flash

    # Source would be imported in place of the compiled file beside it.
    blank_board.put({f"{firmware.folder}/modules": b"rot", f"{firmware.folder}/archive.py": b"1 / 0"})
    laptop.install(blank_board.port)
    assert program_of(blank_board.files()) == installed_files()


@pytest.mark.parametrize("answer", ["y\n", "n\n", ""])
def test_a_new_board_is_not_taken_for_a_pico(attempt, blank_board, monkeypatch, answer):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    worked, said = attempt("install", "--port", blank_board.port)
    assert "the Raspberry Pi Pico, or wired like it?" in said
    if answer == "y\n":
        assert worked and program_of(blank_board.files()) == installed_files()
    else:
        assert not worked and "--board NAME" in said and not blank_board.files()


def test_a_newer_box_is_given_an_older_program_only_with_a_yes(laptop, tmp_path):
    with PtyBoard(tmp_path / "box", flash_of_later_box(tmp_path)) as box:
        with pytest.raises(Problem, match=f"{LATER}, which is newer.*left as it was"):
            laptop.install(box.port)
        assert running(box) == LATER
        laptop.install(box.port, confirm=lambda question: "older" in question)
        assert running(box) == VERSION


def test_a_lost_ctrl_c_is_sent_again(laptop, earlier_box):
    lost = []

    def lose_two(sent):
        if b"\x03" in sent and len(lost) < 2:
            lost.append(sent)
            return sent.replace(b"\x03", b"")
        return sent

    earlier_box.cable = lose_two
    laptop.install(earlier_box.port)
    assert len(lost) == 2 and running(earlier_box) == VERSION


def test_an_install_needs_little_of_the_heap(laptop, earlier_box):
    sent = []
    earlier_box.cable = lambda data: sent.append(data) or data
    laptop.install(earlier_box.port)
    assert max(map(int, re.findall(rb"bytearray\((\d+)\)", b"".join(sent)))) <= 16 * 1024


def fill_until(board, room):
    with board.stopped() as files:
        size = files.evaluate("os.statvfs('.')[3]") * BLOCK - room
        files.evaluate(f"[(filler := open('data/filler', 'wb')).write(bytes({size})), filler.close()]")
        assert files.evaluate("os.statvfs('.')[3]") * BLOCK <= room


def test_an_update_fits_in_the_room_that_a_full_log_leaves(laptop, earlier_box):
    fill_until(earlier_box, INSTALL_ROOM)
    laptop.install(earlier_box.port)
    assert program_of(earlier_box.files()) == installed_files()


def test_a_board_with_no_room_keeps_its_old_version(laptop, earlier_box):
    fill_until(earlier_box, 10 * BLOCK)
    with pytest.raises(Problem, match="no room"):
        laptop.install(earlier_box.port)
    assert running(earlier_box) == EARLIER


@pytest.mark.parametrize("answer", ["n\n", ""])
def test_somebody_elses_program_stays_without_a_yes(attempt, blank_board, monkeypatch, answer):
    blank_board.put(THEIRS)
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    worked, said = attempt("install", "--port", blank_board.port, "--board", "pico")
    assert not worked and "main.py, boot.py, lib/blink: é.py" in said and "left as it was" in said
    assert blank_board.files() == THEIRS


def test_somebody_elses_program_is_kept_on_the_laptop(attempt, blank_board, home, monkeypatch):
    blank_board.put({**THEIRS, "data/readings.csv": b"21.5\n"})
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    worked, said = attempt("install", "--port", blank_board.port, "--board", "pico")
    (copy,) = (home / "replaced").iterdir()
    assert worked and str(copy) in said
    with zipfile.ZipFile(copy) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == THEIRS
    assert program_of(blank_board.files()) == installed_files()
    assert data_of(blank_board.files()) == {"data/readings.csv": b"21.5\n"}


def test_nothing_is_replaced_if_no_copy_can_be_kept(laptop, blank_board, home):
    blank_board.put(THEIRS)
    home.mkdir(exist_ok=True)
    (home / "replaced").write_text("in the way")
    with pytest.raises(Problem, match="Cannot keep a copy"):
        laptop.install(blank_board.port, confirm=lambda question: True)
    assert blank_board.files() == THEIRS


def test_a_file_damaged_on_the_cable_is_never_run(laptop, earlier_box):
    earlier_box.cable = lambda sent: sent.replace(b"] = b'M", b"] = b'N")
    with pytest.raises(Problem, match="damaged on its way"):
        laptop.install(earlier_box.port)
    assert running(earlier_box) == EARLIER


def test_a_cable_pulled_halfway_leaves_the_old_version(laptop, earlier_box, tmp_path):
    def pull(step):
        if step.endswith("%") and not step.endswith(" 0%"):
            earlier_box.unplug()

    with pytest.raises(Problem, match=f"{earlier_box.port} stopped answering"):
        laptop.install(earlier_box.port, progress=pull)
    with PtyBoard(tmp_path / "again", earlier_box.flash.read_bytes()) as board:
        assert running(board) == EARLIER


def test_one_bad_board_does_not_stop_a_class_set(ports, laptop, earlier_box, tmp_path):
    ports.plugged_in += [str(tmp_path / "gone"), earlier_box.port]
    with pytest.raises(Problem, match="gone"):
        laptop.install()
    assert running(earlier_box) == VERSION


def test_a_virtual_box_is_left_alone(home, laptop):
    with VirtualBox(home) as box:
        port = box.plug(listed=True)
        with pytest.raises(Problem, match="No board was found"):
            laptop.install()
        with pytest.raises(Problem, match="is a virtual box"):
            laptop.install(port)


@pytest.mark.parametrize(
    ("wiring", "complaint"),
    [("SDA = = 4", r"wiring\.py does not compile .*line 1"), ("SDA = GP4", "does not start.*NameError")],
)
def test_a_slip_in_the_wiring_file_is_named(ports, laptop, blank_board, tmp_path, wiring, complaint):
    ports.expect_prompt()
    source = shutil.copytree(paths.FIRMWARE, tmp_path / "firmware")
    (source / "box/wiring.py").write_text(wiring)
    with pytest.raises(Problem, match=complaint):
        laptop.install(blank_board.port, bundle.compile_firmware(source), board="pico")
