"""The files of one data folder: finds out which are sound, adds new ones, and clears out old ones."""

from contextlib import suppress
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import chain

from dicebox.classroom.backup import own_copies
from dicebox.common import long_tasks
from dicebox.common.files import read_chunks
from dicebox.platforms.data_folder import saves
from dicebox.platforms.data_folder.disk import Disk, DiskError, Stamp
from dicebox.platforms.data_folder.saves import SaveName
from dicebox.store import data_file, database
from dicebox.store.connection import Store
from dicebox.store.data_file import Source

# A file that looks damaged may still be arriving from another computer, so it stays for this many saves.
DAMAGED_STAYS = 50


class Condition(Enum):
    INTACT = auto()
    CHANGED = auto()  # by another program, since it was saved
    DAMAGED = auto()
    UNREADABLE = auto()  # for now, as when a synced drive is offline
    TOO_NEW = auto()
    REFUSED = auto()  # it is sound, but could not be merged


@dataclass
class File:
    name: str
    save: SaveName
    stamp: Stamp
    condition: Condition
    is_included: bool = False  # the tab's database has all its data

    @property
    def is_usable(self) -> bool:
        return self.condition in (Condition.INTACT, Condition.CHANGED)

    def needs_cleaning(self, erased: int) -> bool:
        """Whether it may hold an erased name, and is ours to replace or delete."""
        if self.is_included:
            return self.save.erased < erased or self.condition is Condition.CHANGED
        return self.condition is Condition.DAMAGED and self.save.erased < erased


def has_data(disk: Disk) -> bool:
    return any(
        stamp.size and name.endswith(".sqlite") and saves.parse(name) for name, stamp in disk.list().items()
    )


class Folder:
    def __init__(self, disk: Disk) -> None:
        self.disk = disk
        self.files: list[File] = []  # ours, newest first
        self.other_files: list[str] = []  # such as backups

    def survey(self) -> None:
        """Lists the folder, and reads each of our files that is new or has changed."""
        known = {
            (file.name, file.stamp): file for file in self.files if file.condition is not Condition.UNREADABLE
        }
        files, others = [], []
        for name, stamp in self.disk.list().items():
            if save := saves.parse(name):
                files.append(known.get((name, stamp)) or File(name, save, stamp, self._examine(name, save)))
            else:
                others.append(name)
        self.files = sorted(files, key=lambda file: file.save, reverse=True)
        self.other_files = sorted(others)

    def _examine(self, name: str, save: SaveName) -> Condition:
        if name != save.name:
            return Condition.DAMAGED  # the browser's draft
        try:
            chunks = self.disk.read(name)
            start = next(chunks, b"")
            checksum = saves.checksum_of(chain([start], chunks))
            if checksum != save.checksum and save.has_header_of(checksum):
                return Condition.DAMAGED
            data_file.check_header(start, name)
        except DiskError:
            return Condition.UNREADABLE
        except data_file.Damaged:
            return Condition.DAMAGED
        except data_file.NewerFile:
            return Condition.TOO_NEW
        return Condition.INTACT if checksum == save.checksum else Condition.CHANGED

    @property
    def last_number(self) -> int:
        return self.files[0].save.number if self.files else 0

    def included_ids(self) -> set[str]:
        return {file.save.id for file in self.files if file.is_included}

    def source(self, file: File) -> Source:
        return Source(file.name, file.stamp.size, self.disk.read(file.name))

    def add(self, db: Store, save: SaveName) -> None:
        """Writes `db` as this save, with its checksum, and reads it back. It must not change meanwhile."""
        path = db.home / database.FILE_NAME
        name = replace(save, checksum=saves.checksum_of(read_chunks(path, path.name))).name
        try:
            self.disk.write(name, read_chunks(path, path.name))
        except DiskError:
            with suppress(DiskError):
                self.disk.remove(name)
            raise
        self.survey()
        for file in self.files:
            if file.name == name and file.condition is Condition.INTACT:
                file.is_included = True
                return
        raise DiskError("NotReadableError")

    def tidy(self, db: Store, erased: int) -> None:
        """Call it once `db` is saved. Raises DiskError only if an erased name may be left in a file."""
        kept = saves.worth_keeping(file.save for file in self.files if file.is_included)
        dated = [file for file in self.files if file.is_included and file.save in kept]
        for file in [file for file in self.files if file not in dated]:
            is_given_up = (
                file.condition is Condition.DAMAGED and file.save.number < self.last_number - DAMAGED_STAYS
            )
            if file.needs_cleaning(erased):
                self._remove(file)
            elif file.is_included or is_given_up:
                with suppress(DiskError):  # the next save tries again
                    self._remove(file)
        for file in dated:
            if file.needs_cleaning(erased):
                long_tasks.report(long_tasks.Status("Updating the older copies in your folder"))
                with suppress(data_file.Damaged), database.open_copy(self.source(file), db) as copy:
                    own_copies.copy_erasures(db, copy)
                    self.add(copy, replace(file.save, erased=erased))
                self._remove(file)

    def _remove(self, file: File) -> None:
        self.disk.remove(file.name)
        self.files = [other for other in self.files if other.name != file.name]
