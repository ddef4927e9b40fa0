"""Mounts the box's files at power-on, on a board that was loaded by dragging.

This file is in the image's own small filesystem: see docs/developers/installing.md. It is compiled at every
power-on, before USB starts, so it must be short and must never wait.
"""

import os
import sys

import rp2
import vfs

files: "vfs.VfsLfs2 | None"
try:
    # With `start`, this is MicroPython's usual region. Without, it is the small filesystem.
    # With the usual `lookahead`, finding a free block on 8 MB of flash can take seven passes over every file.
    files = vfs.VfsLfs2(rp2.Flash(start=0), progsize=256, lookahead=256)  # type: ignore[abstract]
except OSError:
    files = None

if files is None or "dragged" in os.listdir():
    import install_after_drag

    # If this is another board's file, the laptop reads `suited_region` to say which is the right one.
    files, suited_region = install_after_drag.run(files)
    del install_after_drag, sys.modules["install_after_drag"], sys.modules["regions"]

if files is not None:
    vfs.umount("/")
    vfs.mount(files, "/")
