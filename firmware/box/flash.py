"""Reads and writes the small files in the box's data folder. See docs/developers/formats.md.

littlefs makes each write atomic: after a power cut, a file has either its old or its new content.
"""

import os

DATA = "data"

SETTINGS = "settings"
CLASSES = "classes"
STEPS = "practice-"  # and then the class
LAST_PLAYERS = "seated"
CRASH = "crash"


def names(folder: str = DATA) -> list[str]:
    """A missing folder is empty."""
    try:
        return os.listdir(folder)
    except OSError:
        return []


def make_folder(path: str) -> None:
    """Does nothing if the folder exists."""
    try:
        os.stat(path)
    except OSError:
        os.mkdir(path)


def read(name: str, if_missing: bytes = b"") -> bytes:
    """A file that cannot be read counts as missing."""
    try:
        with open(DATA + "/" + name, "rb") as file:
            content: bytes = file.read()
            return content
    except OSError:
        return if_missing


def write(name: str, content: bytes) -> None:
    """Skips the write, which is slow, if the file already has this content."""
    if content != read(name):
        make_folder(DATA)
        with open(DATA + "/" + name, "wb") as file:
            file.write(content)
