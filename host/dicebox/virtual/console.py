"""Drives a virtual box from lines of text, for scripts and for people who cannot see its screen."""

from collections.abc import Iterable
from pathlib import Path

from dicebox.common.errors import Problem
from dicebox.common.files import first_bytes, refuse_other_kind, replacing
from dicebox.common.png import png
from dicebox.virtual import recordings
from dicebox.virtual.box import BUTTONS, VirtualBox

_WIDTH, _HEIGHT = 128, 64  # of the display
_LONGEST_WAIT_MS = 24 * 3600 * 1000
_USAGE = (
    f"use press {'|'.join(BUTTONS)}, key 0-9, shake, motion FILE, wait MS (a day at most), "
    "screen, png FILE or reboot"
)


def run(box: VirtualBox, lines: Iterable[str]) -> None:
    print(f"port: {box.plug(listed=True)}", flush=True)
    for line in lines:
        try:
            _obey(box, line.strip())
        except Problem as problem:
            print(f"error: {problem}")
        print("ok", flush=True)


def _obey(box: VirtualBox, line: str) -> None:
    match line.split(maxsplit=1):
        case ["press", button] if button.upper() in BUTTONS:
            box.press(button.upper())
        case ["key", key] if key in tuple("0123456789*#ABCD"):
            box.press(key)
        case ["shake"]:
            box.shake()
        case ["motion", name]:
            for recording in recordings.read(Path(name)):
                box.play_recording(recording.from_rest())
        case ["wait", ms] if ms.isdecimal() and len(ms) < 10 and int(ms) <= _LONGEST_WAIT_MS:
            box.wait(int(ms))
        case ["screen"]:
            if box.screen:
                print(box.screen)
        case ["png", name]:
            _save_picture(box, Path(name))
        case ["reboot"]:
            box.reboot()
        case []:
            pass
        case _:
            raise Problem(f"Cannot do {line[:40]!r}", _USAGE)


def _save_picture(box: VirtualBox, path: Path) -> None:
    """It replaces only a picture, so never a recording, the box's flash or the script that is being read."""
    with replacing(path, box.home, public=True) as draft:
        refuse_other_kind(
            path, "a picture", lambda old: first_bytes(old, 4) == b"\x89PNG", "choose another name"
        )
        draft.write_bytes(picture(box.pixels()))


def picture(pixels: bytes, scale: int = 4) -> bytes:
    """A PNG. `pixels` is MONO_VLSB: a byte is eight rows of one column."""
    rows = [
        bytes(255 * (pixels[y // 8 * _WIDTH + x // scale] >> y % 8 & 1) for x in range(_WIDTH * scale))
        for y in range(_HEIGHT)
    ]
    return png([row for row in rows for _ in range(scale)], _WIDTH * scale)
