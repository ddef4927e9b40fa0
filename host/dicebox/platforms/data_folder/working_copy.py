"""The database in the tab's memory, and keeping it in step with the teacher's folder."""

import secrets
import sqlite3
import threading
import time
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from dicebox.classroom.backup import own_copies
from dicebox.common.errors import NotPersisted, Problem
from dicebox.common.files import first_bytes, scratch
from dicebox.platforms.data_folder import messages
from dicebox.platforms.data_folder.disk import Disk, DiskError
from dicebox.platforms.data_folder.folder import Condition, File, Folder, has_data
from dicebox.platforms.data_folder.saves import SaveName
from dicebox.store import data_file, database, preferences
from dicebox.store.connection import Clock, Store, transaction
from dicebox.store.data_file import HEADER_BYTES, Source
from dicebox.store.database import FILE_NAME, open_store

_INCLUDED = "saves_included"


class State(NamedTuple):
    folder: str | None  # its name
    problem: str
    holds_only_copy: bool  # closing the tab now could lose something


class Listener(Protocol):
    def show(self, state: State) -> None: ...

    def tell(self, text: str, ok: bool = True) -> None:
        """Gives the teacher a piece of news, once."""

    def erased(self) -> None:
        """A name has been erased, here or on another computer."""


class WorkingCopy:
    def __init__(self, home: Path, clock: Clock, listener: Listener) -> None:
        self._home, self._clock, self._listener = home, clock, listener
        self._lock = threading.Lock()
        self._folder: Folder | None = None
        self._included: set[str] = set()  # the ids of saves whose data is all in the tab
        self._needed: set[str] = set()  # the ids of saves that together hold what the tab last saved
        self._erased = 0  # as last seen
        self._owes_reminder = False  # of the other files that may hold an erased name
        self._has_edits = False  # that are in no file and on no box
        self._problem = ""
        self._waits_for_teacher = False  # to cure that problem
        with self._store():
            self._saved_header = self._header()

    @property
    def state(self) -> State:
        name = self._folder.disk.name if self._folder else None
        return State(name, self._problem, self._has_edits or bool(self._problem))

    def persist(self, is_only_copy: bool = False) -> None:
        """See `Platform.persist`."""
        with self._lock:
            has_changed = self._header() != self._saved_header
            if is_only_copy and has_changed:
                self._has_edits = True
                self._listener.show(self.state)
                self._notice_erasures()
            if self._folder:
                self._update(self._folder, has_changed)
            elif has_changed:
                raise NotPersisted(*messages.NO_FOLDER)

    def check(self) -> None:
        """Call it every few seconds, to find out if something else has changed or taken away the folder."""
        with self._lock, suppress(NotPersisted):
            if self._folder and not self._waits_for_teacher:
                self._update(self._folder, bool(self._problem) and self._header() != self._saved_header)

    def open(self, disk: Disk, keep_tab: bool, brought: Source | None = None) -> None:
        """Moves to this folder, or raises a Problem and changes nothing. No store may be open.

        `keep_tab` adds what the tab holds to it. `brought` is a file to begin from, which is only read.
        """
        with self._lock, scratch(self._home) as new_home:
            folder = Folder(disk)
            try:
                folder.survey()
                if any(file.condition is Condition.TOO_NEW for file in folder.files):
                    raise messages.too_new(disk.name)
                base, header = None, b""
                if brought:
                    database.load(brought, new_home, self._clock)
                elif has_data(disk):
                    base, header = _load_newest(folder, new_home, self._clock)
            except DiskError as error:
                raise messages.cannot_read(brought.name if brought else disk.name) from error
            except (data_file.Damaged, data_file.NewerFile) as error:
                raise messages.refused(error) from error
            # The tab's database stays if it has all that the folder's does. A merge would add nothing.
            if keep_tab and not brought and (not base or base.save.id in self._included):
                header = b""
            else:
                self._switch_to(new_home, keep_tab)
                if base:
                    base.is_included = True
            self._folder, self._saved_header, self._has_edits = folder, header, keep_tab
            self._needed = {base.save.id} if base else set()
            self._owes_reminder &= keep_tab
            with self._store() as db:
                self._erased = own_copies.count_erased(db)
            later = [file for file in folder.files if base and file.save.number > base.save.number]
        with suppress(NotPersisted):  # the state says so
            self.persist()
        if base and later and later[0].condition in (Condition.DAMAGED, Condition.UNREADABLE):
            self._listener.tell(messages.opened_older(base.save, later[0].condition), False)

    def _switch_to(self, new_home: Path, keep_tab: bool) -> None:
        with open_store(new_home, self._clock) as new:
            if keep_tab:
                with self._store() as tab:
                    restored = own_copies.merge(new, tab, "This tab's data")
                self._listener.tell(messages.tab_added(restored))
            self._included = _included_saves(new)
        (new_home / FILE_NAME).replace(self._home / FILE_NAME)

    def _update(self, folder: Folder, has_changed: bool) -> None:
        try:
            with self._store() as db:
                folder.survey()
                self._merge_new_files(db, folder)
                erased = own_copies.count_erased(db)
                is_clean = not any(file.needs_cleaning(erased) for file in folder.files)
                self._waits_for_teacher = False
                if has_changed or not is_clean or not self._needed <= folder.included_ids():
                    self._save(db, folder)
                else:
                    self._problem, self._has_edits = "", False
        except DiskError as error:
            advice = error.advice(folder.disk.name)
            problem = NotPersisted(f"Not saved. {advice.cause}", advice.cure)
            self._problem, self._waits_for_teacher = str(problem), not error.is_out_of_reach
            raise problem from error
        finally:
            self._listener.show(self.state)

    def _merge_new_files(self, db: Store, folder: Folder) -> None:
        for file in folder.files:
            if file.condition is Condition.TOO_NEW:
                file.condition = Condition.REFUSED
                self._listener.tell(messages.newer_save(file.name), False)
            elif file.is_usable and not file.is_included:
                is_known = file.save.id in self._included and file.save.erased <= own_copies.count_erased(db)
                if is_known and file.condition is Condition.INTACT:
                    file.is_included = True
                else:
                    self._merge(db, folder, file)

    def _merge(self, db: Store, folder: Folder, file: File) -> None:
        try:
            with database.open_copy(folder.source(file), db) as other, db.write_lock():
                was_saved = self._header() == self._saved_header
                restored = own_copies.merge(db, other, file.name)
                if was_saved:  # it still is, in two files. Otherwise two open tabs would take turns for ever
                    self._saved_header = self._header()
                theirs = _included_saves(other)
        except DiskError:
            file.condition = Condition.UNREADABLE
        except data_file.Damaged:
            file.condition = Condition.DAMAGED
        except (Problem, sqlite3.Error, MemoryError) as error:
            file.condition = Condition.REFUSED
            self._listener.tell(messages.not_merged(file.name, error), False)
        else:
            file.is_included = True
            self._included |= theirs
            self._needed = self._needed - theirs | {file.save.id}
            self._notice_erasures()
            if news := messages.merged(restored):
                self._listener.tell(news)

    def _save(self, db: Store, folder: Folder) -> None:
        key = secrets.token_hex(4)
        moment = time.strftime("%Y-%m-%d-%H%M", time.localtime(self._clock()))
        included = folder.included_ids() | {key}
        preferences.put(db, _INCLUDED, " ".join(sorted(included)))
        with transaction(db):  # keeps other tasks from changing the database between two chunks
            erased = own_copies.count_erased(db)
            folder.add(db, SaveName(folder.last_number + 1, erased, key, moment, ""))
            self._saved_header = self._header()
        self._included, self._needed = included, {key}
        self._problem, self._has_edits = "", False
        self._notice_erasures()  # this may be a sync's save, with an erase that has yet to ask for its own
        try:
            folder.tidy(db, erased)
        except DiskError as error:
            self._problem = messages.not_cleaned(error.advice(folder.disk.name))
            self._waits_for_teacher = not error.is_out_of_reach
        else:
            if self._owes_reminder:
                self._owes_reminder = False
                self._listener.tell(messages.cleaned(folder, erased))

    def _notice_erasures(self) -> None:
        with self._store() as db:
            before, self._erased = self._erased, own_copies.count_erased(db)
        if self._erased > before:
            self._owes_reminder = True
            self._listener.erased()

    def _store(self) -> AbstractContextManager[Store]:
        return open_store(self._home, self._clock)

    def _header(self) -> bytes:
        return first_bytes(self._home / FILE_NAME, HEADER_BYTES)


def _included_saves(db: Store) -> set[str]:
    """The ids of saves whose data is all in this database."""
    return set((preferences.get(db, _INCLUDED) or "").split())


def _load_newest(folder: Folder, home: Path, clock: Clock) -> tuple[File, bytes]:
    """Gives the file and its header. One that is as we saved it comes before any that was changed."""
    usable = [file for file in folder.files if file.is_usable]
    for file in sorted(usable, key=lambda file: file.condition is Condition.CHANGED):
        try:
            return file, database.load(folder.source(file), home, clock)
        except data_file.Damaged:
            file.condition = Condition.DAMAGED
    if any(file.condition is Condition.UNREADABLE for file in folder.files):
        raise messages.cannot_read(folder.disk.name)
    raise messages.all_damaged(folder.disk.name)
