"""The base class of the accelerometer drivers. Any method may raise OSError."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from machine import I2C

_NO_READING = bytes(6)


class Accelerometer:
    """Uses the ±8 g range, and reads only each axis's high byte. So its unit is a sixteenth of a g."""

    NAME: str
    ADDRESSES: tuple[int, ...]
    SET_UP: tuple[tuple[int, bytes], ...]  # registers and their values; the first wakes the chip
    DATA_REGISTER: int
    HIGH_BYTE: int  # which of an axis's two bytes is the high one

    def __init__(self, bus: "I2C", address: int) -> None:
        self.x = self.y = self.z = 0  # the latest acceleration, without gravity
        self.has_gravity = False  # whether the estimate of gravity has a first reading
        self._gravity_x = self._gravity_y = self._gravity_z = 0  # multiplied by 8, for precision
        self._bus = bus
        self._address = address
        self._data = bytearray(6)
        self._byte = bytearray(1)

    def is_present(self) -> bool:
        """Whether the chip at this address is of this kind. It writes nothing to the chip."""
        raise NotImplementedError

    def keep_awake(self) -> None:
        """Sets the chip up if it needs it. A dip in its supply silently puts it back to sleep."""
        for register, value in self.SET_UP:
            if self._register(register) != value[0]:
                self._bus.writeto_mem(self._address, register, value)

    def read(self) -> int:
        """Updates x, y and z, and returns the squared size of the acceleration.

        Gravity is estimated as a running average and subtracted, so the box may be any way up.
        """
        data = self._data
        self._bus.readfrom_mem_into(self._address, self.DATA_REGISTER, data)
        high = self.HIGH_BYTE
        # Flipping the top bit turns a signed byte into 0 to 255, with 128 for zero.
        x, y, z = data[high] ^ 128, data[high + 2] ^ 128, data[high + 4] ^ 128
        if z == 128 and data == _NO_READING:  # only a sleeping chip reads exactly zero on all three axes
            return 0
        if not self.has_gravity:
            self.has_gravity = True
            self._gravity_x, self._gravity_y, self._gravity_z = x << 3, y << 3, z << 3
        gravity = self._gravity_x
        self.x = x = x - (gravity >> 3)
        self._gravity_x = gravity + x
        gravity = self._gravity_y
        self.y = y = y - (gravity >> 3)
        self._gravity_y = gravity + y
        gravity = self._gravity_z
        self.z = z = z - (gravity >> 3)
        self._gravity_z = gravity + z
        return x * x + y * y + z * z

    def _register(self, register: int) -> int:
        self._bus.readfrom_mem_into(self._address, register, self._byte)
        return self._byte[0]
