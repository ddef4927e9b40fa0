"""The serial link, on a port that is slow, shared with another program, or unplugged."""

import os

import pytest

from dicebox.common.errors import Problem
from dicebox.sync.link import Link, NoReply
from dicebox.sync.ports import Timeouts
from shared_rules import wire


class Trickle:
    """Gives a byte at a time, and in all takes longer than one try may, by a simulated clock."""

    def __init__(self, reply_to):
        self._reply_to, self._unread = reply_to, b""
        self._seconds = 0

    def link(self, wait_s):
        return Link("trickle", self, Timeouts(replies=(wait_s,)), clock=lambda: self._seconds)

    def write(self, data):
        self._unread = self._reply_to(wire.decode(wire.REQUEST, data).tag)

    def read(self, wait=True):
        self._seconds += 0.002
        byte, self._unread = self._unread[:1], self._unread[1:]
        return byte


def test_a_slow_reply_is_not_silence_but_endless_noise_is():
    slow = Trickle(lambda tag: wire.encode(wire.REPLY, wire.Message(tag, "ok", ["id=" + "a" * 600])))
    assert slow.link(1).hello["id"] == "a" * 600
    with pytest.raises(NoReply):
        Trickle(lambda tag: b"x" * 10**6).link(0.1)


@pytest.fixture
def cable():
    """A pty, as the box's end and the laptop's port. pyserial takes it for a real port."""
    box_end, laptop_end = os.openpty()
    with open(box_end, "wb", 0) as box, open(laptop_end, "rb", 0):
        yield box, os.ttyname(laptop_end)


def test_bytes_that_a_serial_monitor_takes_are_not_an_unplugged_box(cable, ports, monkeypatch):
    box, port = cable
    ports.wait(replies=(0.1,))
    with ports.open(port) as stream, pytest.raises(NoReply) as silence:
        box.write(b"reply")
        monkeypatch.setattr(os, "read", lambda *_: b"")  # the monitor has been quicker
        Link(port, stream, ports.timeouts)
    assert "serial monitor" in str(silence.value) and "install" not in str(silence.value)


def test_an_unplugged_box_is_still_called_that(cable, ports):
    box, port = cable
    with ports.open(port) as stream, pytest.raises(Problem, match="was unplugged"):
        stream.write = lambda request: box.close()
        Link(port, stream, ports.timeouts)
