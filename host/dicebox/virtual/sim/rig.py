"""The virtual box's circuit.

It wires simulated parts to the pins in a board's description, and lets a test press, move or break them.
"""

from . import pio
from .chips.accelerometers import Lis3dh, Mpu6050
from .chips.ds3231 import Ds3231
from .chips.lights import Ws2812
from .chips.oled import Sh1106, Ssd1306
from .chips.oled_spi import SpiPort
from .chips.switches import VibrationSwitch
from .inputs import Inputs
from .machine import Bus, Machine, Spi
from .movements import Motion
from .pins import Pin

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .chips.chip import Chip
    from .chips.oled import Controller
    from .clock import Clock
    from .movements import Samples

DIODE_DROP_MV = 300
_KEYPAD_COLUMNS = {"4x4": 4, "3x4": 3, "none": 0}

DEFAULT_PARTS = {
    "display": "ssd1306",
    "display_address": 0x3C,
    "mounted": "upright",
    "display_status": True,
    "sensor": "mpu6050",
    "sensor_address": None,
    "sensor_id": 0x68,
    "keypad": "4x4",
    "clock": "none",
    "swapped": False,
    "battery": "usb",
    "wireless": False,
    "bus_hz": 400_000,
    "unique_id": "a-chip",
    "held": (),
    "faults": (),
}


class Rig:
    """`board` is the description. `parts` says what is fitted, in place of DEFAULT_PARTS or a described chip:

    display          "ssd1306", "sh1106" or "none"
    display_address  0x3C or 0x3D
    mounted          "upright" or "turned"
    display_status   False for a module whose status byte cannot be read
    sensor           "mpu6050", "lis3dh", "switch" (open at rest), "closed-switch" or "none"
    sensor_address   the chip's other address, 0x69 or 0x19
    sensor_id        what an MPU-6050 says it is; clones say 0x70, 0x72 or 0x98
    keypad           "4x4", "3x4" or "none"
    clock            "none", "unset", or the Unix time that a DS3231 holds at the start
    swapped          True if the builder put the clock on the sensor's bus, and the sensor on the clock's
    battery          "usb", or the volts of the cells, before the diode: "4.5"
    wireless         True for a Pico W
    bus_hz           the fastest speed at which the buses will run
    unique_id        what `machine.unique_id` returns
    held             the buttons that are down at power-on
    faults           (part, state) pairs that are present at power-on; see `fault`
    """

    def __init__(self, clock: "Clock", board: "dict[str, Any]", parts: "dict[str, Any]") -> None:
        for name in parts:
            if name not in DEFAULT_PARTS:
                raise ValueError(f"The virtual box has no part called {name}")
        self._clock = clock
        self._board = board
        self._parts = parts = dict(_described_parts(board), **parts)
        is_rp2 = board["micropython"]["chip"] != "other"
        self.pins = pins = [Pin(number, clock, is_rp2) for number in range(30 if is_rp2 else 256)]
        self.machine = Machine(clock, pins, is_rp2, parts["wireless"], parts["unique_id"])
        self.modules: dict[str, object] = {"machine": self.machine}  # what the firmware can import
        if is_rp2:
            self.modules["rp2"] = pio
        self.chips: dict[str, Chip] = {}
        self._motion = Motion(clock)
        self._vibration: VibrationSwitch | None = None

        self.bus = self._i2c("i2c_display") or self._i2c("accelerometer")
        self._display = self._fit_display()
        buses = self._i2c("accelerometer"), self._i2c("clock")
        sensor_bus, clock_bus = reversed(buses) if parts["swapped"] else buses
        self._fit_sensor(sensor_bus)
        if clock_bus and parts["clock"] != "none":
            unix = None if parts["clock"] == "unset" else parts["clock"]
            self.chips["clock"] = clock_bus.chips[0x68] = Ds3231(clock, unix)
        lights = board.get("lights")
        self.lights = Ws2812(pins[lights["pin"]], len(lights["keys"])) if lights else None

        self.inputs = Inputs(clock, pins, board, _KEYPAD_COLUMNS[parts["keypad"]])
        self.switch = self.inputs.switch
        for name in parts["held"]:
            self.inputs.contacts[name].set_without_bounce(True)

        self._power(str(parts["battery"]))
        for part, state in parts["faults"]:
            self.fault(part, state)

    def _i2c(self, name: str) -> Bus | None:
        """The bus that this part is on, if the board has the part."""
        if not (part := self._board.get(name)):
            return None
        buses, number = self.machine.buses, part["bus"]
        if number not in buses:
            sda, scl = self.pins[part["sda"]], self.pins[part["scl"]]
            buses[number] = Bus(self._clock, number, sda, scl, self._parts["bus_hz"])
        return buses[number]

    def _fit_display(self) -> "Controller":
        parts, pins = self._parts, self.pins
        kind = {"ssd1306": Ssd1306, "sh1106": Sh1106, "none": Ssd1306}[parts["display"]]
        display = kind(self._clock, parts["mounted"] == "turned", parts["display_status"])
        if spi := self._board.get("spi_display"):
            port = SpiPort(self._clock, display, pins[spi["cs"]], pins[spi["dc"]], pins[spi["reset"]])
            self.machine.spi = Spi(self._clock, spi["bus"], pins[spi["sck"]], pins[spi["mosi"]], port)
        elif self.bus and parts["display"] != "none":
            self.chips["display"] = self.bus.chips[parts["display_address"]] = display
        return display

    def _fit_sensor(self, bus: Bus | None) -> None:
        sensor, address = self._parts["sensor"], self._parts["sensor_address"]
        if bus and sensor == "mpu6050":
            identity = self._parts["sensor_id"]
            self.chips["sensor"] = bus.chips[address or 0x68] = Mpu6050(self._motion, identity)
        elif bus and sensor == "lis3dh":
            self.chips["sensor"] = bus.chips[address or 0x18] = Lis3dh(self._motion, 0x33)
        elif sensor != "none":
            closed = {"switch": False, "closed-switch": True}[sensor]
            pin = self.pins[self._board["vibration"]["pin"]]
            self._vibration = VibrationSwitch(self._clock, pin, self._motion, closed)

    def move(self, how: "str | Samples") -> int:
        """Starts a recording, or one of movements.MOVEMENTS, and returns its length in ms."""
        length_ms = self._motion.start(how) if isinstance(how, str) else self._motion.play(how)
        if self._vibration:
            self._vibration.follow(length_ms)
        return length_ms

    def pixels(self) -> bytes:
        """What a person would see on the display, in framebuf's MONO_VLSB layout."""
        return self._display.pixels()

    def lit(self) -> bool:
        return self._display.lit()

    def sounding(self) -> bool:
        """A speaker is heard only while its amplifier is on."""
        buzzer = self._board.get("buzzer")
        if not buzzer or ("amplifier" in buzzer and not self.pins[buzzer["amplifier"]].drives_high()):
            return False
        return bool(self.pins[buzzer["pin"]].duty)

    def lit_keys(self) -> list[str]:
        """The keys whose lights are on, in the order of the lights."""
        if not self.lights:
            return []
        return [key for key, colour in zip(self._board["lights"]["keys"], self.lights.colours) if any(colour)]

    @property
    def last_pixel_us(self) -> int:
        return self._display.last_pixel_us

    def fault(self, part: str, state: str) -> None:
        """Breaks or repairs a part. The parts and their states are:

        display, sensor, clock   "refuse" (no answer), "gone" (unplugged, so also reset),
                                 "ok" (answers again), "reset" or "asleep" (a dip in its supply)
        bus                      "stuck"
        battery                  "usb", or volts
        """
        if part == "battery":
            self._power(state)
        elif self.bus and (part, state) == ("bus", "stuck"):
            self.bus.jam()
        elif part in self.chips and state in ("ok", "refuse", "gone", "reset", "asleep"):
            chip = self.chips[part]
            chip.responds = state not in ("refuse", "gone")
            if state not in ("ok", "refuse"):
                chip.reset()
        else:
            raise ValueError(f"This box's {part} cannot be made {state}")

    def _power(self, source: str) -> None:
        if battery := self._board.get("battery"):
            self.pins[battery["usb_sense"]].drive_externally(int(source == "usb"))
            millivolts = 5000 if source == "usb" else round(float(source) * 1000)
            self.pins[battery["supply"]].millivolts = (millivolts - DIODE_DROP_MV) // 3


def _described_parts(board: "dict[str, Any]") -> "dict[str, Any]":
    parts: dict[str, Any] = dict(DEFAULT_PARTS)
    if spi := board.get("spi_display"):
        parts.update(display=spi["controller"], mounted="turned" if spi.get("turned") else "upright")
    if "accelerometer" in board:
        parts["sensor"] = board["accelerometer"].get("chip", parts["sensor"])
    else:
        parts["sensor"] = "switch" if "vibration" in board else "none"
    return parts
