"""What goes on a board, and what goes in the wheel."""

import struct
import zlib
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

from dicebox.common import languages, paths
from dicebox.install import bundle
from tests.support.project import ROOT


def test_the_archive_holds_every_module_and_nothing_else():
    made = bundle.compile_firmware()
    archive = made.files[f"{made.folder}/modules"]
    (index_size,) = struct.unpack_from(">H", archive)
    offsets = dict(struct.iter_unpack(">2I", archive[2 : 2 + index_size]))
    starts = []
    for package in (paths.FIRMWARE / "box", paths.SHARED_RULES):
        for source in package.rglob("*.py"):
            path = source.relative_to(package.parent).with_suffix("").as_posix()
            starts.append(offsets[zlib.crc32(f"/{path}.mpy".encode())])
            module = f"{path}.py"  # the name that a crash report gives
            header = archive[starts[-1] : starts[-1] + 10 + len(module)]
            assert header.startswith(b"M") and module.encode() + b"\0" in header, path
    tables = [f"language_{code}" for code in list(languages.available())[1:]]
    for module in ["languages", *tables]:
        starts.append(offsets[zlib.crc32(f"/{module}.mpy".encode())])
    assert sorted(starts) == sorted(filter(None, offsets.values())) and min(starts) == 2 + index_size


def test_the_wheel_says_that_the_rules_are_typed():
    files = WheelBuilder(str(ROOT)).recurse_included_files()
    assert "shared_rules/py.typed" in {Path(each.distribution_path).as_posix() for each in files}
