"""The serial link's timeout, with a port that gives one byte at a time."""

import pytest

from dicebox.device.link import Link, NoReply
from dicebox.device.ports import Timeouts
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
