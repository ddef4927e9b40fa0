"""Simulates the MPU-6050 and LIS3DH accelerometers, including only the registers that affect acceleration."""

import struct

from ..movements import Motion
from .chip import Chip


class Accelerometer(Chip):
    AT_POWER_ON: dict[int, int]  # the registers that do not start at zero
    IDENTITY: int  # the WHO_AM_I register
    OUTPUT: int  # the first of the six registers that hold x, y and z
    BYTE_ORDER: str  # for `struct`

    def __init__(self, motion: Motion, identity: int) -> None:
        self.writes = 0
        self._motion = motion
        self._identity = identity
        self.reset()

    def reset(self) -> None:
        self.registers = bytearray(256)
        for register, value in self.AT_POWER_ON.items():
            self.registers[register] = value
        self.registers[self.IDENTITY] = self._identity
        self._measured: tuple[int, ...] = ()

    def write(self, first_byte: int, data: bytes | bytearray) -> None:
        self.writes += 1
        self.registers[first_byte : first_byte + len(data)] = data
        self._measured = ()

    def read(self, first_byte: int, count: int) -> bytes:
        milli_g = self._motion.milli_g()
        if milli_g != self._measured:
            self._measured = milli_g
            scale = self._counts_per_g()
            if scale:
                counts = [max(-32768, min(32767, axis * scale // 1000)) for axis in milli_g]
                self.registers[self.OUTPUT : self.OUTPUT + 6] = struct.pack(self.BYTE_ORDER + "3h", *counts)
        return bytes(self.registers[first_byte : first_byte + count])

    def _counts_per_g(self) -> int:
        """The scale of the output registers. Zero while the chip is asleep, when they do not change."""
        raise NotImplementedError


class Mpu6050(Accelerometer):
    # Registers 0 to 11 hold factory calibration values, which differ from chip to chip.
    AT_POWER_ON = {0x00: 0x81, 0x01: 0x7D, 0x03: 0x01, 0x04: 0x12, 0x05: 0x09, 0x06: 0x25, 0x6B: 0x40}
    IDENTITY = 0x75
    OUTPUT = 0x3B
    BYTE_ORDER = ">"

    def write(self, first_byte: int, data: bytes | bytearray) -> None:
        super().write(first_byte, data)
        if self.registers[0x6B] & 0x80:
            self.reset()

    def _counts_per_g(self) -> int:
        if self.registers[0x6B] & 0x40 or self.registers[0x6C] & 0x38:
            return 0
        return 16384 >> (self.registers[0x1C] >> 3 & 3)


class Lis3dh(Accelerometer):
    """A read or write moves on to the next register only if the top bit of the register's number is set."""

    AT_POWER_ON = {0x1E: 0x10, 0x20: 0x07}
    IDENTITY = 0x0F
    OUTPUT = 0x28
    BYTE_ORDER = "<"

    def write(self, first_byte: int, data: bytes | bytearray) -> None:
        super().write(first_byte & 0x7F, data if first_byte & 0x80 else data[-1:])

    def read(self, first_byte: int, count: int) -> bytes:
        if first_byte & 0x80:
            return super().read(first_byte & 0x7F, count)
        return super().read(first_byte, 1) * count

    def _counts_per_g(self) -> int:
        if not self.registers[0x20] >> 4 or self.registers[0x20] & 7 != 7:
            return 0
        return (16000, 8000, 4000, 1333)[self.registers[0x23] >> 4 & 3]
