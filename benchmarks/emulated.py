"""The box's figures on the rp2 port, in emulated time. docs/developers/performance.md gives the method."""

import io
import math
from contextlib import redirect_stdout
from itertools import pairwise
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from unittest import mock

import mpremote.main

from dicebox import boards
from dicebox.virtual.demo.hands import Hands
from shared_rules import records
from tests.firmware.rp2040 import toured_box
from tests.firmware.rp2040.emulated_box import emulated_box
from tests.firmware.rp2040.flashes import Flashes
from tests.firmware.rp2040.lockstep import LockstepCable, timed_sync
from tests.firmware.rp2040.playing import SHORT_FOUR_DICE_GAME, play
from tests.support.tours import TOURS, the_box

SLOWEST_PRESS_MS = 60  # the goal
# Each one's game, players, most rolls and settings.
LONG_GAMES = {
    "division": ("division", 6, 100, "dice=4d6", "target=9999"),
    "practice": ("practice", 4, 100, "rounds=20"),
    "cards": ("card-deal", 6, 100),
    "all_play": ("all-play", 8, 13, "dice=4d6", "target=9999"),
    "long_all_play": ("all-play", 8, 100, "dice=4d6", "target=9999"),
}


def figures(image) -> dict:
    with TemporaryDirectory() as folder, emulated_box(folder, image.board) as box:
        flashes = Flashes(box, Path(folder), image)
        found = presses(flashes) | when_full(flashes)
        found |= {f"{name}_es": value for name, value in presses(flashes, "language=es").items()}
        tours = [tour for tour in TOURS.values() if tour is not the_box.macropad or "knob" in box.board.parts]
        found |= toured(flashes, "es", tours)  # Spanish is the slower language
        if image.board.name == boards.DEFAULT:  # these take long, and use the same code on every board
            found |= syncs(flashes) | resumes(flashes)
        return found


def percentile_99(times):
    return sorted(times)[math.ceil(0.99 * len(times)) - 1]


def presses(flashes, *settings):
    box = flashes.box
    flashes.start(flashes.used)
    box.ask("settings", *settings)
    box.settle()
    play(box, "division", [3, 1, 4, 2])
    Hands(box).press("BACK", *["ROLL", "OK"] * 10, "BACK", "BACK")
    box.ask("settings", *SHORT_FOUR_DICE_GAME)
    play(box, "all-play", [1, 2, 3])
    plain = [press.to_first_frame_ms for press in box.presses if not press.saved]
    saving = [press.to_first_frame_ms for press in box.presses if press.saved]
    return {
        "presses": len(plain),
        "press_median_ms": median(plain),
        "press_p99_ms": percentile_99(plain),
        "press_worst_ms": max(plain),
        "saving_presses": len(saving),
        "saving_press_mean_ms": mean(saving),
        "saving_press_p99_ms": percentile_99(saving),
    }


def toured(flashes, language, tours):
    """The slowest press that saves nothing."""
    flashes.box.presses.clear()
    for tour in tours:
        box = toured_box.TouredBox(flashes.box, flashes.scratch / "tour", flashes.with_code)
        box.power_on(flashes.micropython + flashes.empty)
        toured_box.take(tour, box, language)
    plain = [press for press in flashes.box.presses if not press.saved]
    slowest = max(plain, key=lambda press: press.to_first_frame_ms)
    return {
        "tour_presses": len(plain),
        "tour_slow": sum(press.to_first_frame_ms > SLOWEST_PRESS_MS for press in plain),
        "tour_worst_ms": slowest.to_first_frame_ms,
        "tour_worst_screen": slowest.screen_id,
    }


def when_full(flashes):
    result = {"first_start_ms": flashes.first_start_ms, "start_empty_ms": flashes.start(flashes.empty)}
    result["start_full_ms"] = flashes.start(flashes.with_games(flashes.full, 1))
    flashes.start(flashes.full)
    Hands(flashes.box).press(*["ROLL"] * 50)
    saving = [press.to_first_frame_ms for press in flashes.box.presses if press.saved]
    assert len(saving) == 50
    return result | {"full_saving_press_mean_ms": mean(saving), "full_saving_press_worst_ms": max(saving)}


def syncs(flashes):
    result = {}
    flashes.start(flashes.used)
    result["fetch_ms"], result["fetched_turns"] = timed_sync(
        flashes.box.emulator, flashes.scratch / "stores/fetch"
    )
    result["mpremote_cp_ms"] = timed_copy(flashes)
    result["one_game_from_empty_ms"] = one_game_syncs(flashes, flashes.empty, "empty")
    result["one_game_from_full_ms"] = one_game_syncs(flashes, flashes.full, "full")
    return result | {"turns_held": flashes.turns_held}


def one_game_syncs(flashes, filesystem, store):
    """The mean of several, as an erase falls in only some of them."""
    times = []
    for _ in range(5):
        flashes.start(flashes.with_games(filesystem, 1))
        took, turns = timed_sync(flashes.box.emulator, flashes.scratch / "stores" / store)
        assert turns == flashes.turns_a_game
        times.append(took)
        filesystem = flashes.box.emulator.flash()[len(flashes.micropython) :]
    return mean(times)


def timed_copy(flashes):
    began = flashes.box.emulator.now
    command = ["mpremote", "connect", "emulator", "cp", "-r", ":data", str(flashes.scratch)]
    with mock.patch("sys.argv", command), LockstepCable(flashes.box.emulator), redirect_stdout(io.StringIO()):
        assert mpremote.main.main() == 0
    return (flashes.box.emulator.now - began) / 1000


def resumes(flashes):
    """From OK at "Carry on?" to the game's own screen, and the longest that the picture stands still."""
    box, emulator, result = flashes.box, flashes.box.emulator, {}
    for name, (game, players, rolls, *settings) in LONG_GAMES.items():
        events, turns = flashes.sample_game(name, game, [None] * players, *settings, most_rolls=rolls)
        unfinished = [event for event in events if event != [records.END]]
        flashes.start(flashes.with_games(flashes.empty, 1, events=unfinished))
        assert box.where.id == "carry-on"
        began, first_event = emulator.now, len(emulator.events)
        box.press("OK")
        while box.where.id == "loading":
            box.settle(first_event)
        times = [began, *(time for time, _ in box.pixel_writes(first_event))]
        result[f"resume_{name}_turns"] = turns
        result[f"resume_{name}_ms"] = (times[-1] - began) / 1000
        result[f"resume_{name}_still_ms"] = max(b - a for a, b in pairwise(times)) / 1000
    return result
