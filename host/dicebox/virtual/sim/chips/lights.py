"""Simulates a chain of WS2812 lights."""

from ..pins import Pin

# The datasheet's times, each to within 150 ns: high and low for a 0, then for a 1.
_BIT_TIMES_NS = (400, 850, 800, 450)
_TOLERANCE_NS = 150


class Ws2812:
    def __init__(self, pin: Pin, count: int) -> None:
        self.colours = [(255, 255, 255)] * count  # red, green, blue, as an earlier program may leave them
        self.writes = 0
        pin.on_bitstream = self._receive

    def _receive(self, times_ns: tuple[int, ...], data: bytes) -> None:
        if all(abs(given - due) <= _TOLERANCE_NS for given, due in zip(times_ns, _BIT_TIMES_NS)):
            self.writes += 1
            for index in range(min(len(self.colours), len(data) // 3)):
                green, red, blue = data[3 * index : 3 * index + 3]
                self.colours[index] = (red, green, blue)
