"""The font draws the letters of five languages in every size, and never fails on any other."""

import json
import runpy
import subprocess

import pytest

from tests.support.project import ROOT

PACKER = runpy.run_path(str(ROOT / "host" / "tools" / "pack_font.py"))
LETTERS = "áéíóúüñàâæçèêëîïôœùûÿäöãõ"
WANTED = LETTERS + LETTERS.upper() + "ß¿¡ªº«»"
_PRINT_BITMAPS = """
import json, sys
from box.ui import fonts
drawn = []
for text in sys.argv[1:]:
    sizes = [font.typeset(text)[0] for font in (fonts.SMALL, fonts.LARGE, fonts.HUGE)]
    drawn.append([[list(shape[0]) for shape in shapes] for shapes in sizes])
print(json.dumps(drawn))
"""


@pytest.fixture
def typeset(micropython):
    """Returns each text's bitmaps in the three sizes."""

    def run(texts):
        command = [micropython, "-c", _PRINT_BITMAPS, *texts]
        return json.loads(subprocess.check_output(command, cwd=ROOT / "firmware"))

    return run


def test_every_letter_is_as_drawn_in_every_size_and_unlike_any_other(typeset):
    accented = PACKER["read_sheet"]("accented.txt")
    assert set(WANTED) <= set(accented)
    for (letter, rows), sizes in zip(accented.items(), typeset(list(accented)), strict=True):
        assert sizes == [[list(PACKER["pack"](rows, scale))] for scale in (1, 2, 3)], letter
    others = PACKER["read_sheet"]("font.txt")
    assert not [
        a for a in accented for b, rows in (accented | others).items() if a != b and accented[a] == rows
    ]


def test_a_letter_that_the_font_lacks_is_replaced(typeset):
    lacking = ["Ж", "\u0301", "ő", "漢", "😀", "%", "\t"]
    replacement, *drawn = typeset([f"e{letter}!" for letter in ["�", *lacking]])
    assert drawn == [replacement] * len(lacking)
