"""The names of the files in a data folder, and which of them are worth keeping."""

import re
import zlib
from collections.abc import Iterable
from dataclasses import dataclass

from dicebox.store.data_file import HEADER_BYTES

_HEADER_DIGITS = 4
_NAME = re.compile(
    r"dicebox-(\d{4}-\d\d-\d\d-\d{4})\.(\d{1,9})\.(\d{1,9})\.([0-9a-f]{8})\.([0-9a-f]{12})\.sqlite"
    r"(?:(?:\.\d+)?\.crswap)?",  # Chromium's draft of the file, which stays if the browser is killed
    re.ASCII,
)
# The last save is kept from each of this many periods. A browser never flushes a file, so of three different
# minutes, the first is there to be old enough to have reached the disk.
_PERIODS = {"YYYY-MM-DD-HHMM": 3, "YYYY-MM-DD": 3, "YYYY-MM": 2}


@dataclass(frozen=True, order=True)
class SaveName:
    """What a file's name says. Saves sort from oldest to newest, whatever the clock said."""

    number: int  # one more than any that was in the folder
    erased: int  # how many erased classes and pupils it knows of
    id: str  # random, as two computers may use the same number
    moment: str  # the local time, as in 2026-09-30-1405
    checksum: str

    @property
    def name(self) -> str:
        return f"dicebox-{self.moment}.{self.number}.{self.erased}.{self.id}.{self.checksum}.sqlite"

    @property
    def when(self) -> str:
        day, _, time = self.moment.rpartition("-")
        return f"{day} at {time[:2]}:{time[2:]}"

    def has_header_of(self, checksum: str) -> bool:
        return self.checksum[:_HEADER_DIGITS] == checksum[:_HEADER_DIGITS]


def parse(name: str) -> SaveName | None:
    """None if the file is not ours."""
    if not (found := _NAME.fullmatch(name)):
        return None
    moment, number, erased, key, checksum = found.groups()
    return SaveName(int(number), int(erased), key, moment, checksum)


def checksum_of(chunks: Iterable[bytes]) -> str:
    """Of the header, and then of the whole. SQLite changes both, whereas damage seldom reaches the first."""
    header, whole = b"", 0
    for chunk in chunks:
        header += chunk[: HEADER_BYTES - len(header)]
        whole = zlib.crc32(chunk, whole)
    return f"{zlib.crc32(header):08x}"[:_HEADER_DIGITS] + f"{whole:08x}"


def worth_keeping(saves: Iterable[SaveName]) -> set[SaveName]:
    """The newest two, and a few dated copies."""
    by_id = {save.id: save for save in sorted(saves)}  # an erase makes a save again, under the same id
    newest_first = sorted(by_id.values(), reverse=True)
    kept = set(newest_first[:2])
    for period, count in _PERIODS.items():
        last_of: dict[str, SaveName] = {}
        for save in newest_first:
            last_of.setdefault(save.moment[: len(period)], save)
        kept.update(list(last_of.values())[:count])
    return kept
