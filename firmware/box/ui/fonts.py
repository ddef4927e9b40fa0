"""The box's one proportional font, in three sizes: SMALL, LARGE and HUGE."""

from framebuf import MONO_VLSB

from box.ui import glyphs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Shapes = Sequence[tuple[bytes | memoryview, int, int, int]]  # data, width, height and format, for `blit`

_small_glyph = glyphs.SMALL.__getitem__


class Font:
    def __init__(self, scale: int, locations: dict[int, int], bitmaps: bytes) -> None:
        """`bitmaps` holds all the glyphs end to end. `locations` maps a character code to a place in it.

        A location is `start << 8 | length`. SMALL needs neither, as glyphs.SMALL has a bitmap for each code.
        """
        self.scale = scale
        self._locations = locations
        self._bitmaps = memoryview(bitmaps)

    def width(self, text: str) -> int:
        return self.typeset(text)[1] if text else 0

    def wrap(self, text: str, width: int) -> list[str]:
        """Splits text, between words, into lines that are at most `width` pixels wide."""
        if self.width(text) <= width:
            return [text]
        space, used = self.width(" ") + 2 * self.scale, width
        lines: list[str] = []
        for word in text.split(" "):
            word_width = self.width(word)
            used += space + word_width
            if used > width:
                lines.append(word)
                used = word_width
            else:
                lines[-1] += " " + word
        if word_width < width // 4 and " " not in lines[-1] and " " in lines[-2]:
            # A short word alone on the last line is easily missed, so move another down to join it.
            lines[-2], previous_word = lines[-2].rsplit(" ", 1)
            lines[-1] = previous_word + " " + word
        return lines

    def typeset(self, text: str) -> "tuple[Shapes, int]":
        """Returns the bitmaps to draw side by side, and their total width."""
        # Iterate over bytes if the text is ASCII. Iterating over a str takes 0.1 ms a letter on a Pico.
        codes: Sequence[int] = text.encode()
        if len(codes) != len(text):
            codes = list(map(ord, text))
        if self.scale == 1:  # glyphs that are 8 pixels high can be joined into one bitmap
            joined = b"".join(map(_small_glyph, codes))
            return ((joined, len(joined), 8, MONO_VLSB),), len(joined) - 1
        shapes, width, bitmaps, locations = [], -self.scale, self._bitmaps, self._locations
        for code in codes:
            start, length = locations[code] >> 8, locations[code] & 255
            shapes.append((bitmaps[start : start + length], length // self.scale, 8 * self.scale, MONO_VLSB))
            width += length // self.scale
        return shapes, width


SMALL = Font(1, {}, b"")
LARGE = Font(2, glyphs.LARGE, glyphs.LARGE_BYTES)
HUGE = Font(3, glyphs.HUGE, glyphs.HUGE_BYTES)
