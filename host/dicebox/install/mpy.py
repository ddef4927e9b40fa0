"""Compiles a module with mpy-cross."""

import subprocess
import tempfile
from functools import cache
from pathlib import Path

from dicebox.common.errors import Problem


@cache
def compile_module(path: str, text: bytes) -> bytes:
    """`path` is the name that a traceback shows, such as box/app.py."""
    import mpy_cross  # type: ignore[import-untyped]

    with tempfile.TemporaryDirectory() as scratch:
        source, output = Path(scratch, "module.py"), Path(scratch, "module.mpy")
        source.write_bytes(text)
        compiler = mpy_cross.run("-s", path, "-o", str(output), str(source), stderr=subprocess.PIPE)
        complaint = " ".join(compiler.communicate()[1].decode(errors="replace").split())
        if compiler.returncode:
            complaint = complaint.replace(str(source), path)
            raise Problem(f"{path} does not compile ({complaint})", "mend it, then install again")
        return output.read_bytes()
