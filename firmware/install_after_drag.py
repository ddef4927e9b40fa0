"""Installs the program from a .uf2 file that was dragged onto the board. boot.py runs this after a drag.

That file, from host/dicebox/install/board_image.py, brings the program, a plan of what to copy, and a marker
file. The order of writing is that of `dicebox install`, so a power cut leaves the old program or the new one.
The marker is removed last, so the next power-on finishes the job.
"""

import json
import os
from binascii import crc32

import rp2
import vfs

import regions

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

_MARKER = "dragged"
_BOX = "/box/"  # where the box's own files are mounted meanwhile
_MAIN, _DESCRIPTION = "main.py", "board.json"
_FIRST_LINE = b"# Written by dicebox install. Runs "
_BOARD_LINE = b"BOARD = "
_FOLDER_START, _FOLDER_LENGTH = "dicebox-", 20


def run(files: "vfs.VfsLfs2 | None") -> "tuple[vfs.VfsLfs2 | None, regions.Region | None]":
    """Installs into `files`, the filesystem in this build's region of the flash. None if it will not mount.

    Returns the box's files, and the region that suits the board. If that is another build's region, nothing
    is written, and there are no files.
    """
    plan = json.loads(_read("plan.json"))
    own = tuple(plan["region"])
    suited = regions.best(own, [tuple(region) for region in plan["other_regions"]])
    if suited != own:
        return None, suited
    if files is None:
        vfs.VfsLfs2.mkfs(rp2.Flash(start=0), progsize=256)
        files = vfs.VfsLfs2(rp2.Flash(start=0), progsize=256)  # type: ignore[abstract]
    vfs.mount(files, _BOX[:-1])
    try:
        # An interrupted drag may have left a part of the program out.
        if plan["crcs"] and all(_crc("program/" + path) == crc for path, crc in plan["crcs"].items()):
            _install(plan, regions.holds_games(files))
    except Exception:
        pass  # such as a full flash. The old program still runs, and the doctor says that it is old
    vfs.umount(_BOX[:-1])
    if _MARKER in os.listdir():
        os.remove(_MARKER)
    return files, suited


def _install(plan: "dict[str, Any]", has_games: bool) -> None:
    old_main, running = _read(_BOX + _MAIN), ""
    if old_main.startswith(_FIRST_LINE):
        running = old_main[len(_FIRST_LINE) :][:_FOLDER_LENGTH].decode()
    else:
        _keep_copy(_MAIN)
    description = _description(old_main if running else b"", plan["built_in"], has_games)

    folder = plan["folder"]
    _remove_stale(plan["crcs"], folder, spare=running)
    _write(_DESCRIPTION, description)
    if folder not in os.listdir(_BOX):
        os.mkdir(_BOX + folder)
    for path in plan["crcs"]:
        if path.startswith(folder):
            _copy("program/" + path, path)
    lines = _read("program/" + _MAIN).split(b"\n")
    board_line = _BOARD_LINE + repr(description.decode()).encode()
    _write(_MAIN, b"\n".join(board_line if line.startswith(_BOARD_LINE) else line for line in lines))
    _remove_stale(plan["crcs"], folder, spare="")


def _description(old_main: bytes, built_in: list[str], has_games: bool) -> bytes:
    """The board's description to install: the one that the box has, or the image's.

    A box with games keeps its own. So does a box with custom wiring and a data folder, if the image is a
    built-in board's, as that is how its maker updates it. Any other takes the image's, to mend a wrong drag.
    """
    new, stored = _read("program/" + _DESCRIPTION), _read(_BOX + _DESCRIPTION)
    if not _board_name(stored):
        if not old_main:
            _keep_copy(_DESCRIPTION)
        stored = b""
        for line in old_main.split(b"\n"):
            if line.startswith(_BOARD_LINE):
                stored = line[len(_BOARD_LINE) :].strip()[1:-1].replace(b"\\'", b"'").replace(b"\\\\", b"\\")
    if not (name := _board_name(stored)):
        return new
    is_makers_update = name not in built_in and _board_name(new) in built_in and "data" in os.listdir(_BOX)
    return stored if has_games or is_makers_update else new


def _board_name(description: bytes) -> str:
    """Empty if this is not a board's description."""
    try:
        board = json.loads(description)
        return str(board["name"]) if board["micropython"]["chip"] else ""
    except (ValueError, KeyError, TypeError):
        return ""


def _keep_copy(path: str) -> None:
    """Saves somebody else's file under another name, as there is nobody to ask before it is replaced."""
    if crc := _crc(_BOX + path):
        _copy(_BOX + path, f"replaced-{crc:08x}-{path}")


def _remove_stale(wanted: "dict[str, int]", folder: str, spare: str) -> None:
    """Removes other versions' folders but `spare`, and any file in `folder` that is not the program's."""
    for name in os.listdir(_BOX):
        if name == folder:
            for file in os.listdir(_BOX + folder):
                if f"{folder}/{file}" not in wanted:
                    _remove(f"{_BOX}{folder}/{file}")
        elif name != spare and _is_program_folder(name):
            _remove(_BOX + name)


def _is_program_folder(name: str) -> bool:
    return len(name) == _FOLDER_LENGTH and name.rstrip("0123456789abcdef") == _FOLDER_START


def _remove(path: str) -> None:
    if os.stat(path)[0] & 0x4000:
        for name in os.listdir(path):
            _remove(f"{path}/{name}")
        os.rmdir(path)
    else:
        os.remove(path)


def _copy(source: str, path: str) -> None:
    crc = _crc(source)
    if _crc(_BOX + path) != crc:
        with open(_BOX + path, "wb") as file:
            for chunk in _chunks(source):
                file.write(chunk)
        if _crc(_BOX + path) != crc:
            raise OSError("the flash did not take the file")


def _write(path: str, content: bytes) -> None:
    if _crc(_BOX + path) != crc32(content):
        with open(_BOX + path, "wb") as file:
            file.write(content)


def _crc(path: str) -> int:
    crc = 0
    for chunk in _chunks(path):
        crc = crc32(chunk, crc)
    return crc


def _read(path: str) -> bytes:
    """Only the start, which is the whole of any file of ours. Somebody else's may not fit in the heap."""
    content = b""
    for chunk in _chunks(path):
        if len(content) < 32 * 1024:
            content += chunk
    return content


def _chunks(path: str) -> "Iterator[bytes]":
    """A missing file reads as empty."""
    try:
        file = open(path, "rb")
    except OSError:
        return
    with file:
        while chunk := file.read(4096):
            yield chunk
