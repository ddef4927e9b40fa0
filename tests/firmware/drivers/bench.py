"""The shipped wiring and drivers on a simulated rig, with no app. Runs on CPython and on MicroPython."""

import json
import sys

ON_MICROPYTHON = sys.implementation.name == "micropython"

if ON_MICROPYTHON:
    from os import getenv

    from sim.clock import TICKS_PERIOD, Clock
    from sim.rig import Rig

    DESCRIPTIONS = json.loads(getenv("BOARDS"))  # MicroPython cannot read TOML
else:
    from dicebox.virtual.sim.clock import TICKS_PERIOD, Clock
    from dicebox.virtual.sim.rig import Rig
    from tests.support.boards import DESCRIPTIONS

NOT_SHAKES = ("lift", "snatch", "pass", "turn-over", "knock", "knocks", "drop", "walk")
PICTURE = bytearray((place * 37 + place // 128) % 256 for place in range(1024))


class Micropython:
    const = int


def connect(description, stand_ins):
    """Imports the firmware afresh, and leaves no trace for other tests to find. Also lists its modules."""
    if not ON_MICROPYTHON:
        stand_ins["micropython"] = Micropython

    def take_out():
        names = [name for name in sys.modules if name.split(".")[0] == "box" or name in stand_ins]
        return {name: sys.modules.pop(name) for name in names}

    before = take_out()
    sys.modules.update(stand_ins)
    try:
        from box import wiring

        board = wiring.connect(description)
    finally:
        imported = take_out()
        sys.modules.update(before)
    return board, sorted(imported)


class Bench:
    """Its ticks wrap `wraps_in_ms` after power-on, so most tests cross the wrap."""

    def __init__(self, settings=None, wraps_in_ms=400, os=None, board="pico", **parts):
        self.clock = Clock(TICKS_PERIOD - wraps_in_ms)
        self.description = json.loads(DESCRIPTIONS[board])
        self.rig = Rig(self.clock, self.description, parts)
        stand_ins = dict(self.rig.modules, time=self.clock)
        if os:
            stand_ins["os"] = os
        self.board, self.imported = connect(DESCRIPTIONS[board], stand_ins)
        self.board.configure(settings or {})

    def pin(self, part, key="pin"):
        return self.rig.pins[self.description[part][key]]

    def run(self, duration_ms, gap_ms=3):
        """Polls as the app does, and returns the events."""
        events = []
        end = self.clock.now_us + duration_ms * 1000
        while self.clock.now_us < end:
            event = self.board.poll()
            if event:
                events.append(event)
            self.clock.sleep_ms(gap_ms)
        return events

    def press(self, name, held_ms=60, gap_ms=3):
        self.rig.switch(name, True)
        events = self.run(held_ms, gap_ms)
        self.rig.switch(name, False)
        return events + self.run(60, gap_ms)

    def pause(self):
        """Long enough for the next press not to be taken for half of a double press."""
        self.clock.sleep_ms(400)
        self.board.poll()

    def move(self, how, gap_ms=4):
        return self.run(self.rig.move(how) + 700, gap_ms)
