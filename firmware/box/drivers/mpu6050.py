"""The driver for the MPU-6050 accelerometer, and for the many clones that are sold under its name."""

from box.drivers.accelerometer import Accelerometer
from box.drivers.ds3231 import read_if_ds3231


class Mpu6050(Accelerometer):
    NAME = "mpu6050"
    ADDRESSES = (0x68, 0x69)
    SET_UP = (
        (0x6B, b"\x00"),  # awake, on the internal oscillator
        (0x6C, b"\x07"),  # gyroscopes off, to spare the batteries
        (0x1C, b"\x10"),  # ±8 g
    )
    DATA_REGISTER = 0x3B
    HIGH_BYTE = 0

    def is_present(self) -> bool:
        # Clones report all sorts of ids. So accept any chip except a DS3231 clock, which has the same
        # address and may have been wired to this bus by mistake.
        return not read_if_ds3231(self._bus, self._address)
