"""Finds out, by reading alone, where on the flash this board should keep its files.

A *region* is (offset in the flash, number of sectors). Each build of MicroPython has its own, and they
overlap, so writing to the wrong one would destroy a box's games.
"""

import struct

import uctypes
import vfs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    Region = tuple[int, int]

_FLASH = 0x10000000  # the address at which the processor sees the flash
_SECTOR = 4096
_MEGABYTE = 1 << 20
_BLOCK_COUNT, _BLOCK_SIZE = 4, 5  # ioctl requests


def best(own: "Region", others: "list[Region]") -> "Region | None":
    """The region that holds games, or else the one that was made for a flash of this size, or else `own`.

    `others` are the regions of the boards that this one could be mistaken for.
    """
    size = _flash_size()
    candidates = [own] + others
    candidates += [region for region in _formatted(size) if region not in candidates and _has_games(region)]
    fitting = [region for region in candidates if _end(region) <= size]
    return max(
        fitting, key=lambda region: (_has_games(region), _end(region) == size, region == own), default=None
    )


def holds_games(files: vfs.VfsLfs2) -> bool:
    """Whether any log, of any format, has a record in it."""
    try:
        for folder in files.ilistdir("/data"):
            if folder[0].startswith("log") and folder[1] == 0x4000:
                for entry in files.ilistdir("/data/" + folder[0]):
                    if entry[0].isdigit() and entry[3]:
                        return True
    except OSError:
        pass
    return False


class _ReadOnly:
    """A block device for any region. `rp2.Flash` gives only parts of this build's own."""

    def __init__(self, region: "Region") -> None:
        self._start, self._sectors = region

    def readblocks(self, block: int, buffer: bytearray, offset: int = 0) -> None:
        buffer[:] = _read(self._start + block * _SECTOR + offset, len(buffer))

    def ioctl(self, request: int, argument: int) -> int:
        return {_BLOCK_COUNT: self._sectors, _BLOCK_SIZE: _SECTOR}.get(request, 0)


def _has_games(region: "Region") -> bool:
    try:
        return holds_games(vfs.VfsLfs2(_ReadOnly(region), progsize=256))  # type: ignore[abstract, arg-type]
    except OSError:
        return False


def _formatted(size: int) -> "Iterator[Region]":
    """Each littlefs that ends on a whole megabyte, as MicroPython's do. Some may be stale.

    Either of its first two sectors has its name and its number of sectors.
    """
    for offset in range(0, size, _SECTOR):
        if _read(offset + 8, 8) == b"littlefs":
            (sectors,) = struct.unpack("<I", _read(offset + 28, 4))
            past_megabyte = _end((offset, sectors)) % _MEGABYTE
            region = (offset - past_megabyte, sectors)
            if past_megabyte <= _SECTOR and _end(region) <= size:
                yield region


def _flash_size() -> int:
    """A flash chip ignores the address bits that it has no use for, so its start shows again at its end."""
    size = _MEGABYTE
    while size < 16 * _MEGABYTE and _read(size, 512) != _read(0, 512):
        size *= 2
    return size


def _end(region: "Region") -> int:
    start, sectors = region
    return start + sectors * _SECTOR


def _read(offset: int, count: int) -> bytes:
    content: bytes = uctypes.bytes_at(_FLASH + offset, count)
    return content
