"""Loading and checking boards' descriptions."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dicebox import boards
from dicebox.boards import checks as board_checks
from dicebox.common import paths
from dicebox.common.errors import Problem
from tests.support.boards import MACROPAD, MADE_UP, MADE_UP_FILE, PICO
from tests.support.project import ROOT

GUIDE = (ROOT / "docs/developers/boards.md").read_text(encoding="utf-8")
MINE = 'name = "mine"\nbased_on = "pico"\n'
MY_PAD = MINE.replace("pico", "macropad")


def parsed(text):
    return boards.parse(text.encode(), "mine.toml")


def test_every_file_in_the_boards_folder_is_built_in():
    files = sorted(path.stem for path in (paths.FIRMWARE / "boards").iterdir())
    assert files == [board.name for board in boards.built_in()]


def test_a_pico_2_has_the_picos_wiring_and_its_own_image():
    pico2 = boards.load("Pico2")
    assert pico2.parts == PICO.parts
    assert pico2.micropython == boards.MicroPython("rp2350", "RPI_PICO2", (0x2E8A, 5), 1 << 20, 768)


def test_the_pins_decide_each_bus():
    assert [PICO.parts[name]["bus"] for name in ("i2c_display", "accelerometer", "clock")] == [0, 0, 1]
    assert [MACROPAD.parts[name]["bus"] for name in ("spi_display", "accelerometer")] == [1, 0]


def test_a_stored_description_reads_back_with_what_a_later_version_added():
    for board in (*boards.built_in(), MADE_UP):
        later = json.loads(board.to_json()) | {"touch": {"pin": 1}}
        later["buttons"]["MENU"] = 25
        assert boards.from_json(board.to_json()) == board
        assert boards.from_json(json.dumps(later)).description == later


@pytest.mark.parametrize("stored", [b"", b"\xff\xfe\x00", b"[]", b"{}", PICO.to_json()[:-9], "[" * 9999])
def test_a_damaged_stored_description_is_a_problem(stored):
    with pytest.raises(Problem, match="cannot be read"):
        boards.from_json(stored)


def test_the_guides_example_changes_one_button_and_removes_the_keypad():
    expected = {name: part for name, part in PICO.parts.items() if name != "keypad"}
    expected["buttons"] = expected["buttons"] | {"ROLL": 14}
    assert parsed(re.search(r"```toml\n(.*?)```", GUIDE, re.DOTALL)[1]).parts == expected


def test_the_guide_has_every_key():
    for part, keys in board_checks.PARTS.items():
        assert [key for key in (part, *keys) if f"`{key}`" not in GUIDE and not key.isdigit()] == []


def test_another_image_does_not_inherit_the_place_of_the_files():
    micropython = parsed(MINE + '[micropython]\nimage = "RPI_PICO_W"').micropython
    assert micropython == boards.MicroPython("rp2040", "RPI_PICO_W", None, None, None)


def test_only_an_unchanged_copy_keeps_a_built_in_name():
    text = (paths.FIRMWARE / "boards/pico.toml").read_text(encoding="utf-8")
    assert parsed(text) == PICO
    edited = parsed(text.replace("ROLL = 16", "ROLL = 14"))
    assert (edited.name, boards.from_json(edited.to_json())) == ("pico-custom", edited)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_file_as_notepad_saves_it(encoding):
    text = "# Zoë’s café box\n" + MADE_UP_FILE.read_text(encoding="utf-8")
    Path("mine.toml.txt").write_text(text, encoding=encoding, newline="\r\n")
    assert boards.load("mine.toml.txt") == MADE_UP


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "name is missing"),
        (MINE + "[buttons]\nROLL = = 4", "line 4"),
        (MINE + "[buttons]\nROLL = GP14", "line 4"),
        (MINE + "[buttons]\nROLL = 14\nROLL = 21", "line 5"),
        (MINE + "[butons]", '"butons" is not a known key (did you mean buttons?)'),
        (MINE + "[buttons]\nroll = 14", "did you mean ROLL?"),
        (MINE + "[clock]\nspeed = 1", "the keys are sda, scl, bus"),
        (MINE + '[buttons]\nROLL = "14"', "buttons.ROLL must be a pin's number"),
        (MINE + "[buttons]\nROLL = true", "buttons.ROLL must be a pin's number"),
        (MINE + "[buttons]\nROLL = -1", "buttons.ROLL must be a pin's number"),
        (MINE + "buzzer = 15", "buzzer must be a table"),
        (MINE + "[keypad]\nrows = [6, 7]", "keypad.rows must be a list of four pins"),
        (MINE + "[knob]\na = 0", "knob.b is missing"),
        (MINE + "[buttons]\nROLL = 30", "pin 30, but this chip's pins are 0 to 29"),
        (MINE + "[buttons]\nROLL = 15", "pin 15 is used twice, for buttons.ROLL and buzzer.pin"),
        (MINE + "[buttons]\nROLL = 4", "pin 4 is used twice"),
        (MINE + "[clock]\nsda = 3", "pin 3 is used twice"),
        (MINE + "[clock]\nsda = 3\nscl = 2", "clock.sda cannot be pin 3"),
        (MINE + "[clock]\nscl = 1", "the pins for scl on the same bus as sda are 3, 7,"),
        (MINE + "[clock]\nsda = 0\nscl = 1", "i2c_display and clock must share both"),
        (MINE + "[clock]\nbus = 0", "its pins belong to bus 1"),
        (MINE + "[battery]\nsupply = 21", "a pin that can measure a voltage"),
        (MINE + "i2c_display = false", "there must be one display"),
        (MINE + "keypad = false\n[buttons]\nBACK = false", "no way to press BACK"),
        (MY_PAD + "knob = false", "no way to press LEFT or RIGHT"),
        (MY_PAD + "[buttons]\n7 = false", "lights.keys has 7"),
        (MY_PAD + "[spi_display]\nmosi = 29", "spi_display.mosi cannot be pin 29"),
        (MINE.replace("pico", "../pico"), "must be one of macropad, pico, pico2"),
        (MINE.replace("mine", "my box"), "name must be"),
        (MINE + '[micropython]\nchip = "other"', "i2c_display.bus is missing"),
        (MINE + "x = " + "[" * 5000, "In mine.toml"),
        ("#" * 30_000, "too large"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_mistake_is_named(text, cause):
    with pytest.raises(Problem) as problem:
        parsed(text)
    assert cause in str(problem.value)


def test_what_is_no_description_is_refused(tmp_path):
    Path("image.uf2").write_bytes(b"UF2\n" + bytes(range(256)) * 8)
    for name, cause in (("image.uf2", "not UTF-8 text"), ("macrpad", "no board"), (tmp_path, "no board")):
        with pytest.raises(Problem, match=cause):
            boards.load(name)


@given(
    base=st.sampled_from([MINE, MY_PAD]),
    key=st.sampled_from([f"{part}.{key}" for part, keys in board_checks.PARTS.items() for key in keys]),
    value=st.sampled_from(["false", "true", "0", "25", "2.5", '"OK"', "[]", "[[1]]", "{}", "2026-01-01"]),
)
def test_any_value_gives_a_problem_or_a_description_that_can_be_stored(base, key, value):
    try:
        board = parsed(f"{base}{key} = {value}")
    except Problem as problem:
        assert str(problem).startswith("In mine.toml")
    else:
        assert boards.from_json(board.to_json()) == board
