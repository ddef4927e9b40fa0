"""Installing, playing and syncing on an emulated Pico: `make test-rp2040 UF2=FILE`."""

import csv
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from dicebox import paths
from dicebox.virtual.box import VirtualBox
from tests.rp2040.emulated_box import emulated_box
from tests.rp2040.measure import figures, go_everywhere, group_at
from tests.rp2040.pico import flash_with
from tests.support.played_box import MENU_GAMES

UF2 = os.environ.get("DICEBOX_UF2")
pytestmark = [
    pytest.mark.needs_user_file,
    pytest.mark.skipif(not UF2, reason="needs a MicroPython image: make test-rp2040 UF2=FILE"),
]


def dicebox(*arguments):
    command = [Path(sys.executable).with_name("dicebox"), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The flash of a blank Pico after `dicebox install`."""
    folder = tmp_path_factory.mktemp("installed")
    with emulated_box(folder) as box, pytest.MonkeyPatch.context() as patch:
        patch.setenv("DICEBOX_HOME", str(folder / "home"))
        box.pico.power_on(flash_with(UF2))
        box.pico.run(500)
        with box.pico.plugged_in() as port:
            assert "is ready" in dicebox("install", "--port", port)
        box.settle()
        assert "Press ROLL" in box.screen
        return box.pico.flash()


@pytest.fixture
def box(installed, tmp_path):
    with emulated_box(tmp_path) as box:
        box.power_on(installed)
        yield box
        assert box.ask("status")["crash"] == "0", box.ask("crash")


def test_the_bus_carries_the_same_pixels_as_in_the_virtual_box(box):
    with VirtualBox(paths.home()) as virtual:
        for each in (box, virtual):
            each.press("OK")  # past the home screen, where each has its own name
        for button in ("OK", "RIGHT", "OK", "LEFT", "OK"):
            assert any(box.pixels()) and (box.screen, box.pixels()) == (virtual.screen, virtual.pixels())
            box.press(button)
            virtual.press(button)


def test_a_game_survives_a_power_cut_and_reaches_the_export(box, tmp_path):
    box.ask("settings", "target=60")
    group = group_at(box)
    group.hands.start("division", [1, 2])
    box.press("ROLL")
    rolled = box.pixels()[: 4 * 128]  # the dice. The move below them is drawn by lot
    box.power_on(box.pico.flash())
    box.press("OK")
    assert box.pixels().startswith(rolled)
    group.play_to_the_end()
    shown = dict(re.findall(r"(Pupil \d)\]? (\d+)", box.screen))

    with box.pico.plugged_in() as port:
        dicebox("sync", "--port", port)
        assert "MPU-6050" in dicebox("doctor", "--port", port)
    dicebox("export", tmp_path / "scores.csv")
    with (tmp_path / "scores.csv").open(encoding="utf-8-sig") as scores:
        totals = [row["total"] for row in csv.DictReader(scores)]
    assert totals == [shown["Pupil 1"], shown["Pupil 2"]]


@pytest.mark.parametrize("game", MENU_GAMES)
def test_every_game_loads_and_plays_within_the_small_stack(box, game):
    group = group_at(box)
    group.hands.start(game, [None, None])
    for _ in range(10):
        group.step()
    assert int(box.ask("hello")["end"]) > 0


def test_quick_roll_and_the_tools_load(box):
    hands = group_at(box).hands
    hands.set("form", "choose")
    assert box.ask("settings")["form"] == "choose"
    hands.press("ROLL", "ROLL", "BACK", "OK")
    hands.choose("self_test", "LEFT")
    assert "mpu6050" in box.screen


def test_the_heap_keeps_a_large_piece_free(box):
    go_everywhere(box)
    box.pico.exchange(b"\x03", b">>> ")
    assert b"32768\r\n" in box.pico.exchange(b"len(bytearray(32 * 1024))\r", b">>> ")
    box.power_on(box.pico.flash())


def test_an_update_keeps_the_games(box):
    box.press("ROLL")
    before = box.ask("hello")
    with box.pico.plugged_in() as port:
        dicebox("install", "--port", port)
    after = box.ask("hello")
    assert (after["id"], after["end"]) == (before["id"], before["end"]) and int(after["end"]) > 0


def test_the_figures():
    measured = figures(UF2)
    print("".join(f"\n{name:24}{value:10,.0f}" for name, value in measured.items()))
    assert measured["fetched_turns"] >= 2000 and all(value > 0 for value in measured.values())
    peak = max(value for name, value in measured.items() if name.startswith("heap_"))
    assert peak <= 0.62 * measured["free_heap_bytes"]
