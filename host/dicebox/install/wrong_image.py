"""Says what to load on a board where a dragged image has not started the box."""

from dicebox.common.errors import Action, Problem
from dicebox.install import known_boards, official
from dicebox.install.repl import Repl


def check(repl: Repl) -> None:
    """Raises a Problem if the image is another board's, or if only a part of it arrived."""
    if not repl.is_in_image():
        return
    if not (region := repl.suited_region()):
        raise Problem(
            f"The board on {repl.port} has only a part of its file, or another board's. No game is lost",
            f"hold down {known_boards.bootloader_button(None)} while you plug it in, "
            "and drag its own file onto the drive again",
        )
    machine = repl.machine()
    board = known_boards.built_in_at(machine, region)
    steps = f"hold down {known_boards.bootloader_button(board)} while you plug it in"
    cause = f"The board on {repl.port} was given another board's file. No game is lost"
    if board:
        raise Problem(cause, f"{steps}, and drag {known_boards.image_name(board)} onto the drive")
    build = known_boards.wireless_build_at(machine, region)
    wanted = official.file_name(build) if build else "the kind of MicroPython that it had before"
    # Not by dragging, as the official file for an RP2350 can erase games.
    raise Problem(
        cause, f"get {wanted} from micropython.org/download, {steps}, and {{action}}", Action.INSTALL_IMAGE
    )
