"""`dicebox doctor`, and what it, `install` and `settings` say about an unusable port."""

import errno
import os

import pytest
import serial

from dicebox import boards
from dicebox.install import doctor
from dicebox.platforms.desktop import usb
from dicebox.sync.ports import Timeouts
from dicebox.virtual.box import VirtualBox
from tests.host.install.bootsel_drive import make_drive
from tests.host.install.pty_board import PtyBoard
from tests.host.install.versions import flash_of_later_box


@pytest.fixture
def silent_port(ports):
    ports.wait(replies=(0.05,), prompt=0.05, busy=0)
    ends = os.openpty()
    yield os.ttyname(ends[1])
    for end in ends:
        os.close(end)


@pytest.fixture
def problems(ports, home):
    def examine(port=None):
        findings = doctor.examine(ports, home, port)
        return [f"{advice.cause}. {advice.cure_alone()}" for ok, advice in findings if not ok]

    return examine


@pytest.mark.parametrize("command", ["install", "doctor", "settings"])
def test_a_missing_or_silent_port_is_named(attempt, command, silent_port, tmp_path):
    for port in (silent_port, str(tmp_path / "COM99")):
        worked, said = attempt(command, "--port", port)
        assert not worked and port in said and len(said.splitlines()) <= 2


def test_a_silent_port_is_given_less_than_ten_seconds():
    assert Timeouts.busy + max(Timeouts.prompt, sum(Timeouts.replies)) < 9


@pytest.mark.parametrize("command", ["install", "doctor", "settings"])
def test_with_no_board_the_cable_is_suspected(attempt, command):
    worked, said = attempt(command)
    assert not worked and "only charge" in said


def test_bootsel_mode(problems, tmp_path):
    (tmp_path / "usb/1-1").mkdir(parents=True)
    (tmp_path / "usb/1-1/idVendor").write_text("2e8a\n")
    (tmp_path / "usb/1-1/idProduct").write_text("000f\n")
    (unmounted,) = problems()
    assert "BOOTSEL" in unmounted and "file manager" in unmounted

    (tmp_path / "mounts").write_text(f"/dev/sda1 {make_drive(tmp_path / 'drive', 'RP2350')} vfat rw 0 0\n")
    (mounted,) = problems()
    assert "RP2350" in mounted and "BOOTSEL" in mounted and "dicebox install" in mounted


def test_a_busy_port(problems, ports, silent_port):
    with ports.open(silent_port):
        (busy,) = problems(silent_port)
    assert "busy" in busy and "Thonny" in busy


@pytest.mark.parametrize(("system", "cure"), [("linux", "usermod"), ("darwin", "allow the accessory")])
def test_no_permission(system, cure):
    refusal = serial.SerialException(errno.EACCES, "Permission denied")  # root may open any real port
    said = str(usb.explain("/dev/ttyACM9", refusal, system))
    assert "no permission to use /dev/ttyACM9" in said and cure in said


def test_micropython_without_the_firmware(problems, ports, blank_board):
    ports.expect_prompt()
    (bare,) = problems(blank_board.port)
    assert "has MicroPython" in bare and "dicebox install" in bare


def test_firmware_that_is_older_or_newer(problems, earlier_box, tmp_path):
    (old,) = problems(earlier_box.port)
    assert "0.9.0, which is old" in old and "dicebox install" in old
    with PtyBoard(tmp_path / "board", flash_of_later_box(tmp_path)) as later_box:
        (new,) = problems(later_box.port)
    assert "newer" in new and "Update dicebox" in new


def test_a_sound_box_passes_and_its_game_goes_on(home, attempt):
    with VirtualBox(home) as box:
        box.plug(listed=True)
        box.press("ROLL")
        screen = box.screen
        worked, said = attempt("doctor")
        box.wait(1)
        assert worked and "PROBLEM" not in said and "MPU-6050" in said
        assert box.screen == screen


@pytest.mark.parametrize(
    ("parts", "passes", "words"),
    [
        ({"display": "none"}, False, "display does not answer"),
        ({"sensor": "none"}, True, "No shake sensor"),
        ({"clock": "unset"}, False, "lost the time"),
        ({"battery": "2.9"}, False, "batteries are low"),
    ],
)
def test_missing_and_failing_parts(home, attempt, parts, passes, words):
    with VirtualBox(home, parts=parts) as box:
        box.wait(10_000)
        worked, said = attempt("doctor", "--port", box.plug())
    assert worked == passes and words in said


def test_a_macropad_is_not_blamed_for_parts_that_it_never_had(home, attempt):
    with VirtualBox(home, board=boards.load("macropad"), parts={"sensor": "none"}) as box:
        worked, said = attempt("doctor", "--port", box.plug())
    assert worked and "Adafruit MacroPad" in said and "No shake sensor" in said
    assert not any(word in said for word in ("wires", "batter", "clock", "display"))


def test_a_full_log(problems, home, micropython):
    with VirtualBox(home, micropython=micropython, blocks=40) as box:
        (full,) = problems(box.plug())
    assert "full" in full and "dicebox sync" in full


def test_a_crash_is_moved_to_the_laptop(problems, tmp_path, home):
    report = "Traceback (most recent call last):\nKeyError: 7\n"
    (tmp_path / "box/flash/data").mkdir(parents=True)
    (tmp_path / "box/flash/data/crash").write_text(report)
    with VirtualBox(home, tmp_path / "box") as box:
        port = box.plug()
        (crash,) = problems(port)
        (kept,) = (home / "crashes").iterdir()
        assert "KeyError: 7" in crash and str(kept) in crash and kept.read_text() == report
        assert problems(port) == []
