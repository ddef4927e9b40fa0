"""Dragging a board's file on: a model of the bootloader, then its start on real MicroPython and littlefs."""

import pytest
from littlefs import LittleFS, UserContext

from dicebox import boards
from dicebox.common.errors import Problem
from dicebox.install import board_image, doctor, uf2
from dicebox.install.repl import Repl
from shared_rules import VERSION
from tests.host.install.bootsel_drive import BUILDS, RP2040, flashed
from tests.host.install.chip import (
    build_of,
    dragged,
    earlier_bundle,
    earlier_program,
    file_for,
    flash_with,
    games,
    micropython_for,
    new_flash,
    powered,
    region_of,
    used_flash,
)
from tests.host.install.pty_board import BLOCK
from tests.host.install.versions import EARLIER, data_of, installed_files, program_of
from tests.support.laptop import Laptop

GAMES_START = 0xA0000  # the first place where any board keeps them


@pytest.fixture
def start(tmp_path):
    """Starts a box, and switches it off. Gives its hello, its files and its flash."""

    def start(flash):
        with powered(tmp_path / "board", flash) as board:
            with board.connect() as box:
                hello = box.hello
            return hello, board.files(), board.flash.read_bytes()

    return start


@pytest.fixture
def refused(tmp_path, home, monkeypatch):
    """Starts a board that must not become a box. Gives what the doctor says, and the flash."""

    def refused(flash, name):
        monkeypatch.setattr(Repl, "machine", lambda _: BUILDS[build_of(name)][1])
        laptop = Laptop(home)
        laptop.ports.expect_prompt()
        with powered(tmp_path / "board", flash) as board:
            ((ok, advice),) = doctor.examine(laptop.ports, laptop.home, board.port)
            with pytest.raises(Problem) as refusal:
                laptop.install(board.port, board=name, confirm=lambda question: True)
        after = board.flash.read_bytes()
        assert not ok and refusal.value.advice == [advice]
        assert after[GAMES_START:] == flash[GAMES_START:]
        return advice.sentence(), after

    return refused


@pytest.fixture
def mine(tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        "name = 'mine'\ntitle = \"Zoë's \\\\ box\"\nbased_on = 'pico'\n[buttons]\nROLL = 21\n", "utf-8"
    )
    return str(file)


@pytest.mark.parametrize("name", boards.BUILT_IN)
def test_a_new_board_becomes_a_box_with_its_own_id(start, name):
    hello, files, _ = start(flash := dragged(new_flash(name), name))
    assert hello["board"] == name and program_of(files) == installed_files(name)
    assert hello["id"] != start(flash)[0]["id"]


def test_no_earlier_filesystem_is_taken_for_the_images_own(start):
    """Every sector is a valid one of an old folder, with a later revision than a new filesystem's."""
    flash = UserContext(GAMES_START)
    old = LittleFS(flash, block_size=BLOCK, block_count=GAMES_START // BLOCK, prog_size=256, read_size=32)
    for turn in range(200):
        with old.open("boot.py", "w") as file:
            file.write(f"print({turn})")
    before = bytes(flash.buffer[: 2 * BLOCK]) * (GAMES_START // BLOCK // 2) + new_flash("pico")[GAMES_START:]
    assert program_of(start(dragged(before, "pico"))[1]) == installed_files()


@pytest.mark.parametrize("name", boards.BUILT_IN)
def test_a_used_box_is_updated_and_keeps_its_games_settings_and_id(start, name):
    before, _, flash = start(used_flash(name))
    after, files, flash = start(dragged(flash, name))
    assert (before["firmware"], after["firmware"]) == (EARLIER, VERSION)
    assert (after["id"], after["end"]) == (before["id"], before["end"]) and int(after["end"])
    assert files == installed_files(name) | games()
    assert start(flash)[2] == flash, "a later start writes nothing"


def test_a_box_from_1_4_keeps_its_games_and_has_its_classes_converted(start):
    old = games("v6")
    files = start(dragged(flash_with("pico", earlier_program("pico") | old), "pico"))[1]
    assert {path for path in old if files.get(path) != old[path]} == {
        "data/classes",
        "data/classes-size",
        "data/steps-1",
    }
    assert b" Owls " in files["data/classes"] and b" 1=50s" in files["data/practice-5775ca"]


def test_the_cable_and_dragging_take_turns(start, laptop, tmp_path):
    with powered(tmp_path / "cable", dragged(used_flash("pico"), "pico")) as board:
        laptop.install(board.port, earlier_bundle(), confirm=lambda question: "older" in question)
    hello, files, flash = start(board.flash.read_bytes())
    assert hello["firmware"] == EARLIER and files == earlier_program("pico") | games()

    _, files, flash = start(dragged(flash, "pico"))
    assert files == installed_files() | games()
    with powered(tmp_path / "cable", flash) as board:
        laptop.install(board.port)
    assert board.flash.read_bytes() == flash, "the cable would have written the same files"
    assert start(dragged(flash, "pico", micropython_for("pico")))[1] == files


@pytest.mark.parametrize(
    ("stored", "data", "file", "expected"),
    [
        ("mine", "games", "pico", "mine"),
        ("mine", "settings", "pico", "mine"),
        ("pico", "games", "mine", "pico"),
        ("mine", None, "pico", "pico"),
        ("pico", "settings", "mine", "mine"),
    ],
)
def test_wiring_is_kept_unless_the_box_was_never_used(start, mine, stored, data, file, expected):
    stored, file, expected = (mine if name == "mine" else name for name in (stored, file, expected))
    data = {"games": games(), "settings": {"data/settings": games()["data/settings"]}, None: {}}[data]
    _, files, _ = start(dragged(flash_with("pico", earlier_program(stored) | data), file))
    assert program_of(files) == installed_files(expected)


@pytest.mark.parametrize("damage", [b"", b"{damaged", b"[]"])
def test_wiring_is_found_in_main_if_its_file_is_damaged(start, mine, damage):
    flash = flash_with("pico", earlier_program(mine) | games() | {"board.json": damage})
    assert start(dragged(flash, "pico"))[1] == installed_files(mine) | games()


def test_a_box_from_before_1_4_is_updated_and_no_stale_file_is_left(start):
    folder = next(path for path in installed_files() if "/" in path).partition("/")[0]
    old = {
        "main.py": b"# Written by dicebox install. Runs dicebox-0123456789ab\nimport box.app\n",
        "dicebox-0123456789ab/box/flows/home.mpy": b"M",
        "dicebox-ffffffffffff/modules": b"half of an update",
        f"{folder}/archive.py": b"1 / 0",
        f"{folder}/modules": b"rot",
    }
    assert start(dragged(flash_with("pico", old | games()), "pico"))[1] == installed_files() | games()


def test_somebody_elses_files_are_all_kept(start):
    theirs = {
        "main.py": b"import blink\n" * 5000,
        "board.json": b"[1]",
        "boot.py": b"1 / 0",
        "dicebox-x": b".",
    }
    _, files, _ = start(dragged(flash_with("pico", theirs), "pico"))
    others = {path: content for path, content in program_of(files).items() if path not in installed_files()}
    assert files.items() >= installed_files().items() and sorted(others.values()) == sorted(theirs.values())


def test_a_box_with_no_room_keeps_its_old_version(tmp_path):
    filler = {"data/filler": bytes((region_of("pico")[1] - 75) * BLOCK)}
    flashes = [dragged(flash_with("pico", earlier_program("pico") | games() | filler), "pico")]
    for _ in range(2):
        with powered(tmp_path / "board", flashes[-1]) as board, board.connect() as box:
            assert box.hello["firmware"] == EARLIER and int(box.hello["end"])
        flashes.append(board.flash.read_bytes())
    assert flashes[0] != flashes[1] == flashes[2], "it tries once, and not at every start"


@pytest.mark.parametrize(
    ("name", "wrong", "cure"),
    [
        ("macropad", "pico", "its knob while you plug it in, and drag dicebox-macropad.uf2"),
        ("pico", "macropad", "BOOTSEL button while you plug it in, and drag dicebox-pico.uf2"),
    ],
)
@pytest.mark.parametrize("flash_of", [used_flash, new_flash])
def test_another_boards_file_writes_nothing_and_the_right_one_cures_it(
    start, refused, name, wrong, cure, flash_of
):
    said, flash = refused(dragged(flash_of(name), wrong), wrong)
    assert cure in said
    files = start(dragged(flash, name))[1]
    assert program_of(files) == installed_files(name)
    assert data_of(files) == (data_of(games()) if flash_of is used_flash else {})


@pytest.mark.parametrize(("build", "wrong"), [("RPI_PICO_W", "pico"), ("RPI_PICO2_W", "pico2")])
def test_a_wireless_pico_keeps_its_games_and_is_told_its_micropython(start, refused, build, wrong):
    said, flash = refused(dragged(used_flash(build), wrong), wrong)
    assert f"get {build}-2026" in said
    assert start(dragged(flash, build, micropython_for(build)))[1] == earlier_program(build) | games()


def test_games_are_safe_on_a_copy_of_a_pico_that_has_as_much_flash_as_a_macropad(start, refused):
    said, flash = refused(
        dragged(used_flash("pico") + new_flash("macropad")[2 << 20 :], "macropad"), "macropad"
    )
    assert "dicebox-pico.uf2" in said
    assert data_of(start(dragged(flash, "pico"))[1]) == data_of(games())


def test_games_are_found_after_a_power_cut_that_left_their_first_sector_erased(refused):
    flash = bytearray(used_flash("RPI_PICO_W"))
    first = region_of("RPI_PICO_W")[0]
    pair = [flash[at : at + BLOCK] for at in (first, first + BLOCK)]
    flash[first : first + 2 * BLOCK] = b"\xff" * BLOCK + max(pair, key=lambda sector: sector[3::-1])
    assert "RPI_PICO_W-" in refused(dragged(flash, "pico"), "pico")[0]


def test_a_macropad_that_was_installed_as_a_pico_is_cured(start):
    unplayed = flash_with("pico", earlier_program("pico") | {"data/log2-a23456789abc/owner-0": b""})
    hello = start(dragged(unplayed + new_flash("macropad")[2 << 20 :], "macropad"))[0]
    assert hello["board"] == "macropad"


def test_stale_games_in_another_region_neither_block_the_right_file_nor_admit_the_wrong_one(start, refused):
    own = region_of("macropad")[0]
    stale = flash_with("pico", {"data/log2-a23456789abc/0": b"a game"}, within=20)[:own]
    assert "dicebox-pico" in refused(dragged(stale + new_flash("macropad")[own:], "macropad"), "macropad")[0]
    said, flash = refused(dragged(stale + used_flash("macropad")[own:], "pico"), "pico")
    assert "dicebox-macropad" in said
    assert data_of(start(dragged(flash, "macropad"))[1]) == data_of(games())


def test_install_has_the_same_check_when_it_copies_micropython(start, refused, laptop, tmp_path):
    pico, macropad = (
        board_image.join(boards.load(name), uf2.parse(micropython_for(name)), None)
        for name in ("pico", "macropad")
    )
    said, flash = refused(dragged(used_flash("macropad"), "pico", pico), "pico")
    assert "dicebox-macropad.uf2" in said
    with powered(tmp_path / "cable", dragged(flash, "macropad", macropad)) as board:
        laptop.install(board.port)
        assert board.files() == installed_files("macropad") | games()


@pytest.mark.parametrize(
    ("sectors_missing", "was_dragged"), [(1, False), (10, True), (45, False), (50, True)]
)
def test_an_interrupted_drag_loses_nothing_once_it_is_repeated(start, tmp_path, sectors_missing, was_dragged):
    flash = used_flash("pico")
    if was_dragged:
        older = board_image.join(boards.load("pico"), uf2.parse(micropython_for("pico")), earlier_bundle())
        flash = start(dragged(flash, "pico", older))[2]
    part = file_for("pico")[: -512 * (16 * sectors_missing - 7)]
    with (
        powered(tmp_path / "half", flashed(flash, part, RP2040, is_cut_short=True)) as board,
        board.stopped(),
    ):
        assert board.files() == earlier_program("pico") | games()
    assert start(dragged(board.flash.read_bytes(), "pico"))[1] == installed_files() | games()


def test_install_does_not_write_into_half_an_image(refused):
    micropython_only = file_for("pico")[: 512 * 16 * -(-len(micropython_for("pico")) // 512 // 16)]
    flash = flashed(used_flash("pico"), micropython_only, RP2040, is_cut_short=True)
    assert "only a part of its file" in refused(flash, "pico")[0]
