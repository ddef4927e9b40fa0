"""Simulates the SPI pins of an OLED's controller. What is sent wrongly is ignored, and no error is raised."""

from ..clock import Clock
from ..pins import Pin
from .oled import Controller

_RESET_PULSE_US = 10
_RESET_RECOVERY_US = 2
_FASTEST_HZ = 4_000_000
_COMMANDS, _PIXELS = 0x00, 0x40


class SpiPort:
    def __init__(self, clock: Clock, controller: Controller, cs: Pin, dc: Pin, reset: Pin) -> None:
        self._clock = clock
        self._controller = controller
        self._cs, self._dc, self._reset = cs, dc, reset
        self._low_since_us: int | None = None
        self._ready_at_us: int | None = None  # None until it has been reset, which power-on does not do
        reset.on_output = self._follow_reset

    def receive(self, data: bytes | bytearray, hz: int, mode: int) -> None:
        is_ready = self._ready_at_us is not None and self._ready_at_us <= self._clock.now_us
        if is_ready and self._cs.pulls_low() and hz <= _FASTEST_HZ and mode in (0, 3):
            if self._dc.drives_high():
                self._controller.write(_PIXELS, data)
            elif self._dc.pulls_low():
                self._controller.write(_COMMANDS, data)

    def _follow_reset(self) -> None:
        now = self._clock.now_us
        if self._reset.pulls_low():
            self._controller.reset()
            self._ready_at_us = None
            if self._low_since_us is None:
                self._low_since_us = now
        elif self._low_since_us is not None:
            if self._reset.drives_high() and now - self._low_since_us >= _RESET_PULSE_US:
                self._ready_at_us = now + _RESET_RECOVERY_US
            self._low_since_us = None
