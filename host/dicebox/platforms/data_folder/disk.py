"""What a browser lets a page do with a folder, and what to tell the teacher when it refuses."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from dicebox.common.errors import Advice

_ELSEWHERE = "press “Choose a folder”"


class Stamp(NamedTuple):
    """It changes whenever the file does."""

    size: int
    modified: float


class DiskError(Exception):
    """`name` is that of the browser's error, such as NotFoundError."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.name = name

    @property
    def is_out_of_reach(self) -> bool:
        """The folder cannot even be listed, so trying again costs nothing."""
        return self.name in ("NotFoundError", "NotAllowedError")

    def advice(self, folder: str) -> Advice:
        if self.name == "NotFoundError":
            return Advice(
                f"Your folder “{folder}” has been moved, renamed or deleted, or its USB stick is out",
                f"put it back, or {_ELSEWHERE}",
            )
        if self.name == "NotAllowedError":
            return Advice(
                f"The browser no longer lets this page use your folder “{folder}”",
                "press “Save” at the top, and allow it",
            )
        if self.name == "QuotaExceededError":
            return Advice("The disk is full", f"make room and press “Save”, or {_ELSEWHERE} on another disk")
        return Advice(
            f"Your folder “{folder}” is read-only, or another program is using it",
            f"press “Save” to try again, or {_ELSEWHERE}",
        )


class Disk(Protocol):
    """One folder. Any method may raise DiskError."""

    name: str

    def list(self) -> dict[str, Stamp]:
        """The files with .sqlite in their names."""

    def read(self, name: str) -> Iterator[bytes]: ...

    def write(self, name: str, chunks: Iterable[bytes]) -> None:
        """If it is cut short, it may leave a part of the file, or the browser's draft of it."""

    def remove(self, name: str) -> None: ...
