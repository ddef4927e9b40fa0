"""`dicebox image`: the file that it writes, and what it refuses. test_dragging.py drags the file on."""

import os
import struct

import pytest

from dicebox import boards
from dicebox.common import paths
from dicebox.install import bundle, official, uf2
from tests.host.install.bootsel_drive import RP2040, flashed, make_drive, official_image
from tests.host.install.chip import file_for, new_flash
from tests.support.laptop import compiled_firmware

FEATHER = official_image("ADAFRUIT_FEATHER_RP2040")


@pytest.fixture(autouse=True)
def compiled_once(monkeypatch):
    monkeypatch.setattr(bundle, "current", compiled_firmware)


@pytest.fixture
def given(tmp_path):
    (tmp_path / "in.uf2").write_bytes(FEATHER)
    return tmp_path / "in.uf2"


@pytest.mark.parametrize("name", boards.BUILT_IN)
def test_the_file_addresses_no_place_where_any_board_keeps_games(name):
    addresses = [address - uf2.FLASH for (address,) in struct.iter_unpack("<12xI496x", file_for(name))]
    assert min(addresses) == 0 and max(addresses) + uf2.PAGE <= 0xA0000


def test_the_model_of_an_rp2040_notices_a_part_filled_sector():
    blocks = list(struct.iter_unpack("<20s8x484s", file_for("pico")))
    del blocks[31]
    unpadded = b"".join(struct.pack("<20s2I484s", a, n, len(blocks), b) for n, (a, b) in enumerate(blocks))
    whole, spoilt = (flashed(new_flash("pico"), file, RP2040) for file in (file_for("pico"), unpadded))
    assert whole[2 * uf2.SECTOR :] != spoilt[2 * uf2.SECTOR :]


def test_the_pico_2s_erratum_block_stays_first_and_has_a_sector_to_itself():
    first, *rest = struct.iter_unpack("<12xI4x3I480x", file_for("pico2"))
    assert first[1:] == (0, 2, 0xE48BFF57)
    assert first[0] // uf2.SECTOR not in {block[0] // uf2.SECTOR for block in rest}


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (lambda: official_image("RPI_PICO"), "for the Raspberry Pi Pico with"),
        (lambda: official_image("RPI_PICO2"), "for the Raspberry Pi Pico2"),
        (lambda: official_image("PIMORONI_TINY2040"), "ADAFRUIT_FEATHER_RP2040-2026"),
        (lambda: official_image("ADAFRUIT_FEATHER_RP2040", "1.22.2"), "not version 1.29"),
        (lambda: FEATHER[:-512], "cut short"),
        (lambda: b"<html>", "not a UF2"),
        (lambda: file_for("macropad"), "not MicroPython alone"),
        (lambda: official_image("ADAFRUIT_FEATHER_RP2040", copies=0), "is not found in it"),
        (lambda: official_image("ADAFRUIT_FEATHER_RP2040", copies=2), "more than once"),
        (lambda: official_image("ADAFRUIT_FEATHER_RP2040", length=550_000), "too large"),
        (lambda: official_image("ADAFRUIT_FEATHER_RP2040", length=860_000), "too large"),
    ],
)
def test_the_wrong_micropython_gives_no_file(attempt, tmp_path, content, complaint):
    (tmp_path / "in.uf2").write_bytes(content())
    worked, said = attempt("image", tmp_path / "out.uf2", "--board", "macropad", "--uf2", tmp_path / "in.uf2")
    assert not worked and complaint in said and not (tmp_path / "out.uf2").exists()


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ("files_start = 0x200000\nfiles_sectors = 99", "set files_start = 0x100000 and files_sectors = 1792"),
        ("image = 'ADAFRUIT_FEATHER_RP2040'", "give files_start and files_sectors"),
    ],
)
def test_a_maker_must_say_where_the_files_are(attempt, tmp_path, lines, complaint):
    (tmp_path / "in.uf2").write_bytes(FEATHER)
    (mine := tmp_path / "mine.toml").write_text(
        f"name = 'mine'\nbased_on = 'macropad'\n[micropython]\n{lines}"
    )
    worked, said = attempt("image", tmp_path / "out.uf2", "--board", mine, "--uf2", tmp_path / "in.uf2")
    assert not worked and complaint in said


def test_no_input_database_or_board_is_written_over_even_with_force(attempt, db, home, given, tmp_path):
    (mine := tmp_path / "mine.toml").write_text("name = 'mine'\nbased_on = 'macropad'")
    (link := tmp_path / "link.uf2").symlink_to(given)
    drive = make_drive(tmp_path / "RPI-RP2", "RPI-RP2")
    for out in (given, link, mine, home / paths.DATABASE_NAME, drive / "INFO_UF2.TXT"):
        before = out.read_bytes()
        worked, said = attempt("image", out, "--board", mine, "--uf2", given, "--force")
        assert not worked and "choose a" in said and out.read_bytes() == before


@pytest.mark.parametrize("content", [b"name,mark\n", FEATHER], ids=["a list", "MicroPython alone"])
def test_a_file_of_another_kind_is_replaced_only_with_force(attempt, given, tmp_path, content):
    (out := tmp_path / "out.uf2").write_bytes(content)
    command = ("image", out, "--board", "macropad", "--uf2", given)
    worked, said = attempt(*command)
    assert not worked and "--force" in said and out.read_bytes() == content
    assert attempt(*command, "--force")[0] and uf2.is_dice_box_file(out)


def test_an_earlier_image_is_replaced_and_anybody_may_read_the_new_one(attempt, given, tmp_path):
    (out := tmp_path / "out.uf2").write_bytes(file_for("pico"))
    usual = os.stat(out).st_mode
    worked, said = attempt("image", out, "--board", "macropad", "--uf2", given)
    assert worked and "keeps its games" in said and "its knob" in said
    assert b"ADAFRUIT" in out.read_bytes() and os.stat(out).st_mode == usual


def test_install_does_not_take_a_dice_box_file_for_micropython(attempt, tmp_path):
    (tmp_path / "new.uf2").write_bytes(file_for("pico"))
    drive = make_drive(tmp_path / "drive", "RPI-RP2")
    worked, said = attempt("install", "--port", drive, "--board", "pico", "--uf2", tmp_path / "new.uf2")
    assert not worked and "drag it" in said and not list(drive.glob("*.uf2"))


def test_a_folder_gives_each_board_its_own_image(tmp_path):
    for name in (
        "RPI_PICO_W-20260824-v1.29.0",
        "RPI_PICO2-RISCV-20260824-v1.29.0",
        "RPI_PICO-20260824-v1.29.0",
    ):
        (tmp_path / f"{name}.uf2").touch()
    (tmp_path / "ADAFRUIT_FEATHER_RP2040.uf2").touch()
    found = [official.in_folder(board, tmp_path) for board in boards.built_in()]
    assert [path and path.stem for path in found] == [
        "ADAFRUIT_FEATHER_RP2040",
        "RPI_PICO-20260824-v1.29.0",
        None,
    ]
