"""A CPython version of the parts of MicroPython's `framebuf` module that the firmware uses."""

MONO_VLSB = 0


class FrameBuffer:
    def __init__(self, buffer: bytearray, width: int, height: int, layout: int) -> None:
        self.buffer = buffer
        self._width = width
        self._height = height

    def fill(self, colour: int) -> None:
        self.buffer[:] = (b"\xff" if colour else b"\x00") * len(self.buffer)

    def fill_rect(self, x: int, y: int, width: int, height: int, colour: int) -> None:
        if height > 0:
            self._paint(x, y, [(1 << height) - 1] * width, colour)

    def blit(
        self, source: tuple[bytes, int, int, int], x: int, y: int, key: int, palette: "FrameBuffer | None"
    ) -> None:
        pixels, width, height, _ = source
        columns = [int.from_bytes(pixels[index::width], "little") for index in range(width)]
        for value in (0, 1):
            colour = palette.buffer[value] & 1 if palette else value
            if colour != key:
                masks = columns if value else [~bits & (1 << height) - 1 for bits in columns]
                self._paint(x, y, masks, colour)

    def _paint(self, x: int, y: int, columns: list[int], colour: int) -> None:
        """Sets pixels to `colour`. Each column is a bit mask, whose lowest bit is row y."""
        buffer, width, rows = self.buffer, self._width, (1 << self._height) - 1
        top = max(y, 0) // 8
        for index, bits in enumerate(columns, x):
            if 0 <= index < width:
                bits = ((bits << y if y >= 0 else bits >> -y) & rows) >> top * 8
                index += top * width
                while bits:
                    buffer[index] = buffer[index] | bits & 255 if colour else buffer[index] & ~bits
                    bits >>= 8
                    index += width
