"""Converts the class file and the step files of a release before 2.0, as the box starts.

The old files are removed last, so after a power cut the next start finishes the job.
"""

import os

from box import class_files, flash
from shared_rules import class_lists, lines

_OLD_STEPS, _OLD_SIZE = "steps-", "classes-size"


def convert() -> None:
    try:
        present = flash.names()
        names = [name for name in present if name.startswith((_OLD_STEPS, _OLD_SIZE))]
        data = flash.read(flash.CLASSES) if flash.CLASSES in present else b""
        # Today's file begins with a line of one word.
        has_old_lists = bool(data) and len(lines.unseal(data[: data.find(b"\n") + 1]) or []) != 1
        if has_old_lists or (_OLD_SIZE in names and not data):
            _convert_lists(data)
        for name in names:
            if name != _OLD_SIZE:
                _convert_steps(name[len(_OLD_STEPS) :], b"")  # those of a class that has no list here
            os.remove(flash.DATA + "/" + name)
    except OSError:
        pass  # a box whose flash fails must still start


def _convert_lists(data: bytes) -> None:
    from shared_rules import old_classes  # only now, as a start-up with nothing to convert must be quick

    saved_size = int((lines.unseal(flash.read(_OLD_SIZE)) or ["0"])[0])
    converted, is_damaged = [], len(data) < saved_size - 1
    for line in data.split(b"\n"):
        if class_list := old_classes.convert_list(line + b"\n"):
            converted.append(class_list)
            _convert_steps(class_lists.class_of(class_list.token), line + b"\n")
        elif line:
            is_damaged = True
    class_files.write(class_lists.encode(converted), is_damaged)


def _convert_steps(name: str, line: bytes) -> None:
    from shared_rules import old_classes

    steps = old_classes.convert_steps(line, flash.read(_OLD_STEPS + name))
    if steps.pupils() and not flash.read(flash.STEPS + name):
        flash.write(flash.STEPS + name, steps.encode())
