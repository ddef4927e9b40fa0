"""The driver for a 128×64 I2C OLED display with an SSD1306 or SH1106 controller.

The two controllers cannot be told apart reliably, so both get the same commands. The setting only chooses the
column at which the picture starts. If it is wrong, the picture is two pixels out and can still be read.

The display is divided into eight "pages", each eight pixels high. They are sent one at a time, because a
whole frame would exceed the bus's 50 ms limit at 100 kHz.
"""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from machine import I2C

_ADDRESSES = (0x3C, 0x3D)
_WIDTH = const(128)
_COMMANDS = const(0x00)
_PIXELS = const(0x40)
_STATUS_OFF = const(0x40)

_OFF = b"\xae"
_ON = b"\xaf"
_UPRIGHT = b"\xa1\xc8"
_UPSIDE_DOWN = b"\xa0\xc0"
# Command AD is left out, as it means different things to the two chips. An SH1106's supply is on by default.
_SET_UP = (
    b"\xd5\x80"  # oscillator
    b"\xa8\x3f\xda\x12"  # 64 rows, wired alternately
    b"\xd3\x00\x40"  # no vertical shift
    b"\x81\xcf\xd9\x22\xdb\x20"  # contrast, precharge, deselect level
    b"\xa4\xa6"  # show the RAM, not inverted
    b"\x20\x02\x8d\x14"  # SSD1306: page mode, charge pump on. An SH1106 takes 02 and 14 as a column.
)


class Oled:
    def __init__(self, bus: "I2C", reset_bus: "Callable[[], object]") -> None:
        self.address = 0  # 0 while the display does not answer
        self._bus = bus
        self._reset_bus = reset_bus
        self._pages = [bytearray(_WIDTH) for _ in range(8)]  # what the display is showing
        self._position_command = bytearray(3)
        self._first_column = 0
        self._orientation = b""
        self._should_be_on = True
        self._status = bytearray(1)
        self._has_status = False

    def configure(self, sh1106: bool, upside_down: bool) -> None:
        layout = (2 if sh1106 else 0, _UPSIDE_DOWN if upside_down else _UPRIGHT)
        if layout != (self._first_column, self._orientation):
            self._first_column, self._orientation = layout
            self._initialise()

    def show(self, frame: bytearray) -> None:
        """Sends only the part of each page that has changed, as comparing is much quicker than sending."""
        view = memoryview(frame)
        for number, shown in enumerate(self._pages):
            page = view[number * _WIDTH : number * _WIDTH + _WIDTH]
            if shown != page:
                first, last = 0, _WIDTH - 1
                while shown[first] == page[first]:
                    first += 1
                while shown[last] == page[last]:
                    last -= 1
                shown[:] = page
                self._write(number, self._first_column + first, page[first : last + 1])

    def set_display_on(self, on: bool) -> None:
        if on != self._should_be_on:
            self._should_be_on = on
            if on:
                self._initialise()  # `check` cannot notice a reset while the display is off
            else:
                self._send(_COMMANDS, _OFF)

    def check(self) -> None:
        """Initialises the display again if it was unplugged, or if a dip in its supply has reset it."""
        if not self.address or (self._should_be_on and self._has_status and not self._reports_on()):
            self._reset_bus()
            self._initialise()

    def _initialise(self) -> None:
        """Finds the display's address, sets it up, and sends it the current picture."""
        for address in _ADDRESSES:
            self.address = address
            self._send(_COMMANDS, _OFF + _SET_UP + self._orientation)
            if self.address:
                break
        for number, page in enumerate(self._pages):
            # Clear both edges. If the setting names the wrong controller, the picture leaves one uncovered.
            self._write(number, 0, bytes(2))
            self._write(number, _WIDTH - 2, bytes(4))
            self._write(number, self._first_column, page)
        if self._should_be_on:
            self._send(_COMMANDS, _ON)
            self._has_status = bool(self.address) and self._reports_on()  # some modules cannot be read

    def _reports_on(self) -> bool:
        try:
            self._bus.readfrom_mem_into(self.address, _COMMANDS, self._status)
        except OSError:
            return False
        return not self._status[0] & _STATUS_OFF

    def _write(self, page: int, column: int, pixels: "bytes | bytearray | memoryview") -> None:
        command = self._position_command
        command[0], command[1], command[2] = 0xB0 | page, column & 15, 0x10 | column >> 4
        self._send(_COMMANDS, command)
        self._send(_PIXELS, pixels)

    def _send(self, control_byte: int, data: "bytes | bytearray | memoryview") -> None:
        if self.address:
            try:
                self._bus.writeto_mem(self.address, control_byte, data)
            except OSError:
                self.address = 0
