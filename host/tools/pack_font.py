"""Packs the font's drawings into the firmware (`make font`), as a Pico would take half a second to do it.

In a sheet, each paragraph is a row of letters above eight rows of their pixels. ⑩ is a ten that is
narrow enough for a playing card.
"""

from itertools import accumulate
from pathlib import Path

HERE = Path(__file__).parent
PACKED = HERE.parents[1] / "firmware" / "box" / "ui" / "glyphs.py"
# Large text is names, headlines and sums, so it needs few of the signs.
_NEVER_LARGE = "'★↓↑↻□■<>"
_HUGE = "0123456789+♛"


def read_sheet(name: str) -> dict[str, list[str]]:
    drawings = {}
    for paragraph in (HERE / name).read_text(encoding="utf-8").split("\n\n"):
        for letter, *rows in zip(*map(str.split, paragraph.splitlines()), strict=True):
            drawings[letter.replace("␣", " ")] = rows
    return drawings


def pack(rows: list[str], scale: int) -> bytes:
    """MONO_VLSB, with the gap that follows the letter."""
    grid = [[pixel == "#" for pixel in row + "." for _ in range(scale)] for row in rows for _ in range(scale)]
    pages = [zip(*grid[top : top + 8], strict=True) for top in range(0, len(grid), 8)]
    return bytes(sum(lit << y for y, lit in enumerate(column)) for page in pages for column in page)


def source() -> str:
    small = read_sheet("font.txt")
    wide = small | read_sheet("wide-digits.txt")
    sizes = {
        "LARGE": {letter: rows for letter, rows in wide.items() if letter not in _NEVER_LARGE},
        "HUGE": {letter: wide[letter] for letter in _HUGE},
    }
    lines = [
        '"""Made by `make font` from the drawings in host/tools."""',
        "",
        "# ruff: noqa: E501",
        "# fmt: off",
    ]
    lines += ["SMALL = {", *(f"    {ord(letter)}: {pack(rows, 1)!r}," for letter, rows in small.items()), "}"]
    lines.append(
        "# Few of these are on a screen, so they are cut from one run of bytes, which takes less heap."
    )
    for scale, (name, drawings) in enumerate(sizes.items(), 2):
        shapes = [pack(rows, scale) for rows in drawings.values()]
        starts = accumulate(map(len, shapes), initial=0)
        places = [start << 8 | len(shape) for start, shape in zip(starts, shapes, strict=False)]
        lines += [f"{name} = {dict(zip(map(ord, drawings), places, strict=True))}"]
        lines += [f"{name}_BYTES = {b''.join(shapes)!r}"]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PACKED.write_text(source(), encoding="utf-8")
