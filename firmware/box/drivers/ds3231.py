"""The driver for the DS3231 real-time clock, which holds UTC. It never writes to any other kind of chip."""

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C

_ADDRESS = const(0x68)
_REGISTERS = const(0x13)
_CONTROL = const(0x0E)
_STATUS = const(0x0F)
_HAS_STOPPED = const(0x80)
_YEAR_2000 = 946_684_800
_DAY = const(86_400)


def read_if_ds3231(bus: "I2C", address: int) -> bytes:
    """Returns the registers of a DS3231, or b"" if some other chip has this address.

    The chip has no id register. It is recognised by the way that a long read wraps round to register 0.
    """
    data = bus.readfrom_mem(address, 0, _REGISTERS + 7)
    return data if data[4] and data[4:7] == data[_REGISTERS + 4 :] else b""


class Ds3231:
    def __init__(self, bus: "I2C") -> None:
        self._bus = bus

    def state(self) -> str:
        """ "none" if there is no chip, "unset" if it does not know the time, or "ok"."""
        data = self._read()
        if not data:
            return "none"
        return "unset" if _decode(data) is None else "ok"

    def time(self) -> int | None:
        return _decode(self._read())

    def set(self, unix: int) -> None:
        registers = _encode(unix)
        if registers and self._read():
            try:
                self._bus.writeto_mem(_ADDRESS, 0, registers)
                # Run on the coin cell when the power is off, and clear the "has stopped" flag.
                self._bus.writeto_mem(_ADDRESS, _CONTROL, b"\x1c\x00")
            except OSError:
                pass

    def _read(self) -> bytes:
        try:
            return read_if_ds3231(self._bus, _ADDRESS)
        except OSError:
            return b""


def _month_lengths(year: int) -> tuple[int, ...]:
    return (31, 28 if year % 4 else 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)


def _decode(data: bytes) -> int | None:
    """Turns the registers, which hold binary-coded decimal, into Unix time.

    None if they hold no valid time.
    """
    if not data or data[_STATUS] & _HAS_STOPPED:
        return None
    second, minute, hour, _, day, month, year = ((byte >> 4) * 10 + (byte & 15) for byte in data[:7])
    days = year * 365 + (year + 3) // 4 + sum(_month_lengths(year)[: month - 1]) + day - 1
    unix = _YEAR_2000 + days * _DAY + hour * 3600 + minute * 60 + second
    # Encoding it again catches garbage, and a chip that another program left in 12-hour mode.
    expected = _encode(unix)
    return unix if expected[:3] == data[:3] and expected[4:] == data[4:7] else None


def _encode(unix: int) -> bytes:
    """Returns the seven time registers, or b"" for a time outside the chip's years, 2000 to 2099."""
    days, seconds = divmod(unix - _YEAR_2000, _DAY)
    year = days * 4 // 1461
    if not 0 <= year <= 99:
        return b""
    day = days - year * 365 - (year + 3) // 4
    month = 0
    lengths = _month_lengths(year)
    while day >= lengths[month]:
        day -= lengths[month]
        month += 1
    weekday = (days + 5) % 7 + 1
    fields = (seconds % 60, seconds // 60 % 60, seconds // 3600, weekday, day + 1, month + 1, year)
    return bytes(field // 10 * 16 + field % 10 for field in fields)
