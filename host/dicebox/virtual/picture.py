"""Turns the display's frame buffer into a PNG."""

from dicebox.common.png import png

WIDTH, HEIGHT = 128, 64


def picture(pixels: bytes, scale: int = 4) -> bytes:
    """A PNG. `pixels` is MONO_VLSB: a byte is eight rows of one column."""
    rows = [
        bytes(255 * (pixels[y // 8 * WIDTH + x // scale] >> y % 8 & 1) for x in range(WIDTH * scale))
        for y in range(HEIGHT)
    ]
    return png([row for row in rows for _ in range(scale)], WIDTH * scale)
