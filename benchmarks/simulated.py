"""The box's figures on MicroPython's unix build, under the same names as the emulator's.

Presses are in simulated time, which counts the bus and the flash but not the processor. The rest is this
computer's time, so only the ratios mean much.
"""

import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from statistics import mean, median, quantiles
from tempfile import TemporaryDirectory

from dicebox.store.database import open_store
from dicebox.sync import link
from shared_rules import wire
from shared_rules.setting_table import RECOMMENDED
from tests.host.install.pty_board import PtyBoard
from tests.support import logs, micropython
from tests.support import modelled_lesson as lesson
from tests.support.command import dicebox
from tests.support.laptop import Sockets, sync
from tests.support.played_box import AVERAGE_PUPIL, PlayedBox, on_flash

RUNS = 7


def new_box(scratch, name, turns=0, **options):
    box = PlayedBox(Path(scratch, name), micropython.find(), **options)
    if turns:
        box.plant(logs.as_files(logs.division_log(turns)))
    return box


def milliseconds(action):
    began = time.perf_counter()
    action()
    return (time.perf_counter() - began) * 1000


def figures():
    with TemporaryDirectory() as scratch:
        return (
            presses(scratch)
            | by_size(scratch, "empty", 1)
            | by_size(scratch, "full", 12_000)
            | fetch(scratch)
        )


def presses(scratch):
    times = {False: [], True: []}
    with new_box(scratch, "presses", 20, erase_ms=45) as box:
        box.settings(target=2000)
        box.start("division", [1, 2, 3, 4])
        press = box.box.press

        def timed_press(name):
            operations = box.measure()["flash"]["operations"]
            press(name)
            if first_frame_us := box.box.reply["first_frame_us"]:
                times[box.measure()["flash"]["operations"] > operations].append(first_frame_us / 1000)

        box.box.press = timed_press
        box.group(AVERAGE_PUPIL).play_to_the_end()
    return {"press_p99_ms": quantiles(times[False], n=100)[-1], "saving_press_mean_ms": mean(times[True])}


def by_size(scratch, name, turns):
    with new_box(scratch, name, turns) as box, open_store(Path(scratch, name, "store")) as db:
        start, port, syncs = median(milliseconds(box.box.reboot) for _ in range(RUNS)), box.box.plug(), []
        held = len(box.log())
        held = turns * (held + int(box.ask("status")["room"])) // held
        sync(db, port)
        for _ in range(RUNS):
            box.start("division", [1, 2])
            box.group().play_to_the_end()
            box.press("BACK")
            syncs.append(milliseconds(lambda: sync(db, port)))
    return {f"start_{name}_ms": start, f"one_game_from_{name}_ms": median(syncs), "turns_held": held}


def fetch(scratch):
    with (
        new_box(scratch, "fetch", 2000) as box,
        link.connect(Sockets(Path(scratch)), box.box.plug()) as cable,
    ):

        def read_all(position=0):
            while data := cable.fetch("read", position, wire.MAX_READ):
                position += len(data)

        ours = median(milliseconds(read_all) for _ in range(RUNS))
    on_flash(Path(scratch, "copy"), micropython.find(), logs.as_files(logs.division_log(2000)), blocks=352)
    with PtyBoard(Path(scratch, "board"), Path(scratch, "copy", "flash.img").read_bytes()) as board:

        def mpremote(*words):
            command = [sys.executable, "-m", "mpremote", "connect", board.port, *words]
            return milliseconds(lambda: subprocess.run(command, cwd=scratch, check=True, capture_output=True))

        theirs = mpremote("cp", "-r", ":data", ".") - mpremote("exec", "pass")
    return {"fetch_ms": ours, "mpremote_cp_ms": theirs}


def lesson_figures(lessons=10, answers=2000):
    found = {}
    with TemporaryDirectory() as scratch:
        for game, options in (("practice", {}), ("quiz", {}), ("all-play", RECOMMENDED), ("division", {})):
            found[game] = []
            for seed in range(1, lessons + 1):
                with new_box(scratch, f"{game}{seed}", seed=seed) as box:
                    box.settings(**options)
                    played = lesson.Lesson(box, game, seed)
                    found[game].append((played.new_divisions(), played.first_game_ended_s))
        for step in range(1, 6):
            with new_box(scratch, f"step{step}", seed=step) as box:
                found[step] = lesson.settled_share(box, step, answers)
    return found


def laptop_figures():
    """Those that do not depend on which box is measured."""
    found = {}
    with TemporaryDirectory() as scratch:
        with new_box(scratch, "sync", 2000) as box:
            command = ("sync", "--port", box.box.plug())
            found["whole_sync_ms"] = milliseconds(lambda: dicebox(*command, env={"DICEBOX_HOME": scratch}))
        found.update(lesson.presses_a_turn(partial(new_box, scratch)))
    return found
