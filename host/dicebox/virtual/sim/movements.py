"""Simulates moving the box, as acceleration over time: shakes, and handling that must not count as a shake.

The movements here are invented models, not recordings. Only integers are used, so that MicroPython and
CPython give exactly the same results.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from .clock import Clock

    Samples = Sequence[Sequence[int]]  # ms from the start, then milli-g on each axis

AT_REST = (20, -30, 1000)  # milli-g, on a desk that is not quite level

# Each movement is a sum of waves: (axis, start ms, length ms, period ms, peak milli-g).
MOVEMENTS = {
    "shake": ((0, 0, 660, 220, 2600), (2, 0, 660, 110, 300)),
    "weak-shake": ((1, 0, 900, 300, 900),),
    "mild-shake": ((1, 0, 780, 260, 1500),),
    "long-shake": ((2, 0, 3000, 250, 3000), (0, 0, 3000, 500, 600)),
    "wild-shake": ((0, 0, 960, 160, 10000),),
    "lift": ((2, 0, 500, 500, 900), (1, 100, 600, 1200, 500)),
    "snatch": ((2, 0, 300, 300, 2200), (0, 0, 300, 300, 1200)),
    "pass": ((2, 0, 400, 400, 600), (0, 300, 600, 600, 1300), (2, 1000, 24, 12, 4000)),
    "turn-over": ((2, 0, 1500, 3000, -2000), (1, 0, 1500, 1500, 1000)),
    "knock": ((0, 0, 14, 14, 7000), (0, 14, 28, 14, 2000)),
    "knocks": tuple((0, start, 21, 14, 6000) for start in range(0, 2000, 333)),
    "drop": ((2, 0, 300, 600, -1000), (2, 300, 30, 20, 8000), (2, 420, 20, 20, 3000)),
    "walk": ((2, 0, 5000, 500, 500), (0, 0, 5000, 1000, 250)),
}


def _sine(time: int, period: int, peak: int) -> int:
    """Approximates a sine wave with two parabolas, to within 6%."""
    half, phase = divmod(2 * time % (2 * period), period)
    height = 4 * peak * phase * (period - phase) // (period * period)
    return -height if half else height


class Motion:
    """The box's current acceleration, which the simulated sensors read."""

    def __init__(self, clock: "Clock") -> None:
        self._clock = clock
        self._waves: tuple[tuple[int, int, int, int, int], ...] = ()
        self._started_us = self._ends_us = 0
        self._resting: tuple[int, ...] = AT_REST

    def start(self, kind: str) -> int:
        """Starts one of MOVEMENTS, and returns its length in ms."""
        self._waves = MOVEMENTS[kind]
        length_ms = max(wave[1] + wave[2] for wave in self._waves)
        self._started_us = self._clock.now_us
        self._ends_us = self._started_us + length_ms * 1000
        return length_ms

    def play(self, samples: "Samples") -> int:
        """Starts a recording, and returns its length in ms. Each sample lasts until the next one."""

        def take_next() -> None:
            self._resting = tuple(waiting.pop()[1:])
            if waiting:
                self._clock.after(began_us + waiting[-1][0] * 1000 - self._clock.now_us, take_next)

        waiting, began_us = list(reversed(samples)), self._clock.now_us
        self._clock.after(samples[0][0] * 1000, take_next)
        return samples[-1][0]

    def milli_g(self) -> tuple[int, ...]:
        if self._clock.now_us >= self._ends_us:
            return self._resting
        elapsed_ms = (self._clock.now_us - self._started_us) // 1000
        axes = list(self._resting)
        for axis, start, length, period, peak in self._waves:
            if start <= elapsed_ms < start + length:
                axes[axis] += _sine(elapsed_ms - start, period, peak)
        return tuple(axes)
