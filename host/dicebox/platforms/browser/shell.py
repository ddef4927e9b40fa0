"""Calls the JavaScript in js/, which alone can reach the ports, the folder and the downloads."""

import io
from collections.abc import Iterable
from typing import Any

import js_shell
from pyodide.ffi import run_sync, to_js

# Large files cross in pieces, because Python's memory never shrinks again in a browser.
CHUNK_BYTES: int = js_shell.CHUNK_BYTES

Blob = Any  # a JavaScript Blob or File


class Refused(OSError):
    """Its one argument is the name of the browser's error."""


def call(name: str, *arguments: object) -> Any:
    """Waits for the answer. Other tasks run meanwhile."""
    error, result = run_sync(js_shell.call(name, to_js(list(arguments)))).to_py()
    if error:
        raise Refused(error)
    return bytes(result) if isinstance(result, memoryview) else result


def notify(name: str, *arguments: object) -> None:
    """Does not wait, so no other task runs meanwhile."""
    js_shell.call(name, to_js(list(arguments)))


def download(name: str, chunks: Iterable[bytes]) -> None:
    call("download", name, [js_shell.blobOf(to_js(chunk)) for chunk in chunks])


def open_blob(blob: Blob) -> io.BufferedReader:
    return io.BufferedReader(_BlobFile(blob), min(CHUNK_BYTES, blob.size + 1))


class _BlobFile(io.RawIOBase):
    def __init__(self, blob: Blob) -> None:
        self._blob, self._position = blob, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        start = {io.SEEK_SET: 0, io.SEEK_CUR: self._position, io.SEEK_END: self._blob.size}[whence]
        self._position = int(start) + offset
        return self._position

    def readinto(self, buffer: Any) -> int:
        piece = self._blob.slice(self._position, self._position + len(buffer))
        data = run_sync(piece.arrayBuffer()).to_bytes()
        buffer[: len(data)] = data
        self._position += len(data)
        return len(data)
