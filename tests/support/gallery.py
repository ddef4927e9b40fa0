"""Takes the tours of the screens. Run as a module (`make gallery`), it redraws docs/screens.

Given a language's code, it draws that language's screens on one sheet instead, such as dist/screens-es.png.
"""

import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from dicebox.virtual.console import picture
from tests.support.boards import MACROPAD
from tests.support.played_box import PlayedBox
from tests.support.project import ROOT
from tests.support.tours import TOURS
from tests.support.tours.the_box import full_box, macropad

DOCS = ROOT / "docs"
SCALE = 2


def visit(tour, state, micropython=None, board=None, language="en"):
    """Each screen's name, its file, and the box that is showing it."""
    options = {full_box: {"blocks": 20}, macropad: {"board": MACROPAD}}.get(tour, {})
    with PlayedBox(state, micropython, **{"board": board, **options}) as box:
        if language != "en":
            box.settings(language=language)
            box.box.wait(100)  # for the home screen to be drawn again
        for name in tour(box):
            yield name, f"screens/{tour.__name__}-{name}.png".replace(" ", "-").replace("_", "-").lower(), box


def drawn(box):
    return Image.open(BytesIO(picture(box.box.pixels(), SCALE))).convert("1")


def redraw():
    for old in DOCS.glob("screens/*.png"):
        old.unlink()
    (DOCS / "screens").mkdir(exist_ok=True)
    page = [
        "# Screens",
        "",
        "`make gallery` draws these by pressing a virtual box's buttons, and the tests compare against them.",
        "`python -m tests.support.gallery es` draws them all in Spanish, as `dist/screens-es.png`.",
    ]
    for title, tour in TOURS.items():
        cells = []
        with TemporaryDirectory() as state:
            for name, file, box in visit(tour, Path(state)):
                drawn(box).save(DOCS / file, optimize=True)
                cells.append(f"![{name}]({file})<br>{name}")
        page += ["", f"## {title}", "", "| | | |", "|---|---|---|"]
        page += ["| " + " | ".join(cells[at : at + 3]) + " |" for at in range(0, len(cells), 3)]
    (DOCS / "screens.md").write_text("\n".join(page) + "\n", encoding="utf-8")


def draw_sheet(language, columns=6, gap=8):
    pictures = []
    for tour in TOURS.values():
        with TemporaryDirectory() as state:
            pictures += [drawn(box) for _, _, box in visit(tour, Path(state), language=language)]
    width, height = (length + gap for length in pictures[0].size)
    sheet = Image.new("L", (columns * width, -(-len(pictures) // columns) * height), "grey")
    for at, each in enumerate(pictures):
        sheet.paste(each, (at % columns * width, at // columns * height))
    path = DOCS.parent / "dist" / f"screens-{language}.png"
    path.parent.mkdir(exist_ok=True)
    sheet.save(path)
    return path


if __name__ == "__main__":
    print(draw_sheet(sys.argv[1])) if sys.argv[1:] else redraw()
