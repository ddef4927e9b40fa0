"""Simulates the SSD1306 and SH1106 display controllers, each driving a 128×64 panel."""

from ..clock import Clock
from .chip import Chip

_DARK = bytes(1024)
_BITS_REVERSED = bytes(sum((byte >> bit & 1) << (7 - bit) for bit in range(8)) for byte in range(256))
# What the RAM holds at power-on.
_NOISE = bytes((index * index * 31 + index * 89 + 7) % 251 for index in range(132 * 8))
_SHARED_ARGUMENTS = {0x81: 1, 0xA8: 1, 0xAD: 1, 0xD3: 1, 0xD5: 1, 0xD9: 1, 0xDA: 1, 0xDB: 1}


class Controller(Chip):
    """What the two controllers share.

    The RAM is stored in the order in which an upright display shows it (commands A1 and C8). So in the usual
    case, `pixels` only has to copy it.
    """

    COLUMNS: int
    ARGUMENTS: dict[int, int]  # how many bytes follow each command that takes any
    STATUS: int

    def __init__(self, clock: Clock, turned: bool, gives_status: bool) -> None:
        self.last_pixel_us = 0
        self._clock = clock
        self._upside_down = turned
        self._gives_status = gives_status
        self.reset()

    def reset(self) -> None:
        self._ram = bytearray(_NOISE[: self.COLUMNS * 8])
        self._page = self._column = self._start_line = 0
        self._on = self._columns_remapped = self._rows_remapped = self._inverted = self._all_on = False
        self._partial_command: list[int] = []
        self._values = {0x20: 0x02, 0x8D: 0x10, 0xA8: 0x3F, 0xAD: 0x8B, 0xD3: 0x00, 0xDA: 0x12}

    def lit(self) -> bool:
        """Whether the panel is switched on and has power."""
        return self._on and self._has_panel_power()

    def write(self, first_byte: int, data: bytes | bytearray) -> None:
        if first_byte & 0x80 and len(data) > 1:  # this bit means one byte, then another control byte
            self.write(first_byte & 0x40, data[:1])
            self.write(data[1], data[2:])
        elif first_byte & 0x40:
            self._store(data)
            self.last_pixel_us = self._clock.now_us
        else:
            for byte in data:
                self._command(byte)

    def read(self, first_byte: int, count: int) -> bytes:
        status = self.STATUS if self._on else self.STATUS | 0x40
        return bytes((status if self._gives_status else 0xFF,)) * count

    def pixels(self) -> bytes:
        """What a person would see on the panel, in framebuf's MONO_VLSB layout."""
        if not self.lit():
            return _DARK
        values = self._values
        if (values[0xA8], values[0xDA], values[0xD3], self._start_line) != (0x3F, 0x12, 0, 0):
            return _NOISE[:1024]  # other row layouts are not simulated, as they would garble this panel
        if self._all_on:
            return b"\xff" * 1024
        margin = (self.COLUMNS - 128) // 2
        ram = bytes(self._ram)
        pages = [ram[start : start + 128] for start in range(margin, len(ram), self.COLUMNS)]
        if self._upside_down:
            pages = [bytes(reversed(page)) for page in pages]
        if self._rows_remapped == self._upside_down:
            pages = [bytes(_BITS_REVERSED[byte] for byte in page) for page in reversed(pages)]
        panel = b"".join(pages)
        return bytes(byte ^ 0xFF for byte in panel) if self._inverted else panel

    def _command(self, byte: int) -> None:
        if self._partial_command or byte in self.ARGUMENTS:
            self._partial_command.append(byte)
            command = self._partial_command[0]
            if len(self._partial_command) > self.ARGUMENTS[command]:
                self._values[command] = byte
                self._partial_command = []
        elif byte < 0x10:
            self._column = self._column & 0xF0 | byte
        elif byte < 0x20:
            self._column = self._column & 0x0F | (byte & 0x0F) << 4
        elif 0xB0 <= byte <= 0xB7:
            self._page = byte & 7
        elif 0x40 <= byte <= 0x7F:
            self._start_line = byte & 0x3F
        elif 0xC0 <= byte <= 0xCF:
            self._rows_remapped = bool(byte & 8)
        elif byte in (0xA0, 0xA1):
            self._columns_remapped = byte == 0xA1  # affects only the pixels that are written afterwards
        elif byte in (0xA4, 0xA5):
            self._all_on = byte == 0xA5
        elif byte in (0xA6, 0xA7):
            self._inverted = byte == 0xA7
        elif byte in (0xAE, 0xAF):
            self._on = byte == 0xAF

    def _fill_page(self, data: bytes | bytearray) -> int:
        """Stores what fits before the page's end, and returns how much that was."""
        count = max(0, min(len(data), self.COLUMNS - self._column))
        if self._columns_remapped:
            start = self._page * self.COLUMNS + self._column
            self._ram[start : start + count] = data[:count]
        else:
            end = (self._page + 1) * self.COLUMNS - self._column
            self._ram[end - count : end] = bytes(reversed(data[:count]))
        self._column += count
        return count

    def _store(self, data: bytes | bytearray) -> None:
        raise NotImplementedError

    def _has_panel_power(self) -> bool:
        raise NotImplementedError


class Ssd1306(Controller):
    COLUMNS = 128
    ARGUMENTS = dict(_SHARED_ARGUMENTS)
    ARGUMENTS.update({0x20: 1, 0x21: 2, 0x22: 2, 0x26: 6, 0x27: 6, 0x29: 5, 0x2A: 5, 0x8D: 1, 0xA3: 2})
    STATUS = 0x03

    def _store(self, data: bytes | bytearray) -> None:
        if self._values[0x20] != 0x02:
            raise NotImplementedError("only page addressing is modelled")
        while data:
            data = data[self._fill_page(data) :]
            # The datasheet says that it wraps to the "column start address", which we take to be 0. If it
            # means the column last set, the extra pixels would land two columns further right.
            if self._column >= self.COLUMNS:
                self._column = 0

    def _has_panel_power(self) -> bool:
        return bool(self._values[0x8D] & 0x04)


class Sh1106(Controller):
    COLUMNS = 132
    ARGUMENTS = _SHARED_ARGUMENTS
    STATUS = 0x08

    def _store(self, data: bytes | bytearray) -> None:
        self._fill_page(data)

    def _has_panel_power(self) -> bool:
        return self._values[0xAD] == 0x8B
