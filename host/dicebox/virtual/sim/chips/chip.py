"""The base class of the simulated I2C chips."""


class Chip:
    responds = True  # False simulates a chip that does not acknowledge its address

    def reset(self) -> None:
        """Returns to the state at power-on."""
        raise NotImplementedError

    def write(self, first_byte: int, data: bytes | bytearray) -> None:
        """Receives a write. `first_byte` is a register's number or, for a display, a control byte."""
        raise NotImplementedError

    def read(self, first_byte: int, count: int) -> bytes:
        """Answers a read of `count` bytes that follows a write of `first_byte`."""
        raise NotImplementedError
