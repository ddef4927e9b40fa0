"""The teacher's folder, as js/folder.js lets Python use it."""

from collections.abc import Iterable, Iterator
from typing import Any

from dicebox.platforms.browser import shell
from dicebox.platforms.data_folder.disk import DiskError, Stamp


class BrowserDisk:
    """It implements data_folder.disk.Disk. `number` is the shell's, for the folder's handle."""

    def __init__(self, number: int, name: str) -> None:
        self._number, self.name = number, name

    def list(self) -> dict[str, Stamp]:
        return {name: Stamp(size, modified) for name, size, modified in _call("listFiles", self._number)}

    def read(self, name: str) -> Iterator[bytes]:
        return chunks_of(_call("fileIn", self._number, name))

    def write(self, name: str, chunks: Iterable[bytes]) -> None:
        _call("beginWrite", self._number, name)
        for chunk in chunks:
            _call("writeChunk", chunk)
        _call("finishWrite")

    def remove(self, name: str) -> None:
        _call("removeFile", self._number, name)


def chunks_of(file: shell.Blob) -> Iterator[bytes]:
    for start in range(0, file.size, shell.CHUNK_BYTES):
        yield _call("chunkOf", file, start)


def _call(name: str, *arguments: object) -> Any:
    try:
        return shell.call(name, *arguments)
    except shell.Refused as refusal:
        raise DiskError(refusal.args[0]) from refusal
