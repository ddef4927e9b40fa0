"""A cable on which a laptop's program runs in emulated time, so that it can be timed exactly."""

from contextlib import ExitStack
from unittest import mock

from dicebox.store.database import open_store
from dicebox.sync import link
from dicebox.sync.ports import Timeouts
from dicebox.sync.sync import sync_connected

USB_FRAME_MS = 1


class LockstepCable(ExitStack):
    """A byte stream on which time passes only while the program reads or sleeps.

    mpremote's command can be handed no stream, so while this is entered it is also every serial port.
    """

    def __init__(self, emulator):
        super().__init__()
        self._emulator = emulator
        self._heard = b""

    def __enter__(self):
        port = mock.MagicMock(write=self.write, read=self._read, inWaiting=self._waiting)
        port.__enter__.return_value = port
        type(port).in_waiting = property(lambda _: self._waiting())
        self.enter_context(mock.patch("serial.serial_for_url", return_value=port))
        self.enter_context(mock.patch("time.sleep", lambda seconds: self._run(seconds * 1000)))
        return self

    def _run(self, ms, sent=b""):
        self._heard += self._emulator.run(ms, sent)

    def write(self, data):
        self._run(0, data)

    def read(self, wait=True):
        if wait and not self._heard:
            self._run(USB_FRAME_MS)
        return self._read(self._waiting())

    def _waiting(self):
        return len(self._heard)

    def _read(self, count):
        began = self._emulator.now
        while len(self._heard) < count:
            assert self._emulator.now - began < 10e6, "The board does not answer."
            self._run(USB_FRAME_MS)
        data, self._heard = self._heard[:count], self._heard[count:]
        return data


def timed_sync(emulator, store):
    """The milliseconds that it takes, and the number of new turns."""
    began = emulator.now
    # The emulator is slower than a board, and a request sent twice would be counted twice.
    cable = link.Link("emulator", LockstepCable(emulator), Timeouts(replies=(120,)))
    with open_store(store) as db:
        synced = sync_connected(db, cable, lambda: None)
    return (emulator.now - began) / 1000, synced.new_turns
