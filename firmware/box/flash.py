"""Reads and writes the small files in the box's data folder. See docs/developers/formats.md.

littlefs makes each write atomic: after a power cut, a file has either its old or its new content.
"""

import os

DATA = "data"

SETTINGS = "settings"
CLASSES = "classes"
CLASSES_SIZE = "classes-size"  # the length that CLASSES was saved with, to detect a file that is cut short
LAST_PLAYERS = "seated"
CRASH = "crash"


def make_folder(path: str) -> None:
    """Does nothing if the folder exists."""
    try:
        os.stat(path)
    except OSError:
        os.mkdir(path)


def read(name: str) -> bytes:
    """A missing or unreadable file reads as empty."""
    try:
        with open(DATA + "/" + name, "rb") as file:
            content: bytes = file.read()
            return content
    except OSError:
        return b""


def write(name: str, content: bytes) -> None:
    """Skips the write, which is slow, if the file already has this content."""
    if content != read(name):
        make_folder(DATA)
        with open(DATA + "/" + name, "wb") as file:
            file.write(content)
