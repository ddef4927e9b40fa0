"""Replaces the parts of MicroPython's `machine` module that the firmware uses: pins, I2C, PWM and the ADC."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from .chips.chip import Chip
    from .clock import Clock

EIO = 5
ETIMEDOUT = 110
TRANSFER_LIMIT_US = 50_000


class Pin:
    """One GPIO pin. The firmware uses it as a `machine.Pin`, and simulated parts drive it from outside."""

    IN, OUT, OPEN_DRAIN = 0, 1, 2
    PULL_UP, PULL_DOWN = 1, 2
    IRQ_FALLING, IRQ_RISING = 4, 8

    def __init__(self, number: int) -> None:
        self.number = number
        self.mode: int | None = None
        self.pull: int | None = None
        self.output = 1
        self.level = 0
        self.external_level: int | None = None  # the level that a part is applying, if any
        self.millivolts = 0
        self.duty = self.hertz = 0
        self.on_output: Callable[[], None] = lambda: None
        self._handler: Callable[[Pin], None] = lambda pin: None
        self._trigger = 0

    def value(self, level: int | None = None) -> int:
        if level is not None:
            self.output = level
            self.drive_externally(self.external_level)
            self.on_output()
        return self.level

    def irq(self, handler: "Callable[[Pin], None]", trigger: int, hard: bool = False) -> None:
        self._handler = handler
        self._trigger = trigger

    def pulls_low(self) -> bool:
        """Whether the firmware is driving this pin low."""
        return bool(self.mode) and not self.output

    def drive_externally(self, external_level: int | None) -> None:
        """Sets the level that a part applies (None for none), and calls the interrupt handler on an edge."""
        self.external_level = external_level
        if self.mode and (self.mode == Pin.OUT or not self.output):
            level = self.output
        elif external_level is None:
            level = 1 if self.pull == Pin.PULL_UP else 0
        else:
            level = external_level
        if level != self.level:
            self.level = level
            if self._trigger & (Pin.IRQ_RISING if level else Pin.IRQ_FALLING):
                self._handler(self)


class PinFactory(Pin):
    """Replaces the class `machine.Pin`, which returns the same object each time for the same number."""

    def __init__(self, pins: list[Pin], wireless: bool) -> None:
        self._pins = pins
        self.board = type("board", (), {"WL_GPIO2": None} if wireless else {})

    def __call__(self, number: int, mode: int | None = None, pull: int | None = None, value: int = 0) -> Pin:
        pin = self._pins[number]
        if mode is not None:
            pin.mode, pin.pull = mode, pull
            pin.value(value)
        return pin


class Bus:
    """One I2C bus. Each transfer takes the simulated time that it would on a real one."""

    def __init__(self, clock: "Clock", sda: Pin, scl: Pin, fastest_hz: int) -> None:
        self.chips: dict[int, Chip] = {}
        self.sda = sda
        self.scl = scl
        self.hz = self.fastest_hz = fastest_hz
        self._clock = clock
        self._pulses_to_free = 0
        scl.on_output = self._on_pulse

    def jam(self) -> None:
        """Makes a chip hold SDA low until its byte is clocked out, as after an interrupted transfer."""
        self._pulses_to_free = 8
        self.sda.drive_externally(0)

    def writeto_mem(self, address: int, register: int, data: bytes | bytearray) -> None:
        self._transfer(address, 2 + len(data)).write(register, data)

    def readfrom_mem(self, address: int, register: int, count: int) -> bytes:
        return self._transfer(address, 3 + count).read(register, count)

    def readfrom_mem_into(self, address: int, register: int, buffer: bytearray) -> None:
        count = len(buffer)
        buffer[:] = self._transfer(address, 3 + count).read(register, count)

    def _transfer(self, address: int, byte_count: int) -> "Chip":
        chip = self.chips.get(address)
        if not self._pulses_to_free and (chip is None or not chip.answers):
            self._clock.spend(9_000_000 // self.hz)
            raise OSError(EIO)
        duration = byte_count * 9_000_000 // self.hz
        if chip is None or self._pulses_to_free or duration > TRANSFER_LIMIT_US:
            self._clock.spend(TRANSFER_LIMIT_US)
            raise OSError(ETIMEDOUT)
        self._clock.spend(duration)
        return chip

    def _on_pulse(self) -> None:
        if self._pulses_to_free and self.scl.pulls_low():
            self._pulses_to_free -= 1
            if not self._pulses_to_free:
                self.sda.drive_externally(None)


class Pwm:
    def __init__(self, pin: Pin, freq: int, duty_u16: int) -> None:
        self._pin = pin
        self.freq(freq)
        self.duty_u16(duty_u16)

    def freq(self, hertz: int) -> None:
        if hertz < 8:
            raise ValueError("freq too small")
        self._pin.hertz = hertz

    def duty_u16(self, duty: int) -> None:
        self._pin.duty = duty


class Adc:
    def __init__(self, pin: Pin) -> None:
        if not 26 <= pin.number <= 29:
            raise ValueError("Pin doesn't have ADC capabilities")
        self._pin = pin
        self._samples = 0

    def read_u16(self) -> int:
        self._samples += 1
        settled = min(65535, self._pin.millivolts * 65535 // 3300)
        return settled if self._samples > 3 else settled * 3 // 4  # a real ADC's first samples read too low


class Machine:
    """The object that the firmware imports as `machine`."""

    def __init__(self, pins: list[Pin], buses: list[Bus], wireless: bool, chip: str) -> None:
        self.unique_id = chip.encode
        self.Pin = PinFactory(pins, wireless)
        self.PWM = Pwm
        self.ADC = Adc
        self._buses = buses

    def I2C(self, number: int, sda: Pin, scl: Pin, freq: int = 400_000) -> Bus:
        if (sda.number % 4, scl.number % 4) != (2 * number, 2 * number + 1):
            raise ValueError("bad SDA or SCL pin")
        for bus in self._buses:
            if bus.sda is sda and bus.scl is scl:
                bus.hz = min(freq, bus.fastest_hz)
                return bus
        raise ValueError("the virtual box has no bus on these pins")
