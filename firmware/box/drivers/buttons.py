"""Debounces push buttons, each of which connects a pulled-up pin to ground.

A press is reported as soon as it is seen. The release counts only once the contacts have stopped bouncing.
An interrupt records falling edges. So an idle box need not read the pins, and a tap is not lost even if it
starts and ends during a flash write.
"""

import time

from micropython import const

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from _mpy_shed.time_mp import _TicksMs as Ticks
    from machine import Pin

_SETTLE_MS = const(15)
_FIRST_REPEAT_MS = const(400)
_REPEAT_MS = const(120)
_REPEATING = ("LEFT", "RIGHT")


class Buttons:
    """A set of buttons is stored as a bit mask, in which bit n stands for `names[n]`."""

    def __init__(self, names: tuple[str, ...], pins: "list[Pin]") -> None:
        self.active = True  # whether poll has anything to do
        self._names = names
        self._pins = pins
        self._fallen = 0  # the pins that have had a falling edge since the last poll
        self._repeating = 0
        self._changed_at = self._repeat_at = time.ticks_ms()
        for index, pin in enumerate(pins):
            pin.irq(self._edge_handler(1 << index), pin.IRQ_FALLING, hard=True)
        self._down = self._last_reading = self._read()

    def held(self) -> list[str]:
        return self._names_in(self._down)

    def poll(self, now: "Ticks", events: list[str], stalled: bool) -> None:
        """Appends to `events` the name of each new press, and repeats of a held LEFT or RIGHT.

        `stalled` means that the program has not polled for a while. A pin that fell and is already high again
        then counts as a tap. Otherwise it is taken for electrical noise.
        """
        self.active = False
        fallen, self._fallen = self._fallen, 0
        reading = self._read()
        pressed = (reading | fallen if stalled else reading) & ~self._down
        if fallen or reading != self._last_reading:
            self._last_reading = reading
            self._changed_at = now
        elif time.ticks_diff(now, self._changed_at) >= _SETTLE_MS:
            self._down = reading
        if pressed:
            self._down |= pressed
            names = self._names_in(pressed)
            events.extend(names)
            self._repeating = pressed if len(names) == 1 and names[0] in _REPEATING else 0
            self._repeat_at = time.ticks_add(now, _FIRST_REPEAT_MS)
        elif reading & self._repeating and time.ticks_diff(now, self._repeat_at) >= 0:
            events.extend(self._names_in(self._repeating))
            self._repeat_at = time.ticks_add(now, _REPEAT_MS)
        if self._down:
            self.active = True

    def _read(self) -> int:
        low = 0
        bit = 1
        for pin in self._pins:
            if not pin.value():
                low |= bit
            bit <<= 1
        return low

    def _names_in(self, mask: int) -> list[str]:
        return [name for index, name in enumerate(self._names) if mask >> index & 1]

    def _edge_handler(self, bit: int) -> "Callable[[Pin], None]":
        def on_edge(_: "Pin") -> None:  # a hard interrupt, which must not allocate
            self._fallen |= bit
            self.active = True

        return on_edge
