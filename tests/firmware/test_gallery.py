"""Every screen fits the display in every language, and matches its picture in the manual."""

import runpy

import pytest
from PIL import Image

from dicebox import boards
from dicebox.common import languages
from shared_rules.box_names import box_name
from tests.support import gallery
from tests.support.boards import MACROPAD
from tests.support.campaigns import TORTURE
from tests.support.made_up_language import english_in
from tests.support.played_box import misfits
from tests.support.project import ROOT
from tests.support.tours import the_box

each_tour = pytest.mark.parametrize("tour", gallery.TOURS.values())
# The names of buttons and chips, the tours' class labels, and their remainder marks.
NEVER_TRANSLATED = {"LEFT", "RIGHT", "SSD", "mpu", "lis", "dh", "W" * 16, "reste", "residuo"}


def on_a_macropad_it_differs(name, box):
    """The MacroPad's own tour has these screens, but for "loading", which its quicker display cuts short."""
    return box.at in ("home", "self-test", "lock", "pass") or name in ("the box itself", "loading")


@pytest.mark.parametrize("board", ["pico on micropython", "macropad on cpython"][: 2 if TORTURE else 1])
@each_tour
def test_each_screen_fits_and_is_as_in_the_gallery(tour, board, micropython, tmp_path):
    is_pico = board.startswith("pico")
    for name, file, box in gallery.visit(tour, tmp_path, *((micropython,) if is_pico else (None, MACROPAD))):
        assert misfits(box.measure()["labels"]) == [], name
        if tour is the_box.language:
            continue  # its pictures change with each new language
        if is_pico or tour is gallery.macropad or not on_a_macropad_it_differs(name, box):
            with Image.open(gallery.DOCS / file) as expected:
                same = gallery.drawn(box).tobytes() == expected.tobytes()
            assert same, f"{file} has changed. If you meant it to, run `make gallery` and look at it."


@pytest.mark.parametrize("board", ["pico", "macropad"][: 2 if TORTURE else 1])
@pytest.mark.parametrize("language", list(languages.available())[1:])
@each_tour
def test_each_screen_fits_in_every_language(tour, language, board, micropython, tmp_path):
    for name, _, box in gallery.visit(tour, tmp_path, micropython, boards.load(board), language):
        assert misfits(box.measure()["labels"]) == [], name


@each_tour
def test_a_language_that_is_one_new_file_leaves_no_english(tour, made_up, tmp_path):
    for name, _, box in gallery.visit(tour, tmp_path, None, MACROPAD, made_up):
        if name != "not saved":  # this box cannot read its settings, so it does not know its language
            names = " ".join([box_name(box.ask("hello")["id"]), *languages.available().values()])
            assert english_in(box.screen) - NEVER_TRANSLATED - english_in(names) == set(), name


def test_text_that_does_not_fit_is_noticed():
    assert misfits([(100, 0, 30, 8, "off"), (0, 20, 30, 8, "one"), (29, 24, 9, 8, "two")]) == [
        "off",
        "two / one",
    ]


def test_the_packed_font_is_up_to_date():
    packer = runpy.run_path(str(ROOT / "host" / "tools" / "pack_font.py"))
    assert packer["PACKED"].read_text(encoding="utf-8") == packer["source"]()
