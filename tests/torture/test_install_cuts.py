"""Power cuts during an install, or the first start after a drag, on real MicroPython and littlefs.

One real install is traced. The flash after a cut is then the trace up to that point, so each erase and
each page programmed can be cut in turn, cleanly and torn, without installing thousands of times.
"""

import os
import random
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from dicebox.install import bundle
from shared_rules import VERSION
from tests.host.install.chip import dragged, new_flash, powered, region_of, used_flash
from tests.host.install.pty_board import BLANK, BLOCK, PtyBoard, file_reader
from tests.host.install.versions import EARLIER, data_of, flash_of_earlier_box, installed_files, program_of
from tests.support.campaigns import TORTURE
from tests.support.laptop import Laptop

PAGE = 256
ERASED = b"\xff" * BLOCK


@pytest.fixture(scope="module")
def earlier_flash(tmp_path_factory):
    return flash_of_earlier_box(tmp_path_factory.mktemp("earlier"))


def trace_install(folder, flash, install):
    """The files before, each (address, bytes) written, and the files after."""
    with PtyBoard(folder, flash) as board:
        before = board.files() if flash != BLANK else {}
        install(board.port)
        after = board.files()
    return before, operations_of(board), after


def operations_of(board):
    operations = []
    for line in board.trace.read_text().splitlines():
        address, data = int(line.split()[0]), bytes.fromhex(line.split()[1])
        step = BLOCK if data == ERASED else PAGE
        operations += [(address + start, data[start : start + step]) for start in range(0, len(data), step)]
    return operations


def tears(old, new, rng):
    """What an operation may leave: nothing done, done as far as some byte, or some of the bits changed."""
    yield old
    for _ in range(3 if TORTURE else 1):
        reach = rng.randrange(1, len(new))
        yield new[:reach] + old[reach:]
        changed = rng.randbytes(len(new))
        yield bytes(was & ~bits | now & bits for was, now, bits in zip(old, new, changed, strict=True))


def cuts(path, flash, operations, rng, region=None):
    """Leaves each cut's flash in the file in turn, and yields the files found on it."""
    path.write_bytes(flash)
    with path.open("r+b", buffering=0) as image, file_reader(path, region) as files:
        for address, data in operations:
            # The first two blocks hold main.py. Before them is a dragged image's marker.
            if TORTURE or address < (region[0] if region else 0) + 2 * BLOCK or rng.random() < 0.015:
                for left in tears(os.pread(image.fileno(), len(data), address), data, rng):
                    os.pwrite(image.fileno(), left, address)
                    yield files()
            os.pwrite(image.fileno(), data, address)
        yield files()


def what_starts(files):
    """main.py, and all of the folder that it runs."""
    main = files.get(bundle.MAIN, b"")
    folder = bundle.folder_run_by(main)
    return main, {path: content for path, content in files.items() if path.startswith(f"{folder}/")}


def campaign(scratch, flash, old_version, firmware=None):
    install = partial(
        Laptop(scratch / "home").install, bundle=firmware or bundle.compile_firmware(), board="pico"
    )
    rng = random.Random(4)
    before, operations, after = trace_install(scratch / "traced", flash, install)
    counts, seen = Counter(operations=len(operations)), set()
    for files in cuts(scratch / "cut", flash, operations, rng):
        counts["cuts"] += 1
        assert files is not None or flash == BLANK, "the flash will not mount, so a Pico would wipe it"
        files = files or {}
        assert data_of(files) == data_of(before)
        assert what_starts(files) in (what_starts(before), what_starts(after)), "a mixture of versions"
        version = VERSION if what_starts(files) == what_starts(after) else old_version
        outcome = f"left {version or 'no program'}"
        counts[outcome] += 1

        # The long form recovers from each different set of files, and the short from each version.
        state = (version, tuple((path, len(files[path])) for path in sorted(files)) if TORTURE else ())
        if state not in seen and (TORTURE or counts[outcome] > 20):
            seen.add(state)
            with PtyBoard(scratch / "recovering", (scratch / "cut").read_bytes()) as board:
                if version:
                    with board.connect() as box:
                        assert box.hello["firmware"] == version
                install(board.port)
                assert program_of(board.files()) == program_of(after)
                assert data_of(board.files()).items() >= data_of(before).items()
            counts["restarted and installed again"] += 1
    return counts


def report(name, counts):
    print(f"\n{name}: " + ", ".join(f"{count:,} {what}" for what, count in counts.items()))


def test_a_cut_update_leaves_the_old_version_or_the_new(tmp_path, earlier_flash):
    counts = campaign(tmp_path, earlier_flash, EARLIER)
    report("Cuts during an update", counts)
    assert counts[f"left {EARLIER}"] and counts[f"left {VERSION}"] and counts["restarted and installed again"]


def test_a_cut_first_install_leaves_no_program_or_a_whole_one(tmp_path):
    counts = campaign(tmp_path, BLANK, None)
    report("Cuts during a first install", counts)
    assert counts["left no program"] and counts[f"left {VERSION}"] and counts["restarted and installed again"]


@pytest.mark.parametrize("is_new", [False, True], ids=["a used box", "a new board"])
def test_a_cut_first_start_loses_nothing_and_the_next_start_finishes_it(tmp_path, is_new):
    flash, region = dragged(new_flash("pico") if is_new else used_flash("pico"), "pico"), region_of("pico")
    with powered(tmp_path / "traced", flash) as board, board.stopped():
        after, operations = board.files(), operations_of(board)
    (tmp_path / "before").write_bytes(flash)
    with file_reader(tmp_path / "before", region) as read:
        before = read() or {}
    counts, seen = Counter(operations=len(operations)), set()
    for files in cuts(tmp_path / "cut", flash, operations, random.Random(4), region):
        counts["cuts"] += 1
        assert files is not None or is_new, "the flash will not mount, so the box would wipe it"
        files = files or {}
        assert data_of(files) == data_of(before)
        assert what_starts(files) in (what_starts(before), what_starts(after)), "a mixture of versions"
        # It starts again from each different set of files, and from each tear of the image's marker.
        left = (tmp_path / "cut").read_bytes()
        state = (hash(left[: region[0]]), *((path, len(files[path])) for path in sorted(files)))
        if state not in seen or (TORTURE and counts["cuts"] % 50 == 0):
            seen.add(state)
            with powered(tmp_path / "again", left) as board:
                with board.connect() as box:
                    assert box.hello["firmware"] == VERSION
                files = board.files()
            assert program_of(files) == installed_files() and data_of(files) == data_of(before)
            counts["started again"] += 1
    report(f"Cuts during the first start of {'a new board' if is_new else 'a used box'}", counts)
    assert counts["started again"] > 3


def test_the_campaign_notices_an_install_that_switches_too_soon(tmp_path, earlier_flash):
    firmware = bundle.compile_firmware()
    main_first = replace(firmware, files=dict(reversed(firmware.files.items())))
    with pytest.raises(AssertionError, match="a mixture"):
        campaign(tmp_path, earlier_flash, EARLIER, main_first)
