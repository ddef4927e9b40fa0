"""Replacing MicroPython on a used board loses none of its files or games."""

import zipfile
from dataclasses import replace

import pytest

from dicebox.common.errors import Problem
from dicebox.install import bootsel, uf2
from dicebox.install.repl import Repl
from tests.host.install.bootsel_drive import RP2350, erratum_block, flashed, image, make_drive
from tests.host.install.pty_board import BLOCK, PICO_BLOCKS, PtyBoard, file_reader
from tests.support.laptop import Laptop, compiled_firmware

OFFICIAL = erratum_block() + image(RP2350)
THEIRS = {"main.py": b"import blink\n", "lib/blink.py": b"pass\n", "data/readings.csv": b"21.5\n"}


@pytest.fixture(scope="module")
def too_new():
    return replace(compiled_firmware(), oldest_micropython=(1, 99))


@pytest.fixture
def played_box(tmp_path, earlier_flash):
    with PtyBoard(tmp_path / "played", earlier_flash) as board:
        with board.stopped() as repl:
            repl.run("exec(open('main.py').read().split('from box')[0])")
            repl.run(
                "from box.journal import Journal\n"
                "from shared_rules.records import Start, encode\n"
                "events = [Start('quick', ['g'], {}, 1, None).event(), ['q', '0', '256', '38']]\n"
                "Journal(os.urandom, b'a-chip').append(0, b''.join(encode(0, each) for each in events))"
            )
        yield board


def test_the_image_for_a_pico_2_erases_no_file(tmp_path, blank_board):
    games = bytes((PICO_BLOCKS - 4) * BLOCK)
    with blank_board.stopped() as board:
        board.run(f"with open('games', 'wb') as file: file.write(bytes({len(games)}))")
    drive = bootsel.drive_at(make_drive(tmp_path / "RP2350", "RP2350"))
    bootsel.copy(uf2.parse(OFFICIAL).content, drive)

    def files_after(copied):
        filesystem = blank_board.flash.read_bytes()
        (tmp_path / "after").write_bytes(flashed(filesystem.rjust(4 << 20), copied)[-len(filesystem) :])
        with file_reader(tmp_path / "after") as read:
            return read()

    assert files_after(OFFICIAL) != {"games": games}
    assert files_after(copied := (drive.path / "micropython.uf2").read_bytes()) == {"games": games}
    assert copied[16:] == OFFICIAL[16:]


@pytest.mark.parametrize(
    ("machine", "advice"),
    [
        ("Raspberry Pi Pico with RP2040", "drag dicebox-pico.uf2 .*--board"),
        ("Raspberry Pi Pico2 with RP2350", "drag dicebox-pico2.uf2 .*--board"),
        ("Raspberry Pi Pico W with RP2040", "get RPI_PICO_W-.*--uf2"),
        ("Raspberry Pi Pico 2 W with RP2350", "get RPI_PICO2_W-.*--uf2"),
        ("Pimoroni Tiny 2040 with RP2040", "file for Pimoroni Tiny 2040.*--uf2"),
    ],
)
def test_old_micropython_is_copied_first_and_its_own_image_is_named(
    laptop, ports, blank_board, home, too_new, monkeypatch, machine, advice
):
    monkeypatch.setattr(Repl, "machine", lambda _: machine)
    ports.expect_prompt()
    blank_board.put(THEIRS)
    with pytest.raises(Problem, match=f"too old.*{advice}"):
        laptop.install(blank_board.port, too_new, board="pico")
    with zipfile.ZipFile(*(home / "replaced").iterdir()) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == THEIRS == blank_board.files()


def test_a_box_is_synced_before_it_is_sent_to_bootsel(laptop, played_box, too_new):
    steps = []
    with pytest.raises(Problem, match=r"too old.*file for linux.*BOOTSEL"):
        laptop.install(played_box.port, too_new, progress=steps.append)
    assert "1 new turn in 1 game" in steps[-1]


def test_a_box_that_cannot_be_synced_is_not_sent_to_bootsel(tmp_path, played_box, too_new):
    laptop = Laptop(tmp_path / "spoilt")
    (laptop.home / "dicebox.sqlite").mkdir(parents=True)
    with pytest.raises(Problem) as refusal:
        laptop.install(played_box.port, too_new)
    assert "BOOTSEL" not in str(refusal.value)
