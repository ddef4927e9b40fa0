"""Creates the drivers that a board's description asks for. docs/developers/boards.md explains its keys.

A driver is imported only if the board has its part, which saves heap and time at power-on.
"""

import json
import os
import time

import machine
from machine import Pin

from box.board import Board
from box.drivers.buttons import Buttons
from box.drivers.oled import Oled

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from box.drivers.battery import Battery
    from box.drivers.buzzer import Buzzer
    from box.drivers.ds3231 import Ds3231
    from box.drivers.i2c_bus import I2cBus
    from box.drivers.knob import Knob
    from box.drivers.knob_pio import PioKnob
    from box.drivers.lights import Lights
    from box.drivers.shake import Shake

    Table = dict[str, Any]

_I2C_HZ = 400_000
_CLOCK_I2C_HZ = 100_000
_SPI_HZ = 4_000_000  # the most that an SH1106 is rated for
_POWER_UP_US = 100_000  # the display and the sensor take longer to start than the processor does
_loaded_at = time.ticks_us()


def connect(description: str) -> Board:
    """`description` is JSON that the installer has checked."""
    parts = json.loads(description)
    time.sleep_us(max(0, _POWER_UP_US - time.ticks_diff(time.ticks_us(), _loaded_at)))
    buses: dict[int, I2cBus] = {}
    return Board(
        name=parts["name"],
        display=_display(parts, buses),
        knob=_knob(parts),
        buttons=_buttons(parts),
        lights=_lights(parts.get("lights")),
        shake=_shake(parts.get("accelerometer"), parts.get("vibration"), buses),
        buzzer=_buzzer(parts.get("buzzer")),
        clock=_clock(parts.get("clock"), buses),
        battery=_battery(parts.get("battery")),
        random_bytes=os.urandom,
        chip_id=machine.unique_id(),
        flash_sectors=parts["micropython"].get("files_sectors", 0),
    )


def _switch(number: int) -> Pin:
    # Every switch goes to ground and uses a pull-up. On an RP2350, an input with a pull-down can stick high.
    return Pin(number, Pin.IN, Pin.PULL_UP)


def _output(number: int, level: int) -> Pin:
    return Pin(number, Pin.OUT, value=level)


def _has_pin(name: str) -> bool:
    try:
        Pin(name)
    except ValueError:
        return False
    return True


def _i2c(part: "Table", buses: "dict[int, I2cBus]", hz: int = _I2C_HZ) -> "I2cBus":
    from box.drivers.i2c_bus import I2cBus

    number = part["bus"]
    if number not in buses:
        buses[number] = I2cBus(machine.I2C, number, Pin(part["sda"]), Pin(part["scl"]), hz)
    return buses[number]


def _display(parts: "Table", buses: "dict[int, I2cBus]") -> Oled:
    if part := parts.get("i2c_display"):
        from box.drivers.oled_i2c import OledI2c

        return Oled(OledI2c(_i2c(part, buses)))
    from box.drivers.oled_spi import OledSpi

    part = parts["spi_display"]
    spi = machine.SPI(
        part["bus"], _SPI_HZ, sck=Pin(part["sck"]), mosi=Pin(part["mosi"]), miso=Pin(part["miso"])
    )
    port = OledSpi(spi, _output(part["cs"], 1), _output(part["dc"], 0), _output(part["reset"], 0))
    return Oled(port, (part["controller"] == "sh1106", part.get("turned", False)))


def _buttons(parts: "Table") -> list[Buttons]:
    groups = []
    if pins := parts.get("buttons"):
        names = tuple(sorted(pins, key=pins.get))
        groups.append(Buttons(names, [_switch(pins[name]) for name in names]))
    if part := parts.get("keypad"):
        from box.drivers.keypad import Keypad

        rows = [Pin(row, Pin.OPEN_DRAIN, Pin.PULL_UP, value=1) for row in part["rows"]]
        groups.append(Keypad(rows, [_switch(column) for column in part["columns"]]))
    return groups


def _knob(parts: "Table") -> "Knob | PioKnob | None":
    if not (part := parts.get("knob")):
        return None
    wires = _switch(part["a"]), _switch(part["b"]), part.get("button", "")
    if parts["micropython"]["chip"].startswith("rp2"):
        from box.drivers.knob_pio import PioKnob

        return PioKnob(*wires)
    from box.drivers.knob import Knob

    return Knob(*wires)


def _lights(part: "Table | None") -> "Lights | None":
    if not part:
        return None
    from box.drivers.lights import Lights

    return Lights(machine.bitstream, _output(part["pin"], 0), part["keys"])


def _shake(part: "Table | None", vibration: "Table | None", buses: "dict[int, I2cBus]") -> "Shake | None":
    if not (part or vibration):
        return None
    from box.drivers.shake import Shake

    bus = switch = None
    kinds: list[Any] = []
    if part:
        bus = _i2c(part, buses)
        if part.get("chip") != "lis3dh":
            from box.drivers.mpu6050 import Mpu6050

            kinds.append(Mpu6050)
        if part.get("chip") != "mpu6050":
            from box.drivers.lis3dh import Lis3dh

            kinds.append(Lis3dh)
    if vibration:
        from box.drivers.vibration import VibrationSwitch

        switch = VibrationSwitch(_switch(vibration["pin"]))
    return Shake(bus, kinds, switch)


def _buzzer(part: "Table | None") -> "Buzzer | None":
    if not part:
        return None
    from box.drivers.buzzer import Buzzer

    amplifier = _output(part["amplifier"], 0) if "amplifier" in part else None
    return Buzzer(machine.PWM(Pin(part["pin"]), freq=1000, duty_u16=0), amplifier)


def _clock(part: "Table | None", buses: "dict[int, I2cBus]") -> "Ds3231 | None":
    if not part:
        return None
    from box.drivers.ds3231 import Ds3231

    return Ds3231(_i2c(part, buses, _CLOCK_I2C_HZ).i2c)


def _battery(part: "Table | None") -> "Battery | None":
    if not part or ("unless_pin" in part and _has_pin(part["unless_pin"])):
        return None
    from box.drivers.battery import Battery

    return Battery(Pin(part["usb_sense"], Pin.IN), machine.ADC(Pin(part["supply"])))
