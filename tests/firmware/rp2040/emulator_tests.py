"""What the tests on the emulator share: the images, their marks, and the command."""

import os
import random
import shlex
import subprocess
import sys

import pytest

from tests.firmware.rp2040 import images

IMAGES = {image.board.name: image for image in images.find(shlex.split(os.environ.get("DICEBOX_UF2", "")))}
MARKS = [
    pytest.mark.emulator,
    pytest.mark.needs_user_file,
    pytest.mark.skipif(not IMAGES, reason="needs a MicroPython image: make test-rp2040 UF2=FILE"),
]
on_each_board = pytest.mark.parametrize("image", IMAGES.values(), ids=IMAGES)
on_one_board = pytest.mark.parametrize("image", [*IMAGES.values()][:1], ids=[*IMAGES][:1])
on_a_macropad = pytest.mark.parametrize("image", [IMAGES[name] for name in IMAGES if name == "macropad"])


# The command, with a clock that runs ten times slower, as the emulator does on a busy computer.
PATIENT = [
    sys.executable,
    "-c",
    "import time; true = time.monotonic; time.monotonic = lambda *_: true() / 10\n"
    "from dicebox.cli import main; main()",
]


def dicebox(*arguments):
    command = [*PATIENT, *arguments]
    done = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def noise(image):
    return random.Random(1).randbytes(len(image.blank_flash()))
