"""Installing, playing and syncing on an emulated Pico and MacroPad: `make test-rp2040 IMAGES=DIR`."""

import csv
import re
import shutil

import pytest

from dicebox.common import languages, paths
from dicebox.store.database import open_store
from dicebox.virtual.box import VirtualBox
from tests.firmware.rp2040.emulated_box import emulated_box, sensor_of
from tests.firmware.rp2040.emulator_tests import (
    MARKS,
    dicebox,
    noise,
    on_a_macropad,
    on_each_board,
    on_one_board,
)
from tests.firmware.rp2040.flashes import Flashes
from tests.firmware.rp2040.lockstep import timed_sync
from tests.firmware.rp2040.playing import SHORT_FOUR_DICE_GAME, group_at, peak_heap
from tests.host.install.bootsel_drive import RP2040, flashed
from tests.support import school
from tests.support.played_box import MENU_GAMES

pytestmark = MARKS

HEAP_TO_SPARE = 48 * 1024  # at the peak of any game
LARGEST_GAMES = {
    "all-play": (8, *SHORT_FOUR_DICE_GAME),
    "division": (6, "dice=4d6", "rounds=1"),
    "practice": (4, "rounds=3", "divides=strict"),
    "quiz": (4,),
}


def dragged_on(image, folder, flash):
    """The flash after the file that `dicebox image` writes has been dragged onto the board."""
    file = folder / "new.uf2"
    dicebox("image", file, "--board", image.board.name, "--uf2", image.path)
    return flashed(flash, file.read_bytes(), RP2040)


@pytest.fixture
def unpowered(image, tmp_path):
    with emulated_box(tmp_path, image.board) as box:
        yield box
        assert box.ask("status")["crash"] == "0", box.ask("crash")


@pytest.fixture
def box(image, unpowered, tmp_path):
    unpowered.power_on(dragged_on(image, tmp_path, noise(image)))
    return unpowered


@on_each_board
def test_an_image_starts_a_new_box_whatever_the_flash_held(image, box, tmp_path):
    ids = []
    for rolls in (2, 1):
        assert "Press ROLL" in box.screen and box.ask("hello")["end"] == "0"
        for _ in range(rolls):
            box.press("ROLL")
        assert timed_sync(box.emulator, tmp_path / "store")[1] == rolls
        ids.append(box.ask("hello")["id"])
        box.power_on(flashed(noise(image), (tmp_path / "new.uf2").read_bytes(), RP2040))
    assert ids[0] != ids[1]


@on_each_board
def test_the_bus_carries_the_same_pixels_as_in_the_virtual_box(box):
    with VirtualBox(paths.home(), board=box.board) as virtual:
        for pressed in (box, virtual):
            pressed.press("OK")  # past the home screen, where each has its own name
        for button in ("OK", "RIGHT", "OK", "LEFT", "OK"):
            assert any(box.pixels()) and (box.screen, box.pixels()) == (virtual.screen, virtual.pixels())
            if "lights" in box.board.parts:
                assert {"OK", "BACK"} <= box.lit_keys() == set(virtual.do("measure", False)["lit_keys"])
            box.press(button)
            virtual.press(button)


@on_a_macropad
def test_no_detent_is_lost_or_doubled_while_the_flash_is_erased(box):
    hands, emulator = group_at(box).hands, box.emulator
    hands.press("OK", "OK", "OK", "RIGHT")
    assert (box.where.id, box.where.picked) == ("pupil", "1")
    turn = ["RIGHT"] * 20 + ["LEFT"] * 3 + ["RIGHT"] * 17  # 60 ms, so it outlasts the erase
    emulator.schedule_pins(box.knob_edges(turn, 1.5), at_erase=True)
    first_event, target = len(emulator.events), 100
    while not any(event[1] == "erase" for event in emulator.events[first_event:]):
        box.ask("settings", f"target={(target := target + 1)}")
    box.settle(first_event)
    assert box.where.picked == "35"


@on_a_macropad
def test_the_deepest_screen_leaves_stack_for_a_sync_and_an_interrupt(box):
    hands, emulator = group_at(box).hands, box.emulator
    hands.press("OK", "OK")
    hands.choose("box", "LEFT")
    hands.press("0")
    assert box.where.id == "illegal"
    emulator.schedule_pins(box.knob_edges(["RIGHT"] * 40, 1.5), at_erase=True)
    first_event, target = len(emulator.events), 100
    while not any(event[1] == "erase" for event in emulator.events[first_event:]):
        box.ask("settings", f"target={(target := target + 1)}")


@on_each_board
def test_install_play_cut_the_power_update_sync_and_export(image, unpowered, tmp_path):
    box = unpowered
    box.emulator.power_on(image.blank_flash())
    box.emulator.run(1000)
    with box.emulator.plugged_in() as port:
        assert "is ready" in dicebox("install", "--port", port, "--board", image.board.name)
    box.settle()
    assert "Press ROLL" in box.screen

    box.ask("settings", "target=60")
    group = group_at(box)
    group.hands.start("division", [1, 2])
    box.press("ROLL")
    rolled = box.pixels()[: 4 * 128]  # the dice. The move below them is drawn by lot
    box.power_on(box.emulator.flash())
    box.press("OK")
    assert box.pixels().startswith(rolled)
    group.play_to_the_end()
    shown = dict(re.findall(r"(Pupil \d)\]? (\d+)", box.screen))

    before = box.ask("hello")
    with box.emulator.plugged_in() as port:
        dicebox("install", "--port", port)
        dicebox("sync", "--port", port)
        assert sensor_of(box.board) in dicebox("doctor", "--port", port).lower().replace("-", "")
    after = box.ask("hello")
    assert (after["id"], after["end"], after["board"]) == (before["id"], before["end"], image.board.name)
    dicebox("export", tmp_path / "scores.csv")
    with (tmp_path / "scores.csv").open(encoding="utf-8-sig") as scores:
        totals = [row["total"] for row in csv.DictReader(scores)]
    assert totals == [shown["Pupil 1"], shown["Pupil 2"]]


@on_one_board
@pytest.mark.parametrize("game", MENU_GAMES)
def test_every_game_loads_and_plays_within_the_small_stack(box, game):
    group = group_at(box)
    group.hands.start(game, [None, None])
    for _ in range(10):
        group.step()
    assert int(box.ask("hello")["end"]) > 0


@on_one_board
def test_quick_roll_and_the_tools_load(box):
    hands = group_at(box).hands
    hands.set("form", "choose")
    assert box.ask("settings")["form"] == "choose"
    hands.press("ROLL", "ROLL", "BACK", "OK")
    hands.choose("self_test", "LEFT")
    assert box.where.id == "self-test"


@on_each_board
@pytest.mark.parametrize("language", list(languages.available())[1:])  # English loads no table
@pytest.mark.parametrize("game", LARGEST_GAMES)
def test_the_largest_games_leave_48_kb_free_and_a_sync_works_on_each_screen(
    image, unpowered, game, language, tmp_path
):
    flashes, screens = Flashes(unpowered, tmp_path, image), set()
    with open_store(tmp_path / "teacher") as db:
        school.build(db, turns=100, pupils=school.children(35), weeks=1)

    def sync_if_on_a_new_screen():
        """To a laptop that has met no box, so that each sync has the largest replies."""
        if (screen := unpowered.where.id) not in screens:
            screens.add(screen)
            laptop = shutil.copytree(tmp_path / "teacher", tmp_path / f"laptop-{len(screens)}")
            assert timed_sync(unpowered.emulator, laptop)[1] >= 4 * flashes.turns_a_game
            assert unpowered.ask("where")["id"] == screen

    flashes.start(flashes.with_games(flashes.empty, 4))
    players, *settings = *LARGEST_GAMES[game], f"language={language}"
    free, peak = peak_heap(unpowered, game, players, settings, sync_if_on_a_new_screen)
    flashes.start(flashes.empty)
    print(f"{free - peak:,} of {free:,} bytes are free at the peak. Synced on {sorted(screens)}")
    assert peak > 0 and free - peak >= HEAP_TO_SPARE and len(screens) > 2
