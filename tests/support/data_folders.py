"""A tab's data and its folder, with no browser. Files are written in the steps that Chromium takes."""

import shutil
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from dicebox.classroom import classes, erase, roster
from dicebox.platforms.data_folder import saves
from dicebox.platforms.data_folder.disk import DiskError, Stamp
from dicebox.platforms.data_folder.working_copy import WorkingCopy
from dicebox.store.data_file import Source
from dicebox.store.database import FILE_NAME, open_store


class Killed(BaseException):
    """The browser is gone, so nothing is cleared up."""


def stamps(folder):
    files = [path for path in folder.iterdir() if path.is_file() and ".sqlite" in path.name]
    return {path.name: Stamp(path.stat().st_size, path.stat().st_mtime_ns / 1e6) for path in files}


def saves_in(folder):
    """Newest first."""
    return sorted(
        (path for path in folder.glob("*.sqlite") if saves.parse(path.name)), key=_save, reverse=True
    )


def _save(path):
    return saves.parse(path.name)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


class FolderDisk:
    def __init__(self, path):
        self.path, self.name = path, path.name
        self.faults = {}  # the browser's error, by the name of a method
        self.locked = set()  # files that another program holds
        self.steps_left = None  # until the browser is killed

    @contextmanager
    def _doing(self, method, name=""):
        if fault := self.faults.get(method):
            raise DiskError(fault)
        if name in self.locked:
            raise DiskError("NotReadableError")
        try:
            yield
        except FileNotFoundError as error:
            raise DiskError("NotFoundError") from error

    def _step(self):
        if self.steps_left == 0:
            raise Killed
        self.steps_left = self.steps_left and self.steps_left - 1

    def list(self):
        with self._doing("list"):
            return stamps(self.path)

    def read(self, name):
        with self._doing("read", name):
            yield (self.path / name).read_bytes()

    def write(self, name, chunks):
        content, draft = b"".join(chunks), self.path / f"{name}.crswap"
        with self._doing("create"):
            self._step()
            (self.path / name).touch()
        with self._doing("write"):
            self._step()
            draft.write_bytes(content)
            self._step()
            draft.replace(self.path / name)

    def remove(self, name):
        with self._doing("remove", name):
            self._step()
            (self.path / name).unlink(missing_ok=True)


class Tab:
    """It listens to its own WorkingCopy."""

    def __init__(self, home, now=None):
        self.home, self.now = home, now or time.time()
        self.news, self.shown, self.erasures = [], None, 0
        self.data = WorkingCopy(home, lambda: self.now, self)

    def show(self, state):
        self.shown = state

    def tell(self, text, ok=True):
        self.news.append(text)

    def erased(self):
        self.erasures += 1

    def open(self, folder, keep_tab=False, bring=None):
        folder.mkdir(exist_ok=True)
        disk = FolderDisk(folder)
        self.data.open(
            disk, keep_tab, bring and Source(bring.name, bring.stat().st_size, [bring.read_bytes()])
        )
        self.disk = disk
        return self

    def store(self):
        return open_store(self.home, lambda: self.now)

    @contextmanager
    def editing(self):
        with self.store() as db:
            yield db
        self.data.persist(is_only_copy=True)

    def add(self, name, *pupils):
        with self.editing() as db:
            roster.make_class(db, name, pupils or [f"Child of {name}"])

    def erase(self, class_name, number=None):
        with self.editing() as db:
            school_class = classes.find(db, class_name)
            if number:
                erase.erase_pupil(db, classes.find_pupil(db, school_class, number))
            else:
                erase.erase_class(db, school_class)

    def classes(self):
        with self.store() as db:
            return class_names(db)


def class_names(db):
    return sorted(each.name for each in classes.all_classes(db))


@contextmanager
def newest(folder):
    """A copy of the newest save that has been written."""
    with TemporaryDirectory() as home:
        shutil.copy(next(path for path in saves_in(folder) if path.stat().st_size), Path(home, FILE_NAME))
        with open_store(Path(home)) as db:
            yield db


@contextmanager
def editing(folder):
    with TemporaryDirectory() as home, Tab(Path(home)).open(folder).editing() as db:
        yield db
