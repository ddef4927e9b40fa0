"""The teacher's data file. The store works on a copy in memory, which is written out whole."""

import threading
import time
from contextlib import closing
from pathlib import Path

from dicebox.browser import shell
from dicebox.errors import Advice, NotPersisted
from dicebox.store.connection import transaction
from dicebox.store.database import FILE_NAME, connect, open_store

HEADER_BYTES = 100  # SQLite's header has a counter that every change increases
_NO_FILE = Advice(
    "Not saved. This is only in this tab, as no data file is open", "start or open one at the top"
)
_SAVE_AS = "press “Save as” at the top"
# By the name of the browser's error, or of the shell's own.
_WRITE_ERRORS = {
    "NotAllowedError": Advice(
        "The browser may no longer write your data file", "press “Save” at the top, then “Save changes”"
    ),
    "QuotaExceededError": Advice(
        "The disk is full", f"make room and press “Save”, or {_SAVE_AS} and choose another disk"
    ),
    "NotFoundError": Advice(
        "Your data file has been moved, renamed or deleted, or its USB stick is out",
        f"put it back and press “Save”, or {_SAVE_AS} to make a new file with everything in it",
    ),
    "Changed": Advice(
        "Something else has changed your data file, so it is left as it is",
        f"{_SAVE_AS}, and accept the new name. Then restore the changed file under Files, and you have both",
    ),
}
_OTHER_ERROR = Advice(
    "Your data file cannot be written",
    f"if it is on a USB stick, plug that in and press “Save”, or {_SAVE_AS}",
)


class DataFile:
    def __init__(self, home: Path) -> None:
        self.is_open = False
        self._path = home / FILE_NAME
        self._lock = threading.Lock()
        with open_store(home):
            self._saved_header = self._header()

    def persist(self, is_only_copy: bool = False) -> None:
        """See `Platform.persist`."""
        with self._lock:
            if self._header() == self._saved_header:
                return
            if is_only_copy:
                shell.call("noteUnsavedEdit")
            if not self.is_open:
                raise NotPersisted(_NO_FILE.cause, _NO_FILE.cure)
            self._write()

    def save(self) -> None:
        """Writes even if nothing has changed, as the shell may have moved on to a new file."""
        with self._lock:
            self.is_open, self._saved_header = True, b""
            self._write()

    def switch_to(self, database: Path, saved_header: bytes) -> None:
        """Makes a checked copy of the file that is being opened the working one. No store may be open."""
        with self._lock:
            database.replace(self._path)
            self.is_open, self._saved_header = True, saved_header
            shell.call("switchToOpenedFile")

    def _header(self) -> bytes:
        with self._path.open("rb") as file:
            return file.read(HEADER_BYTES)

    def _write(self) -> None:
        try:
            # The transaction keeps other tasks from changing the database between two chunks.
            with closing(connect(self._path.parent, time.time)) as db, transaction(db):
                shell.call("beginWrite")
                with self._path.open("rb") as file:
                    while chunk := file.read(shell.CHUNK_BYTES):
                        shell.call("writeChunk", chunk)
                shell.call("finishWrite")
                self._saved_header = self._header()
        except shell.Refused as refusal:
            advice = _WRITE_ERRORS.get(refusal.args[0], _OTHER_ERROR)
            problem = NotPersisted(f"Not saved. {advice.cause}", advice.cure)
            shell.call("writeFailed", str(problem))
            raise problem from refusal
