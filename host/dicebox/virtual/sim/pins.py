"""Replaces `machine.Pin`."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .clock import Clock


class Pin:
    """One GPIO pin. The firmware uses it as a `machine.Pin`, and simulated parts drive it from outside."""

    IN, OUT, OPEN_DRAIN = 0, 1, 2
    PULL_UP = 1
    IRQ_FALLING, IRQ_RISING = 4, 8

    def __init__(self, number: int, clock: "Clock", has_hard_interrupts: bool) -> None:
        self.number = number
        self.mode: int | None = None
        self.pull: int | None = None
        self.output = 1
        self.level = 0
        self.external_level: int | None = None  # the level that a part is applying, if any
        self.millivolts = 0
        self.duty = self.hertz = 0
        self.on_output: Callable[[], None] = lambda: None
        self.on_change: Callable[[], None] = lambda: None
        self.on_bitstream: Callable[[tuple[int, ...], bytes], None] = lambda times_ns, data: None
        self._clock = clock
        self._has_hard_interrupts = has_hard_interrupts
        self._handler: Callable[[], None] = lambda: None
        self._trigger = 0
        self._hard = False

    def init(self, mode: int, pull: int | None = None, value: int = 0) -> None:
        self.mode, self.pull = mode, pull
        self.value(value)

    def value(self, level: int | None = None) -> int:
        if level is not None:
            self.output = int(level)
            self.drive_externally(self.external_level)
            self.on_output()
        return self.level

    def irq(self, handler: "Callable[[Pin], None]", trigger: int, hard: bool | None = None) -> None:
        if hard is not None and not self._has_hard_interrupts:
            raise TypeError("extra keyword arguments given")
        self._handler = lambda: handler(self)
        self._trigger = trigger
        self._hard = bool(hard)

    def pulls_low(self) -> bool:
        """Whether the firmware is driving this pin low."""
        return bool(self.mode) and not self.output

    def drives_high(self) -> bool:
        return self.mode == Pin.OUT and bool(self.output)

    def drive_externally(self, external_level: int | None) -> None:
        """Sets the level that a part applies (None for none), and raises an interrupt on an edge."""
        self.external_level = external_level
        if self.mode and (self.mode == Pin.OUT or not self.output):
            level = self.output
        elif external_level is None:
            level = 1 if self.pull == Pin.PULL_UP else 0
        else:
            level = external_level
        if level != self.level:
            self.level = level
            self.on_change()
            if self._trigger & (Pin.IRQ_RISING if level else Pin.IRQ_FALLING):
                self._clock.interrupt(self._handler, self._hard)


class PinFactory(Pin):
    """Replaces the class `machine.Pin`, which returns the same object each time for the same number."""

    def __init__(self, pins: list[Pin], wireless: bool) -> None:
        self._pins = pins
        self.board = type("board", (), {"WL_GPIO2": None} if wireless else {})

    def __call__(
        self, number: int | str, mode: int | None = None, pull: int | None = None, value: int = 0
    ) -> Pin:
        if isinstance(number, str):
            if not hasattr(self.board, number):
                raise ValueError("unknown named pin")
            return self
        pin = self._pins[number]
        if mode is not None:
            pin.init(mode, pull, value)
        return pin
