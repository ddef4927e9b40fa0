"""Compiles the firmware, shared_rules and the translations into the files that are copied to a board.

The compiled modules go into one archive, in a folder that is named after their hash. main.py names that
folder. So two versions can be on a board at once, and replacing main.py switches between them atomically.
"""

import ast
import hashlib
import re
import struct
import subprocess
import zipfile
import zlib
from dataclasses import dataclass
from functools import cache
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from dicebox.common import paths
from dicebox.common.errors import Problem
from dicebox.common.languages import box_tables
from shared_rules import VERSION

MAIN = "main.py"
PACKED = paths.FIRMWARE / "compiled.zip"
FOLDER = re.compile(r"dicebox-[0-9a-f]{12}")
# Later versions recognise a dice box by this first line, so it must not change.
_FIRST_LINE = "# Written by dicebox install. Runs "
_MAIN_PREAMBLE = """{folder}
import sys

sys.path[:] = ["{folder}"]
import archive

archive.use("{folder}/modules")
"""
_ARCHIVE_READER = "archive.py"


@dataclass(frozen=True)
class Bundle:
    folder: str
    files: dict[str, bytes]  # by path on the board, in the order to write them: main.py is last
    version: str = VERSION
    oldest_micropython: tuple[int, int] = (1, 29)

    @property
    def mpy_version(self) -> int:
        """The format of the compiled modules. MicroPython imports only its own."""
        return self.files[f"{self.folder}/archive.mpy"][1]

    def main_for(self, description: str) -> bytes:
        """main.py with its version and a board's description. A second file would slow the power-on."""
        first_line, _, rest = self.files[MAIN].partition(b"\n")
        added = f"# Version {self.version}\nBOARD = {description!r}"
        return b"\n".join([first_line, added.encode(), rest])


def current() -> Bundle:
    """The firmware to install. A wheel and dicebox.html contain it ready compiled; a checkout compiles it."""
    if not PACKED.exists():
        return compile_firmware()
    with zipfile.ZipFile(PACKED) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return Bundle(str(folder_run_by(files[MAIN])), files)


def pack(bundle: Bundle, path: Path) -> None:
    """Writes the bundle as the zip file that `current` reads."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in bundle.files.items():
            archive.writestr(zipfile.ZipInfo(name), content)


def compile_firmware(firmware: Path = paths.FIRMWARE, rules: Path = paths.SHARED_RULES) -> Bundle:
    sources = {
        source.relative_to(package.parent).as_posix(): source
        for package in (firmware / "box", rules)
        for source in package.rglob("*.py")
    }
    sources[_ARCHIVE_READER] = firmware / _ARCHIVE_READER
    with TemporaryDirectory() as scratch:
        sources |= {path.name: path for path in box_tables.write(Path(scratch))}
        modules = {
            path.removesuffix(".py") + ".mpy": _compile_module(path, sources[path].read_bytes())
            for path in sorted(sources)
        }
    folder = "dicebox-" + hashlib.sha256(repr(modules).encode()).hexdigest()[:12]
    start = (firmware / MAIN).read_text(encoding="utf-8")
    files = {
        f"{folder}/archive.mpy": modules.pop("archive.mpy"),
        f"{folder}/modules": _archive(modules),
        MAIN: (_FIRST_LINE + _MAIN_PREAMBLE.format(folder=folder) + start).encode(),
    }
    return Bundle(folder, files)


@cache
def _compile_module(path: str, text: bytes) -> bytes:
    """`path` is the name that a traceback shows, such as box/app.py."""
    import mpy_cross  # type: ignore[import-untyped]

    with TemporaryDirectory() as scratch:
        source, output = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        source.write_bytes(text)
        compiler = mpy_cross.run("-s", path, "-o", str(output), str(source), stderr=subprocess.PIPE)
        complaint = " ".join(compiler.communicate()[1].decode(errors="replace").split())
        if compiler.returncode:
            complaint = complaint.replace(str(source), path)
            raise Problem(f"{path} does not compile ({complaint})", "mend it, then install again")
        return output.read_bytes()


def _archive(modules: dict[str, bytes]) -> bytes:
    """Joins the modules in the format that firmware/archive.py describes."""
    offsets = dict.fromkeys((name.rpartition("/")[0] for name in modules), 0)
    size = 8 * (len(offsets) + len(modules))
    offsets.update(zip(modules, accumulate(map(len, modules.values()), initial=2 + size), strict=False))
    index = b"".join(
        struct.pack(">2I", zlib.crc32(f"/{path}".encode()), offset) for path, offset in offsets.items()
    )
    return struct.pack(">H", size) + index + b"".join(modules.values())


def folder_run_by(main: bytes) -> str | None:
    """The firmware folder that this main.py runs, or None if the file belongs to another program."""
    found = re.match(f"{re.escape(_FIRST_LINE)}({FOLDER.pattern})", main.decode(errors="replace"))
    return found[1] if found else None


def version_in(main: bytes) -> str:
    """Empty if this main.py is from before 2.0."""
    found = re.search(rb"^# Version ([!-~]+)", main, re.MULTILINE)
    return found[1].decode() if found else ""


def is_newer(version: str, other: str) -> bool:
    first, second = ([int(part) for part in re.findall(r"\d+", text)] for text in (version, other))
    return first > second


def description_in(main: bytes) -> str:
    """What `Bundle.main_for` was given. Empty if this main.py is from before 1.4."""
    found = re.search(rb"^BOARD = ('.*')\s*$", main, re.MULTILINE)
    try:
        return str(ast.literal_eval(found[1].decode())) if found else ""
    except (SyntaxError, ValueError):
        return ""
