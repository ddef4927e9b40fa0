"""Compiles the firmware into the files that go on a board.

The modules go in a folder named for their hash, and main.py names that folder. Two versions can so lie
side by side, and replacing main.py, which littlefs does whole or not at all, switches between them.
"""

import hashlib
import re
import subprocess
import tempfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

from dicebox import paths
from dicebox.errors import Problem
from shared_rules import VERSION

MAIN = "main.py"
PACKED = paths.FIRMWARE / "compiled.zip"
FOLDER = re.compile(r"dicebox-[0-9a-f]{12}")
# Later versions recognise a dice box by this first line, so it must not change.
_MARK = "# Written by dicebox install. Runs "


@dataclass(frozen=True)
class Bundle:
    folder: str
    files: dict[str, bytes]  # by path on the board, in the order to write them: main.py is last
    version: str = VERSION
    oldest_micropython: tuple[int, int] = (1, 29)


def current() -> Bundle:
    """A wheel and the one-file page carry it ready made. A checkout compiles its own."""
    if not PACKED.exists():
        return compile_firmware()
    with zipfile.ZipFile(PACKED) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    return Bundle(str(folder_run_by(files[MAIN])), files)


def pack(bundle: Bundle, path: Path) -> None:
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in bundle.files.items():
            archive.writestr(zipfile.ZipInfo(name), content)


def compile_firmware(firmware: Path = paths.FIRMWARE, rules: Path = paths.SHARED_RULES) -> Bundle:
    sources = {
        source.relative_to(package.parent).as_posix(): source
        for package in (firmware / "box", rules)
        for source in package.rglob("*.py")
    }
    modules = {name.removesuffix(".py") + ".mpy": _compile(name, sources[name]) for name in sorted(sources)}
    folder = "dicebox-" + hashlib.sha256(repr(modules).encode()).hexdigest()[:12]
    files = {f"{folder}/{name}": code for name, code in modules.items()}
    start = (firmware / MAIN).read_text(encoding="utf-8")
    # Nothing else is on the path, as even `import os` searches each folder there first.
    files[MAIN] = f'{_MARK}{folder}\nimport sys\n\nsys.path[:] = ["{folder}", ".frozen"]\n{start}'.encode()
    return Bundle(folder, files)


def folder_run_by(main: bytes) -> str | None:
    """The folder that this main.py runs, or None if it is somebody else's."""
    found = re.match(f"{re.escape(_MARK)}({FOLDER.pattern})", main.decode(errors="replace"))
    return found[1] if found else None


def with_shared_names(source: str) -> str:
    """Calls a module's private functions and constants `_0`, `_1` and so on. Every line stays where it was.

    MicroPython keeps each name that it has ever loaded, in a table that grows by 7.7 kB at the 1,261st.
    """
    private = re.findall(r"^(?:def |class )?(_[A-Za-z]\w*)", source, re.MULTILINE)
    for number, name in enumerate(name for name in private if f".{name}" not in source):
        source = re.sub(rf"\b{name}\b", f"_{number}", source)
    return source


def _compile(name: str, source: Path) -> bytes:
    import mpy_cross  # type: ignore[import-untyped]

    with tempfile.TemporaryDirectory() as scratch:
        shortened, output = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        shortened.write_bytes(with_shared_names(source.read_text(encoding="utf-8")).encode())
        # Tracebacks name the module, which the box holds already, and no path of this laptop.
        module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
        compiler = mpy_cross.run("-s", module, "-o", str(output), str(shortened), stderr=subprocess.PIPE)
        complaint = " ".join(compiler.communicate()[1].decode(errors="replace").split())
        if compiler.returncode:
            raise Problem(f"{source} does not compile ({complaint})", "mend it, then install again")
        return output.read_bytes()
