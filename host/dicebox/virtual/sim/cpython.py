"""Replaces what CPython lacks: MicroPython's own modules, and the flash, which becomes a plain folder."""

import os
import traceback
from types import SimpleNamespace
from typing import Any, TextIO

from . import framebuf
from .flash import BLOCK

MODULES = {
    "framebuf": framebuf,
    "gc": SimpleNamespace(collect=lambda: None, mem_free=lambda: 0, threshold=lambda size: None),
    "micropython": SimpleNamespace(const=lambda value: value),
}


def print_exception(error: BaseException, file: TextIO) -> None:
    traceback.print_exception(error, file=file)


def use_folder(path: str, blocks: int) -> dict[str, Any]:
    """Makes `path` the box's filesystem. Returns an `os.statvfs` that makes it fill up as the flash would."""
    os.makedirs(path, exist_ok=True)
    os.chdir(path)

    def statvfs(_: str) -> tuple[int, ...]:
        used = 0
        for folder, _folders, names in os.walk("."):
            sizes = [os.path.getsize(os.path.join(folder, name)) for name in names]
            used += 2 + sum(-(-size // BLOCK) for size in sizes if size > 512)
        return BLOCK, BLOCK, blocks, blocks - used, blocks - used

    return {"statvfs": statvfs}
