"""Compiles the one file's Python to bytecode, so that it starts sooner. It must run inside Pyodide."""

import marshal
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source
from pathlib import Path

_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # never checked against its source
_OURS = ("dicebox", "shared_rules")  # the store's fingerprint and the virtual box read these sources


def _compiled(source: bytes, name: str) -> bytes:
    level = 0 if name.startswith((*_OURS, "pyodide", "_pyodide")) else 2  # which drops the docstrings
    return _HEADER + marshal.dumps(compile(source, name, "exec", dont_inherit=True, optimize=level))


def precompile(work: Path) -> None:
    with (
        zipfile.ZipFile(work / "package/python_stdlib.zip") as old,
        zipfile.ZipFile(work / "python_stdlib.zip", "w") as new,
    ):
        for name in old.namelist():
            if name.endswith(".py"):
                new.writestr(zipfile.ZipInfo(name + "c"), _compiled(old.read(name), name))
            else:
                new.writestr(zipfile.ZipInfo(name), old.read(name))
    for path in sorted((work / "site").rglob("*.py")):
        name = path.relative_to(work / "site").as_posix()
        code = _compiled(path.read_bytes(), name)
        if name.startswith(_OURS):
            Path(cache_from_source(str(path))).parent.mkdir(exist_ok=True)
            Path(cache_from_source(str(path))).write_bytes(code)
        else:
            path.with_suffix(".pyc").write_bytes(code)
            path.unlink()
