"""Replaces the parts of MicroPython's `machine` module that the firmware uses."""

from .chips.chip import Chip
from .chips.oled_spi import SpiPort
from .clock import Clock
from .pins import Pin, PinFactory

EIO = 5
ETIMEDOUT = 110
TRANSFER_LIMIT_US = 50_000


class Bus:
    """One I2C bus. Each transfer takes the simulated time that it would on a real one."""

    def __init__(self, clock: Clock, number: int, sda: Pin, scl: Pin, fastest_hz: int) -> None:
        self.wiring = (number, sda, scl)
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

    def _transfer(self, address: int, byte_count: int) -> Chip:
        chip = self.chips.get(address)
        if not self._pulses_to_free and (chip is None or not chip.responds):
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


class Spi:
    """One SPI bus, with a display on it."""

    def __init__(self, clock: Clock, number: int, sck: Pin, mosi: Pin, port: SpiPort) -> None:
        self.wiring = (number, sck, mosi)
        self.hz = self.mode = 0
        self._clock = clock
        self._port = port

    def write(self, data: bytes | bytearray) -> None:
        self._clock.spend(len(data) * 8_000_000 // self.hz)
        self._port.receive(data, self.hz, self.mode)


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
        self._pin = pin
        self._samples = 0

    def read_u16(self) -> int:
        self._samples += 1
        settled = min(65535, self._pin.millivolts * 65535 // 3300)
        return settled if self._samples > 3 else settled * 3 // 4  # a real ADC's first samples read too low


class Machine:
    """The object that the firmware imports as `machine`. With `is_rp2`, it has that chip's limits on pins."""

    def __init__(self, clock: Clock, pins: list[Pin], is_rp2: bool, wireless: bool, unique_id: str) -> None:
        self.unique_id = unique_id.encode
        self.Pin = PinFactory(pins, wireless)
        self.PWM = Pwm
        self.buses: dict[int, Bus] = {}
        self.spi: Spi | None = None
        self._clock = clock
        self._is_rp2 = is_rp2

    def ADC(self, pin: Pin) -> Adc:
        if self._is_rp2 and not 26 <= pin.number <= 29:
            raise ValueError("Pin doesn't have ADC capabilities")
        return Adc(pin)

    def I2C(self, number: int, sda: Pin, scl: Pin, freq: int = 400_000) -> Bus:
        if self._is_rp2 and (sda.number % 4, scl.number % 4) != (2 * number, 2 * number + 1):
            raise ValueError("bad SDA or SCL pin")
        bus = self.buses.get(number)
        if not bus or bus.wiring != (number, sda, scl):
            raise ValueError("the virtual box has no such bus on these pins")
        bus.hz = min(freq, bus.fastest_hz)
        return bus

    def SPI(
        self, number: int, baudrate: int, *, sck: Pin, mosi: Pin, miso: Pin, polarity: int = 0, phase: int = 0
    ) -> Spi:
        for pin, place in ((miso, 0), (sck, 2), (mosi, 3)):
            if self._is_rp2 and (pin.number % 4, pin.number // 8 % 2) != (place, number):
                raise ValueError("bad SCK, MOSI or MISO pin")
        if not self.spi or self.spi.wiring != (number, sck, mosi):
            raise ValueError("the virtual box has no such bus on these pins")
        self.spi.hz, self.spi.mode = baudrate, 2 * polarity + phase
        return self.spi

    def bitstream(self, pin: Pin, encoding: int, times_ns: tuple[int, ...], data: bytes) -> None:
        self._clock.spend_without_interrupts(len(data) * 8 * (times_ns[0] + times_ns[1]) // 1000)
        pin.on_bitstream(times_ns, data)
