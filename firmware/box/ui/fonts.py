"""Three sizes of one proportional font."""

import framebuf

from box.ui import glyphs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_INVERT = framebuf.FrameBuffer(bytearray(b"\x01\x00"), 2, 1, framebuf.MONO_VLSB)


class Font:
    def __init__(self, scale: int, glyph: "Callable[[int], bytes]") -> None:
        self.scale = scale
        self.height = 8 * scale
        self._glyph = glyph

    def width(self, text: str) -> int:
        return self.typeset(text)[1] if text else 0

    def wrap(self, text: str, width: int) -> list[str]:
        """Lines that fit the width, broken between words."""
        if self.width(text) <= width:
            return [text]
        space, used = self.width(" ") + 2 * self.scale, width
        lines: list[str] = []
        for word in text.split(" "):
            needs = self.width(word)
            used += space + needs
            if used > width:
                lines.append(word)
                used = needs
            else:
                lines[-1] += " " + word
        if needs < width // 4 and " " not in lines[-1] and " " in lines[-2]:
            lines[-2], company = lines[-2].rsplit(" ", 1)  # a short word left alone is easily missed
            lines[-1] = company + " " + word
        return lines

    def typeset(self, text: str) -> tuple[list[bytes], int]:
        """The shapes to draw, and their width."""
        # Bytes where possible: MicroPython interns each letter of a str, at 0.1 ms a letter on a Pico.
        codes = text.encode()
        shapes = list(map(self._glyph, codes if len(codes) == len(text) else map(ord, text)))
        joined, scale = b"".join(shapes), self.scale
        # Glyphs that are one page high can be drawn end to end, in one go.
        return [joined] if scale == 1 else shapes, len(joined) // scale - scale

    def draw(self, frame: framebuf.FrameBuffer, shapes: list[bytes], x: int, y: int, dark: bool) -> None:
        clear, palette = (1, _INVERT) if dark else (0, None)
        for shape in shapes:
            width = len(shape) // self.scale
            frame.blit((shape, width, self.height, framebuf.MONO_VLSB), x, y, clear, palette)  # type: ignore[arg-type]
            x += width


def _cutter(places: dict[int, int], run: bytes) -> "Callable[[int], bytes]":
    def glyph(code: int) -> bytes:
        place = places[code]  # its start, then eight bits of length
        return run[place >> 8 : (place >> 8) + (place & 255)]

    return glyph


SMALL = Font(1, glyphs.SMALL.__getitem__)
LARGE = Font(2, _cutter(glyphs.LARGE, glyphs.LARGE_BYTES))
HUGE = Font(3, _cutter(glyphs.HUGE, glyphs.HUGE_BYTES))
