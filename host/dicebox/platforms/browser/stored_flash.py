"""Keeps a copy of a virtual box's flash, which is a folder in memory, in the browser's storage."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path

STATE = Path("/virtual-box")  # stored files are named by this path, and the box takes its chip's id from it
_FLASH = STATE / "flash"

Files = Mapping[str, bytes]  # by path


class StoredFlash:
    """Puts the `stored` files back on the flash. Files with the names in `left_out` are never stored."""

    def __init__(
        self, stored: Files, store: Callable[[Files], object], left_out: Collection[str] = ()
    ) -> None:
        self._store, self._left_out = store, left_out
        self._stored = {name: bytes(content) for name, content in stored.items()}
        for name, content in self._stored.items():
            if (path := Path(name).resolve()).is_relative_to(_FLASH):  # other local pages share the storage
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)

    def save(self, always: bool = False) -> None:
        """Stores the flash if it has changed."""
        paths = (path for path in _FLASH.rglob("*") if path.is_file() and path.name not in self._left_out)
        if (files := {str(path): path.read_bytes() for path in paths}) != self._stored or always:
            self._store(files)
            self._stored = files
