"""A dice box built on the emulated RP2040, with the parts in its board's description."""

import random
from base64 import b64decode
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import pairwise

from dicebox.virtual.box import Where
from dicebox.virtual.sim.chips.oled import Sh1106, Ssd1306
from dicebox.virtual.sim.clock import Clock
from shared_rules import lines, wire
from tests.firmware.rp2040.emulator import Emulator

DISPLAY = 0x3C
COMMANDS, PIXELS = 0x00, 0x40
# Registers as they read, by address: a display that is on, and accelerometers that are set up and lie still.
SSD1306 = {DISPLAY: {0: 0x03}}
ACCELEROMETERS = {
    "mpu6050": {0x68: {0x1C: 0x10, 0x3F: 0x10, 0x6C: 0x07, 0x75: 0x68}},
    "lis3dh": {0x18: {0x0F: 0x33, 0x20: 0x57, 0x23: 0xA8, 0x80 | 0x2D: 0x10}},
}
# By MicroPython's build, which sets the speed and the width of flash reads.
CACHE_MISS_CYCLES = {"RPI_PICO": 56, "ADAFRUIT_FEATHER_RP2040": 384}
KEYPAD = "123456789*0#"
DETENT_MS = 20
DELIBERATE_PRESS_US = 400_000  # the box takes a quicker second OK or ROLL for part of the first
HOLD_MS = 40
STILL_US = 120_000  # longer than the pause between two frames of an animation
PAGE_GAP_US = 10_000  # longer than the pause between two pages of a frame


@dataclass(frozen=True)
class Press:
    to_first_frame_ms: float
    saved: bool
    screen_id: str


class EmulatedBox:
    """Has what dicebox.virtual.demo.hands.Hands needs. `presses` lists those that changed the picture."""

    def __init__(self, emulator, board):
        self.emulator, self.board = emulator, board
        self.presses = []
        self.where = None
        self.during_press = lambda: None
        self._random = random.Random(0)
        self._last_press, self._pressed_at = "", 0

    def power_on(self, flash):
        """Returns the milliseconds until the first screen is complete."""
        self.emulator.power_on(flash)
        self._last_press = ""
        while not any(any(pixels) for _, pixels in self.pixel_writes(0)):
            assert self.emulator.now < 10e6, "Nothing was shown: " + self.emulator.run(1, b"\x04").decode()
            self.emulator.run(20)
        self.settle()
        return self.pixel_writes(0)[-1][0] / 1000

    def press(self, name):
        """Presses a button, or turns the knob by one detent if the board has no button of this name."""
        emulator, pin = self.emulator, self.switch_of(name)
        self.pause_before(name)
        emulator.run(self._random.uniform(0, 20))  # so that presses fall anywhere in the firmware's loop
        if pin is None:
            emulator.schedule_pins(self.knob_edges([name], DETENT_MS))
            emulator.run(DETENT_MS * 3 / 4)  # to the third edge, which is the first that confirms a detent
        else:
            emulator.schedule_pins([(0, pin, False), (HOLD_MS * 1000, pin, True)])
        began, first_event = emulator.now, len(emulator.events)
        self._last_press, self._pressed_at = name, began
        moment = self._random.uniform(0, HOLD_MS)
        emulator.run(moment)
        self.during_press()
        emulator.run(HOLD_MS - moment)
        self.settle(first_event)
        if times := [time for time, _ in self.pixel_writes(first_event)]:
            end = next((a for a, b in pairwise(times) if b - a > PAGE_GAP_US), times[-1])
            saved = any(
                event[1] == "program" and event[0] < end for event in self.emulator.events[first_event:]
            )
            self.presses.append(Press((end - began) / 1000, saved, self.where.id))

    def switch_of(self, name):
        """A button's pin, or a key's row and column. None if the board has neither."""
        parts = self.board.parts
        if name in parts["buttons"] or "keypad" not in parts:
            return parts["buttons"].get(name)
        row, column = divmod(KEYPAD.index(name), 3)
        return {"row": parts["keypad"]["rows"][row], "column": parts["keypad"]["columns"][column]}

    def pause_before(self, name):
        if name == self._last_press and name in ("OK", "ROLL"):
            self.emulator.run(max(0, self._pressed_at + DELIBERATE_PRESS_US - self.emulator.now) / 1000)

    def knob_edges(self, detents, ms_each):
        """The changes of its pins, for `schedule_pins`, as the knob is turned by each LEFT or RIGHT."""
        a, b = (self.board.parts["knob"][contact] for contact in "ab")
        contacts = {"RIGHT": (a, b), "LEFT": (b, a)}
        edges = [(pin, high) for detent in detents for high in (False, True) for pin in contacts[detent]]
        return [(number * ms_each * 1000 / 4, *edge) for number, edge in enumerate(edges, 1)]

    def wait(self, duration_ms):
        self.emulator.run(duration_ms)

    @property
    def screen(self):
        return b64decode(self.ask("screen")["data"]).decode()

    def look(self):
        self.where = Where(**self.ask("where"))

    def settle(self, first_event=0):
        """The box answers only between presses, so an answer after a still spell is its final screen."""
        self.emulator.run(STILL_US / 1000)
        while True:
            self.look()
            writes = self.pixel_writes(first_event)
            if not writes or self.emulator.now - writes[-1][0] > STILL_US:
                return
            self.emulator.run((writes[-1][0] + STILL_US - self.emulator.now) / 1000)

    def ask(self, verb, *words):
        request = wire.encode(wire.REQUEST, wire.Message("0", verb, list(words)))
        heard = self.emulator.exchange(request, b"\n")
        # A laptop that ran ahead of the emulator may have asked twice, and left a reply unread.
        while (reply := wire.decode(wire.REPLY, heard)) and reply.tag != "0":
            heard = self.emulator.exchange(b"", b"\n")
        assert reply and reply.verb == "ok", heard + self.emulator.run(100)
        return lines.from_pairs(reply.words)

    def pixels(self):
        """What a display would show after all that has crossed the bus."""
        controller = Sh1106 if "spi_display" in self.board.parts else Ssd1306
        display = controller(Clock(), turned=False, gives_status=True)
        for _, kind, written in self._display_writes(0):
            display.write(kind, written)
        return display.pixels()

    def lit_keys(self):
        keys = self.board.parts["lights"]["keys"]
        bits = [event[2] for event in self.emulator.events if event[1] == "lights"][-1]
        assert len(bits) == 24 * len(keys)
        return {key for number, key in enumerate(keys) if "1" in bits[24 * number : 24 * number + 24]}

    def _display_writes(self, first_event):
        for time, bus, *details in self.emulator.events[first_event:]:
            if bus == "spi":
                yield time, PIXELS if details[0] else COMMANDS, bytes.fromhex(details[1])
            elif bus == "i2c" and details[0] == DISPLAY:
                written = bytes.fromhex(details[1])
                yield time, written[0], written[1:]

    def pixel_writes(self, first_event):
        return [(time, data) for time, kind, data in self._display_writes(first_event) if kind == PIXELS]


def sensor_of(board):
    return board.parts["accelerometer"].get("chip", "mpu6050")


def circuit_of(board):
    parts = board.parts
    i2c = {parts["accelerometer"]["bus"]: dict(ACCELEROMETERS[sensor_of(board)])}
    if "i2c_display" in parts:
        i2c.setdefault(parts["i2c_display"]["bus"], {}).update(SSD1306)
    return {
        "miss_cycles": CACHE_MISS_CYCLES[board.micropython.image],
        "i2c": i2c,
        "spi_display": parts.get("spi_display"),
        "lights": parts.get("lights"),
        "keypad": parts.get("keypad"),
    }


@contextmanager
def emulated_box(folder, board):
    emulator = Emulator(folder, circuit_of(board))
    try:
        yield EmulatedBox(emulator, board)
    finally:
        emulator.close()
