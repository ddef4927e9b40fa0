"""Every screen fits the display and matches its picture in the manual."""

import runpy
from pathlib import Path

import pytest
from PIL import Image

from tests.support import gallery
from tests.support.played_box import misfits


@pytest.mark.parametrize("interpreter", ["micropython", "cpython"])
@pytest.mark.parametrize("tour", gallery.TOURS.values())
def test_each_screen_fits_and_is_as_in_the_gallery(tour, interpreter, micropython, tmp_path):
    for name, file, box in gallery.visit(
        tour, tmp_path, micropython if interpreter == "micropython" else None
    ):
        assert misfits(box.measure()["labels"]) == [], name
        with Image.open(gallery.DOCS / file) as expected:
            same = gallery.drawn(box).tobytes() == expected.tobytes()
        assert same, f"{file} has changed. If you meant it to, run `make gallery` and look at it."


def test_text_that_does_not_fit_is_noticed():
    assert misfits([(100, 0, 30, 8, "off"), (0, 20, 30, 8, "one"), (29, 24, 9, 8, "two")]) == [
        "off",
        "two / one",
    ]


def test_the_packed_font_is_up_to_date():
    packer = runpy.run_path(str(Path(__file__).parents[2] / "host" / "tools" / "pack_font.py"))
    assert packer["PACKED"].read_text(encoding="utf-8") == packer["source"]()
