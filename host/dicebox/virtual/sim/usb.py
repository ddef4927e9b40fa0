"""Simulates a Pico's USB serial port.

One object replaces `sys.stdin`, `sys.stdout` and the `select` module.
"""

from .clock import Clock

_BUFFER = 256
_STALL_US = 500_000


class Usb:
    POLLIN, POLLOUT = 1, 4

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._input = b""
        self._taken = 0
        self._output = b""
        self.buffer = self
        self.laptop_reads = True
        self.interrupted = False

    def receive(self, data: bytes) -> None:
        """Takes bytes from the laptop.

        As on a Pico, Ctrl-C interrupts the program and discards waiting input.
        """
        if b"\x03" in data:
            self.interrupted = True
            self._input, self._taken, data = b"", 0, b""
        self._input, self._taken = self._input[self._taken :] + data, 0

    def collect(self) -> bytes:
        """Returns what the box has written since the last call."""
        if not self.laptop_reads:
            return b""
        output, self._output = self._output, b""
        return output

    def readable(self) -> bool:
        return self._taken < len(self._input)

    def writable(self) -> bool:
        return self.laptop_reads or len(self._output) < _BUFFER

    def read(self, count: int) -> bytes:
        assert self._taken + count <= len(self._input), "on a board this read would block"
        self._taken += count
        return self._input[self._taken - count : self._taken]

    def write(self, data: bytes) -> int:
        """Like a Pico, stalls and drops the rest if the buffer is full and the laptop is not reading."""
        if not self.laptop_reads and len(self._output) + len(data) > _BUFFER:
            data = data[: _BUFFER - len(self._output)]
            self._clock.spend(_STALL_US)
        self._output += data
        return len(data)

    def poll(self) -> "_Poller":
        return _Poller()


class _Poller:
    def register(self, usb: Usb, event: int) -> None:
        self._ready = usb.readable if event == Usb.POLLIN else usb.writable
        self._found = ((usb, event),)

    def ipoll(self, timeout: int) -> "tuple[tuple[Usb, int], ...]":
        return self._found if self._ready() else ()
