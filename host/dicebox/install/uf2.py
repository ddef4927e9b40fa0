"""The .uf2 format: reads and checks an image of MicroPython, patches it, and adds sectors to it."""

import re
import struct
from dataclasses import dataclass, replace
from pathlib import Path

from dicebox.common.errors import Problem

LARGEST = 32 << 20  # the 16 MB that these chips can address, at 256 bytes to a 512-byte block
SECTOR, PAGE = 4096, 256
FLASH = 0x10000000  # the address at which the flash starts

_CHOOSE_ANOTHER = "choose the .uf2 file for your board from micropython.org/download"
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
_HAS_FAMILY = 0x2000
_CHIP_OF_FAMILY = {0xE48BFF56: "rp2040", 0xE48BFF59: "rp2350", 0xE48BFF5A: "rp2350"}
# RP2350 images open with one block of this family, which works round erratum E10 and holds no program.
_ABSOLUTE_FAMILY = 0xE48BFF57
_SUPERBLOCK = b"\xf0\x0f\xff\xf7littlefs"  # four bytes into a littlefs filesystem
# The record in which MicroPython tells picotool the address and size of its filesystem.
_BLOCK_DEVICE = re.compile(rb"\x07\x00MP...\x10(\x00..\x10\x00..\x00)", re.DOTALL)


class HoldsFiles(ValueError):
    """The file is one that `dicebox image` wrote."""


@dataclass(frozen=True)
class Image:
    content: bytes
    family: int
    pages: dict[int, bytes]  # the program, by offset in the flash
    erratum_blocks: bytes

    @property
    def chip(self) -> str:
        return _CHIP_OF_FAMILY[self.family]

    @property
    def program(self) -> bytes:
        return b"".join(self.pages.values())

    @property
    def machine(self) -> str:
        """As the board will report it, such as `Raspberry Pi Pico W with RP2040`. Empty if not found."""
        found = re.search(rb"; ([ -:<-~]+ with RP2[-\w]+)", self.program)
        return found[1].decode() if found else ""

    @property
    def version(self) -> tuple[int, int] | None:
        found = re.search(rb"MicroPython v(\d{1,3})\.(\d{1,3})", self.program)
        return (int(found[1]), int(found[2])) if found else None

    @property
    def files(self) -> tuple[int, int] | None:
        """Where its filesystem starts in the flash, and how many sectors it has."""
        if not (found := _BLOCK_DEVICE.search(self.program)):
            return None
        address, size = struct.unpack("<2I", found[1])
        return address - FLASH, size // SECTOR

    @property
    def spare_sector(self) -> int:
        """The offset of the first sector after the program, which an RP2350's erratum block erases."""
        return _sector_after(max(self.pages))

    def patched(self, old: bytes, new: bytes) -> "Image":
        """Raises ValueError unless the program has `old` exactly once. `content` stays as it was."""
        program = self.program
        if (at := program.find(old)) < 0:
            raise ValueError("is not found in it")
        if at != program.rfind(old):
            raise ValueError("is found in it more than once")
        program = program.replace(old, new)
        pages = {offset: program[n * PAGE : (n + 1) * PAGE] for n, offset in enumerate(self.pages)}
        return replace(self, pages=pages)

    def with_sectors(self, sectors: dict[int, bytes]) -> bytes:
        """A .uf2 file of the program and these sectors, which are given by offset in the flash.

        An RP2040 erases a sector at every sixteenth block of the file, whatever its address (erratum E14), so
        the program's sectors are filled up. Either chip restarts once it has had every block of one count and
        family, so all the blocks share those.
        """
        pages = dict(self.pages)
        for start, sector in sectors.items():
            pages.update({start + at: sector[at : at + PAGE] for at in range(0, SECTOR, PAGE)})
        starts = sorted({offset - offset % SECTOR for offset in pages})
        offsets = [start + at for start in starts for at in range(0, SECTOR, PAGE)]
        return self.erratum_blocks + b"".join(
            _BLOCK.pack(
                *(*_MAGIC[:2], _HAS_FAMILY, FLASH + offset, PAGE, number, len(offsets), self.family),
                *(pages.get(offset, b"\xff" * PAGE), _MAGIC[2]),
            )
            for number, offset in enumerate(offsets)
        )


def parse(content: bytes) -> Image:
    """Raises ValueError with the end of a sentence that says what is wrong."""
    if not content.startswith(struct.pack("<2I", *_MAGIC[:2])) or len(content) > LARGEST:
        raise ValueError("is not a UF2 image")
    if len(content) % _BLOCK.size:
        raise ValueError("is cut short or damaged")
    families = set()
    numbering = []
    pages = {}
    for first, second, _, address, size, number, count, family, payload, last in _BLOCK.iter_unpack(content):
        if (first, second, last) != _MAGIC:
            raise ValueError("is cut short or damaged")
        if address % SECTOR == 0 and payload.startswith(_SUPERBLOCK, 4):
            raise HoldsFiles("is a dice box file, and not MicroPython alone")
        if family != _ABSOLUTE_FAMILY:
            families.add(family)
            numbering.append((number, count))
            pages[address - FLASH] = payload[:size]
    if len(families) != 1 or (family := families.pop()) not in _CHIP_OF_FAMILY:
        raise ValueError("is for neither an RP2040 nor an RP2350")
    if numbering != [(number, len(pages)) for number in range(len(pages))]:
        raise ValueError("is cut short or damaged")
    if b"MicroPython" not in b"".join(pages.values()):
        raise ValueError("is not MicroPython")
    if any(offset % PAGE or not 0 <= offset < LARGEST or len(page) != PAGE for offset, page in pages.items()):
        raise ValueError("is cut short or damaged")
    erratum_blocks, program_blocks = _split_off_erratum_blocks(content, max(pages))
    return Image(erratum_blocks + program_blocks, family, pages, erratum_blocks)


def _split_off_erratum_blocks(content: bytes, last_page: int) -> tuple[bytes, bytes]:
    """Also moves an RP2350 image's erratum block, so that loading the image erases no game.

    The boot ROM erases the sector that this block points at, which is normally the flash's last and may hold
    files. Any address will do, so it is given the first sector after the program.
    """
    spare = FLASH + _sector_after(last_page)
    blocks = list(_BLOCK.iter_unpack(content))
    return (
        b"".join(
            _BLOCK.pack(*block[:3], spare, *block[4:]) for block in blocks if block[7] == _ABSOLUTE_FAMILY
        ),
        b"".join(_BLOCK.pack(*block) for block in blocks if block[7] != _ABSOLUTE_FAMILY),
    )


def _sector_after(offset: int) -> int:
    return (offset // SECTOR + 1) * SECTOR


def is_dice_box_file(path: Path) -> bool:
    with path.open("rb") as file:
        try:
            parse(file.read(LARGEST + 1))
        except ValueError as error:
            return isinstance(error, HoldsFiles)
    return False


def chosen(content: bytes, name: str) -> Image:
    try:
        return parse(content)
    except HoldsFiles as error:
        cure = f"drag it onto the board's drive yourself. Where MicroPython is asked for, {_CHOOSE_ANOTHER}"
        raise Problem(f"{name} {error}", cure) from error
    except ValueError as error:
        raise Problem(f"{name} {error}", _CHOOSE_ANOTHER) from error


def load(path: Path) -> Image:
    try:
        with path.open("rb") as file:
            return chosen(file.read(LARGEST + 1), str(path))
    except OSError as error:
        raise Problem(f"Cannot read {path} ({error.strerror})", _CHOOSE_ANOTHER) from error
