"""Simulates the DS3231 clock.

Like the real chip, it counts in its date and time registers, not in Unix time.
"""

from ..clock import Clock
from .chip import Chip

REGISTERS = 0x13
STATUS = 0x0F
OSCILLATOR_STOPPED = 0x80


class Ds3231(Chip):
    def __init__(self, clock: Clock, unix: int | None) -> None:
        """With `unix` None, the clock has never been set."""
        self.writes = 0
        self._clock = clock
        self.reset()
        if unix is not None:
            self._add_seconds(unix - 946_684_800)
            self.registers[STATUS] &= ~OSCILLATOR_STOPPED

    def reset(self) -> None:
        """As after a flat coin cell: midnight on 1 January 2000, with the "oscillator stopped" flag set."""
        self.registers = bytearray(b"\0\0\0\x01\x01\x01\0" + bytes(7) + b"\x1c\x88\0\x16\x40")
        self._counted_to_us = self._clock.now_us

    def write(self, first_byte: int, data: bytes | bytearray) -> None:
        self.writes += 1
        self._catch_up()
        for offset, byte in enumerate(data):
            register = (first_byte + offset) % REGISTERS
            if register == 0:
                self._counted_to_us = self._clock.now_us
            if register == STATUS:  # its flags can be cleared but not set
                byte = byte & 0x08 | byte & self.registers[STATUS] & 0x83
            if register <= 0x10:  # the last two hold the temperature, and are read-only
                self.registers[register] = byte

    def read(self, first_byte: int, count: int) -> bytes:
        self._catch_up()
        return bytes(self.registers[(first_byte + offset) % REGISTERS] for offset in range(count))

    def _catch_up(self) -> None:
        """Advances the registers by the simulated time that has passed since they were last used."""
        seconds = (self._clock.now_us - self._counted_to_us) // 1_000_000
        if seconds:
            self._counted_to_us += seconds * 1_000_000
            self._add_seconds(seconds)

    def _add_seconds(self, seconds: int) -> None:
        second, minute, hour, weekday, day, month, year = (b // 16 * 10 + b % 16 for b in self.registers[:7])
        carry, second = divmod(second + seconds, 60)
        carry, minute = divmod(minute + carry, 60)
        carry, hour = divmod(hour + carry, 24)
        weekday = (weekday - 1 + carry) % 7 + 1
        day += carry
        while day > (length := _days_in(month, year)):
            day -= length
            month, year = (1, (year + 1) % 100) if month == 12 else (month + 1, year)
        fields = (second, minute, hour, weekday, day, month, year)
        self.registers[:7] = bytes(field // 10 * 16 + field % 10 for field in fields)


def _days_in(month: int, year: int) -> int:
    if month == 2:
        return 28 if year % 4 else 29
    return 30 if month in (4, 6, 9, 11) else 31
