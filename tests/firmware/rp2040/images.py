"""Finds the board that each MicroPython image is for."""

from dataclasses import dataclass
from pathlib import Path

from dicebox import boards
from dicebox.install import uf2


@dataclass(frozen=True)
class Image:
    path: Path
    board: boards.BoardModel

    def blank_flash(self):
        """A new board's whole flash, once it has this MicroPython."""
        layout = self.board.micropython
        flash = bytearray(b"\xff" * (layout.files_start + layout.files_sectors * uf2.SECTOR))
        for offset, page in uf2.load(self.path).pages.items():
            flash[offset : offset + len(page)] = page
        return bytes(flash)


def find(names):
    """An image for each board, the Pico's first. `names` are files, or folders that may hold others too."""
    found = {}
    for name in map(Path, names):
        paths = sorted(name.glob("*.uf2")) if name.is_dir() else [name]
        images = [Image(path.resolve(), board) for path in paths if (board := _board_for(uf2.load(path)))]
        if not images:
            raise SystemExit(
                f"The emulator is an RP2040, and {name} has no image for the Pico or the MacroPad."
            )
        found.update({image.board.name: image for image in images})
    return sorted(found.values(), key=lambda image: image.board.name != boards.DEFAULT)


def _board_for(image):
    for board in boards.built_in():
        layout = board.micropython
        if image.chip == layout.chip == "rp2040" and image.files == (
            layout.files_start,
            layout.files_sectors,
        ):
            return board
    return None
