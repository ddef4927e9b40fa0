"""Finds real MicroPython for the tests. Run as a script, it installs conda-forge's if there is none."""

import asyncio
import os
import shutil
import sys
from pathlib import Path

PREFIX = Path(sys.prefix) / "micropython"


def find():
    return shutil.which("micropython", path=PREFIX / "bin") or shutil.which("micropython")


async def install():
    import rattler

    packages = await rattler.solve(
        ["conda-forge"], ["micropython 1.29.*"], virtual_packages=rattler.VirtualPackage.detect()
    )
    await rattler.install(packages, PREFIX, show_progress=False)


if __name__ == "__main__":
    try:
        asyncio.run(install())
    except Exception as error:
        if not find():
            sys.exit(f"MicroPython could not be installed ({error}). Put a `micropython` 1.29 on PATH.")
    os._exit(0)  # rattler's threads sometimes crash Python during a normal shutdown
