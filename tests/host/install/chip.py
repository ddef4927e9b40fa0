"""A board's whole flash, to drag files onto and then to start, with no image of MicroPython.

The unix build stands in for the program in the file. It mounts what that program's words say.
"""

import lzma
import random
import struct
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from littlefs import LittleFS, UserContext

from dicebox import boards
from dicebox.install import board_image, uf2
from dicebox.install.deploy import files_for
from tests.host.install.bootsel_drive import BUILDS, FLASH_OBJECT, flashed, official_image
from tests.host.install.pty_board import BLOCK, PtyBoard
from tests.host.install.versions import EARLIER, other_version
from tests.support.laptop import compiled_firmware
from tests.support.project import ROOT

REAL_LENGTH = 345_000


def build_of(name):
    """`name` is a board's, a description's file, or already a build's."""
    return name if name in BUILDS else boards.load(name).micropython.image


def region_of(name):
    _, _, start, size = BUILDS[build_of(name)]
    return start, size // BLOCK


@cache
def micropython_for(name):
    return official_image(build_of(name), length=REAL_LENGTH)


@cache
def file_for(name):
    return board_image.join(boards.load(name), uf2.parse(micropython_for(name)), compiled_firmware())


def dragged(flash, name, content=None):
    """The flash after the board's file, or `content`, has been dragged on."""
    return flashed(flash, content or file_for(name), BUILDS[build_of(name)][0])


@cache
def new_flash(name):
    start, sectors = region_of(name)
    return random.Random(1).randbytes(start + sectors * BLOCK)


def _littlefs(flash, sectors):
    return LittleFS(
        flash, block_size=BLOCK, block_count=sectors, prog_size=256, read_size=256, cache_size=1024
    )


def flash_with(name, files, within=None):
    """With plain MicroPython, and these files. `within` keeps them to that many sectors."""
    start, sectors = region_of(name)
    flash = UserContext(sectors * BLOCK)
    filesystem = _littlefs(flash, within or sectors)
    for path, content in files.items():
        if folder := path.rpartition("/")[0]:
            filesystem.makedirs(folder, exist_ok=True)
        with filesystem.open(path, "wb") as file:
            file.write(content)
    filesystem.fs_grow(sectors)
    return dragged(new_flash(name)[:start] + flash.buffer, name, micropython_for(name))


@cache
def games(version="v7"):
    """The data folder of a box that has played. That of v6 is from release 1.4, and is converted."""
    frozen = lzma.decompress((ROOT / f"tests/formats/{version}/flash.img.xz").read_bytes())
    filesystem, files = _littlefs(UserContext(buffer=bytearray(frozen)), len(frozen) // BLOCK), {}
    for folder, _, names in filesystem.walk("data"):
        for name in names:
            with filesystem.open(f"{folder}/{name}", "rb") as file:
                files[f"{folder}/{name}"] = file.read()
    return files


@cache
def earlier_bundle():
    with TemporaryDirectory() as scratch:
        return other_version(Path(scratch), EARLIER)


def earlier_program(name):
    return files_for(boards.load("pico" if name in BUILDS else name), earlier_bundle())


@cache
def used_flash(name):
    return flash_with(name, earlier_program(name) | games())


def powered(folder, flash):
    """A PtyBoard. Its `files` are those of the MicroPython that was dragged on last."""
    at = flash.index(FLASH_OBJECT) + len(FLASH_OBJECT)
    start, size = struct.unpack_from("<2I", flash, at)
    build = next(build for build in BUILDS if f"\0{build}\0".encode() in flash[:at])
    return PtyBoard(folder, flash, regions=[(start, size // BLOCK), region_of(build)])
