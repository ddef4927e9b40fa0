"""The driver for ST's LIS3DH accelerometer."""

from box.drivers.accelerometer import Accelerometer


class Lis3dh(Accelerometer):
    NAME = "lis3dh"
    ADDRESSES = (0x18, 0x19)
    SET_UP = (
        (0x20, b"\x57"),  # 100 Hz, all three axes
        (0x23, b"\xa8"),  # do not update a value while it is being read; ±8 g; 12 bits
    )
    DATA_REGISTER = 0x28 | 0x80  # the top bit lets one read cover several registers
    HIGH_BYTE = 1

    def is_present(self) -> bool:
        return self._register(0x0F) == 0x33
