"""The box's one proportional font, in three sizes: SMALL, LARGE and HUGE. It can draw any text.

A character's code is its UTF-8 bytes, read as one number.
"""

from framebuf import MONO_VLSB

from box.ui import glyphs

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    Shapes = Sequence[tuple[bytes, int, int, int]]  # data, width, height and format, for `blit`

_small_glyph = glyphs.SMALL.__getitem__
_REPLACEMENT = 0xEFBFBD  # �


class Font:
    def __init__(self, scale: int, bitmaps: dict[int, bytes]) -> None:
        """`bitmaps` are by character code. A character that has none is enlarged from the small font."""
        self.scale = scale
        self._bitmaps = bitmaps
        self._enlarged: dict[bytes, bytes] = {}  # by the small bitmap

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
        # Iterate over bytes, as iterating over a str takes 0.1 ms a letter on a Pico.
        codes: Sequence[int] = text.encode()
        if len(codes) != len(text):
            data, codes = codes, []
            for byte in data:
                if 0x80 <= byte < 0xC0:
                    codes[-1] = codes[-1] << 8 | byte
                else:
                    codes.append(byte)
        scale = self.scale
        if scale == 1:  # glyphs that are 8 pixels high can be joined into one bitmap
            try:
                joined = b"".join(map(_small_glyph, codes))
            except KeyError:
                joined = b"".join(map(_any_small_glyph, codes))
            return ((joined, len(joined), 8, MONO_VLSB),), len(joined) - 1
        shapes, width = [], -scale
        for code in codes:
            bitmap = self._bitmaps.get(code) or self._enlarge(_any_small_glyph(code))
            shapes.append((bitmap, len(bitmap) // scale, 8 * scale, MONO_VLSB))
            width += len(bitmap) // scale
        return shapes, width

    def _enlarge(self, small: bytes) -> bytes:
        if small not in self._enlarged:
            scale = self.scale
            columns = [0] * len(small)
            for y in range(8 * scale):
                for x in range(len(small)):
                    columns[x] |= (small[x] >> y // scale & 1) << y
            self._enlarged[small] = bytes(
                [
                    column >> 8 * page & 255
                    for page in range(scale)
                    for column in columns
                    for _ in range(scale)
                ]
            )
        return self._enlarged[small]


def _any_small_glyph(code: int) -> bytes:
    return glyphs.SMALL.get(code) or glyphs.SMALL[_REPLACEMENT]


SMALL = Font(1, glyphs.SMALL)
LARGE = Font(2, glyphs.LARGE)
HUGE = Font(3, glyphs.HUGE)
