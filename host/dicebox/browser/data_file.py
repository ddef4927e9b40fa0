"""The teacher's data file. The store works on a copy in memory, which is written out whole."""

import os
import threading
from pathlib import Path

from dicebox.browser import page
from dicebox.errors import NotKept, Problem
from dicebox.files import scratch
from dicebox.store import mending
from dicebox.store.database import FILE_NAME, open_store

_HEADER = 100  # bytes of a database, which count its changes
_ELSEWHERE = "press “Save as” at the top"
# By the name of the browser's error, or of the shell's own.
_TROUBLES = {
    "NoFile": ("This is only in this tab, as no data file is open", "start or open one at the top"),
    "NotAllowedError": (
        "The browser may no longer write your data file",
        "press “Save” at the top, and allow it",
    ),
    "QuotaExceededError": (
        "The disk is full",
        f"make room and press “Save”, or {_ELSEWHERE} and choose another",
    ),
    "Changed": (
        "Something else has changed your data file, so it is left as it is",
        f"{_ELSEWHERE}. Then restore the other file under Files, and you have both",
    ),
}
_OTHER_TROUBLE = (
    "Your data file cannot be written",
    f"if it is on a stick, plug that in and press “Save”, or {_ELSEWHERE}",
)


class DataFile:
    def __init__(self, home: Path) -> None:
        self._path = home / FILE_NAME
        self._turn = threading.Lock()
        with open_store(home):
            self._written = self._header()

    def persist(self, is_only_copy: bool = False) -> None:
        with self._turn:
            if self._header() != self._written:
                self._write(is_only_copy)

    def save(self) -> None:
        """Whether or not it has changed, as the file may be a new one."""
        with self._turn:
            self._write(is_only_copy=False)

    def load(self, content: bytes, name: str) -> None:
        """No store may be open meanwhile. A file that is refused changes nothing."""
        with self._turn, scratch(self._path.parent) as folder:
            (folder / FILE_NAME).write_bytes(content)
            try:
                with open_store(folder) as db:
                    if not (mending.is_sound(db) or mending.mend(db)):
                        raise Problem("damaged")
            except Problem as problem:
                raise Problem(
                    f"{name} is not a data file of this Dice Box, and is left untouched",
                    "choose another. If it is one, it is damaged or needs a newer Dice Box",
                ) from problem
            os.replace(folder / FILE_NAME, self._path)
            page.call("adoptFile")
            self._written = content[:_HEADER]

    def _header(self) -> bytes:
        with self._path.open("rb") as file:
            return file.read(_HEADER)

    def _write(self, is_only_copy: bool) -> None:
        content = self._path.read_bytes()
        try:
            page.call("writeFile", content, is_only_copy)
        except page.Refused as refusal:
            cause, cure = _TROUBLES.get(refusal.args[0], _OTHER_TROUBLE)
            problem = NotKept(f"Not saved. {cause}", cure)
            page.call("fileTrouble", str(problem))
            raise problem from refusal
        self._written = content[:_HEADER]
