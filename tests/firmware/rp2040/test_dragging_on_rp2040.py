"""Dragging a file onto an emulated box that release 1.4 loaded. That release comes from git's history."""

import os
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

from dicebox import boards
from dicebox.install.repl import stopped
from dicebox.sync.ports import Timeouts
from shared_rules import VERSION
from tests.firmware.rp2040.emulated_box import emulated_box
from tests.firmware.rp2040.emulator_tests import IMAGES, MARKS, PATIENT, dicebox, noise, on_each_board
from tests.firmware.rp2040.lockstep import LockstepCable, timed_sync
from tests.host.install.bootsel_drive import RP2040, flashed
from tests.host.install.chip import region_of
from tests.host.install.pty_board import file_reader
from tests.host.install.versions import data_of, installed_files, program_of
from tests.support import release_1_4

pytestmark = MARKS
ROLLS = 3
both_boards = pytest.mark.skipif(len(IMAGES) < 2, reason="needs both images: make test-rp2040 IMAGES=DIR")


@pytest.fixture(scope="module")
def dicebox_1_4(tmp_path_factory):
    """Runs that release's command."""
    source = release_1_4.unpack(tmp_path_factory.mktemp("release"))
    environment = os.environ | {"PYTHONPATH": f"{source}:{source}/host", "DICEBOX_HOME": str(source / "home")}
    return lambda *words: subprocess.run([*PATIENT, *words], cwd=source, env=environment, check=True)


@pytest.fixture(scope="module")
def made(tmp_path_factory, dicebox_1_4):
    """By board: its file, and the flash and the hello of a 1.4 box with a setting and some games."""
    found = {}
    for name, image in IMAGES.items():
        folder = tmp_path_factory.mktemp(name)
        dicebox_1_4("image", folder / "old.uf2", "--board", name, "--uf2", image.path)
        dicebox("image", folder / "new.uf2", "--board", name, "--uf2", image.path)
        with emulated_box(folder, image.board) as box:
            box.power_on(flashed(noise(image), (folder / "old.uf2").read_bytes(), RP2040))
            box.ask("settings", "target=77")
            for _ in range(ROLLS):
                box.press("ROLL")
            hello = box.ask("hello")
            assert hello["firmware"].startswith("1.4")
            found[name] = SimpleNamespace(
                file=(folder / "new.uf2").read_bytes(), flash=box.emulator.flash(), hello=hello
            )
    return found


@pytest.fixture
def box(image, tmp_path):
    with emulated_box(tmp_path, image.board) as box:
        yield box


@pytest.fixture
def old(made, image):
    return made[image.board.name]


def files_in(flash, board):
    (path := Path("flash-to-read")).write_bytes(flash)
    with file_reader(path, region_of(board.name)) as read:
        return read()


def assert_is_updated(box, old):
    hello, files = box.ask("hello"), files_in(box.emulator.flash(), box.board)
    assert hello["firmware"] == VERSION and box.ask("status")["crash"] == "0"
    assert all(hello[key] == old.hello[key] for key in ("id", "end", "board"))
    assert box.ask("settings")["target"] == "77"
    assert program_of(files) == installed_files(box.board.name)
    assert files.items() >= data_of(files_in(old.flash, box.board)).items()


def doctor_says(box):
    command = [Path(sys.executable).with_name("dicebox"), "doctor", "--port", box.emulator.port]
    with box.emulator.plugged_in():
        return subprocess.run(command, capture_output=True, text=True, timeout=300).stdout


@on_each_board
def test_a_1_4_box_is_updated_and_its_games_sync(box, old, tmp_path):
    first = box.power_on(flashed(old.flash, old.file, RP2040))
    assert_is_updated(box, old)
    assert timed_sync(box.emulator, tmp_path / "store")[1] == ROLLS
    later, before = box.power_on(box.emulator.flash()), box.power_on(old.flash)
    print(f"Start: {first:,.0f} ms after the drag, then {later:,.0f} ms; 1.4 took {before:,.0f} ms")


@on_each_board
def test_the_power_is_cut_again_and_again_during_the_first_start(box, old):
    """Each start gets a little further than the last. tests/torture also tears each write."""
    emulator, flash = box.emulator, flashed(old.flash, old.file, RP2040)
    data, cuts = data_of(files_in(flash, box.board)), 0
    while True:
        emulator.power_on(flash)
        while sum(event[1] in ("erase", "program") for event in emulator.events) <= cuts**2:
            emulator.run(1)
            if box.pixel_writes(0):
                box.settle()
                assert cuts > 5
                return assert_is_updated(box, old)
        flash, cuts = emulator.flash(), cuts + 1
        assert data_of(files_in(flash, box.board)) == data


@on_each_board
def test_an_interrupted_drag_loses_nothing_once_it_is_repeated(box, old):
    blocks, flash = len(old.file) // 512, old.flash
    for count in (blocks - 1, blocks * 7 // 8, blocks * 2 // 3):  # each has the whole of MicroPython
        box.emulator.power_on(flashed(flash, old.file[: 512 * count], RP2040, is_cut_short=True))
        box.emulator.run(2000)
        flash = box.emulator.flash()
    flash = flashed(flash, old.file[: len(old.file) // 4], RP2040, is_cut_short=True)
    assert data_of(files_in(flash, box.board)) == data_of(files_in(old.flash, box.board))
    box.power_on(flashed(flash, old.file, RP2040))
    assert_is_updated(box, old)


@both_boards
@on_each_board
@pytest.mark.parametrize("is_new", [False, True], ids=["used", "new"])
def test_another_boards_file_writes_nothing_and_the_right_one_cures_it(image, box, old, made, is_new):
    (wrong,) = (made[name].file for name in made if name != image.board.name)
    flash, first = noise(image) if is_new else old.flash, boards.load("pico").micropython.files_start
    box.emulator.power_on(flashed(flash, wrong, RP2040))
    box.emulator.run(4000)
    assert f"drag dicebox-{image.board.name}.uf2" in doctor_says(box)
    assert box.emulator.flash()[first:] == flash[first:]
    box.power_on(flashed(box.emulator.flash(), old.file, RP2040))
    if is_new:
        assert "Press ROLL" in box.screen and box.ask("hello")["board"] == image.board.name
    else:
        assert_is_updated(box, old)


@on_each_board
def test_the_cable_and_dragging_take_turns(image, box, old, dicebox_1_4):
    box.power_on(flashed(old.flash, old.file, RP2040))
    with box.emulator.plugged_in() as port:
        dicebox_1_4("install", "--port", port)
    box.power_on(box.emulator.flash())
    assert box.ask("hello")["firmware"] == old.hello["firmware"], "a later start must not undo the install"
    by_cable = box.emulator.flash()

    with box.emulator.plugged_in() as port:
        dicebox("install", "--port", port)
    assert_is_updated(box, old)

    box.power_on(flashed(by_cable, old.file, RP2040))
    assert_is_updated(box, old)

    box.power_on(flashed(box.emulator.flash(), image.path.read_bytes(), RP2040))
    assert_is_updated(box, old)


@on_each_board
def test_a_ctrl_c_during_start_up_still_reaches_the_prompt(box, old):
    box.power_on(flashed(old.flash, old.file, RP2040))
    flash, cable = box.emulator.flash(), LockstepCable(box.emulator)
    ports = SimpleNamespace(timeouts=Timeouts(), open=lambda port: nullcontext(cable))
    for delay_ms in range(0, 1200, 100):
        box.emulator.power_on(flash)
        box.emulator.run(delay_ms)
        with mock.patch("time.monotonic", lambda: box.emulator.now / 1e6), stopped(ports, "emulator") as repl:
            assert not repl.is_in_image()
