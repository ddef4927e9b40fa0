"""The box's figures on the rp2 port, in emulated time. docs/developers/performance.md gives the method."""

import io
import math
from contextlib import redirect_stdout
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory
from unittest import mock

import mpremote.main
from littlefs import LittleFS, UserContext

from box import journal
from dicebox import boards
from dicebox.install import board_image, uf2
from dicebox.install.bundle import MAIN, folder_run_by
from dicebox.install.uf2 import PAGE, SECTOR
from dicebox.store.database import open_store
from dicebox.sync import link
from dicebox.sync.ports import Timeouts
from dicebox.sync.sync import sync_connected
from dicebox.virtual.box import VirtualBox
from dicebox.virtual.demo.habits import Habits
from dicebox.virtual.demo.hands import Hands
from dicebox.virtual.demo.players import Group
from shared_rules import lines, records
from tests.firmware.rp2040 import toured_box
from tests.firmware.rp2040.emulated_box import emulated_box
from tests.firmware.rp2040.lockstep import LockstepCable
from tests.host.install.bootsel_drive import RP2040, flashed
from tests.host.install.pty_board import PtyBoard
from tests.support.laptop import Laptop, Sockets, compiled_firmware, sync
from tests.support.played_box import MENU_GAMES
from tests.support.tours import TOURS, the_box

HEAP_TO_SPARE = 48 * 1024  # at the peak of any game
SPARE_PIN = 25  # neither board's description has it
SHORT_FOUR_DICE_GAME = ("dice=4d6", "ending=at-once", "target=50")
LARGEST_GAMES = {
    "all-play": (8, *SHORT_FOUR_DICE_GAME),
    "division": (6, "dice=4d6", "rounds=1"),
    "practice": (4, "rounds=3", "divides=strict"),
    "quiz": (4,),
}
# Each one's game, players, most rolls and settings.
LONG_GAMES = {
    "division": ("division", 6, 100, "dice=4d6", "target=9999"),
    "practice": ("practice", 4, 100, "rounds=20"),
    "cards": ("card-deal", 6, 100),
    "all_play": ("all-play", 8, 13, "dice=4d6", "target=9999"),
    "long_all_play": ("all-play", 8, 100, "dice=4d6", "target=9999"),
}

# An edge on the spare pin takes a sample, in the middle of whatever the firmware is doing.
WATCH_HEAP = f"""
import gc, machine
gc.collect()
at_start = least = gc.mem_free()
def sample(pin):
    global least
    gc.collect()
    least = min(least, gc.mem_free())
machine.Pin({SPARE_PIN}, machine.Pin.IN, machine.Pin.PULL_UP).irq(sample, machine.Pin.IRQ_FALLING)
import main
"""

# The installed firmware's own journal saves one game again and again, a few records at a time.
REPEAT_GAME = """
import os, sys
sys.path.insert(0, {folder!r})
__import__('archive').use({folder!r} + '/modules')
from box.journal import Journal
from shared_rules import records
journal, events = Journal(os.urandom, b'bench', os.statvfs('.')[2]), {events!r}
def add_game(spare_games):
    log = [records.encode(journal.end, event) for event in events]
    if journal.room() < (1 + spare_games) * sum(map(len, log)):
        return False
    session = journal.end
    return all([journal.append(session, b''.join(log[at : at + 8])) for at in range(0, len(log), 8)])
"""


def figures(image) -> dict:
    with TemporaryDirectory() as folder, emulated_box(folder, image.board) as box:
        bench = Bench(box, Path(folder), image)
        found = bench.presses() | bench.when_full() | bench.heap("practice")
        found |= in_spanish(bench.presses("language=es"))
        tours = [tour for tour in TOURS.values() if tour is not the_box.macropad or "knob" in box.board.parts]
        found |= bench.tours("es", tours)  # Spanish is the slower language
        for game in LARGEST_GAMES:
            found |= in_spanish(bench.heap(game, "language=es"))
        if image.board.name == boards.DEFAULT:  # these take long, and use the same code on every board
            found |= bench.syncs() | bench.resumes()
        return found


def in_spanish(found):
    return {f"{name}_es": value for name, value in found.items() if name != "free_heap_bytes"}


def group_at(box):
    """The pupils type their answers if the board has a button for each digit."""
    return Group(
        Hands(box, keypad="0" in box.board.parts["buttons"]),
        {},
        Random(1),
        others=Habits(slips=0.2, finds_best=0.5),
    )


def play(box, game, players, each_step=lambda: None):
    group = group_at(box)
    group.hands.start(game, players)
    while box.where.id != "end":
        each_step()
        group.step()


def go_everywhere(box):
    """Opens every game, which leaves the least heap, as MicroPython never frees a module's names."""
    hands = Hands(box)
    hands.press("ROLL", "BACK")
    hands.set("sound", "on")
    for game in MENU_GAMES:
        hands.start(game, [None, None])
        hands.press("BACK", "RIGHT", "OK")


def timed_sync(emulator, store):
    """The milliseconds that it takes, and the number of new turns."""
    began = emulator.now
    # The emulator is slower than a board, and a request sent twice would be counted twice.
    cable = link.Link("emulator", LockstepCable(emulator), Timeouts(replies=(120,)))
    with open_store(store) as db:
        synced = sync_connected(db, cable, lambda: None)
    return (emulator.now - began) / 1000, synced.new_turns


def mounted(filesystem):
    """The files, and a function that returns the filesystem as it then is."""
    flash = UserContext(buffer=bytearray(filesystem))
    files = LittleFS(
        flash,
        block_size=SECTOR,
        block_count=len(filesystem) // SECTOR,
        prog_size=PAGE,
        read_size=32,
        cache_size=1024,
    )
    return files, lambda: bytes(flash.buffer)


def filled_with_copies(filesystem):
    """Fills the log with copies of its first games, marked as synced. Playing 100,000 turns would be slow.

    The files are as long as the firmware makes them. The last is nearly full, so a few rolls begin another.
    """
    files, changed = mounted(filesystem)
    folder = next(f"data/{name}" for name in files.listdir("data") if name.startswith("log"))
    with files.open(f"{folder}/0", "rb") as file:
        log = file.read().splitlines(keepends=True)
    for name in filter(str.isdigit, files.listdir(folder)):
        files.remove(f"{folder}/{name}")

    def copies(length):
        content = b"".join(log) * (1 + length // sum(map(len, log)))
        return content[: content.index(b"\n", length - 1) + 1]

    scale = journal.file_scale(len(filesystem) // SECTOR)
    game_end = next(line for line in log if b" E " in line)  # or the box offers to carry on
    full_file = copies(scale * journal.FILE_FULL)
    last_file = copies(scale * journal.FILE_FULL - 1000) + game_end
    free = len(filesystem) - files.used_block_count * SECTOR - journal.INSTALL_ROOM
    last_start = (free // (scale * 8 * SECTOR) - 1) * len(full_file)
    new = {str(start): full_file for start in range(0, last_start, len(full_file))}
    new[str(last_start)] = last_file
    new["stored"] = lines.seal([last_start + len(last_file)])
    for name, data in new.items():
        with files.open(f"{folder}/{name}", "wb") as file:
            file.write(data)
    return changed()


def percentile_99(times):
    return sorted(times)[math.ceil(0.99 * len(times)) - 1]


class Bench:
    """Filesystems are prepared on the unix build, which is quick, and then moved to the emulator."""

    def __init__(self, box, scratch, image):
        self.box, self.emulator, self.scratch = box, box.emulator, scratch
        # As on a box that was loaded by dragging, which starts a little later.
        file = board_image.join(image.board, uf2.load(image.path), compiled_firmware())
        box.power_on(flashed(image.blank_flash(), file, RP2040))
        self.micropython = self.emulator.flash()[: image.board.micropython.files_start]
        with PtyBoard(scratch / "new", b"\xff" * box.board.micropython.files_sectors * SECTOR) as board:
            Laptop(scratch / "home").install(board.port, board=box.board.name)
            self.main = board.files()[MAIN]
        self.folder = folder_run_by(self.main)
        self.empty = board.flash.read_bytes()
        self.game, self.turns_a_game = self.sample_game("sample", "division", [3, 1, 4, 2])
        self.used = self.with_games(self.empty, math.ceil(2000 / self.turns_a_game))
        if box.board.name == boards.DEFAULT:
            with PtyBoard(scratch / "full", self.with_games(self.empty, 10**6, spare_games=1)) as board:
                self.turns_held = self.sync(board.port, "full").new_turns
            self.full = board.flash.read_bytes()
        else:
            self.full = filled_with_copies(self.used)

    def sample_game(self, store, game, players, *settings, most_rolls=math.inf):
        """Its events, and its number of turns."""
        with VirtualBox(self.scratch, self.scratch / store, seed=1) as virtual:
            group, port = group_at(virtual), virtual.plug()
            if settings:
                with link.connect(Sockets(self.scratch), port) as box:
                    box.ask("settings", *settings)
            group.hands.start(game, players)
            rolls = 0
            while virtual.where.id != "end" and rolls <= most_rolls:
                rolls += virtual.where.id in ("turn", "whose-roll")
                group.step()
            turns = self.sync(port, store).new_turns
        with open_store(self.scratch / "stores" / store) as db:
            log = db.execute("SELECT line FROM records ORDER BY position").fetchall()
        return [records.decode(line)[1] for (line,) in log], turns

    def start(self, filesystem):
        self.box.presses.clear()
        return self.box.power_on(self.micropython + filesystem)

    def presses(self, *settings):
        box = self.box
        self.start(self.used)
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

    def tours(self, language, tours):
        """The slowest press that saves nothing."""
        self.box.presses.clear()
        for tour in tours:
            toured = toured_box.TouredBox(self.box, self.scratch / "tour", self.with_code)
            toured.power_on(self.micropython + self.empty)
            toured_box.take(tour, toured, language)
        plain = [press for press in self.box.presses if not press.saved]
        slowest = max(plain, key=lambda press: press.to_first_frame_ms)
        return {
            "tour_presses": len(plain),
            "tour_worst_ms": slowest.to_first_frame_ms,
            "tour_worst_screen": slowest.screen_id,
        }

    def with_code(self, flash, code):
        """Puts code into main.py, just before it creates the app."""
        files, changed = mounted(flash[len(self.micropython) :])
        with files.open(MAIN, "wb") as file:
            file.write(self.main.replace(b"\napp = ", code.encode() + b"\napp = "))
        return self.micropython + changed()

    def when_full(self):
        result = {"start_empty_ms": self.start(self.empty)}
        result["start_full_ms"] = self.start(self.with_games(self.full, 1))
        self.start(self.full)
        Hands(self.box).press(*["ROLL"] * 50)
        saving = [press.to_first_frame_ms for press in self.box.presses if press.saved]
        assert len(saving) == 50
        return result | {"full_saving_press_mean_ms": mean(saving), "full_saving_press_worst_ms": max(saving)}

    def syncs(self):
        result = {"turns_held": self.turns_held}
        self.start(self.used)
        result["fetch_ms"], result["fetched_turns"] = timed_sync(self.emulator, self.scratch / "stores/fetch")
        result["mpremote_cp_ms"] = self.timed_copy()
        result["one_game_from_empty_ms"] = self.one_game_syncs(self.empty, "empty")
        result["one_game_from_full_ms"] = self.one_game_syncs(self.full, "full")
        return result

    def one_game_syncs(self, filesystem, store):
        """The mean of several, as an erase falls in only some of them."""
        times = []
        for _ in range(5):
            self.start(self.with_games(filesystem, 1))
            took, turns = timed_sync(self.emulator, self.scratch / "stores" / store)
            assert turns == self.turns_a_game
            times.append(took)
            filesystem = self.emulator.flash()[len(self.micropython) :]
        return mean(times)

    def heap(self, game, *settings):
        free, peak = self.peak_heap(game, *LARGEST_GAMES[game], *settings)
        return {"free_heap_bytes": free, f"heap_{game.replace('-', '_')}_bytes": peak}

    def resumes(self):
        """From OK at "Carry on?" to the game's own screen, and the longest that the picture stands still."""
        box, emulator, result = self.box, self.emulator, {}
        for name, (game, players, rolls, *settings) in LONG_GAMES.items():
            events, turns = self.sample_game(name, game, [None] * players, *settings, most_rolls=rolls)
            unfinished = [event for event in events if event != [records.END]]
            self.start(self.with_games(self.empty, 1, events=unfinished))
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

    def with_games(self, filesystem, count, spare_games=0, events=None):
        with PtyBoard(self.scratch / "filling", filesystem) as board, board.stopped() as repl:
            repl.run(REPEAT_GAME.format(folder=self.folder, events=events or self.game))
            for _ in range(count):
                if not repl.evaluate(f"add_game({spare_games})"):
                    break
        return board.flash.read_bytes()

    def sync(self, port, store):
        with open_store(self.scratch / "stores" / store) as db:
            return sync(db, port)

    def timed_copy(self):
        began = self.emulator.now
        command = ["mpremote", "connect", "emulator", "cp", "-r", ":data", str(self.scratch)]
        with mock.patch("sys.argv", command), LockstepCable(self.emulator), redirect_stdout(io.StringIO()):
            assert mpremote.main.main() == 0
        return (self.emulator.now - began) / 1000

    def peak_heap(self, game, players, *settings, files=None, each_step=lambda: None):
        """The bytes that are free before the firmware starts, and the most of them that it holds."""
        box, emulator = self.box, self.emulator
        self.start(files or self.empty)
        box.ask("settings", *settings)
        emulator.exchange(b"\x03", b">>> ")
        emulator.exchange(b"\x01\x04", b"soft reboot\r\nraw REPL; CTRL-B to exit\r\n>")
        emulator.exchange(WATCH_HEAP.encode() + b"\x04", b"OK")
        box.settle()
        go_everywhere(box)

        def sample():
            emulator.set_pin(SPARE_PIN, False)
            emulator.set_pin(SPARE_PIN, True)

        with mock.patch.object(box, "during_press", sample):
            play(box, game, [None] * players, each_step)
        assert box.ask("status")["crash"] == "0"
        emulator.exchange(b"\x03", b"\x04>")
        heard = emulator.exchange(b"print(at_start, at_start - least)\x04", b"\x04\x04>")
        return map(int, heard.strip(b"OK\x04>\r\n").split())
