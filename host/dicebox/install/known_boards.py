"""Recognises a board by its USB id, or by the name that its MicroPython reports.

That name is called the *machine*, and looks like `Raspberry Pi Pico W with RP2040`. A *build* is a board's
name at micropython.org, such as RPI_PICO_W.
"""

import re
from contextlib import suppress
from pathlib import Path

from dicebox import boards
from dicebox.boards import BoardModel

_SEEN = "boards-seen.txt"  # in the data folder: a line for each USB id
# The builds for the wireless Picos, by chip and by the start and number of sectors of their files.
_WIRELESS = {("rp2040", 0x12C000, 212): "RPI_PICO_W", ("rp2350", 0x180000, 640): "RPI_PICO2_W"}


def build_of(machine: str) -> str | None:
    """The build, if it is that of a built-in board or of its wireless version."""
    name = machine.partition(" with ")[0].replace("Raspberry Pi", "RPI").replace(" 2", "2")
    build = name.upper().replace(" ", "_")
    return build if _built_in_with(build) else None


def suits(board: BoardModel, machine: str) -> bool:
    """False if the machine is known to have other pins than the board."""
    own_build = board.micropython.image
    build = build_of(machine)
    own = _built_in_with(own_build or "")
    theirs = _built_in_with(build or "")
    if theirs:
        return not own_build or bool(own and own.parts == theirs.parts)
    # Some other product. The Pico's wiring, or a maker's, can be built on any.
    return " with " not in machine or board.name not in boards.BUILT_IN or has_default_wiring(board)


def has_default_wiring(board: BoardModel) -> bool:
    return board.parts == boards.load(boards.DEFAULT).parts


def default_for(chip: str) -> BoardModel:
    """The built-in board that has the default wiring and this chip."""
    return next(
        board for board in boards.built_in() if has_default_wiring(board) and board.micropython.chip == chip
    )


def likeliest(machine: str) -> BoardModel:
    """The built-in board to ask about, for a new board with this MicroPython."""
    return _built_in_with(build_of(machine) or "") or boards.load(boards.DEFAULT)


def bootloader_button(board: BoardModel | None) -> str:
    """Fits the sentence "hold down ... while you plug it in"."""
    if not board:
        return "its BOOTSEL button (on a MacroPad, the knob)"
    return str(board.description["micropython"].get("bootloader_button", "its BOOTSEL button"))


def image_name(board: BoardModel) -> str:
    """The name under which a release has the board's `dicebox image`."""
    return f"dicebox-{board.name}.uf2"


def built_in_at(machine: str, region: tuple[int, int]) -> BoardModel | None:
    """The built-in board that has this machine's chip, and keeps its files in this region."""
    for board in boards.built_in():
        build = board.micropython
        if build.chip.upper() in machine and (build.files_start, build.files_sectors) == region:
            return board
    return None


def wireless_build_at(machine: str, region: tuple[int, int]) -> str | None:
    return _WIRELESS.get((machine.partition(" with ")[2][:6].lower(), *region))


def usb_ids(home: Path | None = None) -> set[tuple[int, int]]:
    """Those of the built-in boards, and of the makers' boards that this computer has installed."""
    own = [re.fullmatch(r"usb ([0-9A-F]{4}):([0-9A-F]{4})", line) for line in (_seen(home) if home else [])]
    built_in = {usb_id for board in boards.built_in() if (usb_id := board.micropython.usb_id)}
    return built_in | {(int(found[1], 16), int(found[2], 16)) for found in own if found}


def remember_usb_id(home: Path, board: BoardModel) -> None:
    usb_id = board.micropython.usb_id
    if usb_id and usb_id not in usb_ids(home):
        with suppress(OSError):  # the board can still be named with --port and --board
            home.mkdir(parents=True, exist_ok=True)
            with (home / _SEEN).open("a", encoding="utf-8") as file:
                file.write("usb {:04X}:{:04X}\n".format(*usb_id))


def _built_in_with(build: str) -> BoardModel | None:
    for board in boards.built_in():
        if board.micropython.image == build.removesuffix("_W"):
            return board
    return None


def _seen(home: Path) -> list[str]:
    try:
        return (home / _SEEN).read_text(encoding="utf-8", errors="replace").splitlines()
    except OSError:
        return []
