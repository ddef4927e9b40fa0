"""A virtual box's firmware takes over its interpreter's modules, so it runs in a worker of its own."""

import io
import os
import sys
import traceback
from pathlib import Path

from dicebox.browser import shell

STATE = Path("/virtual-box")
_FLASH = STATE / "flash"
_NOT_STORED = ("classes", "seated")  # a class's label may be a name, and the next sync sends it again


class BoxWorker:
    """The box's worker, as the teacher's worker sees it. It implements virtual.process.Process."""

    def ask(self, line: bytes) -> bytes:
        return str(shell.call("askBox", line.decode())).encode()

    def end(self) -> bytes:
        return self.ask(b"")


class _Pipe(io.StringIO):
    """Standard input and output. The flash is saved in the browser's storage before each answer is sent."""

    def __init__(self) -> None:
        super().__init__()
        self._stored: dict[str, bytes] = {
            name: bytes(content) for name, content in shell.call("storedFlash").items()
        }
        for name, content in self._stored.items():
            if (path := Path(name).resolve()).is_relative_to(_FLASH):  # other local pages share the storage
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content)

    def readline(self, size: int = -1) -> str:  # type: ignore[override]
        paths = (path for path in _FLASH.rglob("*") if path.is_file() and path.name not in _NOT_STORED)
        if (flash := {str(path): path.read_bytes() for path in paths}) != self._stored:
            shell.call("storeFlash", flash)
            self._stored = flash
        answer = self.getvalue()
        self.seek(0)
        self.truncate()
        return str(shell.call("nextLine", answer))


def serve() -> None:
    """Each time that the box is switched off, the interpreter is put back as it was."""
    pipe = sys.stdin = sys.stdout = _Pipe()
    sys.path.insert(0, str(Path(__file__).parents[1] / "virtual"))
    modules, path = dict(sys.modules), list(sys.path)
    while True:
        try:
            __import__("sim.launcher").launcher.run()
        except SystemExit:
            pass
        except Exception:
            traceback.print_exc(file=pipe)
        sys.modules.clear()
        sys.modules.update(modules)
        sys.path[:] = path
        os.chdir("/")
