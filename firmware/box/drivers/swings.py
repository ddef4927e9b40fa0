"""Counts back-and-forth swings of the box.

A swing is an acceleration in the opposite direction to the last.
"""

from time import ticks_diff, ticks_ms

TYPE_CHECKING = False
if TYPE_CHECKING:
    from _mpy_shed.time_mp import _TicksMs as Ticks

    from box.drivers.accelerometer import Accelerometer

SWING, SHAKE = 1, 3  # SHAKE includes SWING's bit, so that two results can be combined with |


class SwingCounter:
    def __init__(self, gap_ms: int, swings: int) -> None:
        """It takes `swings` swings to make a shake. A pause longer than `gap_ms` restarts the count."""
        self._gap_ms = gap_ms
        self._swings_needed = swings
        self._count = self._x = self._y = self._z = 0
        self._swung_at = ticks_ms()
        self._strong_at: Ticks | None = None

    def add_sample(self, chip: "Accelerometer", now: "Ticks", previous_sample_at: "Ticks") -> int:
        """Call this for each sample that is strong enough to count. Returns 0, SWING or SHAKE."""
        if not 0 <= ticks_diff(now, self._swung_at) <= self._gap_ms:
            self._count = 0
        elif chip.x * self._x + chip.y * self._y + chip.z * self._z >= 0 and self._count:
            return 0  # the same direction as the last swing
        if self._strong_at != previous_sample_at:  # two strong samples in a row rule out a knock
            self._strong_at = now
            return 0
        self._x, self._y, self._z = chip.x, chip.y, chip.z
        self._swung_at = now
        self._count += 1
        return SHAKE if self._count >= self._swings_needed else SWING
