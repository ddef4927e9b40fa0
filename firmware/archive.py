"""Lets `import` load the firmware's compiled modules from one archive file.

Separate files would slow the box down, as littlefs takes 12 ms to find each one. The installer builds the
archive (host/dicebox/install/bundle.py), and the installed main.py calls `use`.

The archive starts with the size of its index, in two bytes. The index has eight bytes for each path: the
path's CRC-32, then the offset of its module, or 0 for a package. The modules follow. Numbers are big-endian.
"""

import io
import struct
import sys
from binascii import crc32

import vfs

_MOUNT_POINT = "/_"  # short, because MicroPython never frees the path of a module that it has imported
_SMALL_INT = 0x3FFFFFFF  # a larger key would be an object on the heap
_GET_BUFFER_SIZE = 11  # an ioctl request
_LARGEST_BUFFER = 255  # that the importer will use


class KeptOpen(io.IOBase):
    """A file that the importer cannot close. Opening it again for each module would be slow."""

    def __init__(self, path: str) -> None:
        self.file = open(path, "rb")

    def readinto(self, buffer: bytearray) -> int:
        count: int = self.file.readinto(buffer)
        return count

    def ioctl(self, request: int, argument: int) -> int:
        return _LARGEST_BUFFER if request == _GET_BUFFER_SIZE else 0


class Archive:
    """A read-only filesystem with just the methods that `import` calls."""

    def __init__(self, path: str) -> None:
        self._stream = KeptOpen(path)
        file = self._stream.file
        index = file.read(int.from_bytes(file.read(2), "big"))
        numbers = iter(struct.unpack(f">{len(index) // 4}I", index))
        self._offsets = {crc & _SMALL_INT: offset for crc, offset in zip(numbers, numbers)}

    def mount(self, readonly: bool, mkfs: bool) -> None:
        pass

    def stat(self, path: str) -> tuple[int, ...]:
        """Says whether the path is a file or a folder, which is the only field that `import` reads."""
        return (0x8000 if self._offset_of(path) else 0x4000,) * 10

    def open(self, path: str, mode: str) -> KeptOpen:
        """Returns the archive, positioned at the module. The importer stops at the module's end by itself."""
        self._stream.file.seek(self._offset_of(path))
        return self._stream

    def _offset_of(self, path: str) -> int:
        """Raises KeyError if there is no such path, which `import` takes to mean just that."""
        offset: int = self._offsets[crc32(path.encode()) & _SMALL_INT]
        return offset


def use(path: str) -> None:
    """Makes the archive at `path` the only place from which modules are imported."""
    vfs.mount(Archive(path), _MOUNT_POINT)
    sys.path[:] = [_MOUNT_POINT]  # any other folder would be searched first, even for `import os`
