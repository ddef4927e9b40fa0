"""A worker has one thread, and its jobs take turns whenever one sleeps. A real lock would never come free."""

import time


class Lock:
    def __init__(self) -> None:
        self._is_held = False

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        give_up = time.monotonic() + timeout
        while self._is_held:
            if not blocking or (timeout >= 0 and time.monotonic() > give_up):
                return False
            time.sleep(0.003)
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
