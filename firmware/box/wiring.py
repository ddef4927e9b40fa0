"""Which pin each part is wired to, and `connect`, which creates the drivers.

To move a wire, change its number here. hardware.md says which pins can be used.
"""

import os
import time

from machine import ADC, I2C, PWM, Pin, unique_id

from box.board import Board
from box.drivers.battery import Battery
from box.drivers.buttons import Buttons
from box.drivers.buzzer import Buzzer
from box.drivers.ds3231 import Ds3231
from box.drivers.i2c_recovery import release_bus
from box.drivers.keypad import Keypad
from box.drivers.oled import Oled
from box.drivers.shake import Shake
from box.drivers.vibration import VibrationSwitch

# GP numbers, not positions along the board's edge.
BUTTONS = {"ROLL": 16, "LEFT": 17, "RIGHT": 18, "OK": 19, "BACK": 20}
SDA = 4  # the display and the accelerometer share this bus
SCL = 5
CLOCK_SDA = 2  # a DS3231 has the MPU-6050's address, so it gets the other bus
CLOCK_SCL = 3
KEYPAD_ROWS = (6, 7, 8, 9)
KEYPAD_COLUMNS = (10, 11, 12, 13)
BUZZER = 15
VIBRATION = 22

# These two are wired inside a Pico or Pico 2.
USB_SENSE = 24
SUPPLY_SENSE = 29

BUS_HZ = 400_000
CLOCK_BUS_HZ = 100_000
POWER_UP_US = 100_000  # the display and the sensor take longer to start than the Pico does
_loaded_at = time.ticks_us()


def connect(settings: dict[str, str]) -> Board:
    time.sleep_us(max(0, POWER_UP_US - time.ticks_diff(time.ticks_us(), _loaded_at)))
    bus = _open_bus(SDA, SCL, BUS_HZ)
    board = Board(
        # On rp2, opening a bus again resets the same I2C object that the drivers already hold.
        display=Oled(bus, reset_bus=lambda: _open_bus(SDA, SCL, BUS_HZ)),
        buttons=Buttons(tuple(BUTTONS), [_switch(number) for number in BUTTONS.values()]),
        keypad=Keypad([_open_drain(row) for row in KEYPAD_ROWS], [_switch(n) for n in KEYPAD_COLUMNS]),
        shake=Shake(bus, VibrationSwitch(_switch(VIBRATION))),
        buzzer=Buzzer(PWM(Pin(BUZZER), freq=1000, duty_u16=0)),
        clock=Ds3231(_open_bus(CLOCK_SDA, CLOCK_SCL, CLOCK_BUS_HZ)),
        battery=_battery(),
        random_bytes=os.urandom,
        chip_id=unique_id(),
    )
    board.configure(settings)
    return board


def _switch(number: int) -> Pin:
    # Every switch goes to ground and uses a pull-up. On a Pico 2, an input with a pull-down can stick high.
    return Pin(number, Pin.IN, Pin.PULL_UP)


def _open_drain(number: int) -> Pin:
    return Pin(number, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1)


def _open_bus(sda: int, scl: int, hz: int) -> I2C:
    release_bus(_open_drain(sda), _open_drain(scl))
    return I2C(sda // 2 % 2, sda=Pin(sda), scl=Pin(scl), freq=hz)  # the pins decide which of the two buses


def _battery() -> Battery | None:
    if hasattr(Pin.board, "WL_GPIO2"):  # on a Pico W, the radio uses both of these pins
        return None
    return Battery(Pin(USB_SENSE, Pin.IN), ADC(Pin(SUPPLY_SENSE)))
