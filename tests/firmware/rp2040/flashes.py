"""Filesystems for the emulated box. They are prepared on the unix build, which is much quicker."""

import math
from functools import cached_property

from littlefs import LittleFS, UserContext

from box import journal
from dicebox import boards
from dicebox.install import board_image, uf2
from dicebox.install.bundle import MAIN, folder_run_by
from dicebox.install.uf2 import PAGE, SECTOR
from dicebox.store.database import open_store
from dicebox.sync import link
from dicebox.virtual.box import VirtualBox
from shared_rules import lines, records
from tests.firmware.rp2040.playing import group_at
from tests.host.install.bootsel_drive import RP2040, flashed
from tests.host.install.pty_board import PtyBoard
from tests.support.laptop import Laptop, Sockets, compiled_firmware, sync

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


class Flashes:
    """`empty` has the firmware and no games, `used` has 2,000 turns, and `full` has a full, synced log."""

    def __init__(self, box, scratch, image):
        self.box, self.scratch = box, scratch
        # As on a box that was loaded by dragging, which starts a little later.
        file = board_image.join(image.board, uf2.load(image.path), compiled_firmware())
        self.first_start_ms = box.power_on(flashed(image.blank_flash(), file, RP2040))
        self.micropython = box.emulator.flash()[: image.board.micropython.files_start]
        with PtyBoard(scratch / "new", b"\xff" * box.board.micropython.files_sectors * SECTOR) as board:
            Laptop(scratch / "home").install(board.port, board=box.board.name)
            self.main = board.files()[MAIN]
        self.folder = folder_run_by(self.main)
        self.empty = board.flash.read_bytes()
        self.game, self.turns_a_game = self.sample_game("sample", "division", [3, 1, 4, 2])

    @cached_property
    def used(self):
        return self.with_games(self.empty, math.ceil(2000 / self.turns_a_game))

    @cached_property
    def full(self):
        """On a Pico, this also counts `turns_held`."""
        if self.box.board.name != boards.DEFAULT:
            return filled_with_copies(self.used)
        with PtyBoard(self.scratch / "full", self.with_games(self.empty, 10**6, spare_games=1)) as board:
            self.turns_held = self.sync(board.port, "full").new_turns
        return board.flash.read_bytes()

    def start(self, filesystem):
        """Powers the box on, and returns the milliseconds until its first screen."""
        self.box.presses.clear()
        return self.box.power_on(self.micropython + filesystem)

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

    def with_code(self, flash, code):
        """Puts code into main.py, just before it creates the app."""
        files, changed = mounted(flash[len(self.micropython) :])
        with files.open(MAIN, "wb") as file:
            file.write(self.main.replace(b"\napp = ", code.encode() + b"\napp = "))
        return self.micropython + changed()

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
