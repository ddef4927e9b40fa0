"""Loads and checks a board's description: its pins, its parts and its MicroPython.

People write it as TOML (docs/developers/boards.md). A box stores it as JSON, with the same keys, after
`based_on` has been applied and each bus has been given its number.
"""

import json
import re
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from dicebox.boards.checks import PARTS, Table, check
from dicebox.common import paths
from dicebox.common.errors import Problem
from dicebox.common.text import quoted

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib

BUILT_IN = ("macropad", "pico", "pico2")
DEFAULT = "pico"  # also what a box is if it has no description
STORED_AS = "board.json"  # in the root of the box's flash
LARGEST_FILE = 20_000


@dataclass(frozen=True)
class MicroPython:
    """The image that a board runs. All but `chip` may be None in a maker's description."""

    chip: str  # "rp2040", "rp2350" or "other"
    image: str | None  # the board's name in MicroPython's downloads
    usb_id: tuple[int, int] | None
    files_start: int | None  # in bytes from the start of the flash
    files_sectors: int | None  # of 4 kB


@dataclass(frozen=True)
class BoardModel:
    description: Table

    @property
    def name(self) -> str:
        return str(self.description["name"])

    @property
    def title(self) -> str:
        return str(self.description.get("title", self.name))

    @property
    def micropython(self) -> MicroPython:
        table = self.description["micropython"]
        vendor, _, product = table.get("usb_id", "").partition(":")
        usb_id = (int(vendor, 16), int(product, 16)) if vendor else None
        return MicroPython(
            table["chip"], table.get("image"), usb_id, table.get("files_start"), table.get("files_sectors")
        )

    @property
    def parts(self) -> dict[str, Table]:
        """The wiring alone, which is equal for `pico` and `pico2`."""
        return {name: table for name, table in self.description.items() if name in PARTS}

    def to_json(self) -> str:
        """One line of ASCII."""
        return json.dumps(self.description, separators=(",", ":"))


def load(name_or_file: str | Path) -> BoardModel:
    """A built-in board, or the one that a maker's file describes."""
    if str(name_or_file).lower() in BUILT_IN:
        return _built_in(str(name_or_file).lower())
    path = Path(name_or_file)
    try:
        if not path.is_file():
            raise Problem(
                f"There is no board or file called {name_or_file}",
                f"choose {', '.join(BUILT_IN)}, or a board's .toml file",
            )
        with path.open("rb") as file:
            return parse(file.read(LARGEST_FILE + 1), str(path))
    except OSError as error:
        raise Problem(f"Cannot read {path} ({error.strerror})", "choose a file that is yours") from error


def built_in() -> list[BoardModel]:
    return [_built_in(name) for name in BUILT_IN]


def parse(content: bytes, file_name: str) -> BoardModel:
    """The board that a maker's file describes. `file_name` is for messages."""
    cure = "choose a board's .toml file"
    if len(content) > LARGEST_FILE:
        raise Problem(f"{file_name} is too large to be a board's description", cure)
    try:
        board = _from_toml(content.decode("utf-8-sig"), file_name)
    except UnicodeError:
        raise Problem(f"{file_name} is not UTF-8 text", f"{cure}, saved with the encoding UTF-8") from None
    if board.name in BUILT_IN and board != _built_in(board.name):
        # An edited copy must not pass for the original.
        return BoardModel({**board.description, "name": f"{board.name}-custom"})
    return board


def from_json(stored: str | bytes) -> BoardModel:
    """Reads what `BoardModel.to_json` wrote. Keys that a later version added are kept, and not checked."""
    try:
        description = json.loads(stored)
        check(description, allow_unknown=True)
    except (ValueError, RecursionError) as error:
        raise Problem(
            "The box's record of which board it is cannot be read", "install again, and say which board it is"
        ) from error
    return BoardModel(description)


@cache
def _built_in(name: str) -> BoardModel:
    path = paths.FIRMWARE / "boards" / f"{name}.toml"
    return _from_toml(path.read_text(encoding="utf-8"), path.name)


def _from_toml(text: str, file_name: str) -> BoardModel:
    try:
        description = _apply_based_on(tomllib.loads(text + "\n"))  # so that the last line has a number
        check(description, allow_unknown=False)
    except (ValueError, RecursionError) as error:
        cause = re.sub(r"^[A-Z](?=[a-z])", lambda first: first[0].lower(), str(error))
        raise Problem(f"In {file_name}, {cause}", "correct the file and try again") from error
    return BoardModel(description)


def _apply_based_on(own: Table) -> Table:
    base: Table = {}
    if (name := own.pop("based_on", None)) is not None:
        if name not in BUILT_IN:
            raise ValueError(f"based_on is {quoted(str(name))}, but must be one of {', '.join(BUILT_IN)}")
        base = tomllib.loads((paths.FIRMWARE / "boards" / f"{name}.toml").read_text(encoding="utf-8"))
        base = _apply_based_on(base)
        del base["name"], base["title"]
        # Another chip or image has another USB id and filesystem, which only the maker can give.
        changed = own.get("micropython")
        if isinstance(changed, dict) and ("image" in changed or "chip" in changed):
            base["micropython"] = {"chip": base["micropython"]["chip"]}
    return _merged(base, own)


def _merged(base: Table, own: Table) -> Table:
    """`own` overrides `base` key by key, and `false` removes a key or a whole part."""
    merged = dict(base)
    for key, value in own.items():
        if value is False and key in base:
            del merged[key]
        elif isinstance(value, dict) and isinstance(base.get(key), dict):
            merged[key] = _merged(base[key], value)
        else:
            merged[key] = value
    return merged
