"""Frees an I2C bus whose data line a chip is holding low. Resetting the Pico does not do that."""

import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import Pin


def release_bus(sda: "Pin", scl: "Pin") -> None:
    """Clocks out the rest of the byte that the chip was sending, then signals START and STOP."""
    for _ in range(9):
        if sda.value():
            break
        _pulse(scl)
    _pulse(sda)


def _pulse(pin: "Pin") -> None:
    for level in (0, 1):
        pin.value(level)
        time.sleep_us(5)
