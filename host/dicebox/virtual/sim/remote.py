"""Lets the laptop's VirtualBox class control this process: press buttons, read the screen, cut the power.

Each command is a line of JSON on standard input, and gets a line of JSON in reply. The firmware is paused
between commands. A command such as ["press", "OK"] is carried out by the method `do_press`.
"""

import gc
import json
from binascii import a2b_base64, b2a_base64
from sys import exit, stdin, stdout

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .clock import Clock
    from .entropy import Entropy
    from .flash import Flash
    from .rig import Rig
    from .usb import Usb

_HOLD_US = 50_000  # how long a press lasts
_STILL_US = 90_000  # longer than any pause in an animation
_LONGEST_SETTLE_US = 2_500_000


class Remote:
    def __init__(self, clock: "Clock", rig: "Rig", usb: "Usb", entropy: "Entropy") -> None:
        self._clock, self._rig, self._usb, self._entropy = clock, rig, usb, entropy
        self.flash: Flash | None = None
        self.main: dict[str, Any] = {"__name__": "__main__"}  # the globals of the firmware's main.py
        self.state = "running"  # or "stopped" by Ctrl-C, or "cut" by a power cut
        self._extra_reply: dict[str, Any] = {}
        self._first_frame_us: int | None = None
        self._run_for(0, settle=True)

    def on_sleep(self) -> None:
        """Called whenever the firmware sleeps. If the current command is finished, it waits for the next."""
        if self._usb.interrupted and self.state == "running":
            raise KeyboardInterrupt
        now = self._clock.now_us
        if self._first_frame_us is None and self._rig.last_pixel_us > self._began_us and self._started():
            self._first_frame_us = self._rig.last_pixel_us - self._began_us
        is_busy = self.state == "running" and (self._usb.readable() or not self._started())
        settled_at_us = min(self._rig.last_pixel_us + _STILL_US, self._until_us + _LONGEST_SETTLE_US)
        if now < self._until_us or is_busy or (self._settle and now < settled_at_us):
            return
        self._next_command()
        while self._until_us <= self._clock.now_us and not self._usb.readable():
            self._next_command()

    def on_cut(self) -> None:
        """Called when the flash loses power. Commands are still answered, but the firmware never resumes."""
        self.state = "cut"
        while True:
            self._next_command()

    def _started(self) -> bool:
        return "app" in self.main

    def _run_for(self, duration_us: int, settle: bool = False) -> None:
        """Lets the firmware run this long and then, with `settle`, until the picture stops changing."""
        self._began_us = self._clock.now_us
        self._until_us = self._began_us + duration_us
        self._settle = settle
        self._first_frame_us = None

    def _next_command(self) -> None:
        """Replies to the previous command, then reads the next one and starts it."""
        reply = {
            "state": self.state,
            "text": self.main["app"].view.screen.as_text() if self._started() and self._rig.lit() else "",
            "where": self.main["app"].view.where() if self._started() else None,
            "language": __import__("shared_rules").i18n.language if self._started() else "",
            "serial": _encode(self._usb.collect()),
            "now_us": self._clock.now_us,
            "first_frame_us": self._first_frame_us,
        }
        reply.update(self._extra_reply)
        self._extra_reply = {}
        stdout.write(json.dumps(reply) + "\n")
        stdout.flush()
        command = json.loads(stdin.readline() or "null")
        if not command:
            exit()
        self._run_for(0)
        try:
            getattr(self, "do_" + command[0])(*command[1:])
        except ValueError as error:
            self._extra_reply = {"error": str(error)}

    def do_press(self, name: str) -> None:
        self._rig.switch(name, True)
        self._clock.after(_HOLD_US, lambda: self._rig.switch(name, False))
        self._run_for(2 * _HOLD_US, settle=True)

    def do_taps(self, names: list[str], apart_us: int) -> None:
        """Presses each in turn, on time even while the firmware is busy, and then lets the picture settle."""

        def tap(name: str, at_us: int) -> None:
            self._clock.after(at_us, lambda: self._rig.switch(name, True))
            self._clock.after(at_us + _HOLD_US, lambda: self._rig.switch(name, False))

        for index, name in enumerate(names):
            tap(name, index * apart_us)
        self._run_for((len(names) - 1) * apart_us + 2 * _HOLD_US, settle=True)

    def do_switch(self, name: str, down: bool) -> None:
        """Holds a button down, or releases it."""
        self._rig.switch(name, down)

    def do_turn(self, detents: int, detent_ms: int) -> None:
        """Starts the knob turning, clockwise if `detents` is positive."""
        if not self._rig.inputs.knob:
            raise ValueError("This box has no knob")
        self._rig.inputs.knob.turn(4 * detents, detent_ms * 1000)

    def do_move(self, kind: str, wait: bool) -> None:
        """Starts one of movements.MOVEMENTS."""
        length_ms = self._rig.move(kind)
        if wait:
            self._run_for((length_ms + 800) * 1000, settle=True)  # the box must lie still between shakes

    def do_play_recording(self, samples: list[list[int]]) -> None:
        self._run_for(self._rig.move(samples) * 1000)

    def do_settle(self) -> None:
        self._run_for(1, settle=True)

    def do_wait(self, duration_ms: int) -> None:
        self._run_for(duration_ms * 1000)

    def do_skip(self, duration_ms: int) -> None:
        """Moves the clock on while the firmware stands still, which is far quicker than `do_wait`."""
        self._clock.spend(duration_ms * 1000)

    def do_serial(self, data: str, laptop_reads: bool) -> None:
        """Sends base64 `data` to the box.

        `laptop_reads` False simulates a laptop that has stopped reading.
        """
        self._usb.laptop_reads = laptop_reads
        self._usb.receive(a2b_base64(data))
        self._run_for(1)

    def do_fault(self, part: str, state: str) -> None:
        """As `Rig.fault`. The part "random" makes the firmware crash at its next roll."""
        if part == "random":
            self._entropy.broken = True
        else:
            self._rig.fault(part, state)

    def do_plan_random(self, values: list[int]) -> None:
        """Chooses the next random bytes, and so the next dice."""
        self._entropy.planned = bytes(values)

    def do_cut_power(self, after: int, tear: int) -> None:
        assert self.flash
        self.flash.cut_power(after, tear)

    def do_look(self) -> None:
        """Adds the display's pixels to the reply."""
        self._extra_reply = {"pixels": _encode(self._rig.pixels())}

    def do_measure(self, collect: bool) -> None:
        """Adds figures for tests to the reply: where the text is, the heap in use, and flash operations."""
        flash, labels = self.flash, self.main["app"].view.screen.labels
        if collect:
            gc.collect()
        self._extra_reply = {
            "labels": [(x, y, width, shapes[0][2], text) for y, x, width, text, shapes, _ in labels],
            "sounding": self._rig.sounding(),
            "lit_keys": self._rig.lit_keys(),
            "heap": getattr(gc, "mem_alloc", lambda: 0)() if collect else None,
            "flash": flash
            and {"operations": flash.operations, "erases": flash.erases, "bytes_read": flash.bytes_read},
        }


def _encode(data: bytes) -> str:
    return b2a_base64(data, newline=False).decode()
