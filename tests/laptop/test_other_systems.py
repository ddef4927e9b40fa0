"""Where Windows and macOS differ, as far as Linux can stand in for them."""

import mimetypes
import time
from pathlib import Path

import pytest
from PIL import Image
from werkzeug.test import Client

from dicebox.desktop import drives
from dicebox.desktop.icon import DesktopIcon
from dicebox.device.link import Link, NoReply
from dicebox.device.ports import Timeouts
from dicebox.web.app import create_app
from dicebox.web.hub import Hub
from shared_rules import wire
from tests.support.command import dicebox


class Trickle:
    """Gives a byte at a time, and in all takes longer than one try may."""

    def __init__(self, reply_to):
        self._reply_to, self._unread = reply_to, b""

    def write(self, data):
        self._unread = self._reply_to(wire.decode(wire.REQUEST, data).tag)

    def read(self, wait=True):
        time.sleep(0.002)
        byte, self._unread = self._unread[:1], self._unread[1:]
        return byte


def test_a_slow_reply_is_not_silence_but_endless_noise_is():
    slow = Trickle(lambda tag: wire.encode(wire.REPLY, wire.Message(tag, "ok", ["id=" + "a" * 600])))
    assert Link("slow", slow, Timeouts(replies=(1,))).hello["id"] == "a" * 600
    with pytest.raises(NoReply):
        Link("noisy", Trickle(lambda tag: b"x" * 10**6), Timeouts(replies=(0.1,)))


def test_a_script_is_a_script_whatever_the_system_calls_it(laptop, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *_: ("text/plain", None))
    with Hub(laptop) as hub:
        assert Client(create_app(hub)).get("/static/page.js").mimetype == "text/javascript"


def test_bars_are_plain_where_the_output_has_no_blocks():
    assert "#####" in dicebox("odds", env={"PYTHONIOENCODING": "cp1252"})


def test_a_drive_that_may_not_be_read_is_named():
    assert "Removable Volumes" in str(drives.why_hidden([Path("/Volumes/RPI-RP2")], False))
    assert drives.why_hidden([Path("/Volumes/Macintosh HD")], False) is None


def test_the_macs_icon_opens_as_a_picture_and_asks_for_no_rosetta(tmp_path):
    DesktopIcon(tmp_path / "home", tmp_path, "darwin").add()
    assert b"LSRequiresNativeExecution" in (tmp_path / "Dice Box.app/Contents/Info.plist").read_bytes()
    with Image.open(tmp_path / "Dice Box.app/Contents/Resources/icon.icns") as icon:
        assert [icon.getpixel(at) for at in ((0, 0), (128, 40), (128, 128))] == [
            (0x17, 0x62, 0x5F, 0),
            (0x17, 0x62, 0x5F, 255),
            (255, 255, 255, 255),
        ]
