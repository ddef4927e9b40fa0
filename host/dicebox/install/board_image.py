"""`dicebox image`: makes the one file to drag onto a board, new or used.

A bootloader writes every block that it is given, so the file must not address the region that holds the
games. It has a small filesystem of its own just after MicroPython, which is patched to mount that one.
firmware/boot.py then takes over. docs/developers/installing.md has the whole design.
"""

import json
import struct
import zlib
from typing import Any

from littlefs import LittleFS, LittleFSError, UserContext

from dicebox import boards
from dicebox.boards import BoardModel
from dicebox.common import paths
from dicebox.common.errors import Problem
from dicebox.install import official
from dicebox.install.bundle import Bundle
from dicebox.install.deploy import files_for
from dicebox.install.uf2 import PAGE, SECTOR, Image

# These go in as source, so that making an image needs no compiler.
_START_UP = ("boot.py", "install_after_drag.py", "regions.py")
_MARKER = "dragged"


def join(board: BoardModel, micropython: Image, bundle: Bundle | None) -> bytes:
    """The content of the .uf2 file. With no bundle, it brings only MicroPython and the check of the board."""
    _check(micropython, board)
    start, count = _free_sectors(micropython, board)
    patched = _mounting(micropython, filesystem_of(board), (start, count))
    sectors = _filesystem(_files(board, bundle), count)
    return patched.with_sectors({start + number * SECTOR: sector for number, sector in sectors.items()})


def filesystem_of(board: BoardModel) -> tuple[int, int]:
    """Its start in the flash, and its number of sectors."""
    wanted = board.micropython
    if wanted.chip == "other" or not (wanted.files_start and wanted.files_sectors):
        raise Problem(
            f"The description of {board.title} does not say enough to make an image",
            "under [micropython], give files_start and files_sectors. The chip must be rp2040 or rp2350",
        )
    return wanted.files_start, wanted.files_sectors


def _check(image: Image, board: BoardModel) -> None:
    """Nothing is there to report a mismatch on the board itself, which would simply not start."""
    build = board.micropython.image
    start, count = filesystem_of(board)
    cure = f"use {official.file_name(build) if build else 'its own'} from micropython.org/download"
    is_other_build = build and image.machine and f"{build}\0".encode() not in image.program
    if image.version != official.VERSION:
        raise Problem("That MicroPython is not version {}.{}".format(*official.VERSION), cure)
    if image.chip != board.micropython.chip or is_other_build:
        theirs = image.machine or image.chip.upper()
        raise Problem(f"That MicroPython is for the {theirs}, not for the {board.title}", cure)
    if image.files and image.files != (start, count):
        raise Problem(
            f"That MicroPython does not keep its files where the description of {board.title} says",
            f"{cure}, or set files_start = {image.files[0]:#x} and files_sectors = {image.files[1]}",
        )


def _free_sectors(image: Image, board: BoardModel) -> tuple[int, int]:
    """Those between MicroPython and the first place where any board keeps games, as it may be on that one."""
    start = image.spare_sector + SECTOR
    end = min(filesystem_of(model)[0] for model in (board, *boards.built_in()))
    if end - start < 2 * SECTOR:
        raise _no_room()
    return start, (end - start) // SECTOR


def _no_room() -> Problem:
    return Problem(
        "That MicroPython is too large to share one file with the game, as a Pico W's is",
        "load the board with `dicebox install --uf2 FILE` instead",
    )


def _mounting(image: Image, usual: tuple[int, int], small: tuple[int, int]) -> Image:
    """Changes the start and size of `rp2.Flash()`, which MicroPython mounts at power-on, or formats.

    They are two words of its initialised data. `rp2.Flash(start=0)` has its own, and is not affected.
    """
    old, new = (struct.pack("<2I", start, count * SECTOR) for start, count in (usual, small))
    try:
        return image.patched(old, new)
    except ValueError as error:
        raise Problem(
            f"That MicroPython cannot be made safe for a used box, as the place of its files {error}",
            "use the file from micropython.org/download, or load the board with `dicebox install`",
        ) from error


def _files(board: BoardModel, bundle: Bundle | None) -> dict[str, bytes]:
    program = files_for(board, bundle) if bundle else {}
    # The size of the flash tells the built-in boards apart. A maker's board may have any size.
    others = boards.built_in() if board.name in boards.BUILT_IN else []
    plan = {
        "region": filesystem_of(board),
        "other_regions": [
            filesystem_of(other) for other in others if other.micropython.chip == board.micropython.chip
        ],
        "built_in": boards.BUILT_IN,
        "folder": bundle and bundle.folder,
        "crcs": {path: zlib.crc32(content) for path, content in program.items()},
    }
    return {
        **{name: (paths.FIRMWARE / name).read_bytes() for name in _START_UP},
        **{f"program/{path}": content for path, content in program.items()},
        "plan.json": json.dumps(plan).encode(),
        _MARKER: b"",
    }


class _Flash(UserContext):
    """Notes the sectors that littlefs reads or writes.

    littlefs keeps a folder in a pair of sectors, and takes the one with the higher revision. It reads both
    but may write only one. The other must be in the image too, or an old filesystem's sector could win.
    """

    def __init__(self, count: int) -> None:
        super().__init__(count * SECTOR)
        self.used: set[int] = set()

    def read(self, cfg: Any, block: int, off: int, size: int) -> bytearray:
        self.used.add(block)
        return super().read(cfg, block, off, size)

    def erase(self, cfg: Any, block: int) -> int:
        self.used.add(block)
        return super().erase(cfg, block)


def _filesystem(files: dict[str, bytes], count: int) -> dict[int, bytes]:
    """The sectors in use, by number. The settings are those of MicroPython's rp2 port."""
    flash = _Flash(count)
    filesystem = LittleFS(
        flash,
        block_size=SECTOR,
        block_count=count,
        prog_size=PAGE,
        read_size=32,
        cache_size=1024,
        disk_version=0x0002_0001,  # a board reformats a filesystem whose version is later than its own
    )
    try:
        for path, content in files.items():
            if folder := path.rpartition("/")[0]:
                filesystem.makedirs(folder, exist_ok=True)
            with filesystem.open(path, "wb") as file:
                file.write(content)
    except LittleFSError as error:
        raise _no_room() from error
    filesystem.unmount()
    return {number: bytes(flash.buffer[number * SECTOR : (number + 1) * SECTOR]) for number in flash.used}
