"""The virtual box's circuit.

It wires the simulated parts to the pins, and lets a test press, move or break them.
"""

from .chips.accelerometers import Lis3dh, Mpu6050
from .chips.ds3231 import Ds3231
from .chips.oled import Sh1106, Ssd1306
from .chips.switches import Button, Keypad, VibrationSwitch
from .machine import Bus, Machine, Pin
from .movements import Motion

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .chips.chip import Chip
    from .chips.switches import Contact
    from .clock import Clock
    from .movements import Samples

# The same pins as in firmware/box/wiring.py.
BUTTONS = {"ROLL": 16, "LEFT": 17, "RIGHT": 18, "OK": 19, "BACK": 20}
SDA, SCL = 4, 5
CLOCK_SDA, CLOCK_SCL = 2, 3
KEYPAD_ROWS = (6, 7, 8, 9)
KEYPAD_COLUMNS = (10, 11, 12, 13)
BUZZER = 15
VIBRATION = 22
USB_SENSE = 24
SUPPLY_SENSE = 29

DIODE_DROP_MV = 300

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
    "chip": "a-chip",
    "held": (),
    "faults": (),
}


class Rig:
    """`parts` overrides any of DEFAULT_PARTS:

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
    chip             the board's unique id
    held             the buttons that are down at power-on
    faults           (part, state) pairs that are present at power-on; see `fault`
    """

    def __init__(self, clock: "Clock", parts: "dict[str, Any]") -> None:
        for name in parts:
            if name not in DEFAULT_PARTS:
                raise ValueError(f"The virtual box has no part called {name}")
        parts = dict(DEFAULT_PARTS, **parts)
        self.pins = pins = [Pin(number) for number in range(30)]
        self.bus = Bus(clock, pins[SDA], pins[SCL], parts["bus_hz"])
        self.clock_bus = Bus(clock, pins[CLOCK_SDA], pins[CLOCK_SCL], parts["bus_hz"])
        self.machine = Machine(pins, [self.bus, self.clock_bus], parts["wireless"], parts["chip"])
        self.chips: dict[str, Chip] = {}
        self._motion = Motion(clock)

        controller = {"ssd1306": Ssd1306, "sh1106": Sh1106, "none": Ssd1306}[parts["display"]]
        self._display = controller(clock, parts["mounted"] == "turned", parts["display_status"])
        if parts["display"] != "none":
            self.chips["display"] = self.bus.chips[parts["display_address"]] = self._display

        sensor_bus, clock_bus = (self.clock_bus, self.bus) if parts["swapped"] else (self.bus, self.clock_bus)
        self._vibration = None
        sensor, address = parts["sensor"], parts["sensor_address"]
        if sensor == "mpu6050":
            self.chips["sensor"] = sensor_bus.chips[address or 0x68] = Mpu6050(
                self._motion, parts["sensor_id"]
            )
        elif sensor == "lis3dh":
            self.chips["sensor"] = sensor_bus.chips[address or 0x18] = Lis3dh(self._motion, 0x33)
        elif sensor != "none":
            closed = {"switch": False, "closed-switch": True}[sensor]
            self._vibration = VibrationSwitch(clock, pins[VIBRATION], self._motion, closed)
        if parts["clock"] != "none":
            unix = None if parts["clock"] == "unset" else parts["clock"]
            self.chips["clock"] = clock_bus.chips[0x68] = Ds3231(clock, unix)

        self._contacts: dict[str, Contact] = {name: Button(clock, pins[n]) for name, n in BUTTONS.items()}
        columns = KEYPAD_COLUMNS[: {"4x4": 4, "3x4": 3, "none": 0}[parts["keypad"]]]
        self._contacts.update(Keypad(clock, [pins[n] for n in KEYPAD_ROWS], [pins[n] for n in columns]).keys)
        for name in parts["held"]:
            self._contacts[name].set_at_once(True)

        self._power(str(parts["battery"]))
        for part, state in parts["faults"]:
            self.fault(part, state)

    def switch(self, name: str, down: bool) -> None:
        """Presses or releases a button, or a key of the keypad by its label: 0 to 9, *, #, A to D."""
        if name not in self._contacts:
            raise ValueError(f"This box has no button or key called {name}")
        self._contacts[name].move(down)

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
        return self.pins[BUZZER].duty > 0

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
        elif (part, state) == ("bus", "stuck"):
            self.bus.jam()
        elif part in self.chips and state in ("ok", "refuse", "gone", "reset", "asleep"):
            chip = self.chips[part]
            chip.answers = state not in ("refuse", "gone")
            if state not in ("ok", "refuse"):
                chip.reset()
        else:
            raise ValueError(f"This box's {part} cannot be made {state}")

    def _power(self, source: str) -> None:
        self.pins[USB_SENSE].drive_externally(int(source == "usb"))
        millivolts = 5000 if source == "usb" else round(float(source) * 1000)
        self.pins[SUPPLY_SENSE].millivolts = (millivolts - DIODE_DROP_MV) // 3
