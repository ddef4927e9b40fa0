"""Converts the font's drawings into firmware/box/ui/glyphs.py. Run it with `make font`.

A Pico would take half a second to do this at each power-on. The drawings are in font.txt. accented.txt has
the letters and signs of other languages, and wide-digits.txt has wider digits for large text. In each, a
paragraph is a row of characters above eight rows of their pixels. ␣ stands for the space, ⑩ is a ten that is
narrow enough for a playing card, and � is drawn for any character that the font lacks.
"""

from pathlib import Path

HERE = Path(__file__).parent
PACKED = HERE.parents[1] / "firmware" / "box" / "ui" / "glyphs.py"
# To save heap, the larger sizes hold only the characters that they often need. The box enlarges the others.
_SELDOM_LARGE = "'★↓↑↻□■<>�🌐"
_HUGE = "0123456789+♛"


def read_sheet(name: str) -> dict[str, list[str]]:
    """Maps each character to its eight rows of `#` and `.`."""
    drawings = {}
    for paragraph in (HERE / name).read_text(encoding="utf-8").split("\n\n"):
        for letter, *rows in zip(*map(str.split, paragraph.splitlines()), strict=True):
            drawings[letter.replace("␣", " ")] = rows
    return drawings


def pack(rows: list[str], scale: int) -> bytes:
    """One glyph in framebuf's MONO_VLSB layout, enlarged by `scale`, with a blank column after it."""
    grid = [[pixel == "#" for pixel in row + "." for _ in range(scale)] for row in rows for _ in range(scale)]
    pages = [zip(*grid[top : top + 8], strict=True) for top in range(0, len(grid), 8)]
    return bytes(sum(lit << y for y, lit in enumerate(column)) for page in pages for column in page)


def code(letter: str) -> int:
    """The letter's UTF-8 bytes as one number, which the box works out faster than `ord`."""
    return int.from_bytes(letter.encode())


def source() -> str:
    """The text of glyphs.py."""
    small = read_sheet("font.txt")
    wide = small | read_sheet("wide-digits.txt")
    sizes = {
        "SMALL": small | read_sheet("accented.txt"),
        "LARGE": {letter: rows for letter, rows in wide.items() if letter not in _SELDOM_LARGE},
        "HUGE": {letter: wide[letter] for letter in _HUGE},
    }
    lines = [
        '"""The bitmaps of the font. Do not edit: `make font` generates this from host/tools/font.txt."""',
        "",
        "# ruff: noqa: E501",
        "# fmt: off",
    ]
    for scale, (name, drawings) in enumerate(sizes.items(), 1):
        lines.append(f"{name} = {{")
        lines += [f"    {code(letter)}: {pack(rows, scale)!r}," for letter, rows in drawings.items()]
        lines.append("}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    PACKED.write_text(source(), encoding="utf-8")
