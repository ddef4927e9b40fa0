"""What goes on a board, and what goes in the wheel."""

import struct
import subprocess
import zlib
from pathlib import Path

import mpy_cross
from hatchling.builders.wheel import WheelBuilder

from dicebox import paths
from dicebox.install import bundle


def test_the_archive_holds_the_source_compiled_as_it_stands_and_nothing_else(tmp_path):
    made = bundle.compile_firmware()
    archive = made.files[f"{made.folder}/modules"]
    (index_size,) = struct.unpack_from(">H", archive)
    offsets = dict(struct.iter_unpack(">2I", archive[2 : 2 + index_size]))
    size = 2 + index_size
    for package in (paths.FIRMWARE / "box", paths.SHARED_RULES):
        for source in package.rglob("*.py"):
            path = source.relative_to(package.parent).with_suffix("").as_posix()
            module = path.removesuffix("/__init__").replace("/", ".")
            output = tmp_path / f"{module}.mpy"
            assert (
                mpy_cross.run("-s", module, "-o", str(output), str(source), stderr=subprocess.PIPE).wait()
                == 0
            )
            assert archive.startswith(output.read_bytes(), offsets[zlib.crc32(f"/{path}.mpy".encode())]), path
            size += output.stat().st_size
    assert size == len(archive)


def test_the_wheel_says_that_the_rules_are_typed():
    files = WheelBuilder(str(Path(__file__).parents[2])).recurse_included_files()
    assert "shared_rules/py.typed" in {Path(each.distribution_path).as_posix() for each in files}
