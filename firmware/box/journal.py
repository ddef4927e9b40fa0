"""The Journal class, which stores the log of games on the flash.

The log is a sequence of record lines that is only ever appended to. A position in it is a count of bytes from
its very first line. There is no index to update, so a power cut cannot leave it inconsistent, and start-up
reads only the log's end.

The log is split into files, each named after the position of its first byte. To make room, the oldest files
are removed once a laptop has stored them. The folder's name holds the log's format and the box's id, so
neither can be lost or damaged separately from the log. A larger flash gets larger files, not more of them, as
littlefs's work on a folder grows with the square of the number of files.

Appending to a large file costs a 45 ms flash erase, but littlefs can append to a small file without one. So
new records go to a small file, which is merged into the large file before it whenever it fills up.

Someone may copy a box's flash to another board. To notice that, an empty "owner" file names the chip that
writes the log. A different chip adds an owner file with a new box id when it begins its first game. The games
that it inherited stay under the old id.
"""

import os
from binascii import crc32, hexlify

from box import flash
from shared_rules import lines, records
from shared_rules.wire import Refusal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from shared_rules.dice import RandomBytes

INSTALL_ROOM = 300 * 1024  # left free for a second copy of the firmware, during an update
_SPARE = 16 * 1024  # left free because littlefs copies a block in order to append to it
_SMALL_FILE = 512  # littlefs stores a file up to this size inside its folder's own block
_OWNER = "owner-"  # an owner file is named owner-ORDER-POSITION-ID-CHIP
_LONGEST_WRITE = 2 * records.MAX_LINE
_PICO_SECTORS = 352
_FILE_SIZE = 32 * 1024  # on a Pico
# A file is full at this length, which leaves room for one more write and for littlefs's own pointers.
FILE_FULL = _FILE_SIZE - _LONGEST_WRITE


def file_scale(flash_sectors: int) -> int:
    """How many times larger the files are than a Pico's."""
    return max(1, flash_sectors // _PICO_SECTORS)


class Journal:
    def __init__(self, random_bytes: "RandomBytes", chip_id: bytes, flash_sectors: int = 0) -> None:
        """`flash_sectors` is the filesystem's size, if it is known. It affects only the speed."""
        self._file_size = _FILE_SIZE * file_scale(flash_sectors)
        self._file_full = FILE_FULL * file_scale(flash_sectors)
        self._random_bytes = random_bytes
        self._chip = str(crc32(chip_id))
        self._folder = max([name for name in flash.names(flash.DATA) if _is_log_folder(name)] or [""])
        self.format = self._folder[3:].split("-")[0] or str(records.FORMAT)
        names = []
        if self._folder and self._is_known_format():
            names = flash.names(flash.DATA + "/" + self._folder)
        self._file_starts = sorted(int(name) for name in names if name.isdigit())
        self._owners = sorted(name for name in names if name.startswith(_OWNER))
        self.end = self._measure_end()
        self.end_at_boot = self.end
        self._no_room = False  # remembered until the next sync, because finding out is slow
        self._unsaved_id = ""

    def box_id(self) -> str:
        """Never writes. A new box's id is saved only when the box first plays a game or meets a laptop."""
        if self._folder:
            return (self._owners[-1].split("-")[3] if self._owners else self._folder)[-12:]
        self._unsaved_id = self._unsaved_id or self._new_id()
        return self._unsaved_id

    def ids(self) -> list[tuple[str, int]]:
        """Each id that the log has had, with the position where its games begin. The last is this box's.

        On a new box, this creates the log's folder.
        """
        if not self._folder:
            folder = f"log{records.FORMAT}-{self.box_id()}"
            flash.make_folder(flash.DATA)
            os.mkdir(flash.DATA + "/" + folder)
            self._folder = folder
        first_id = self._folder.split("-")[-1]
        if not self._owners and self._is_known_format():
            try:
                self._add_owner(first_id, 0)
            except OSError:
                pass  # the laptop must be able to fetch the games even if the flash cannot be written
        owners = [name.split("-") for name in self._owners]
        return [(owner[3], int(owner[2])) for owner in owners] or [(first_id, 0)]

    def is_on_another_chip(self) -> bool:
        """True if the flash was copied from another box, and this one has not yet begun a game."""
        return bool(self._owners) and not self._owners[-1].endswith("-" + self._chip)

    def first(self) -> int:
        """The position of the oldest byte that is still on the box."""
        return self._file_starts[0] if self._file_starts else 0

    def stored(self) -> int:
        """The position up to which a laptop has confirmed that it has stored the log."""
        words = lines.unseal(flash.read(self._folder + "/stored"))
        return int(words[0]) if words else 0

    def mark_stored(self, position: int) -> None:
        if not self._is_known_format() or position > self.end:
            raise Refusal("bad-position")
        if position > self.stored():
            flash.write(self._folder + "/stored", lines.seal([position]))
            self._no_room = False

    def append(self, session: int, data: bytes) -> bool:
        """Appends records of the session with this number. Returns False if they could not be saved."""
        if self._no_room or not self._is_known_format():
            return False
        try:
            if session == self.end:  # a session's number is the position of its first record
                self._begin_session()
            if self._room_in_large_file() and self.end + len(data) <= self._file_starts[-1] + _SMALL_FILE:
                start = self._file_starts[-1]
            else:
                start = self.end
                self._merge_small_file()
                if not self._room_in_large_file() and not self._make_room(min(session, self.stored())):
                    self._no_room = not self.room()
                    return False
            with open(self._path(start), "ab") as file:
                if start not in self._file_starts:
                    self._file_starts.append(start)
                file.write(data)
        except OSError:
            self.end = self._measure_end()
            return False
        self.end += len(data)
        return True

    def room(self) -> int:
        """How many more bytes can be saved. This is slow, as littlefs visits every file to count."""
        if not self._is_known_format():
            return 0
        files = max(0, self._free_flash() + self._removable()) // self._file_size
        return self._room_in_large_file() + files * self._file_full

    def read(self, position: int, count: int) -> bytes:
        """Returns at most `count` bytes, and fewer if it reaches the end of one of the log's files."""
        if not self.first() <= position <= self.end:
            raise Refusal("bad-position")
        if position == self.end:
            return b""
        start = max(start for start in self._file_starts if start <= position)
        with open(self._path(start), "rb") as file:
            file.seek(position - start)
            # MicroPython allocates the full size asked for, and the heap may have no large free block.
            data: bytes = file.read(min(count, self.end - position))
            return data

    def records_from(
        self, position: int, on_position: "Callable[[int], None] | None" = None
    ) -> "Iterator[tuple[int, list[str]]]":
        """Yields (session number, event) for each undamaged record, and tells `on_position` its progress."""
        position, partial_line = max(position, self.first()), b""
        while chunk := self.read(position, 256):
            if on_position:
                on_position(position)
            position += len(chunk)
            pieces = (partial_line + chunk).split(b"\n")
            partial_line = pieces.pop()[-records.MAX_LINE :]
            for piece in pieces:
                if record := records.decode(piece + b"\n"):
                    yield record

    def last_record(self) -> "tuple[int, list[str]] | None":
        # Start-up waits for this, so first try a short read, which is nearly always enough.
        for distance in (64, 2 * records.MAX_LINE):
            if found := list(self.records_from(self.end - distance)):
                return found[-1]
        return None

    def _new_id(self) -> str:
        # It starts with a letter, or a spreadsheet could take a session id like 12345678901e-20 for a number.
        random = self._random_bytes(6)
        return "abcdef"[random[0] % 6] + hexlify(random).decode()[1:]

    def _begin_session(self) -> None:
        self.ids()
        if self.is_on_another_chip():
            self._add_owner(self._new_id(), self.end)

    def _add_owner(self, box_id: str, position: int) -> None:
        name = f"{_OWNER}{len(self._owners):04}-{position}-{box_id}-{self._chip}"
        open(f"{flash.DATA}/{self._folder}/{name}", "wb").close()
        self._owners.append(name)

    def _is_known_format(self) -> bool:
        """False if newer firmware wrote this log, which must then be left untouched."""
        return self.format == str(records.FORMAT)

    def _path(self, start: int) -> str:
        return f"{flash.DATA}/{self._folder}/{start}"

    def _measure_end(self) -> int:
        return self._end_of(self._file_starts[-1]) if self._file_starts else 0

    def _end_of(self, start: int) -> int:
        return start + os.stat(self._path(start))[6]

    def _room_in_large_file(self) -> int:
        return max(0, self._large_file_start() + self._file_full - self.end) if self._file_starts else 0

    def _large_file_start(self) -> int:
        """The position at which the large file that is being filled begins."""
        last_two = self._file_starts[-2:]
        previous, last = last_two[0], last_two[-1]
        # Earlier firmware gave every board a Pico's files, so one that is not full may precede a large one.
        is_small = self.end - last <= _LONGEST_WRITE and last - previous < self._file_full
        return previous if is_small else last

    def _merge_small_file(self) -> None:
        if self._file_starts and (large := self._large_file_start()) != self._file_starts[-1]:
            # Start from the large file's real end: after a power cut it may have these records already.
            data = self.read(self._end_of(large), _LONGEST_WRITE)
            with open(self._path(large), "ab") as file:
                file.write(data)
            os.remove(self._path(self._file_starts[-1]))
            self._file_starts.pop()

    def _free_flash(self) -> int:
        sizes = os.statvfs(".")
        return sizes[0] * sizes[3] - INSTALL_ROOM - _SPARE

    def _removable(self) -> int:
        """The bytes of flash taken by files that a laptop has stored."""
        up_to = min(self.stored(), self._large_file_start()) if self._file_starts else 0
        kept_from = max([start for start in self._file_starts if start <= up_to] or [self.first()])
        return _flash_taken_by(kept_from - self.first())

    def _make_room(self, needed_from: int) -> bool:
        """Removes old files, up to position `needed_from`, until another fits. Returns False if none does."""
        # The newest file is never removed, because its name and size say where the log ends.
        free = self._free_flash()
        while free < self._file_size:
            if len(self._file_starts) < 2 or self._file_starts[1] > needed_from:
                return False
            os.remove(self._path(self._file_starts[0]))
            removed = self._file_starts.pop(0)
            free += _flash_taken_by(self.first() - removed)
        return True


def _flash_taken_by(length: int) -> int:
    """For this many bytes of the log, in full files."""
    return length // FILE_FULL * _FILE_SIZE


def _is_log_folder(name: str) -> bool:
    """Checks the whole name, as a program that the board ran before may have left a log.csv there."""
    version, _, box_id = name[3:].partition("-")
    return name.startswith("log") and version.isdigit() and len(box_id) == 12
