"""Simulates the mechanical switches: the buttons and the keypad, which bounce, and the vibration switch."""

from ..clock import Clock
from ..movements import AT_REST, Motion
from ..pins import Pin

KEYPAD_LABELS = ("123A", "456B", "789C", "*0#D")
RATTLE_MILLI_G = 1500


class Contact:
    """A pair of contacts that bounce when they are pressed or released."""

    # After they first close or open, they change state again at each of these intervals.
    BOUNCES_US: tuple[int, ...] = (400, 700, 1500, 1900)

    def __init__(self, clock: Clock) -> None:
        self.closed = False
        self._clock = clock
        self._pressed = False
        self._bounces_left = 0

    def set_without_bounce(self, pressed: bool) -> None:
        self._pressed = self.closed = pressed
        self._update_pins()

    def move(self, pressed: bool) -> None:
        if pressed != self._pressed:
            self.set_without_bounce(pressed)
            if not self._bounces_left:
                self._bounces_left = len(self.BOUNCES_US)
                self._clock.after(self.BOUNCES_US[0], self._bounce)

    def _bounce(self) -> None:
        self._bounces_left -= 1
        self.closed = self._pressed != bool(self._bounces_left % 2)
        self._update_pins()
        if self._bounces_left:
            self._clock.after(self.BOUNCES_US[-self._bounces_left], self._bounce)

    def _update_pins(self) -> None:
        """Updates the pins to match `closed`."""
        raise NotImplementedError


class Button(Contact):
    """A button between a pin and ground."""

    def __init__(self, clock: Clock, pin: Pin) -> None:
        super().__init__(clock)
        self._pin = pin

    def _update_pins(self) -> None:
        self._pin.drive_externally(0 if self.closed else None)


class KeypadKey(Contact):
    def __init__(self, clock: Clock, keypad: "Keypad", row: Pin, column: Pin) -> None:
        super().__init__(clock)
        self.row = row
        self.column = column
        self._keypad = keypad

    def _update_pins(self) -> None:
        self._keypad.update(self)


class Keypad:
    """Each key connects a row to a column. The ghost key that three pressed keys cause is not simulated."""

    def __init__(self, clock: Clock, rows: list[Pin], columns: list[Pin]) -> None:
        self.keys = {}
        self._closed: list[KeypadKey] = []
        for row, labels in zip(rows, KEYPAD_LABELS):
            row.on_output = self._follow_rows
            for column, label in zip(columns, labels):
                self.keys[label] = KeypadKey(clock, self, row, column)

    def update(self, key: KeypadKey) -> None:
        self._closed = [other for other in self._closed if other is not key]
        if key.closed:
            self._closed.append(key)
        self._update_column(key.column)

    def _follow_rows(self) -> None:
        for key in self._closed:
            self._update_column(key.column)

    def _update_column(self, column: Pin) -> None:
        for key in self._closed:
            if key.column is column and key.row.pulls_low():
                column.drive_externally(0)
                return
        column.drive_externally(None)


class VibrationSwitch:
    """A spring that rattles against its case while the box accelerates hard."""

    def __init__(self, clock: Clock, pin: Pin, motion: Motion, closed_at_rest: bool) -> None:
        self._clock = clock
        self._pin = pin
        self._motion = motion
        self._closed_at_rest = closed_at_rest
        self._steps_left = 0
        pin.drive_externally(0 if closed_at_rest else None)

    def follow(self, length_ms: int) -> None:
        """Reacts to the box's motion, every millisecond, for the next `length_ms`."""
        idle = not self._steps_left
        self._steps_left = length_ms + 2
        if idle:
            self._step()

    def _step(self) -> None:
        self._steps_left -= 1
        x, y, z = self._motion.milli_g()
        vertical = max(0, abs(z) - 1000)  # gravity alone never trips it, whichever way up the box is
        acceleration_squared = (x - AT_REST[0]) ** 2 + (y - AT_REST[1]) ** 2 + vertical**2
        tripped = acceleration_squared > RATTLE_MILLI_G**2 and self._steps_left % 3 != 0
        self._pin.drive_externally(0 if tripped != self._closed_at_rest else None)
        if self._steps_left:
            self._clock.after(1000, self._step)
