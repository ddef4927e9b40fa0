"""A board as a teacher would have it: with an earlier version, settings and data."""

import shutil
from dataclasses import replace

from dicebox import boards
from dicebox.common import paths
from dicebox.install.bundle import compile_firmware
from dicebox.install.deploy import files_for
from dicebox.sync.box_settings import settings_of_boxes
from shared_rules import VERSION
from tests.host.install.pty_board import PtyBoard
from tests.support.laptop import Laptop, Sockets, compiled_firmware

EARLIER, LATER = "0.9.0", "10.0.0"


def other_version(scratch, version):
    """It differs in its number, and has a module that this version lacks."""
    rules = shutil.copytree(paths.SHARED_RULES, scratch / "shared_rules")
    (rules / "__init__.py").write_text((rules / "__init__.py").read_text().replace(VERSION, version))
    (rules / "retired.py").write_text("RETIRED = True\n")
    return replace(compile_firmware(rules=rules), version=version)


def install_other_version(port, scratch, version):
    Laptop(scratch / "home").install(port, other_version(scratch, version), board="pico")


def flash_of_earlier_box(scratch):
    with PtyBoard(scratch / "earlier") as board:
        install_other_version(board.port, scratch, EARLIER)
        assert settings_of_boxes(Sockets(scratch), {"class": "7"}, [board.port])[0].values["class"] == "7"
        board.put({"data/games": b"what the pupils played\n" * 400})
    return board.flash.read_bytes()


def data_of(files):
    """But for the empty file in which a new box names its chip."""
    return {path: data for path, data in files.items() if path.startswith("data/") and "/owner-" not in path}


def installed_files(board="pico"):
    return files_for(boards.load(board), compiled_firmware())


def program_of(files):
    return {path: content for path, content in files.items() if not path.startswith("data/")}


def flash_of_later_box(scratch):
    with PtyBoard(scratch / "later") as board:
        install_other_version(board.port, scratch, LATER)
    return board.flash.read_bytes()
