"""An emulated RP2040 that boots a real MicroPython image. Its USB serial port is a pty."""

import json
import os
import runpy
import subprocess
import sys
import threading
import time
import tty
from contextlib import contextmanager, suppress
from pathlib import Path

PACKAGES = Path(sys.prefix) / "rp2040"


class Emulator:
    """`events` holds (microseconds, kind, *details) since power-on: i2c, spi, lights, erase, program, usb."""

    def __init__(self, folder, circuit):
        """`circuit` has the arguments of `power_on` in emulator.cjs that describe the board."""
        self._circuit = circuit
        self._flash_file = Path(folder) / "emulator.flash"
        self._rom = runpy.run_path(PACKAGES / "python/rp2040py/device/bootrom.py")["BOOTROM_B1"]
        self._node = subprocess.Popen(
            ["node", Path(__file__).with_name("emulator.cjs")],
            env={**os.environ, "NODE_PATH": str(PACKAGES / "node_modules")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self._master, self._slave = os.openpty()
        tty.setraw(self._slave)
        os.set_blocking(self._master, False)
        self.port = os.ttyname(self._slave)
        self.now = 0
        self.events = []
        self._starts = 0

    def close(self):
        self._node.communicate()
        os.close(self._master)
        os.close(self._slave)

    def power_on(self, flash):
        self._flash_file.write_bytes(flash)
        self._starts += 1
        self.events = []
        self._ask("power_on", rom=self._rom, flash=str(self._flash_file), seed=self._starts, **self._circuit)

    def flash(self):
        self._ask("save_flash", flash=str(self._flash_file))
        return self._flash_file.read_bytes()

    def set_pin(self, pin, high):
        self._ask("set_pin", pin=pin, high=high)

    def write_word(self, address, value):
        self._ask("write_word", address=address, value=value)

    def schedule_pins(self, changes, at_erase=False):
        """Each change is (microseconds, pin, high), timed from now or from the start of the next erase."""
        self._ask("schedule_pins", changes=changes, at_erase=at_erase)

    def run(self, ms, usb=b""):
        """Lets time pass. Returns what the board sent over USB."""
        events = self._ask("run", us=ms * 1000, usb=usb.hex())
        return b"".join(bytes.fromhex(event[2]) for event in events if event[1] == "usb")

    def exchange(self, sent, ending):
        """Sends over USB and waits for a reply with this ending, however slow the emulator is."""
        began, heard = self.now, self.run(1, sent)
        while not heard.endswith(ending):
            assert self.now - began < 20e6, f"No reply to {sent!r}; heard {heard!r}"
            heard += self.run(1)
        return heard

    @contextmanager
    def plugged_in(self):
        """Runs freely, but no faster than a real board, and answers on `port`."""
        unplugged = threading.Event()
        cable = threading.Thread(target=self._carry, args=[unplugged])
        cable.start()
        try:
            yield self.port
        finally:
            unplugged.set()
            cable.join()

    def _carry(self, unplugged):
        to_host = b""
        while not unplugged.is_set():
            began, from_host = time.monotonic(), b""
            with suppress(BlockingIOError):
                from_host = os.read(self._master, 4096)
            to_host += self.run(1, from_host)
            with suppress(BlockingIOError):
                to_host = to_host[os.write(self._master, to_host) :]
            time.sleep(max(0, began + 0.001 - time.monotonic()))

    def _ask(self, command, **arguments):
        self._node.stdin.write(json.dumps({"command": command, **arguments}).encode() + b"\n")
        self._node.stdin.flush()
        line = self._node.stdout.readline()
        assert line, "The emulator stopped; its own message is above."
        reply = json.loads(line)
        self.now = reply["now"]
        self.events += map(tuple, reply["events"])
        return reply["events"]
