"""MicroPython's .uf2 images: downloads the official one, and checks an image before it is used."""

import re
import struct
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from dicebox.errors import Action, Problem
from dicebox.files import replacing

DOWNLOADS = "https://micropython.org/resources/firmware"
RELEASE = "20260824-v1.29.0"
LARGEST = 32 << 20  # the 16 MB that these chips can address, at 256 bytes to a 512-byte block

_CHOOSE_ANOTHER = "choose the .uf2 file for your board from micropython.org/download"
_BLOCK = struct.Struct("<8I476sI")
_MAGIC = (0x0A324655, 0x9E5D5157, 0x0AB16F30)
# RP2350 images open with one block of this family, which works round an erratum and holds no program.
_ABSOLUTE_FAMILY = 0xE48BFF57
_SECTOR = 4096


@dataclass(frozen=True)
class Chip:
    board: str
    board_id: str  # in the drive's INFO_UF2.TXT
    build: str  # in the names of MicroPython's downloads
    families: tuple[int, ...]

    def image_name(self, wireless: bool = False) -> str:
        return f"{self.build}{'_W' if wireless else ''}-{RELEASE}.uf2"


PICO = Chip("Pico", "RPI-RP2", "RPI_PICO", (0xE48BFF56,))
PICO_2 = Chip("Pico 2", "RP2350", "RPI_PICO2", (0xE48BFF59, 0xE48BFF5A))
CHIPS = (PICO, PICO_2)


@dataclass(frozen=True)
class Image:
    chip: Chip
    content: bytes


def parse(content: bytes) -> Image:
    """Raises ValueError with the end of a sentence that says what is wrong."""
    if not content.startswith(struct.pack("<2I", *_MAGIC[:2])) or len(content) > LARGEST:
        raise ValueError("is not a UF2 image")
    if len(content) % _BLOCK.size:
        raise ValueError("is cut short or damaged")
    families, numbering, program, program_end = set(), [], bytearray(), 0
    for first, second, _, address, size, number, count, family, payload, last in _BLOCK.iter_unpack(content):
        if (first, second, last) != _MAGIC:
            raise ValueError("is cut short or damaged")
        if family != _ABSOLUTE_FAMILY:
            families.add(family)
            numbering.append((number, count))
            program += payload[:size]
            program_end = max(program_end, address + size)
    chip = next((chip for chip in CHIPS if families.intersection(chip.families)), None)
    if not chip:
        raise ValueError("is for neither a Pico nor a Pico 2")
    if numbering != [(number, len(numbering)) for number in range(len(numbering))]:
        raise ValueError("is cut short or damaged")
    if b"MicroPython" not in program:
        raise ValueError("is not MicroPython")
    return Image(chip, _move_erratum_block(content, program_end))


def _move_erratum_block(content: bytes, program_end: int) -> bytes:
    """Moves an RP2350 image's erratum block, so that loading the image erases no game.

    The boot ROM erases the sector that this block points at, which is normally the flash's last and may hold
    files. Any address will do, so it is given the first sector after the program.
    """
    spare = -(-program_end // _SECTOR) * _SECTOR
    return b"".join(
        _BLOCK.pack(*block[:3], spare if block[7] == _ABSOLUTE_FAMILY else block[3], *block[4:])
        for block in _BLOCK.iter_unpack(content)
    )


def name_for(machine: str) -> str | None:
    """The image for a board with this `os.uname().machine`. Any other image would erase its files."""
    found = re.match(r"Raspberry Pi Pico ?(2?) ?(W?) with ", machine)
    return (PICO_2 if found[1] else PICO).image_name(wireless=bool(found[2])) if found else None


def chosen(content: bytes, name: str) -> Image:
    try:
        return parse(content)
    except ValueError as error:
        raise Problem(f"{name} {error}", _CHOOSE_ANOTHER) from error


def load(path: Path) -> Image:
    try:
        with path.open("rb") as file:
            return chosen(file.read(LARGEST + 1), str(path))
    except OSError as error:
        raise Problem(f"Cannot read {path} ({error.strerror})", _CHOOSE_ANOTHER) from error


def official(chip: Chip, home: Path, progress: Callable[[str], None], downloads: str = DOWNLOADS) -> Image:
    """Downloads the image once and caches it, so that the other boards of a set need no internet."""
    name = chip.image_name()
    cached = home / "images" / name
    with suppress(Problem):
        return load(cached)
    progress(f"Downloading MicroPython for the {chip.board}.")
    image = _download(f"{downloads}/{name}")
    with suppress(OSError, Problem):  # it can always be downloaded again
        cached.parent.mkdir(parents=True, exist_ok=True)
        with replacing(cached, home) as draft:
            draft.write_bytes(image.content)
    return image


def _download(url: str) -> Image:
    import http.client
    import ssl
    import urllib.request

    import truststore  # python.org's Python for the Mac has no root certificates of its own

    cure = f"fetch {url} with a web browser, then {{action}}"
    try:
        with urllib.request.urlopen(
            url, timeout=20, context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        ) as reply:
            content = reply.read(LARGEST + 1)
    except (OSError, http.client.HTTPException) as error:
        raise Problem(
            f"Cannot download MicroPython ({getattr(error, 'reason', error)})", cure, Action.INSTALL_IMAGE
        ) from error
    try:
        return parse(content)
    except ValueError as error:
        raise Problem(
            f"The download {error}, perhaps because of a web filter", cure, Action.INSTALL_IMAGE
        ) from error
