"""The desktop platform, cut off from this computer's own boards, browser, desktop and clock."""

import time
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from queue import Queue

from dicebox import boards, cli
from dicebox.common.long_tasks import InstallStep, listening
from dicebox.install.bootsel import drive_at
from dicebox.install.bundle import compile_firmware
from dicebox.install.deploy import InstallCallbacks
from dicebox.install.installer import Installer
from dicebox.install.repl import at_prompt
from dicebox.platforms.desktop import Desktop, drives
from dicebox.platforms.desktop.icon import DesktopIcon
from dicebox.platforms.desktop.usb import UsbPorts
from dicebox.store.database import open_store
from dicebox.sync.sync import sync_box
from shared_rules import wire
from tests.support.patient import HUNG_S, REPLIES

compiled_firmware = cache(compile_firmware)


class AwaitingEcho:
    """A stream whose first read after a request lasts until MicroPython's prompt has echoed the request."""

    def __init__(self, stream):
        self._stream, self._has_asked = stream, False

    def write(self, data):
        self._has_asked = wire.decode(wire.REQUEST, data) is not None
        self._stream.write(data)

    def read(self, wait=True):
        heard = self._stream.read(wait)
        while self._has_asked and not at_prompt(heard):
            heard += self._stream.read()
        self._has_asked = False
        return heard


class Sockets(UsbPorts):
    """Opens any port that is named, but finds only what a test has plugged in or mounted.

    It waits as long as a board needs. A test that expects silence shortens the time with `wait`.
    """

    def __init__(self, home):
        super().__init__(home)
        self.plugged_in = []
        self.mounts, self.usb = home.with_name("mounts"), home.with_name("usb")
        self.wait(replies=REPLIES, prompt=HUNG_S, busy=HUNG_S, restart=HUNG_S)
        self._expects_prompt = False

    @contextmanager
    def open(self, port):
        with super().open(port) as stream:
            yield AwaitingEcho(stream) if self._expects_prompt else stream

    def boards(self):
        return list(self.plugged_in)

    def drives(self):
        mounted = drives.mount_points(self.mounts) if self.mounts.exists() else []
        return [drive for path in mounted if (drive := drive_at(path))]

    def hidden_drive(self):
        return None if self.drives() else drives.why_hidden([], drives.on_usb(self.usb))

    def wait(self, **seconds):
        self.timeouts = replace(self.timeouts, **seconds)

    def expect_prompt(self):
        """For a board that runs no firmware: a request times out as soon as the board has echoed it."""
        self._expects_prompt = True
        self.wait(replies=(0,))


class Laptop(Desktop):
    def __init__(self, home):
        super().__init__(home)
        self.ports = Sockets(home)
        self.icon = DesktopIcon(home, home.with_name("Desktop"), "linux")
        self.shown = Queue()
        self.says = None  # the time on its clock, if that is not the true one
        self.works_unasked = True

    def now(self):
        return self.says or time.time()

    def show(self, address):
        self.shown.put(address)

    @contextmanager
    def repeating(self, work, every_s):
        with super().repeating(lambda: self.works_unasked and work(), every_s or 1):
            yield

    def store(self):
        return open_store(self.home, self.now)

    def install(
        self, port=None, bundle=None, image=None, board=None, progress=lambda step: None, **callbacks
    ):
        bundle = bundle or compiled_firmware()
        installer = Installer(
            self.ports, self.home, self.store, self.persist, bundle, InstallCallbacks(**callbacks)
        )
        with listening(InstallStep, progress):
            installer.install(port, image, board and boards.load(board))

    def run(self, *arguments):
        """Runs a command in this process. Gives its exit code, or the sentence that it failed with."""
        try:
            cli.main(list(map(str, arguments)), self)
        except SystemExit as ending:
            return ending.code


def sync(db, port):
    return sync_box(db, Sockets(db.home), port, lambda: None)


def notes(synced):
    return " ".join(note.sentence() for note in synced.notes)
