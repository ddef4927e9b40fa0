"""Replaces `os.urandom` in the virtual box, so that tests can make the dice repeatable or choose them."""

import hashlib
from os import urandom


class Entropy:
    def __init__(self, seed: "str | None") -> None:
        """With a seed, the bytes are the same on every run. Without one, they come from the computer."""
        self._state = None if seed is None else seed.encode()
        self._stream = b""
        self.planned = b""  # bytes that a test wants to come next
        self.broken = False  # makes the next read raise, to test recovery from a crash

    def read(self, count: int) -> bytes:
        if self.broken:
            self.broken = False
            raise RuntimeError("the random source was broken on purpose")
        if len(self.planned) >= count:
            taken, self.planned = self.planned[:count], self.planned[count:]
            return taken
        if self._state is None:
            return urandom(count)
        while len(self._stream) < count:
            self._state = hashlib.sha256(self._state).digest()
            self._stream += self._state
        taken, self._stream = self._stream[:count], self._stream[count:]
        return taken
