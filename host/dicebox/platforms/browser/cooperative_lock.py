"""Replacements for `threading.Lock` and `threading.RLock`.

A worker has one thread, and switches between tasks only when one of them sleeps or waits for the shell.
Waiting on a real Lock would hang the worker, and a real RLock would let every task in at once.
"""

import time
from contextvars import ContextVar

_POLL_S = 0.003


class Lock:
    def __init__(self) -> None:
        self._is_held = False

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        deadline = time.monotonic() + timeout
        while self._is_held:
            if not blocking or (timeout >= 0 and time.monotonic() > deadline):
                return False
            time.sleep(_POLL_S)
        self._is_held = True
        return True

    def release(self) -> None:
        self._is_held = False

    def locked(self) -> bool:
        return self._is_held

    def __enter__(self) -> bool:
        return self.acquire()

    def __exit__(self, *error: object) -> None:
        self.release()


class RLock(Lock):
    """The task that holds it may acquire it again. Tasks are told apart by their context variables."""

    def __init__(self) -> None:
        super().__init__()
        self._depth = ContextVar("depth", default=0)

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if not self._depth.get() and not super().acquire(blocking, timeout):
            return False
        self._depth.set(self._depth.get() + 1)
        return True

    def release(self) -> None:
        self._depth.set(self._depth.get() - 1)
        if not self._depth.get():
            super().release()
